"""The readings of an answer: a number beside a name may be that pattern's, or the whole hand's."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from itertools import combinations

from scorer.model.amounts import Amount
from scorer.model.errors import HandError
from scorer.model.hand import Words
from scorer.notation.tile_text import few_tiles
from scorer.rules.refusals import conflict, not_both
from scorer.scoring.checks import agreed_facts
from scorer.study.answer_draft import Draft, seat_word
from scorer.study.answer_words import MOST_SMALL, PLAIN
from scorer.study.answers import Answer, Named
from scorer.study.figures import Figure, without_working
from scorer.text.language import tr


def _is_counted(draft: Draft, figure: Figure) -> bool:
    """Whether it may be the 2 of `dora 2`."""
    return figure.role == "times" or (figure.role == "bare" and draft.repeats(draft.names[figure.owner or 0]))


def _is_at_an_end(draft: Draft, figure: Figure) -> bool:
    return not draft.names[0].start < figure.start < draft.names[-1].start


def _may_stay(draft: Draft, figure: Figure) -> bool:
    """In `riichi pinfu 1han` the han are the hand's. They are a pattern's own only in an itemised list."""
    own = [each for each in draft.figures if each.owner not in (None, figure.owner) and each.role == figure.role]
    free = [each for each in draft.figures if each.owner is None]
    if _is_counted(draft, figure) or not _is_at_an_end(draft, figure):
        return True
    if figure.role == "bare":
        return len(draft.names) == 1 or bool(free or own)
    is_set_off = "(" in draft.lattice.typed[: figure.start][-1:] or draft.has_link("TOTAL", figure.end)
    return bool(own) or not figure.unit or (is_set_off and bool(free or draft.values))


def loosenings(draft: Draft) -> Iterator[tuple[Figure, ...]]:
    """The numbers beside a name, or a seat, that are the whole hand's instead."""
    owned = [each for each in draft.figures if each.owner is not None and each.role != "times"]
    last_worth = [each for each in owned if each.role == "worth"][-1:]
    shares = [each for each in draft.figures if each.role in ("share", "each")]
    loose = [each for each in owned if _is_at_an_end(draft, each) or each in last_worth]
    forced = tuple(each for each in loose if not _may_stay(draft, each))
    open_ = [each for each in loose if each not in forced]
    open_ += [each for each in shares if each.may_be_winners and len(shares) == 1]
    for size in range(len(open_) + 1):
        yield from (forced + some for some in combinations(open_, size))


def units_left_out(draft: Draft) -> list[str]:
    """`8+2+2+1=13` may add up fan, and so may `riichi + pinfu = 2`."""
    is_itemised = sum(each.owner is not None and not _is_counted(draft, each) for each in draft.figures) > 1
    if any(each.is_a_sum for each in draft.figures):
        return ["", *draft.lexicon.units]
    adds_up = is_itemised or any(draft.has_link("TOTAL", last.end) for last in draft.names[-1:])
    adds_up |= draft.says_points and draft.rules.teaching.calls_fan_points
    adds_up |= draft.sure.refusal  # only 6 points, so no win
    return ["", draft.lexicon.unit] if adds_up and draft.lexicon.unit in draft.lexicon.units else [""]


def readings_of(draft: Draft, loosened: Sequence[Figure], unit: str) -> list[Answer]:
    answer, values, free = deepcopy(draft.sure), list(draft.values), []
    for figure in draft.figures:
        if figure in loosened and figure.may_be_winners:
            answer.circumstances.add(seat_word(figure.unit))
            figure = figure._replace(unit="", role="each" if figure.role == "each" else "")
        elif figure in loosened:
            figure = figure._replace(role="", owner=None)
        if figure.owner is None:
            free.append(figure)
    free, working = without_working(free, draft.lattice.typed, draft.has_link)
    answer.working += working
    if free and free[-1].is_a_sum and not (free[-1].unit or unit) and free[-1].start < draft.last_result:
        answer.working.append(free.pop().number)  # 40×2^6=2560, so mangan
    answer.shares = [(each.unit, each.number) for each in free if each.role]
    amounts = [each.number for each in free if not each.role and not each.unit]
    values += [_value_word(unit, amounts.pop(0))] if unit and amounts and amounts[0] < MOST_SMALL else []
    values += [
        _value_word(each.unit, each.number + _added(draft, each)) for each in free if each.unit and not each.role
    ]
    for place, name in enumerate(draft.names):
        own = {each.role: each.number for each in draft.figures if each.owner == place and each not in loosened}
        _take_name(draft, name.value, own, answer, values, bool(free or values or answer.splits))
    answer.stated = agreed_facts(Words(said for word in values for said in draft.rules.vocabulary.say(word)))
    return [_checked(draft, each) for each in _with_amounts(answer, amounts)]


