"""What a hand one tile short wins on or is helped by, and the same for each discard from a full one."""

from typing import NamedTuple

from scorer.amounts import Amount
from scorer.errors import HandError
from scorer.hand import Hand
from scorer.notation.words import RON, TSUMO, Flag
from scorer.rules.ruleset import RuleSet
from scorer.scoring.checks import agreed_facts, checked, concealed_tiles, tile_count
from scorer.scoring.evaluate import Scored, best_of, contenders
from scorer.scoring.incomplete import holding_of
from scorer.scoring.tile_checks import check_tiles
from scorer.text.language import tr
from scorer.tiles import counts, in_order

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


def is_complete(rules: RuleSet, hand: Hand) -> bool:
    """Whether the tiles have the shape of a win already."""
    return holding_of(rules, hand).shanten() < 0


def outlooks(rules: RuleSet, hand: Hand) -> list[Outlook]:
    """One for a hand one tile short. For a full one, one for each discard, the best first."""
    if hand.winning is not None:
        hand = hand._replace(tiles=(*hand.tiles, hand.winning), winning=None)
    left = [4 - count for count in counts(check_tiles(rules, hand)[1])]
    count, size = tile_count(rules, hand), rules.size
    if count not in (size - 1, size):
        message = tr(
            "The hand has {count} tiles, with each meld as three. Give {ready}, or {size} to compare discards.",
            count=count,
            ready=size - 1,
            size=size,
        )
        raise HandError("tile-count", message)
    agreed_facts(hand.words)
    if count < size:
        each = [_outlook(rules, hand, None, left)]
    else:
        discards = in_order(set(concealed_tiles(rules, hand)))
        each = [_outlook(rules, _after_discard(rules, hand, tile), tile, left) for tile in discards]
    # `aka:1` is false only after discarding the five, which is no fault of the line.
    if each[0].fault and all(outlook.fault for outlook in each):
        raise each[0].fault
    return sorted(each, key=_merit, reverse=True)


def _after_discard(rules: RuleSet, hand: Hand, tile: int) -> Hand:
    tiles = list(hand.tiles)
    tiles.remove(tile)
    if word := rules.teaching.own_discards:
        thrown = word.said(f"{word}:", (*hand.words.facts[word], tile))
        hand = hand.saying([*(said for said in hand.words if said.word is not word), thrown])
    return hand._replace(tiles=tuple(tiles))


def _won(hand: Hand, way: Flag) -> Hand:
    """The hand winning in one way, without the words that belong to the other."""
    (other_way,) = (RON if way is TSUMO else TSUMO).implies
    return hand.saying([*(said for said in hand.words if other_way not in said.facts), way.said(way.name, True)])


def _try(rules: RuleSet, hand: Hand) -> Outcome:
    try:
        win = checked(rules, hand)
        values = contenders(rules, win)
        return best_of(rules, values) if values else HandError("not-a-win", tr("This tile does not complete the hand."))
    except HandError as refusal:
        return refusal


def _outlook(rules: RuleSet, hand: Hand, discard: int | None, left: list[int]) -> Outlook:
    held = holding_of(rules, hand)
    ron, tsumo = _won(hand, RON), _won(hand, TSUMO)
    tried = [
        Wait(tile, left[tile], _try(rules, ron._replace(winning=tile)), _try(rules, tsumo._replace(winning=tile)))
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
