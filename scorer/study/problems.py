"""Practice problems: dealt at random, and kept only if the rules score them."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import NamedTuple

from scorer.model.errors import SettingError
from scorer.model.hand import KONGS
from scorer.rules.ruleset import RuleSet
from scorer.scoring.evaluate import Scored
from scorer.study.dealer import Recipe, everyday_recipe
from scorer.study.deals import Plan, rare_plan, scored_hand
from scorer.study.topics import Problem, on_topic
from scorer.text.language import tr

_TRIES_BEFORE_RARE_HANDS = 300
_MOST_TRIES = 60_000
_RARE_HANDS_COMPARED = 3


class _Found(NamedTuple):
    plan: Plan
    problem: Problem
    dealt: Scored


def _first_found(
    rng: Random, rules: RuleSet, topic: str | None, level: int | None, plans: Iterable[Plan]
) -> _Found | None:
    for plan in plans:
        found = scored_hand(rng, rules, plan)
        if found and (problem := on_topic(rng, rules, topic, level, *found)):
            return _Found(plan, problem, found[1])
    return None


def _rare_plans(rng: Random, rules: RuleSet, fruitful: list[Plan]) -> Iterator[Plan]:
    """New plans, and those that have met the topic before, each with one part made everyday."""
    for _ in range(_MOST_TRIES):
        if fruitful and rng.random() < 0.5:
            recipe, words = rng.choice(fruitful)
            part = rng.choice(Recipe._fields)
            yield Plan(recipe._replace(**{part: getattr(everyday_recipe(rng, rules), part)}), words)
        elif rng.random() < 0.1:
            yield Plan(everyday_recipe(rng, rules), rng.choice(rules.teaching.drill_words)[1])
        else:
            yield rare_plan(rng, rules)


def _oddness(found: _Found) -> tuple[int, int]:
    return sum(meld.kind in KONGS for meld in found.problem.hand.melds), found.dealt.value.base


def problems(rules: RuleSet, seed: int, topic: str | None = None, level: int | None = None) -> Iterator[Problem]:
    """The same seed gives the same problems, within one release."""
    rng = Random(seed)
    fruitful: list[Plan] = []
    everyday_misses = 0
    while True:
        everyday = (Plan(everyday_recipe(rng, rules)) for _ in range(_TRIES_BEFORE_RARE_HANDS >> everyday_misses))
        if found := _first_found(rng, rules, topic, level, everyday):
            everyday_misses = 0
            yield found.problem
            continue
        everyday_misses += 1
        # Rare plans heap one oddity on another, so of several hands the plainest is taken.
        candidates: list[_Found] = []
        for _ in range(_RARE_HANDS_COMPARED):
            plans = _rare_plans(rng, rules, fruitful or list(dict.fromkeys(each.plan for each in candidates)))
            if not (found := _first_found(rng, rules, topic, level, plans)):
                message = tr("No hand that fits could be dealt. Try another topic or other options.")
                raise SettingError("not-allowed", message)
            candidates.append(found)
        plan, problem, _ = min(candidates, key=_oddness)
        fruitful.append(plan)
        yield problem
