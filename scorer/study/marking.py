"""Mark an answer, and find which common slips would have led to a wrong one."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Literal, NamedTuple

from scorer.errors import HandError
from scorer.hand import Hand
from scorer.rules.ruleset import RuleSet
from scorer.rules.teaching import Slip
from scorer.scoring.checks import checked
from scorer.scoring.evaluate import FallsShort, Scored, every_value, paid
from scorer.study.answer_reader import read_answer
from scorer.study.answers import Answer, is_blank
from scorer.study.lists import listed_ids
from scorer.study.slips import lacks_any_pattern, slips
from scorer.study.solutions import agrees, is_right
from scorer.text.language import later, tr

# Faults of the line, which say nothing of whether the hand may win
UNREADABLE = ("too-large", "syntax", "unknown-word", "missing")
# These fit many answers by chance, so they are named last.
_LONG_SHOTS = ("limit-too-low", "one-share", "unit-left-out")
# These fit whenever a more telling one does, so they are named only on their own.
_LAST_RESORTS = ("rounded-down", "pattern-not-held")
_ONE_EXAMPLE = ("worse-reading", "wild-misused")
_MOST_EXPLAINED = 4  # of the readings of one answer

Verdict = Literal["right", "wrong", "solved", "unreadable", "blank", "miscopied"]  # the last two, against a sheet


class Cause(NamedTuple):
    id: str
    subjects: list[str]  # each of which alone would explain the answer
    message: str


class Mark(NamedTuple):
    verdict: Verdict
    outcome: Scored | HandError
    causes: Sequence[Cause] = ()
    fault: HandError | None = None  # in the answer itself


def mark(rules: RuleSet, outcome: Scored | HandError, given: str, hand: Hand | None = None) -> Mark:
    """With the hand, a refusal's second reason is right too."""
    if isinstance(outcome, HandError) and outcome.code in UNREADABLE:
        return Mark("unreadable", outcome)
    if is_blank(given):
        return Mark("solved", outcome)
    try:
        readings = read_answer(rules, given)
    except HandError as fault:
        return Mark("unreadable", outcome, fault=fault)
    if is_right(readings, outcome, _second_reason(rules, outcome, hand)):
        return Mark("right", outcome)
    explained = (causes(_with_ids(answer, outcome), outcome) for answer in readings[:_MOST_EXPLAINED])
    return Mark("wrong", outcome, next(filter(None, explained), ()))


def _second_reason(rules: RuleSet, outcome: Scored | HandError, hand: Hand | None) -> str:
    """A hand in furiten may have no yaku either."""
    if not (hand and isinstance(outcome, HandError) and outcome.code in ("furiten", "not-allowed")):
        return ""
    with suppress(HandError):
        if shortfall := rules.scoring.shortfall(every_value(rules, checked(rules, hand))[0]):
            return shortfall.code
    return ""


def _with_ids(answer: Answer, outcome: Scored | HandError) -> Answer:
    scored = outcome.attempt if isinstance(outcome, FallsShort) else outcome
    if isinstance(scored, HandError):
        return answer
    return replace(answer, patterns=listed_ids(answer, scored.rules.scoring, scored.value))


def causes(answer: Answer, outcome: Scored | HandError) -> list[Cause]:
    """Every slip that gives exactly this answer, the likeliest first."""
    subjects: dict[tuple[str, str], list[str]] = {}
    for slip in _fitting(answer, outcome):
        subjects.setdefault((slip.id, slip.text), []).append(slip.subject)
    found: dict[str, Cause] = {}
    for (id, text), every in subjects.items():
        named = list(dict.fromkeys(filter(None, every)))[: 1 if id in _ONE_EXAMPLE else None]
        found.setdefault(id, Cause(id, named, tr(text, what=tr(" or ").join(named))))
    telling = [cause for cause in found.values() if cause.id not in _LAST_RESORTS]
    return sorted(telling or found.values(), key=lambda cause: cause.id in _LONG_SHOTS)


def _fitting(answer: Answer, outcome: Scored | HandError) -> Iterator[Slip]:
    if answer.total == 0 and not answer.refusal:  # no working leads to a win that pays nothing
        return
    if isinstance(outcome, FallsShort):
        scored, rules = outcome.attempt, outcome.attempt.rules
        too_little = Slip("not-enough", later("You scored the hand, but it is not worth enough to win."), scored.value)
        if agrees(answer, _paid(rules, too_little)):
            yield too_little
        # Any other slip must have made the hand enough, or it would take two to explain the answer.
        yield from (
            each
            for each in slips(scored, answer)
            if not rules.scoring.shortfall(each.value) and agrees(answer, _paid(rules, each))
        )
    elif isinstance(outcome, Scored):
        yield from (each for each in slips(outcome, answer) if _leads_to(outcome.rules, answer, each))


def _leads_to(rules: RuleSet, answer: Answer, slip: Slip) -> bool:
    shortfall = rules.scoring.shortfall(slip.value)
    if shortfall is None:
        return agrees(answer, _paid(rules, slip))
    if lacks_any_pattern(rules.scoring, slip.value):  # nobody thinks that a complete hand cannot win here
        return False
    # Someone who counts 6 fan for 8 may still go on to work out the points, but not from 0 fan.
    is_refused = agrees(answer, FallsShort(shortfall, Scored(rules, slip.value)))
    return is_refused or (bool(slip.value.fan) and agrees(answer, _paid(rules, slip)))


def _paid(rules: RuleSet, slip: Slip) -> Scored:
    return paid(rules, slip.value) if slip.transfers is None else Scored(rules, slip.value, tuple(slip.transfers))
