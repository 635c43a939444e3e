"""The files that `flipwise run --out` writes for a few links, which between them show every panel."""

import json
import subprocess
from pathlib import Path

import pytest

FLIPWISE = Path(__file__).parents[2] / "target/debug/flipwise"

LONG = "if(s<n/2,min(1,max(1/n,2^-s*ln(n)/sqrt(2*n))),1/(2(s+1)-n))+0*(s%2Bn)+0*exp(-s/n)"
NAMES = (
    "λ_opt ^2 5%25 %26 #1:.3,.3,.3;Bäck μ+λ ρ Ω:.3,.3,.3;中文 Ж đ:.3,.3,.3;" + "W" * 70 + ":1,.5,.3"
)
LINKS = {
    "paper": "n=50&actions=paper&policy=1/n&policy=1/(s+1)&runs=200&starts=paper&show=distribution",
    "analyses": "n=12&lambda=3&unit=evaluations&policy=1/20&policy=one-fifth&policy=best-constant"
    f"&policy={LONG}&runs=30&show=loss,choices,distribution&sweep=n:11:12:2&objective=target:10"
    "&objective=target:11&objective=discounted:0.5&objective=discounted:0.9&objective=budget:3"
    "&objective=budget:20",
    "names": f"n=3&table={NAMES}&runs=5&show=distribution",
    "huge": "problem=jump:12&n=60&policy=1/n&policy=1&policy=1e-9&mutation=shift&show=distribution",
    "learners": "problem=leadingones&n=8&budget=3000&repeats=3&runs=10&learner=value-iteration"
    "&learner=q-learning;q0:0;backup:standard;alpha:visits^-0.6;prior:1/(s+1)&learner=flip-model",
    "ga": "algorithm=ga&n=12&actions=published&policy=square-root&policy=one-fifth&runs=10"
    "&policy=mutants:2;alpha:1;children:ceil(sqrt(n/(n-s)));beta:1&objective=target:10",
    "peak": "problem=moving-peak&bias=1e6&steps=50&repeats=3&learner=edo&sweep=bias:20"
    "&learner=qbea;search:ea:20;transitions:estimated;values:tiles:32",
}


@pytest.fixture(scope="session")
def flipwise():
    """Runs a link, and returns its JSON."""

    def run(*arguments):
        done = subprocess.run(
            [FLIPWISE, "run", *arguments], check=False, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout or "null")

    return run


@pytest.fixture(scope="session")
def exports(flipwise, tmp_path_factory):
    """A folder that holds a folder of files for each link."""
    root = tmp_path_factory.mktemp("exports")
    for name, link in LINKS.items():
        flipwise(link, "--out", root / name)
    return root


@pytest.fixture(params=LINKS)
def folder(request, exports):
    return exports / request.param


@pytest.fixture
def report(folder):
    return json.loads((folder / "results.json").read_text())
