"""The right answer to a problem: write it, and compare a learner's with it."""

from collections.abc import Iterator

from scorer.amounts import Amount, tidy
from scorer.errors import HandError
from scorer.rules.base import Value
from scorer.scoring.evaluate import FallsShort, Scored, contenders
from scorer.study.answers import INVALID, Answer


def payments(scored: Scored) -> list[Amount]:
    """What each payer pays for the hand itself, least first."""
    by_payer: dict[int | None, Amount] = {}
    for transfer in scored.transfers:
        if transfer.reason.for_the_hand:
            by_payer[transfer.payer] = by_payer.get(transfer.payer, 0) + transfer.amount
    return sorted(map(tidy, by_payer.values()))


def split_text(scored: Scored) -> str:
    """`1300/2600` or `4000all`, for a self-draw that several pay. Otherwise empty."""
    paid = payments(scored)
    amounts = sorted(set(paid))
    if scored.win.discarder is not None or len(paid) < 2:
        return ""
    return "/".join(map(str, amounts)) if len(amounts) > 1 else f"{amounts[0]}all"


def paid_text(scored: Scored) -> str:
    return split_text(scored) or str(tidy(scored.points))


def answer_text(outcome: Scored | HandError) -> str:
    """In the notation that `read_answer` reads."""
    if isinstance(outcome, HandError):
        return INVALID
    rules, value, _, _ = outcome
    patterns = [] if value.fan is not None else list(dict.fromkeys(hit.pattern.id for hit in value.hits))
    return " ".join([*rules.wording.stated(value), *patterns, paid_text(outcome)])


def _same_patterns(answer: Answer, scored: Scored) -> bool:
    """A list of patterns must be whole, but may leave out dora and flowers."""
    counted: dict[str, int] = {}
    for hit in scored.value.hits:
        counted[hit.pattern.id] = counted.get(hit.pattern.id, 0) + hit.value
    needed = {id for id, worth in counted.items() if worth} - scored.rules.scoring.BONUS
    return needed <= answer.patterns.keys() and all(
        id in counted if said is None else said == counted.get(id, 0) for id, said in answer.patterns.items()
    )


def _same_value(answer: Answer, scored: Scored) -> bool:
    alone = answer == Answer(answer.stated)
    is_stated_rightly = scored.rules.teaching.is_stated_rightly(answer.stated, scored.value, alone)
    return is_stated_rightly and (not answer.patterns or _same_patterns(answer, scored))


def _same_split(split: list[Amount], paid: list[Amount]) -> bool:
    return len(paid) > 1 and (sorted(split) == paid if len(split) > 2 else set(split) == set(paid))


def agrees(answer: Answer, outcome: Scored | HandError) -> bool:
    """Whether everything that the answer says is so. It need not say everything."""
    if isinstance(outcome, HandError):
        # `6fan invalid` says how far short the hand fell.
        return answer.refusal in (INVALID, outcome.code) and (
            not isinstance(outcome, FallsShort) or _same_value(answer, outcome.attempt)
        )
    return (
        not answer.refusal
        and answer.total in (None, outcome.points)
        and _same_value(answer, outcome)
        and all(_same_split(split, payments(outcome)) for split in answer.splits)
    )


def _as_good(scored: Scored) -> Iterator[Value]:
    """Other patterns that give the very same value: of a tied reading, or where only one of equals counts."""
    best = scored.value
    for value in contenders(scored.rules, scored.win):
        if not value.unmet and (value.base, value.fan, value.fu) == (best.base, best.fan, best.fu):
            yield value
    for other, by in best.dropped:
        for hit in best.hits:
            if hit.pattern == by and hit.value == other.value and other.pattern.id not in by.excluded:
                yield best._replace(hits=[other if each is hit else each for each in best.hits])


def is_right(answer: Answer, outcome: Scored | HandError) -> bool:
    if isinstance(outcome, Scored) and answer.patterns:
        return any(agrees(answer, outcome._replace(value=value)) for value in _as_good(outcome))
    return agrees(answer, outcome)
