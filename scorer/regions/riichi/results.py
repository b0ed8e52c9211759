"""Final results in riichi: leftover sticks, uma and oka."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Decimal

from scorer.model.amounts import Amount, tidy, to_cents
from scorer.regions.riichi import options as option
from scorer.regions.riichi.points import STICK
from scorer.rules.options import Options
from scorer.rules.steps import State

_THOUSAND = Decimal(1000)


@dataclass(frozen=True)
class Table(State):
    honba: int = 0
    sticks: int = 0
    declared: tuple[int, ...] = ()  # the seats whose sticks in this hand are among those, in order
    places: tuple[int, ...] = ()  # by player, once they are final
    left_over: int = 0  # the sticks that went to first place at the end


def _share(amount: Amount, unit: Amount, places: Sequence[int], player: int) -> Amount:
    """A player's part of what those in the same place share. The odd units go nearer the first dealer."""
    units, odd = divmod(int(amount / unit), places.count(places[player]))
    return (units + (places[:player].count(places[player]) < odd)) * unit


def _in_hundreds(places: Sequence[int], place: int, options: Options) -> bool:
    return places.count(place) == 3 and options[option.THREE_WAY] == "hundreds"


def with_sticks_to_first(state: Table, places: Sequence[int], options: Options) -> Table:
    """Three who share a stick get 333.34, 333.33 and 333.33, or 400, 300 and 300. They stay tied."""
    scores = list(state.scores)
    for player in (player for player, place in enumerate(places) if place == 0):
        if _in_hundreds(places, 0, options):
            scores[player] += state.sticks * _share(STICK, 100, places, player)
        else:
            scores[player] = tidy(scores[player] + _share(STICK * state.sticks, Decimal("0.01"), places, player))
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
    for player, (score, place) in enumerate(zip(scores, places, strict=True)):
        thousands = score / _THOUSAND
        if options[option.ROUND_RESULTS]:
            thousands = thousands.quantize(Decimal(1), ROUND_HALF_UP)
        tied = places.count(place)
        shared = sum(bonus[place : place + tied], Decimal())
        own = _share(shared, Decimal("0.1"), places, player) if _in_hundreds(places, place, options) else shared / tied
        totals.append(thousands - options[option.RETURN] / _THOUSAND + own)
    if not options[option.ROUND_RESULTS]:
        return totals
    rest = sum((total for total, place in zip(totals, places, strict=True) if place), Decimal())
    return [total if place else -rest / places.count(0) for total, place in zip(totals, places, strict=True)]
