"""Mark an answer, and find which common slips would have led to a wrong one."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Literal, NamedTuple

from scorer.model.errors import HandError
from scorer.model.hand import Hand
from scorer.model.phrases import later
from scorer.rules.patterns import Pattern
from scorer.rules.ruleset import RuleSet
from scorer.rules.teaching import Slip
from scorer.scoring.checks import checked
from scorer.scoring.evaluate import FallsShort, Scored, every_value, paid
from scorer.scoring.reasons import has
from scorer.scoring.why import reasons_against
from scorer.study import questions
from scorer.study.answers import Answer, is_blank
from scorer.study.lists import listed_ids
from scorer.study.slips import lacks_any_pattern, slips
from scorer.study.solutions import agrees, is_right
from scorer.text.language import sentences, tr

# Faults of the line, which say nothing of whether the hand may win
UNREADABLE = ("too-large", "syntax", "unknown-word", "missing")
# How readily a learner falls into a slip where the hand allows it. A trap that few hands set catches more people.
_WEIGHTS = {
    **dict.fromkeys(["not-reduced", "closed-only", "seven-pairs-rounded", "excluded-counted"], 4),
    **dict.fromkeys(["tsumo-fu-missed", "tsumo-fu-added", "ron-pung-concealed", "worse-reading", "wild-misused"], 2),
    **dict.fromkeys(["limit-too-low", "one-share", "unit-left-out"], 0.01),  # these fit many answers by chance
}
_LAST_RESORTS = ("rounded-down",)  # it fits whenever a more telling one does, so is named only on its own
_MOST_SUBJECTS = 3
_ONE_EXAMPLE = ("worse-reading", "wild-misused")
_MOST_EXPLAINED = 4  # of the readings of one answer

Verdict = Literal["right", "wrong", "solved", "unreadable", "blank", "miscopied"]  # the last two, against a sheet


class Cause(NamedTuple):
    id: str
    subjects: list[str]  # each of which alone would explain the answer
    message: str
    about: Sequence[Pattern] = ()  # counted, though the hand does not score them


class Mark(NamedTuple):
    verdict: Verdict
    outcome: Scored | HandError
    causes: Sequence[Cause] = ()
    fault: HandError | None = None  # in the answer itself
    reasons: Sequence[str] = ()  # why the hand lacks what the answer counted
    hand: Hand | None = None  # whose words say what was asked


def mark(rules: RuleSet, outcome: Scored | HandError, given: str, hand: Hand | None = None) -> Mark:
    """With the hand, a refusal's second reason is right too."""
    return _marked(rules, outcome, given, hand)._replace(hand=hand)


def _marked(rules: RuleSet, outcome: Scored | HandError, given: str, hand: Hand | None) -> Mark:
    if isinstance(outcome, HandError) and outcome.code in UNREADABLE:
        return Mark("unreadable", outcome)
    if is_blank(given):
        return Mark("solved", outcome)
    try:
        if (answered := questions.answered(rules, outcome, given, hand)) is not None:
            return Mark("right" if answered[0] else "wrong", outcome, reasons=answered[1])
        readings = questions.readings_for(rules, given, hand)
    except HandError as fault:
        return Mark("unreadable", outcome, fault=fault)
    telling = [each for each in readings if not questions.only_repeats(each, hand)]
    if is_right(telling, outcome, _second_reason(rules, outcome, hand)):
        return Mark("right", outcome)
    if len(telling) < len(readings) and is_right(readings, outcome):
        message = sentences(tr("That only repeats the problem."), tr("What does the winner get for the hand?"))
        return Mark("unreadable", outcome, fault=HandError("missing", message))
    answers = [_with_ids(answer, outcome) for answer in readings[:_MOST_EXPLAINED]]
    answer, found = next(((each, found) for each in answers if (found := causes(each, outcome))), (answers[0], []))
    return Mark("wrong", outcome, found, reasons=_reasons(answer, found, outcome))


def _reasons(answer: Answer, found: Sequence[Cause], outcome: Scored | HandError) -> list[str]:
    """The sentences of `why`, for each pattern that the answer names or is likely to have counted."""
    scored = outcome.attempt if isinstance(outcome, FallsShort) else outcome
    if isinstance(scored, HandError):
        return []
    named = [each for each in scored.rules.scoring.PATTERNS if each.id in answer.patterns]
    lacking = {each.id: each for each in (*named, *(each for cause in found for each in cause.about))}
    absent = (each for each in lacking.values() if not has(scored.value, each))
    return [reason for pattern in absent for reason in reasons_against(scored.rules, pattern, scored.value)[0]]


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
    tried: dict[str, set[str]] = {}
    fitting: dict[str, list[Slip]] = {}
    for slip, fits in _tried(answer, outcome):
        tried.setdefault(slip.id, set()).add(slip.subject)
        if fits:
            fitting.setdefault(slip.id, []).append(slip)

    def likelihood(id: str) -> float:
        """A slip that can be made in five ways, of which one fits, counts for a fifth."""
        return _WEIGHTS.get(id, 1) * len({slip.subject for slip in fitting[id]}) / len(tried[id])

    telling = [id for id in fitting if id not in _LAST_RESORTS]
    return [_cause(fitting[id]) for id in sorted(telling or fitting, key=likelihood, reverse=True)]


def _cause(slips: Sequence[Slip]) -> Cause:
    id, text, *_ = slips[0]
    alike = [slip for slip in slips if slip.text == text]
    most = 1 if id in _ONE_EXAMPLE else _MOST_SUBJECTS if id == "pattern-not-held" else None
    named = list(dict.fromkeys(filter(None, (slip.subject for slip in alike))))[:most]
    about = dict.fromkeys(pattern for slip in alike if slip.subject in named for pattern in slip.about)
    return Cause(id, named, tr(text, what=tr(" or ").join(named)), list(about))


def _tried(answer: Answer, outcome: Scored | HandError) -> Iterator[tuple[Slip, bool]]:
    """Each slip that the hand allows, and whether it gives the answer."""
    if answer.total == 0 and not answer.refusal:  # no working leads to a win that pays nothing
        return
    if isinstance(outcome, FallsShort):
        scored, rules = outcome.attempt, outcome.attempt.rules
        too_little = Slip("not-enough", later("You scored the hand, but it is not worth enough to win."), scored.value)
        yield too_little, agrees(answer, _paid(rules, too_little))
        # Any other slip must have made the hand enough, or it would take two to explain the answer.
        for each in slips(scored, answer):
            yield each, not rules.scoring.shortfall(each.value) and agrees(answer, _paid(rules, each))
    elif isinstance(outcome, Scored):
        yield from ((each, _leads_to(outcome.rules, answer, each)) for each in slips(outcome, answer))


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
