"""The library's one call."""

import os

from scorer.report.encoders import to_json
from scorer.report.records import Origin, record
from scorer.result import Result, from_json
from scorer.scoring.evaluate import evaluate
from scorer.scoring.reader import Reader
from scorer.sheets.house import load_rules


def score(text: str, rules: str | os.PathLike[str] = "riichi", **options: object) -> Result:
    """Score one hand, or raise `HandError`.

    `rules` is a rule set's name or the path of a house-rules file. An option's hyphens are
    underscores here: `score("4han 30fu", kiriage=True, double_wind_fu=2)`.
    """
    named = {name.rstrip("_").replace("_", "-"): value for name, value in options.items()}
    line, in_force, hand = Reader(load_rules(os.fspath(rules)), named).read(text)
    return from_json(to_json(record(Origin(1, line.label, text), evaluate(in_force, hand))))
