"""The right answer to a problem: write it, and compare a learner's with it."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from scorer.model.amounts import Amount, tidy
from scorer.model.errors import HandError
from scorer.model.hand import DEALER, SEAT_LETTERS, Hand
from scorer.scoring.evaluate import FallsShort, Scored, contenders
from scorer.study.answers import INVALID, Answer
from scorer.study.figures import rounds_up_to
from scorer.study.lists import counted_once, same_patterns
from scorer.study.questions import expected


def _by_payer(scored: Scored) -> dict[int | None, Amount]:
    by_payer: dict[int | None, Amount] = {}
    for transfer in scored.transfers:
        if transfer.reason.for_the_hand:
            by_payer[transfer.payer] = by_payer.get(transfer.payer, 0) + transfer.amount
    return by_payer


def payments(scored: Scored) -> list[Amount]:
    """What each payer pays for the hand itself, least first."""
    return sorted(map(tidy, _by_payer(scored).values()))


def split_text(scored: Scored) -> str:
    """`1300/2600` or `4000all`, for a self-draw that several pay. Otherwise empty."""
    paid = payments(scored)
    amounts = sorted(set(paid))
    if scored.win.discarder is not None or len(paid) < 2:
        return ""
    return "/".join(map(str, amounts)) if len(amounts) > 1 else f"{amounts[0]}all"


def paid_text(scored: Scored) -> str:
    return split_text(scored) or str(tidy(scored.points))


def answer_text(outcome: Scored | HandError, hand: Hand | None = None) -> str:
    """In the notation that `read_answer` reads."""
    if (asked := expected(outcome, hand)) is not None:
        return asked
    if isinstance(outcome, HandError):
        return INVALID
    rules, value, _, _ = outcome
    patterns = [] if value.fan is not None else list(dict.fromkeys(hit.pattern.id for hit in value.hits))
    return " ".join([*rules.wording.stated(value), *patterns, paid_text(outcome)])


def _same_value(answer: Answer, scored: Scored) -> bool:
    rules, value = scored.rules, scored.value
    alone = not (answer.gives_points or answer.named or answer.refusals)
    return (
        rules.teaching.is_stated_rightly(answer.stated, value, alone)
        and (not answer.named or same_patterns(answer, rules.scoring, value))
        and all(rules.teaching.extras[word](value) == worth for word, worth in answer.extras)
        and (not value.view.reading or answer.waits <= {value.view.wait})
        and all(_is_so(word, scored) for word in answer.circumstances)
        and all(
            any(part in item.pattern.id and fu in (None, item.value) for item in value.fu_items)
            for part, fu in answer.fu_parts
        )
    )


def _is_so(word: str, scored: Scored) -> bool:
    """Of a word such as `ron`, `dealer` or `open`."""
    win = scored.win
    plain = ["tsumo" if win.discarder is None else "ron", "dealer" if win.seat == DEALER else "non-dealer"]
    plain += [f"seat:{SEAT_LETTERS[win.seat]}", f"round:{SEAT_LETTERS[win.round]}"]
    plain += ["menzen"] * win.closed + ["open"] * (not (win.closed and win.tiles))
    facts = dict(win.facts.items())
    return word in plain or all(facts.get(key) == value for key, value in scored.rules.vocabulary.say(word)[0].facts)


def _same_split(split: list[Amount], paid: list[Amount]) -> bool:
    return len(paid) > 1 and (sorted(split) == paid if len(split) > 2 else set(split) == set(paid))


def _same_shares(shares: list[tuple[str, Amount]], scored: Scored) -> bool:
    paid, discarder = _by_payer(scored), scored.win.discarder
    seats: dict[str, set[int | None]] = {f"seat{seat}": {seat} for seat in range(len(SEAT_LETTERS))}
    seats |= {"discarder": {discarder}, "non-dealer": paid.keys() - {DEALER}}
    rest = paid.keys() - {seat for who, _ in shares for seat in seats.get(who, ())}
    seats |= {"rest": rest - {discarder}, "": rest if len(paid) > 1 else set()}
    return all({paid.get(seat) for seat in seats[who]} == {amount} for who, amount in shares)


def _is_on_the_way(number: Amount, scored: Scored) -> bool:
    """Whether sound working could come to it."""
    value, paid = scored.value, payments(scored)
    ends = [scored.points, *paid]
    if not value.fu_items:
        ends.append(value.fu or 0)
    elif number in (value.fu, *accumulate(item.value for item in value.fu_items)):
        return True
    steps = (value.fan, value.base, sum(hit.value for hit in value.hits), *(paid.count(each) * each for each in paid))
    is_past_the_limit = bool(value.limit) and number > value.base
    return number in (*ends, *steps) or any(rounds_up_to(number, end) for end in ends) or is_past_the_limit


def agrees(answer: Answer, outcome: Scored | HandError, also: str = "") -> bool:
    """Whether everything that the answer says is so. It need not say everything. `also` is a second refusal's code."""
    if isinstance(outcome, HandError):
        # `6fan invalid` says how far short the hand fell.
        return (
            (answer.refusal or (answer.total == 0 and not (answer.splits or answer.shares)))
            and answer.refusals <= {INVALID, outcome.code, also}
            and (not isinstance(outcome, FallsShort) or _same_value(answer, outcome.attempt))
        )
    return (
        not answer.refusal
        and answer.total in (None, outcome.points)
        and _same_value(answer, outcome)
        and all(_same_split(split, payments(outcome)) for split in answer.splits)
        and (not answer.shares or _same_shares(answer.shares, outcome))
        and all(factor in (outcome.value.base, *payments(outcome)) for factor in answer.factors)
        and all(_is_on_the_way(number, outcome) for number in answer.working)
    )


def _as_good(scored: Scored) -> Iterator[Scored]:
    """Other ways to the very same value: by a tied reading, or by the player's choice among patterns."""
    best, scoring = scored.value, scored.rules.scoring
    for reading in contenders(scored.rules, scored.win):
        if not reading.unmet and (reading.base, reading.fan, reading.fu) == (best.base, best.fan, best.fu):
            for value in (reading, *scoring.other_choices(reading)):
                if value.base == best.base:
                    yield scored._replace(value=value)


def is_right(readings: Sequence[Answer], outcome: Scored | HandError, also: str = "") -> bool:
    if any(agrees(answer, outcome, also) for answer in readings):
        return True
    scored = outcome.attempt if isinstance(outcome, FallsShort) else outcome
    if isinstance(scored, HandError):
        return False
    lists = [
        counted_once(each, scored.rules.scoring) for each in readings if each.named or each.fu_parts or each.working
    ]
    return bool(lists) and any(
        agrees(answer, FallsShort(outcome, other) if isinstance(outcome, FallsShort) else other)
        for other in _as_good(scored)
        for answer in lists
    )
