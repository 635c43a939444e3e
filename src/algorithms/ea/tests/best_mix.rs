use super::*;
use crate::algorithms::ea::best_mix;

/// Buzdalov and Doerr's repository mbuzdalov/one-plus-lambda-on-onemax.
#[test]
fn the_published_best_mix() {
    let best = complete(async |meter| best_mix(&setup("n=10&lambda=4&mutation=flips").1, None, meter).await)
        .unwrap();
    assert_eq!(best.counts.iter().map(|count| count.0).collect::<Vec<_>>(), [1, 10]);
    assert_close(best.counts[1].1, 0.01719882506746691, 1e-4, "the chance of flipping all");
}

#[test]
fn it_converges_on_every_kind_of_problem() {
    for problem in [
        "onemax",
        "jump:3",
        "custom:max(s,n-s)",
        "custom:if(s==0,n+1,s)",
        "custom:mod(s*s,5)",
        "custom:s==n",
        "leadingones",
    ] {
        for (n, lambda) in [(4, 1), (12, 3), (30, 1), (30, 64), (36, 1024)] {
            let case = format!("problem={problem}&n={n}&lambda={lambda}&mutation=flips");
            let best = complete(async |meter| best_mix(&setup(&case).1, None, meter).await);
            assert!(
                if problem == "leadingones" && lambda > 1 {
                    best.is_err()
                } else {
                    best.as_ref().unwrap().has_converged
                },
                "{case}: {best:?}"
            );
        }
    }
}
