"""Times what a researcher would run instead of Flipwise: `peers.py JOB N` prints one JSON line."""

import contextlib
import json
import random
import sys
import time

import numpy as np

PAPER_GRID = np.arange(1, 101) / 100
COMMA_OFFSPRING = 16


def offspring_laws(n: int, rates: np.ndarray) -> np.ndarray:
    """P[s, action, y] of one offspring on OneMax, by convolving ones gained with ones kept."""
    from scipy.stats import binom

    matrix = np.zeros((n + 1, len(rates), n + 1))
    for ones in range(n + 1):
        gained = binom.pmf(np.arange(n - ones + 1), n - ones, rates[:, None])
        kept = binom.pmf(np.arange(ones + 1), ones, 1 - rates[:, None])
        for action in range(len(rates)):
            matrix[ones, action] = np.convolve(gained[action], kept[action])
    return matrix


def transitions(n: int) -> np.ndarray:
    """The same of the (1+1) EA, over the paper's rates."""
    matrix = offspring_laws(n, PAPER_GRID)
    for ones, laws in enumerate(matrix):
        laws[:, ones] += laws[:, :ones].sum(axis=1)
        laws[:, :ones] = 0
        laws /= laws.sum(axis=1, keepdims=True)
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


def comma(n: int, rates: np.ndarray) -> dict[str, float]:
    """Policy iteration under comma selection, from the rate nearest 1/n. Building is timed too."""
    from scipy.linalg import solve

    offspring_laws(5, rates)  # SciPy's statistics take long to import.
    start = time.perf_counter()
    below = offspring_laws(n, rates).cumsum(axis=2) ** COMMA_OFFSPRING
    matrix = np.diff(below, axis=2, prepend=0)[:n, :, :n]
    states, policy = np.arange(n), np.full(n, np.abs(rates - 1 / n).argmin())
    while True:
        times = solve(np.eye(n) - matrix[states, policy], np.ones(n))
        ahead = matrix @ times
        improves = ahead.min(axis=1) < ahead[states, policy] - 1e-9
        if not improves.any():
            break
        policy[improves] = ahead.argmin(axis=1)[improves]
    elapsed = time.perf_counter() - start
    return {"ms": 1e3 * elapsed, "answer": from_random_start(-np.append(times, 0))}


def comma_policy(n: int) -> dict[str, float]:
    return comma(n, np.array([1 / n]))


def comma_optimum(n: int) -> dict[str, float]:
    return comma(n, np.geomspace(0.5 / n, 1, 30))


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
    jobs = [quantecon, mdptoolbox, comma_policy, comma_optimum, ioh]
    job = {job.__name__: job for job in jobs}[sys.argv[1]]
    with contextlib.redirect_stdout(sys.stderr):
        result = job(int(sys.argv[2]))
    print(json.dumps(result))
