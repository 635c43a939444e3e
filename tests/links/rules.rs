//! Rules with memory, mixes and the best sets, as links ask for them.

use crate::*;

fn report(link: &str) -> Value {
    serde_json::from_str(&Experiment::parse(link).unwrap().run().unwrap().to_json()).unwrap()
}

fn time(link: &str, index: usize) -> f64 {
    results(link)[index]["expected_time"].as_f64().unwrap()
}

#[test]
fn a_rule_with_its_own_settings_agrees_with_real_runs() {
    let mut means = Vec::new();
    for settings in [
        "policy=one-fifth",
        "policy=one-fifth:3:2&rule-max=4/n",
        "policy=one-fifth&success=no-loss&rule-min=1/n^2",
        "policy=one-fifth&mutation=flips&rule-max=5",
        "policy=one-fifth&algorithm=ga",
        "policy=one-fifth:2:1&algorithm=ga&rule-min=2&rule-max=5",
    ] {
        let rule = &results(&format!("n=30&{settings}&runs=4000"))[1];
        let key = if settings.contains("=ga") { "expected_evaluations" } else { "expected_time" };
        let [mean, spread] = ["mean", "std_dev"].map(|key| rule["simulated"][key].as_f64().unwrap());
        let exact = rule[key].as_f64().unwrap();
        assert!((mean - exact).abs() < 4.0 * spread / 4000_f64.sqrt(), "{settings}: {mean} against {exact}");
        assert!(!means.contains(&exact), "{settings} changes nothing");
        means.push(exact);
    }
}

#[test]
fn a_rule_between_equal_bounds_is_that_constant() {
    let results = results("n=20&policy=one-fifth&policy=2/n&rule-min=2/n&rule-max=2/n&objective=target:17");
    for field in ["/expected_time", "/std_dev", "/objectives/target:17"] {
        let [rule, constant] = [1, 2].map(|index| results[index].pointer(field).unwrap().as_f64().unwrap());
        assert!((rule / constant - 1.0).abs() < 1e-10, "{field}: {rule} against {constant}");
    }
    assert!(["low", "median", "high"].iter().all(|edge| results[1]["band"][edge][15] == 0.1));
}

#[test]
fn a_sweep_varies_one_number_of_each_rule() {
    for (sweep, ends) in [("F:1.25:3:4", ["1.25:3", "3:3"]), ("s:1:8:4", ["2:1", "2:8"])] {
        let link = format!("n=25&policy=one-fifth:2:3&policy=1/n&sweep={sweep}");
        let curves = &report(&link)["sweep"]["results"];
        for (point, rule) in [0, 3].into_iter().zip(ends) {
            assert_eq!(curves[1]["expected_time"][point], time(&format!("n=25&policy=one-fifth:{rule}"), 1));
            assert_eq!(curves[2]["expected_time"][point], time(&link, 2));
        }
    }
}

#[test]
fn the_best_set_is_solved_like_the_same_list() {
    for (link, key) in [("n=20&lambda=2", "expected_time"), ("algorithm=ga&n=20", "expected_evaluations")] {
        let link = format!("{link}&policy=best-constant&objective=target:18&show=choices");
        let best = report(&format!("{link}&actions=best:3&sweep=actions:1:3"));
        let sets = best["best_sets"].as_array().unwrap();
        let actions = sets[2]["actions"].to_string().replace(',', ";");
        let listed = report(&format!("{link}&actions=list:{actions}"));
        assert_eq!((&best["results"], &best["choices"]), (&listed["results"], &listed["choices"]));
        let costs: Vec<f64> = sets.iter().map(|set| set[key].as_f64().unwrap()).collect();
        assert!(costs.is_sorted_by(|a, b| a > b), "{costs:?}");
        for (size, cost) in costs.iter().enumerate() {
            let swept = best["sweep"]["results"][0][key][size].as_f64().unwrap();
            assert!((swept / cost - 1.0).abs() < 1e-9, "{swept} against {cost}");
        }
    }
}

#[test]
fn what_cannot_run_is_refused_by_name() {
    for (link, key, cause) in [
        ("problem=plateau:3&policy=one-fifth", "policy", "ties accepted"),
        ("accept=always&lambda=8&policy=one-fifth", "policy", "comma selection"),
        ("policy=one-fifth:1", "policy", "above 1"),
        ("policy=one-fifth:2:1.5", "policy", "one-fifth:F:S"),
        ("policy=one-fifth&rule-max=2", "rule-max", "2"),
        ("policy=one-fifth&rule-min=0.6", "policy", "lower bound"),
        ("success=no-loss", "success", "apply"),
        ("sweep=F:1.1:2", "sweep", "policy=one-fifth"),
        ("actions=best:0", "actions", "from 1 to 32"),
        ("actions=best:3&learner=sarsa", "learner", "list"),
        ("policy=mix:0.1,2", "policy", "2"),
        ("policy=mix:0.1@-1,0.2", "policy", "weights"),
        ("policy=best-mix", "policy", "mutation=flips"),
        ("algorithm=ga&policy=mix:1,2", "policy", "GA"),
    ] {
        let error = refusal(link);
        assert!(error.key == key && error.message.contains(cause), "{link}: {error}");
    }
}
