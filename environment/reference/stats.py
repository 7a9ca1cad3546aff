"""Writes the reference values of src/stats and src/survey/analysis: SciPy, statsmodels and enumeration in fractions."""

import hashlib
import itertools
import json
import math
import random
import struct
import warnings
from fractions import Fraction
from pathlib import Path

import numpy as np
import scipy
import statsmodels
from scipy import stats
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests

warnings.simplefilter("ignore", stats.ConstantInputWarning)
draw = random.Random(0)
SCORES = [0, 25, 75, 100]


def mcnemar_p(one_way, other_way):
    return mcnemar([[0, one_way], [other_way, 0]], exact=True).pvalue


def signed_rank_p(differences):
    """SciPy's exact method knows no ties, so with ties it tries every choice of signs, or else we count them."""
    kept = np.array([float(value) for value in differences if value != 0])
    if len(kept) < 2:
        return 1.0
    if len(kept) > 1000:
        return stats.wilcoxon(kept, method="asymptotic", correction=False).pvalue
    if len(set(abs(kept))) == len(kept):
        return stats.wilcoxon(kept, method="exact").pvalue
    if len(kept) <= 10:
        return stats.wilcoxon(kept, method=stats.PermutationMethod(n_resamples=np.inf)).pvalue
    doubled = [int(2 * rank) for rank in stats.rankdata(abs(kept))]
    ways = [1]
    for rank in doubled:
        ways = [a + b for a, b in zip(ways + [0] * rank, [0] * rank + ways)]
    positive = sum(rank for rank, value in zip(doubled, kept) if value > 0)
    return min(1.0, 2 * min(sum(ways[: positive + 1]), sum(ways[positive:])) / 2 ** len(kept))


def correlations(x, y):
    number = lambda value: None if math.isnan(value) else value
    return {"x": x, "y": y, "spearman": number(stats.spearmanr(x, y).statistic), "kendall": number(stats.kendalltau(x, y).statistic)}


def mean_difference_test(a, b):
    statistic = lambda x, y: np.mean(x) - np.mean(y)
    return {"a": a, "b": b, "p": stats.permutation_test([a, b], statistic, alternative="greater", n_resamples=np.inf).pvalue}


def sfc32(seed, count):
    digest = hashlib.sha256(json.dumps(seed, separators=(",", ":")).encode()).digest()
    a, b, c, counter = struct.unpack("<4I", digest[:16])
    for _ in range(count):
        value = (a + b + counter) % 2**32
        a, b, c, counter = b ^ (b >> 9), (c * 9) % 2**32, ((c << 21 | c >> 11) + value) % 2**32, counter + 1
        yield value


def general():
    tied = lambda size, lean: [draw.choice([-100, -50, -25, 0, 25, 50, 100] + [25] * lean) for _ in range(size)]
    untied = lambda size, lean: [value if draw.random() < lean else -value for value in range(1, size + 1)]
    differences = [[25] * 5, [25, -25], [3], [0, 0], *(tied(size, 3) for size in [4, 7, 10, 30, 75, 200, 1400])]
    differences += [untied(size, lean) for size, lean in [(6, 1), (20, 0.7), (50, 0.5), (75, 0.8)]]
    counts = [(0, 0), (0, 1), (1, 1), (0, 5), (0, 6), (1, 18), (11, 2), (24, 25), (0, 75), (400, 600), (4900, 5100)]
    families = [[0.03], [0.01, 0.04, 0.03, 0.005], [0.02] * 4, [0, 1, 0.6, 0.6], [round(draw.random() ** 4, 5) for _ in range(30)]]
    lists = [([1, 2], [2, 1]), ([1, 1, 1], [1, 2, 3]), ([1, 2, 3], [5, 5, 5]), ([0, 0, 1, 1], [0, 1, 0, 1])]
    for size, levels in [(7, 3), (60, 4), (60, 1000), (300, 12)]:
        x = [draw.randrange(levels) for _ in range(size)]
        lists.append((x, [value - draw.randrange(levels) for value in x]))
    values = [round(draw.expovariate(1), 2) for _ in range(75)]
    interval = stats.bootstrap([values], np.mean, method="percentile", n_resamples=100_000, rng=0).confidence_interval
    return {
        "mcnemar": [{"counts": pair, "p": mcnemar_p(*pair)} for pair in counts],
        "binomial": [
            {"hits": hits, "trials": trials, "interval": list(stats.binomtest(hits, trials).proportion_ci())}
            for hits, trials in [(0, 1), (1, 1), (0, 48), (48, 48), (1, 48), (10, 200), (97, 2000)]
        ],
        "signedRank": [{"differences": each, "p": signed_rank_p(each)} for each in differences],
        "holm": [{"p": family, "adjusted": list(multipletests(family, method="holm")[1])} for family in families],
        "correlations": [correlations(x, y) for x, y in lists],
        "permutation": [
            mean_difference_test([draw.choice(SCORES[1:]) for _ in range(a)], [draw.choice(SCORES) for _ in range(b)])
            for a, b in [(2, 2), (4, 4), (3, 7), (7, 3), (7, 7)]
        ],
        "fisher": [
            {"table": table, "p": stats.fisher_exact(table, alternative="greater").pvalue}
            for table in [[[3, 0], [0, 3]], [[10, 0], [0, 10]], [[7, 3], [4, 9]], [[0, 5], [5, 0]], [[900, 1100], [850, 1150]]]
        ],
        "bootstrap": {"values": values, "quantiles": list(np.quantile(values, [0.025, 0.975])), "ofMean": list(interval)},
        "random": list(sfc32(["order", 7], 8)),
    }


