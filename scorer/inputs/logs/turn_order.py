"""Put each player's turns into one order of play, for a log that does not store it."""

from collections.abc import Sequence
from typing import NamedTuple

from scorer.inputs.logs.damage import Damage
from scorer.text.language import tr

_MOST_TRIES = 5000  # a real hand takes about 80


class Turn(NamedTuple):
    called: tuple[int, int] | None  # the feeder and the kind, where the turn starts with a call
    is_chow: bool
    discarded: int | None  # the kind; None where the player goes again, or the hand ends


_NO_MORE = Turn((-1, -1), False, None)


def order_of(turns: Sequence[Sequence[Turn]], dealer: int, last: int | None) -> list[int]:
    """The player of each turn. `last` is who had the final one, if that is known."""
    total, players, taken = sum(map(len, turns)), len(turns), [0] * len(turns)
    calls = {turn.called for own in turns for turn in own}
    turns = [[*own, _NO_MORE] for own in turns]
    order: list[int] = []
    choices = [[dealer] if turns[dealer][0] is not _NO_MORE else []]  # for each turn, who is yet to be tried, best last
    for _ in range(_MOST_TRIES):
        if choices[-1]:
            order.append(player := choices[-1].pop())
            kind = turns[player][taken[player]].discarded
            taken[player] += 1
            if len(order) == total and last in (None, player):
                return order
            drawer = player if kind is None else (player + 1) % players
            choices.append([] if turns[drawer][taken[drawer]].called else [drawer])
            if (player, kind) in calls:
                callers = [each for each in range(players) if turns[each][taken[each]].called == (player, kind)]
                choices[-1] += sorted(callers, key=lambda each: not turns[each][taken[each]].is_chow)
        elif order:  # a feeder can discard one tile twice, so a call may have been placed too early
            choices.pop()
            taken[order.pop()] -= 1
        else:
            break
    raise Damage(tr("The players' draws and discards fit no order of play."))
