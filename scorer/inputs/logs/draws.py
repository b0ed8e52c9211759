"""End a riichi hand that nobody won. What the log leaves out is worked out from the replay."""

from collections.abc import Iterable

from scorer.inputs.logs.damage import Damage
from scorer.inputs.logs.play import HIDDEN, out_of_turn
from scorer.inputs.logs.records import STICK, Draw, Recorded, Scores
from scorer.inputs.logs.riichi import RiichiPlay
from scorer.model.tiles import KIND, ORPHANS, counts, tally
from scorer.readings.search import waits_by_shape
from scorer.readings.shapes import Forms
from scorer.text.language import tr

EMPTY_WALL, NAGASHI = "empty-wall", "nagashi"  # any other kind is that of an `abort` line
_FORMS = Forms(special=frozenset(["seven-pairs", "orphans"]))
_MOST_FOR_TENPAI = 3000


def end_in_a_draw(play: RiichiPlay, kind: str | None, changes: Scores | None, ready: Iterable[int] | None) -> None:
    """`kind` and `ready` are None where the log does not say."""
    if play.deal.is_over:
        raise out_of_turn()
    kind = kind or _kind(play, changes)
    declared = play.deal.declared = play.sticks(is_claimed=kind == "triple-ron")
    if changes and sum(changes) == -STICK * len(declared):  # one engine counts the sticks in
        changes = tuple(change + STICK * (player in declared) for player, change in enumerate(changes))
    if kind not in (EMPTY_WALL, NAGASHI):
        play.deal.draw = Draw(kind, recorded=Recorded(changes))
    else:
        # Some logs call nagashi mangan a plain draw, and some games do not pay it.
        is_large = max(map(abs, changes or [0])) > _MOST_FOR_TENPAI
        nagashi = _nagashi(play) if kind == NAGASHI or (play.is_wall_empty and (is_large or not changes)) else ()
        if not nagashi and (kind == NAGASHI or (is_large and not play.is_wall_empty)):
            raise Damage(tr("The moves of this hand do not lead to the draw that the log records."))
        ready = _ready(play, None if nagashi else changes) if ready is None else ready
        play.deal.draw = Draw("", tuple(ready), nagashi, Recorded(changes))
    play.move = "end"


def _kind(play: RiichiPlay, changes: Scores | None) -> str:
    others = [player for player in range(play.players) if player != play.mover]
    kongs = [sum(len(meld.tiles) == 4 for meld in melds) for melds in play.melds]
    is_unpaid = not changes or max(changes) <= 0
    if play.move == "draw" and not (play.is_interrupted or play.discards[play.mover]):
        return "nine-terminals"
    if is_unpaid and play.tile != HIDDEN and sum(KIND[play.tile] in _waits(play, each) for each in others) == 3:
        return "triple-ron"
    if is_unpaid and len(play.riichi) == 4:
        return "four-riichi"
    if is_unpaid and sum(kongs) >= 4 and 4 not in kongs:
        return "four-kongs"
    if play.discards == [[play.tile]] * 4:
        return "four-winds"
    if is_unpaid and not play.is_wall_empty and len(others) == 3 and any(HIDDEN in play.hands[each] for each in others):
        return "triple-ron"  # nothing else is left
    return EMPTY_WALL


def _nagashi(play: RiichiPlay) -> tuple[int, ...]:
    feeders = {meld.feeder for melds in play.melds for meld in melds}
    return tuple(
        player
        for player, discards in enumerate(play.discards)
        if discards and player not in feeders and all(ORPHANS >> tile & 1 for tile in discards)
    )


def _ready(play: RiichiPlay, changes: Scores | None) -> list[int]:
    everyone = list(range(play.players))
    if changes and any(changes):
        return [player for player in everyone if changes[player] > 0]
    shown = [player for player in everyone if HIDDEN not in play.hands[player]]
    ready = [player for player in everyone if player in play.riichi or _waits(play, player)]
    if changes:  # nobody paid, so all were ready or none
        return everyone if play.riichi or (shown and ready == shown) else []
    return ready


def _waits(play: RiichiPlay, player: int) -> set[int]:
    if HIDDEN in (tiles := play.hands[player]) or len(tiles) % 3 != 1:
        return set()
    held = counts(tally(tiles))
    return {kind for kind in waits_by_shape(held, len(play.melds[player]), _FORMS) if held[kind] < 4}
