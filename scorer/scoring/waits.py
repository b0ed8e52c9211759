"""What 13 tiles win on or are helped by, and the same for each discard from 14."""

from typing import NamedTuple

from scorer.amounts import Amount
from scorer.errors import HandError
from scorer.hand import Hand, Said, merge_facts
from scorer.rules.base import Rules
from scorer.scoring.checks import HAND_SIZE, checked, clash_error, concealed_tiles, tile_count
from scorer.scoring.evaluate import Scored, best_of
from scorer.scoring.incomplete import holding_of
from scorer.scoring.tile_checks import check_tiles, copies_left
from scorer.text.language import tr
from scorer.tiles import in_order

Outcome = Scored | HandError

_BEFORE_THE_SHAPE = ("too-many-copies", "conflict", "missing")


class Wait(NamedTuple):
    tile: int
    left: int
    on_discard: Outcome
    self_drawn: Outcome


class Outlook(NamedTuple):
    discard: int | None
    shanten: int
    waits: list[Wait]
    helpful: list[tuple[int, int]]  # of a hand that is not ready: each tile, and the copies left
    fault: HandError | None = None  # of the line, whatever tile comes

    @property
    def live_tiles(self) -> int:
        """The copies left of what would win, or else of what would help."""
        winning = [wait.left for wait in self.waits if _scores(wait)]
        return sum(winning) if self.waits else sum(left for _, left in self.helpful)


def _scores(wait: Wait) -> list[Scored]:
    return [outcome for outcome in (wait.on_discard, wait.self_drawn) if isinstance(outcome, Scored)]


def _merit(outlook: Outlook) -> tuple[int, int, Amount]:
    """A copy counts once for each way in which it can win, so a furiten wait counts half."""
    chances = [scored.points for wait in outlook.waits for scored in _scores(wait) * wait.left]
    return -outlook.shanten, len(chances) if outlook.waits else outlook.live_tiles, sum(chances)


def is_complete(rules: Rules, hand: Hand) -> bool:
    """Whether 14 tiles have the shape of a win already."""
    return holding_of(rules, hand).shanten() < 0


def outlooks(rules: Rules, hand: Hand) -> list[Outlook]:
    """One for 13 tiles. For 14, one for each discard, the best first."""
    if hand.winning is not None:
        hand = hand._replace(tiles=(*hand.tiles, hand.winning), winning=None)
    facts, clash = merge_facts(hand.words)
    left = copies_left(check_tiles(rules, hand, facts))
    count = tile_count(rules, hand)
    if count not in (HAND_SIZE - 1, HAND_SIZE):
        message = tr(
            "The hand has {count} tiles, with each meld as three. Give 13, or 14 to compare discards.", count=count
        )
        raise HandError("tile-count", message)
    if clash:
        raise clash_error(*clash)
    if count < HAND_SIZE:
        each = [_outlook(rules, hand, None, left)]
    else:
        discards = in_order(set(concealed_tiles(rules, hand)))
        each = [_outlook(rules, _after_discard(rules, hand, tile), tile, left) for tile in discards]
    # `aka:1` is false only after discarding the five, which is no fault of the line.
    if each[0].fault and all(outlook.fault for outlook in each):
        raise each[0].fault
    return sorted(each, key=_merit, reverse=True)


def _after_discard(rules: Rules, hand: Hand, tile: int) -> Hand:
    tiles = list(hand.tiles)
    tiles.remove(tile)
    words = hand.words
    if "discards" in rules.visible_facts:  # where one's own discards can bar a win
        thrown = (*merge_facts(words)[0].get("discards", ()), tile)
        words = (
            *(said for said in words if said.name != "discards"),
            Said("discards:", "discards", (("discards", thrown),)),
        )
    return hand._replace(tiles=tuple(tiles), words=words)


def _won(hand: Hand, tile: int, self_draw: bool) -> Hand:
    """The hand winning in one way, without the words that belong to the other."""
    words = tuple(said for said in hand.words if ("self-draw", not self_draw) not in said.facts)
    name = "tsumo" if self_draw else "ron"
    return hand._replace(winning=tile, words=(*words, Said(name, name, (("self-draw", self_draw),))))


def _try(rules: Rules, hand: Hand) -> Outcome:
    try:
        win = checked(rules, hand)
        values = rules.contenders(win)
        return best_of(rules, values) if values else HandError("not-a-win", tr("This tile does not complete the hand."))
    except HandError as refusal:
        return refusal


def _outlook(rules: Rules, hand: Hand, discard: int | None, left: list[int]) -> Outlook:
    held = holding_of(rules, hand)
    tried = [
        Wait(tile, left[tile], _try(rules, _won(hand, tile, False)), _try(rules, _won(hand, tile, True)))
        for tile in sorted(rules.forms.kinds)
    ]
    refusals = [
        each for wait in tried for each in wait[2:] if isinstance(each, HandError) and each.code in _BEFORE_THE_SHAPE
    ]
    fault = None
    if len(refusals) == 2 * len(tried):
        fault = next((each for each in refusals if each.code != "too-many-copies"), refusals[0])
    steps = held.shanten()
    by_shape = held.waits()
    if not steps and held.wild is not None and held.can_hold(held.wild):
        by_shape.append(held.wild)
    waits = [wait for wait in tried if wait.tile in by_shape or _scores(wait)]
    helpful = [
        (tile, left[tile])
        for tile in sorted(rules.forms.kinds)
        if steps and held.can_hold(tile) and held.with_drawn(tile).shanten() < steps
    ]
    return Outlook(discard, steps, waits, helpful, fault)
