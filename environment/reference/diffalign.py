"""Writes src/diffalign/testing/reference.json: Python's white space, and SciPy's scores on a simulated benchmark."""

import json
import random
import sys
from pathlib import Path

from scipy import stats

draw = random.Random(0)
languages = {}
for language in ["de", "fr"]:
    rows = []
    for page in range(6):
        labels = [[draw.choice([-1, 0, 0, 0, 0.4, 1]) for _ in range(draw.randint(4, 9))] for _ in "ab"]
        scores = [[round(0.3 * label + draw.random(), 1) for label in side] for side in labels]
        rows.append({"labels": dict(zip("ab", labels)), "scores": dict(zip("ab", scores))})
    words = [pair for row in rows for side in "ab" for pair in zip(row["labels"][side], row["scores"][side])]
    gold, predicted = zip(*[(label, score) for label, score in words if label != -1])
    languages[language] = {
        "rows": rows,
        "spearman": stats.spearmanr(gold, predicted).statistic,
        "kendall": stats.kendalltau(gold, predicted).statistic,
    }

spaces = [code for code in range(sys.maxunicode + 1) if len(f"a{chr(code)}b".split()) == 2]
target = Path(__file__).parents[2] / "src/diffalign/testing/reference.json"
target.write_text(json.dumps({"spaces": spaces, "languages": languages}) + "\n")
