"""Times what a researcher would run instead of Flipwise: `peers.py JOB N` prints one JSON line."""

import contextlib
import json
import random
import sys
import time

import numpy as np

PAPER_GRID = np.arange(1, 101) / 100


def transitions(n: int) -> np.ndarray:
    """P[s, action, y] of the (1+1) EA on OneMax, by convolving ones gained with ones kept."""
    from scipy.stats import binom

    matrix = np.zeros((n + 1, len(PAPER_GRID), n + 1))
    for ones in range(n + 1):
        gained = binom.pmf(np.arange(n - ones + 1), n - ones, PAPER_GRID[:, None])
        kept = binom.pmf(np.arange(ones + 1), ones, 1 - PAPER_GRID[:, None])
        for action in range(len(PAPER_GRID)):
            law = np.convolve(gained[action], kept[action])
            law[ones] = law[: ones + 1].sum()
            matrix[ones, action, ones:] = law[ones:] / law[ones:].sum()
    return matrix


def rewards(n: int) -> np.ndarray:
    table = -np.ones((n + 1, len(PAPER_GRID)))
    table[n] = 0
    return table


def from_random_start(values: np.ndarray) -> float:
    from scipy.stats import binom

    n = len(values) - 1
    return float(-binom.pmf(np.arange(n + 1), n, 0.5) @ values)


def quantecon(n: int) -> dict[str, float]:
    """Policy iteration, which needs a discount below 1. Building the matrix is part of the job."""
    from quantecon.markov import DiscreteDP

    def solve(size: int) -> np.ndarray:
        process = DiscreteDP(rewards(size), transitions(size), 1 - 1e-12)
        return np.asarray(process.solve("policy_iteration").v)

    solve(5)  # Numba compiles on first use.
    start = time.perf_counter()
    values = solve(n)
    return {"ms": 1e3 * (time.perf_counter() - start), "answer": from_random_start(values)}


def mdptoolbox(n: int) -> dict[str, float]:
    """Value iteration until a sweep changes nothing by 1e-9. Building the matrix is not timed."""
    from mdptoolbox.mdp import ValueIteration

    matrix = np.ascontiguousarray(transitions(n).transpose(1, 0, 2))
    solver = ValueIteration(matrix, rewards(n), discount=1, epsilon=1e-9, max_iter=10**6)
    start = time.perf_counter()
    solver.run()
    elapsed = time.perf_counter() - start
    return {"ms": 1e3 * elapsed, "answer": from_random_start(np.array(solver.V))}


def ioh(n: int) -> dict[str, float]:
    """The (1+1) EA at rate 1/n, which draws the number of flips and then their places."""
    from ioh import ProblemClass, get_problem

    evaluations = 200_000
    generator = np.random.default_rng(1)
    problem = get_problem("OneMax", 1, n, ProblemClass.PBO)
    fitness = n
    start = time.perf_counter()
    for count in generator.binomial(n, 1 / n, evaluations).tolist():
        if fitness == n:
            problem.reset()
            parent = generator.integers(0, 2, n).tolist()
            fitness = problem(parent)
            continue
        child = parent.copy()
        for bit in random.sample(range(n), count):
            child[bit] ^= 1
        score = problem(child)
        if score > fitness:
            parent, fitness = child, score
    return {"perSecond": evaluations / (time.perf_counter() - start)}


if __name__ == "__main__":
    job = {"quantecon": quantecon, "mdptoolbox": mdptoolbox, "ioh": ioh}[sys.argv[1]]
    with contextlib.redirect_stdout(sys.stderr):
        result = job(int(sys.argv[2]))
    print(json.dumps(result))
