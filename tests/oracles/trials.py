"""Plant a slip, mark the answer, and see whether the slip is named."""

from collections.abc import Iterator
from itertools import count, cycle, islice
from random import Random

from scorer.notation.writer import write
from scorer.regions.registry import rules_named
from scorer.scoring.evaluate import attempt
from scorer.scoring.outcomes import result_of
from scorer.scoring.reader import Reader
from scorer.study.dealer import Plan, everyday_recipe, rare_recipe, scored_hand
from scorer.study.marking import mark
from tests.oracles.planting import PLANTERS, RIICHI, Case, Planted, Planter

FORMS = ("full answer", "points only")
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
        planted = planter(Case(hand, scored, result_of(scored).to_dict()), rng)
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
