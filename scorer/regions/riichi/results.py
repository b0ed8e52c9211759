"""Final results in riichi: leftover sticks, uma and oka."""

from collections.abc import Mapping, Sequence
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from scorer.amounts import Amount, tidy, to_cents
from scorer.regions.riichi.points import STICK
from scorer.rules.flow import State

_THOUSAND = Decimal(1000)


def with_sticks_to_first(state: State, places: Sequence[int]) -> State:
    """Three who share a stick get 333.34, 333.33 and 333.33, so that nothing is lost. They stay tied."""
    firsts = [player for player, place in enumerate(places) if place == 0]
    cents, odd = divmod(100 * STICK * state.sticks, len(firsts))
    scores = list(state.scores)
    for turn, player in enumerate(firsts):
        scores[player] = tidy(scores[player] + Decimal(cents + (turn < odd)) / 100)
    return state._replace(scores=tuple(scores), sticks=0, places=tuple(places))


def _uma_by_place(uma: tuple[int, ...], players: int) -> list[Decimal]:
    first, second = (*uma, 0)[:2]
    return [Decimal(bonus) for bonus in ([first, second, -second, -first] if players == 4 else [first, 0, -first])]


def _exact_or_cents(result: Decimal) -> Amount:
    """A score gives three decimals at most; more come only from a share that does not divide."""
    return tidy(result) if result * 1000 == int(result * 1000) else to_cents(result)


def results(state: State, places: Sequence[int], options: Mapping[str, Any]) -> list[Amount]:
    """In thousands. Uma and oka are paid only once the game is over."""
    if state.finished:
        totals = _final(state.scores, places, options)
    else:
        totals = [(score - options["start"]) / _THOUSAND for score in state.scores]
    return [_exact_or_cents(total - lost / _THOUSAND) for total, lost in zip(totals, state.penalties, strict=True)]


def _final(scores: Sequence[Amount], places: Sequence[int], options: Mapping[str, Any]) -> list[Decimal]:
    bonus = _uma_by_place(options["uma"], len(scores))
    bonus[0] += (options["return"] - options["start"]) * len(scores) / _THOUSAND
    totals = []
    for score, place in zip(scores, places, strict=True):
        thousands = score / _THOUSAND
        if options["round-results"]:
            thousands = thousands.quantize(Decimal(1), ROUND_HALF_UP)
        tied = places.count(place)
        totals.append(thousands - options["return"] / _THOUSAND + sum(bonus[place : place + tied], Decimal()) / tied)
    if not options["round-results"]:
        return totals
    rest = sum((total for total, place in zip(totals, places, strict=True) if place), Decimal())
    return [total if place else -rest / places.count(0) for total, place in zip(totals, places, strict=True)]