def _value_word(unit: str, number: Amount) -> str:
    return f"{number}{unit}" if isinstance(number, int) else f"{unit}:{number}"


def _added(draft: Draft, figure: Figure) -> Amount:
    """The flowers of `22番+2花`."""
    counts = [each for each in draft.figures if each.owner is not None and _is_counted(draft, each)]
    is_bonus = all(name.value[3:].partition("|")[0] in draft.rules.scoring.BONUS for name in draft.names)
    if not (counts and is_bonus and figure.unit == draft.lexicon.unit):
        return 0
    return sum(each.number for each in counts if draft.has_link("PLUS", figure.end, each.start))


def _take_name(
    draft: Draft, saying: str, own: dict[str, Amount], answer: Answer, values: list[str], has_numbers: bool
) -> None:
    found = []
    for word in saying.split():
        key, _, value = word.partition(":")
        ids, _, times = value.partition("*")
        named = Named(tuple(filter(None, ids.split("|"))) if word != PLAIN else (), int(times) if times else None)
        if key in ("tsumo", "self-drawn"):
            # Listing 自摸 beside 不求人 is a slip. If there are numbers too, they show whether it was counted.
            is_listed = key == "self-drawn" and ids in draft.rules.patterns and not has_numbers
            found.append(named._replace(is_aside=not (own or is_listed)))
            answer.circumstances.add("tsumo")
        elif key == "pung":
            found.append(Named((), pung=few_tiles(value)[0]))
        elif key == "as":
            found.append(named)
        else:
            draft.take_word(word, answer, values)
    if own and len(found) > 1:  # the number in `double east 2han` is for them all
        found.append(Named(tuple(dict.fromkeys(id for each in found for id in each.ids))))
    if own:
        found[-1] = found[-1]._replace(
            times=own.get("times", found[-1].times), worth=own.get("worth"), bare=own.get("bare")
        )
    answer.named += found


def _checked(draft: Draft, answer: Answer) -> Answer:
    if answer.refusals and (answer.total or answer.splits or answer.shares):
        raise conflict(tr("A hand that cannot win is paid nothing. Give either `invalid` or the points."))
    for one, other in combinations(answer.named, 2):
        counts = [each.bare if each.times is None else each.times for each in (one, other)]
        is_bonus = one.ids == other.ids and not draft.rules.scoring.BONUS.isdisjoint(one.ids)
        if is_bonus and None not in counts and counts[0] != counts[1]:
            raise not_both(*(f"{one.ids[0]} {count}" for count in counts))
    if not (answer.stated or answer.gives_points or answer.refusals or any(n.times != 0 for n in answer.named)):
        raise HandError("missing", tr(draft.rules.teaching.how_to_answer))
    return answer


def _with_amounts(answer: Answer, amounts: list[Amount]) -> Iterator[Answer]:
    """Several bare numbers are shares, as in `1300, 2600`, perhaps with their total."""
    if len(set(amounts)) < 2:
        yield replace(answer, total=amounts[0] if amounts else None)
    if len(amounts) > 2 or len(set(amounts)) > 1:
        yield replace(answer, splits=[*answer.splits, amounts])
    if len(amounts) > 2:
        *shares, total = sorted(amounts)
        yield replace(answer, total=total, splits=[*answer.splits, shares])
