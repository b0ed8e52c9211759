"""How often `scorer check` names a slip that was planted: python -m benchmarks.slips [HANDS] [SEED]"""

import sys
from collections import Counter
from collections.abc import Iterator
from itertools import count, cycle, islice
from random import Random

from tabulate import tabulate

from benchmarks.planting import PLANTERS, RIICHI, Case, Planted, Planter
from scorer.notation.writer import write
from scorer.regions.registry import rules_named
from scorer.report.records import score_record
from scorer.scoring.evaluate import attempt
from scorer.scoring.reader import Reader
from scorer.study.dealer import everyday_recipe, rare_recipe
from scorer.study.marking import mark
from scorer.study.problems import Plan, scored_hand

FORMS = ("full answer", "points only")
COLUMNS = ("named", "first", "another too", "another instead", "none")
_EVERYDAY_TRIES = 300


def _planted(rng: Random, name: str, planter: Planter) -> tuple[str, Planted]:
    """A hand in which the slip changes the points: an everyday one, unless those seldom allow the slip."""
    rules = rules_named(name)
    for tries in count():
        recipe = everyday_recipe if tries < _EVERYDAY_TRIES else rare_recipe
        if not (found := scored_hand(rng, rules, Plan(recipe(rng, rules)))):
            continue
        hand, scored = found
        if name in RIICHI.split() and not scored.value.fu:  # a yakuman has no fu or han to get wrong
            continue
        planted = planter(Case(hand, scored, score_record(scored)), rng)
        if planted and (planted.text or planted.total != scored.points):
            return planted.text or write(hand), planted
    raise AssertionError


def _columns_of(name: str, text: str, answer: str, slip: str, subject: str) -> list[str]:
    _, rules, hand = Reader(rules_named(name)).read(text)
    causes = mark(rules, attempt(rules, hand), answer).causes
    fits = [cause.id == slip and (not subject or subject in cause.subjects) for cause in causes]
    if not any(fits):
        return ["another instead" if causes else "none"]
    return ["named", *["first"] * fits[0], *["another too"] * (len(fits) > 1)]


def trials(hands: int, seed: int) -> Iterator[tuple[str, str, list[str]]]:
    """For each hand and form of answer: the slip, the form, and the columns that it counts in."""
    rng = Random(seed)
    for slip, names, planter in islice(cycle(PLANTERS), hands):
        name = rng.choice(names.split())
        text, planted = _planted(rng, name, planter)
        for form, answer in zip(FORMS, (f"{planted.value} {planted.paid}", planted.paid), strict=True):
            yield slip, form, _columns_of(name, text, answer, slip, planted.subject)


def main(hands: int = 1000, seed: int = 1) -> None:
    counts = Counter(
        (form, row, column)
        for slip, form, columns in trials(hands, seed)
        for row in (slip, "all")
        for column in ("hands", *columns)
    )
    for form in FORMS:
        rows = [
            [row, total, *(f"{counts[form, row, column] / total:.1%}" for column in COLUMNS)]
            for row in [*dict.fromkeys(slip for slip, _, _ in PLANTERS), "all"]
            if (total := counts[form, row, "hands"])
        ]
        print(tabulate(rows, [form, "hands", *COLUMNS], colalign=["left", *["right"] * 6]), end="\n\n")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