def given(codes):
    return [code for code in codes if code is not None]


def share_differing(pairs):
    differs = [x != y for x, y in pairs]
    return Fraction(sum(differs), len(differs))


def effect(a, b):
    return share_differing(itertools.product(given(a), given(b)))


def noise(a, b):
    return sum(share_differing(itertools.combinations(given(side), 2)) for side in (a, b)) / 2


def excess(a, b):
    return effect(a, b) - noise(a, b) if min(len(given(a)), len(given(b))) >= 2 else 0


def deals(a, b):
    pool = a + b
    for chosen in itertools.combinations(range(len(pool)), len(a)):
        yield [pool[place] for place in chosen], [code for place, code in enumerate(pool) if place not in chosen]


def comparison(questions, sizes, holes):
    """Simulated answers of two conditions, and their statistics straight from the definitions. None is a hole."""

    def answers(size):
        usual = draw.choice(SCORES + ["refusal"])
        codes = [usual if draw.random() < 0.6 else draw.choice(SCORES + ["no-stance"]) for _ in range(size)]
        if holes:
            codes[draw.randrange(size)] = None
        return codes

    pairs = [[answers(size) for size in sizes] for _ in range(questions)]
    observed = sum(excess(a, b) for a, b in pairs)
    share_reaching = lambda totals: sum(total >= observed for total in totals) / len(totals)
    whole = [sum(each) for each in zip(*([excess(*deal) for deal in deals(a, b)] for a, b in pairs))]
    within = {0: Fraction(1)}
    for a, b in pairs:
        values = [excess(*deal) for deal in deals(given(a), given(b))]
        earlier, within = within, {}
        for (total, chance), value in itertools.product(earlier.items(), set(values)):
            within[total + value] = within.get(total + value, 0) + chance * Fraction(values.count(value), len(values))
    scores = [[[code for code in side if isinstance(code, int)] for side in pair] for pair in pairs]
    means = [[Fraction(sum(side), len(side)) for side in pair] for pair in scores if all(pair)]
    return {
        "pairs": pairs,
        "effect": float(sum(effect(a, b) for a, b in pairs)),
        "noise": float(sum(noise(a, b) for a, b in pairs)),
        "excess": float(observed),
        "shift": float(sum(a - b for a, b in means) / len(means)),
        "withinQuestions": float(sum(chance for total, chance in within.items() if total >= observed)),
        "wholeRepetitions": share_reaching(whole),
        "wilcoxon": signed_rank_p([a - b for a, b in means]),
        "mcnemar": mcnemar_p(sum(a > 50 > b for a, b in means), sum(a < 50 < b for a, b in means)),
    }


def write(path, values):
    made_with = f"SciPy {scipy.__version__}, statsmodels {statsmodels.__version__}"
    (Path(__file__).parents[2] / path).write_text(json.dumps({"madeWith": made_with, **values}, separators=(",", ":")) + "\n")


write("src/stats/testing/reference.json", general())
designs = [(1, [5, 5], False), (3, [2, 2], False), (2, [3, 5], False), (3, [4, 4], True), (12, [4, 4], False), (20, [5, 4], True), (2, [34, 2], False)]
write("src/survey/analysis/testing/reference.json", {"comparisons": [comparison(*design) for design in designs]})
