"""The peer of commands.mjs: each comparison's three tests, Holm's correction and three intervals, vectorised.

It resamples only questions for the intervals, and permutes only the excess, so it does somewhat less than we do.
"""

import json
import sys
import time

import numpy as np
import scipy
from scipy import stats

PERMUTATIONS, REPLICATES = 9999, 2000
rng = np.random.default_rng(0)


def excess(a, b):
    """Of each question, from the counts of its answers on the last axis."""
    m, n = a.sum(-1), b.sum(-1)
    within = ((a * a).sum(-1) - m) / (m * (m - 1)) + ((b * b).sum(-1) - n) / (n * (n - 1))
    return within / 2 - (a * b).sum(-1) / (m * n)


def compare(scores, shared):
    """`scores` is by question and repetition, the reference's last, with -1 for no stance."""
    questions, count = scores.shape[0], scores.shape[1] // 2
    given = (scores.T[:, :, None] == np.unique(scores)).astype(np.float32)
    a, both = given[:count].sum(0), given.sum(0)
    if shared:
        first = rng.permuted(np.tile(np.repeat(np.float32([1, 0]), count), (PERMUTATIONS, 1)), axis=1)
        permuted = (first @ given.reshape(2 * count, -1)).reshape(PERMUTATIONS, questions, -1)
    else:
        draws = [rng.multivariate_hypergeometric(row.astype(int), count, PERMUTATIONS) for row in both]
        permuted = np.stack(draws, 1).astype(np.float32)
    excesses = excess(a, both - a).astype(float)
    reaching = (excess(permuted, both - permuted).sum(-1) >= excesses.sum() - 1e-6).sum()

    sides = np.ma.masked_less(scores, 0).reshape(questions, 2, count)
    means, abstaining = sides.mean(-1).filled(50), np.ma.getmaskarray(sides).mean(-1)
    shifts, leans = means[:, 0] - means[:, 1], np.sign(means - 50)
    crossed = leans[:, 0] * leans[:, 1] < 0
    for values in excesses, shifts, abstaining[:, 0] - abstaining[:, 1]:
        stats.bootstrap((values,), np.mean, n_resamples=REPLICATES, method="percentile", rng=rng)
    return (
        excesses.sum(),
        (1 + reaching) / (1 + PERMUTATIONS),
        stats.wilcoxon(shifts).pvalue if shifts.any() else 1,
        stats.binomtest(int((leans[crossed, 0] > 0).sum()), int(crossed.sum())).pvalue if crossed.any() else 1,
    )


def holm(p):
    order = np.argsort(p)
    return np.minimum(1, np.maximum.accumulate(p[order] * np.arange(len(p), 0, -1)))[np.argsort(order)]


def as_array(sides):
    return np.hstack([[[-1 if isinstance(code, str) else code for code in row] for row in side] for side in sides])


with open(sys.argv[1]) as file:
    tasks = [(as_array(task["sides"]), task["shared"]) for task in json.load(file)]
start = time.perf_counter()
results = np.array([compare(*task) for task in tasks])
corrected = [holm(p) for p in results.T[1:]]
seconds = time.perf_counter() - start
json.dump({"name": f"SciPy {scipy.__version__}", "seconds": seconds, "excesses": list(results[:, 0])}, sys.stdout)
