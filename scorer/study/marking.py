"""Mark an answer, and find which common slips would have led to a wrong one."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from scorer.engine.evaluate import Scored, standing
from scorer.errors import FallsShort, HandError
from scorer.language import later, local_name, tr
from scorer.report.breakdown import sets_line
from scorer.rules.base import Rules
from scorer.rules.declarations import Slip, Value
from scorer.study.answers import Answer, agrees, read_answer

UNREADABLE = ("too-large", "syntax", "unknown-word")
_NO_CAP = 10**9

Verdict = Literal["right", "wrong", "solved", "unreadable"]


class Cause(NamedTuple):
    id: str
    subjects: list[str]  # each of which alone would explain the answer
    message: str


class Mark(NamedTuple):
    verdict: Verdict
    outcome: Scored | HandError
    causes: Sequence[Cause] = ()
    fault: HandError | None = None  # in the answer itself


def mark(rules: Rules, outcome: Scored | HandError, given: str) -> Mark:
    if isinstance(outcome, HandError) and outcome.code in UNREADABLE:
        return Mark("unreadable", outcome)
    if not given:
        return Mark("solved", outcome)
    try:
        answer = read_answer(rules, given)
    except HandError as fault:
        return Mark("unreadable", outcome, fault=fault)
    return Mark("right", outcome) if agrees(answer, outcome) else Mark("wrong", outcome, causes(answer, outcome))


def causes(answer: Answer, outcome: Scored | HandError) -> list[Cause]:
    """Every slip that gives exactly this answer, the more specific first."""
    fitting: dict[tuple[str, str], list[str]] = {}
    for slip in _slips(outcome):
        if agrees(answer, _outcome_of(slip, answer)):
            fitting.setdefault((slip.id, slip.text), []).append(slip.subject)
    found = []
    for (id, text), every in fitting.items():
        subjects = list(dict.fromkeys(every))[: 1 if id in ("worse-reading", "wild-misused") else None]
        found.append(Cause(id, list(filter(None, subjects)), tr(text, what=tr(" or ").join(subjects))))
    return found


def _outcome_of(slip: Slip, answer: Answer) -> Scored | HandError:
    rules = slip.value.view.rules
    if answer.invalid and (shortfall := rules.shortfall(slip.value)):
        return shortfall
    return Scored(rules, slip.value, rules.transfers(slip.value) if slip.transfers is None else slip.transfers)


def _slips(outcome: Scored | HandError) -> Iterator[Slip]:
    if isinstance(outcome, FallsShort):
        rules, value, _ = outcome.attempt
        yield Slip("not-enough", later("You scored the hand, but it is not worth enough to win."), value)
    elif isinstance(outcome, Scored):
        rules, value, _ = outcome
    else:
        return
    with suppress(HandError):  # a slip may lead to a value too large to pay
        yield from rules.slips(value)
        yield from _cap_forgotten(rules, value)
        yield from _miscounted(rules, value)
    yield from _other_readings(rules, value)


def _cap_forgotten(rules: Rules, value: Value) -> Iterator[Slip]:
    if value.limit == "cap":
        uncapped = rules.variant({"cap": _NO_CAP})
        view = uncapped.view(value.view.win, value.view.reading)
        yield Slip("cap-forgotten", later("You forgot the cap."), uncapped.value(view, value.hits, []))


def _miscounted(rules: Rules, value: Value) -> Iterator[Slip]:
    view = value.view
    held = rules.held(view)
    for index, missed in enumerate(value.hits):
        id = missed.pattern.id
        # The learner either just left it out, or counted what it had excluded instead.
        for hits in (
            value.hits[:index] + value.hits[index + 1 :],
            [hit for hit in value.hits if hit.pattern.id != id],
            rules.select([hit for hit in held if hit.pattern.id != id])[0],
        ):
            text = later("You missed {what}.")
            yield Slip("pattern-missed", text, rules.value(view, hits, []), local_name(missed.pattern.names))
    text = later("You counted {what}, which does not count here.")
    for hit, _ in value.dropped:
        yield Slip("excluded-counted", text, rules.value(view, [*value.hits, hit], []), local_name(hit.pattern.names))
    if len(value.dropped) > 1:
        everything = rules.value(view, [*value.hits, *(hit for hit, _ in value.dropped)], [])
        yield Slip("excluded-counted", text, everything, tr("every pattern that holds"))


def _other_readings(rules: Rules, best: Value) -> Iterator[Slip]:
    seen = set()
    for value in sorted(rules.values(best.view.win), key=standing, reverse=True):
        reading, chosen = value.view.reading, best.view.reading
        worth = (value.base, value.fan, value.fu, tuple(hit.pattern.id for hit in value.hits))
        if value.unmet or worth in seen or not reading or not chosen:
            continue
        seen.add(worth)
        if reading.stand_ins == chosen.stand_ins:
            text = later("You read the hand as {what}, but another reading is worth more.")
            yield Slip("worse-reading", text, value, sets_line(value))
        else:
            text = later("You used a wild to make {what}, but it is worth more as another tile.")
            yield Slip("wild-misused", text, value, sets_line(value))
