"""Final results in riichi: leftover sticks, uma and oka."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Decimal

from scorer.amounts import Amount, tidy, to_cents
from scorer.regions.riichi import options as option
from scorer.regions.riichi.points import STICK
from scorer.rules.flow import State
from scorer.rules.options import Options

_THOUSAND = Decimal(1000)


@dataclass(frozen=True)
class Table(State):
    honba: int = 0
    sticks: int = 0
    penalties: tuple[int, ...] = ()  # by player, taken from the final result
    places: tuple[int, ...] = ()  # by player, once they are final
    left_over: int = 0  # the sticks that went to first place at the end


def with_sticks_to_first(state: Table, places: Sequence[int]) -> Table:
    """Three who share a stick get 333.34, 333.33 and 333.33, so that nothing is lost. They stay tied."""
    firsts = [player for player, place in enumerate(places) if place == 0]
    cents, odd = divmod(100 * STICK * state.sticks, len(firsts))
    scores = list(state.scores)
    for turn, player in enumerate(firsts):
        scores[player] = tidy(scores[player] + Decimal(cents + (turn < odd)) / 100)
    return replace(state, scores=tuple(scores), sticks=0, left_over=state.sticks, places=tuple(places))


def _uma_by_place(uma: tuple[int, ...], players: int) -> list[Decimal]:
    first, second = (*uma, 0)[:2]
    return [Decimal(bonus) for bonus in ([first, second, -second, -first] if players == 4 else [first, 0, -first])]


def _exact_or_cents(result: Decimal) -> Amount:
    """A score gives three decimals at most; more come only from a share that does not divide."""
    return tidy(result) if result * 1000 == int(result * 1000) else to_cents(result)


def results(state: Table, places: Sequence[int], options: Options) -> list[Amount]:
    """In thousands. Uma and oka are paid only once the game is over."""
    if state.finished:
        totals = _final(state.scores, places, options)
    else:
        totals = [(score - options[option.START]) / _THOUSAND for score in state.scores]
    return [_exact_or_cents(total - lost / _THOUSAND) for total, lost in zip(totals, state.penalties, strict=True)]


def _final(scores: Sequence[Amount], places: Sequence[int], options: Options) -> list[Decimal]:
    bonus = _uma_by_place(options[option.UMA], len(scores))
    bonus[0] += (options[option.RETURN] - options[option.START]) * len(scores) / _THOUSAND
    totals = []
    for score, place in zip(scores, places, strict=True):
        thousands = score / _THOUSAND
        if options[option.ROUND_RESULTS]:
            thousands = thousands.quantize(Decimal(1), ROUND_HALF_UP)
        tied = places.count(place)
        totals.append(
            thousands - options[option.RETURN] / _THOUSAND + sum(bonus[place : place + tied], Decimal()) / tied
        )
    if not options[option.ROUND_RESULTS]:
        return totals
    rest = sum((total for total, place in zip(totals, places, strict=True) if place), Decimal())
    return [total if place else -rest / places.count(0) for total, place in zip(totals, places, strict=True)]
