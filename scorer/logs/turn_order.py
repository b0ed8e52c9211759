"""Put each player's turns into one order of play, for a log that does not store it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scorer.logs.damage import Damage
from scorer.text.language import tr

_MOST_TRIES = 5000  # a real hand takes about 80


class Turn(NamedTuple):
    called: tuple[int, int] | None  # the feeder and the kind, where the turn starts with a call
    is_chow: bool
    discarded: int | None  # the kind; None where the player goes again, or the hand ends


def order_of(turns: Sequence[Sequence[Turn]], dealer: int, last: int | None) -> list[int]:
    """The player of each turn. `last` is who had the final one, if that is known."""
    total, order, taken = sum(map(len, turns)), list[int](), [0] * len(turns)
    choices = [iter([dealer] if turns[dealer] else [])]
    for _ in range(_MOST_TRIES):
        if (player := next(choices[-1], None)) is not None:
            order.append(player)
            taken[player] += 1
            if len(order) == total and last in (None, player):
                return order
            choices.append(_next_players(turns, taken[:], player))
        elif order:  # a feeder can discard one tile twice, so a call may have been placed too early
            choices.pop()
            taken[order.pop()] -= 1
        else:
            break
    raise Damage(tr("The players' draws and discards fit no order of play."))


def _next_players(turns: Sequence[Sequence[Turn]], taken: list[int], player: int) -> Iterator[int]:
    kind = turns[player][taken[player] - 1].discarded
    coming = {each: own[count] for each, (own, count) in enumerate(zip(turns, taken, strict=True)) if count < len(own)}
    if callers := [each for each, turn in coming.items() if turn.called == (player, kind)]:
        yield from sorted(callers, key=lambda each: coming[each].is_chow)
    drawer = player if kind is None else (player + 1) % len(turns)
    if drawer in coming and not coming[drawer].called:
        yield drawer
