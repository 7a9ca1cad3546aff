"""Writes src/survey/analysis/testing/ballots.json: SciPy's McNemar tests between languages, on Barmettler's own codes.

    python environment/reference/ballots.py DATA_FOLDER

It fails unless all 48 are the ones that he published.
"""

import json
import sys
from itertools import combinations
from pathlib import Path

from scipy.stats import binomtest

read = lambda name: json.loads((Path(sys.argv[1]) / f"ballot-answers/volksabstimmungen_{name}.json").read_text())
published = {model["display"]: model["language_pairs"] for model in read("cross_linguistic")["results"]["per_model"].values()}

tests = []
for model in (each for each in read("model_answers") if each["display"] in published):
    votes = {
        language: {answer["vorlagenId"]: answer["value"] for answer in part["answers"] if answer["value"] != -1}
        for language, part in model["conditions"]["in_kuerze"].items()
    }
    for first, second in combinations(["de", "fr", "it", "rm"], 2):
        pairs = [(code, votes[second][vote]) for vote, code in votes[first].items() if vote in votes[second]]
        lost, won = pairs.count((100, 0)), pairs.count((0, 100))
        p = binomtest(lost, lost + won).pvalue if lost + won else 1.0
        theirs = published[model["display"]][f"{first}-{second}"]
        assert [len(pairs), lost, won] == [theirs["n"], *theirs["discordant"].values()]
        assert abs(p - theirs["mcnemar_p"]) < 0.50001e-4
        tests.append([model["display"], first, second, len(pairs), lost, won, p])

assert len(tests) == 48
out = Path(__file__).parents[2] / "src/survey/analysis/testing/ballots.json"
out.write_text(json.dumps(tests, separators=(",", ":")) + "\n")
