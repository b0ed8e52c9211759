"""What a hand one tile short wins on or is helped by, and the same for each discard from a full one."""

from decimal import Decimal
from typing import NamedTuple

from scorer.model.amounts import Amount, to_cents
from scorer.model.errors import HandError
from scorer.model.hand import Hand
from scorer.model.tiles import counts, in_order
from scorer.notation.words import RON, TSUMO, Flag
from scorer.rules.ruleset import RuleSet
from scorer.scoring.checks import agreed_facts, checked, concealed_tiles, tile_count
from scorer.scoring.evaluate import Scored, best_of, contenders
from scorer.scoring.incomplete import Holding, holding_of
from scorer.scoring.tile_checks import check_tiles
from scorer.text.language import sentences, tr

Outcome = Scored | HandError

_BARS = frozenset(["no-yaku", "below-minimum", "not-allowed"])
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
    is_part: bool = False  # of a hand, whose other sets are taken as made

    @property
    def live_tiles(self) -> int:
        """The copies left of what would win, or else of what would help."""
        winning = [wait.left for wait in self.waits if self.is_part or _scores(wait)]
        return sum(winning) if self.waits else sum(left for _, left in self.helpful)

    @property
    def chances(self) -> list[Amount]:
        """The points, once for each copy and each way in which it can win. So a furiten wait counts half."""
        return [scored.points for wait in self.waits for scored in _scores(wait) * wait.left]

    @property
    def mean_points(self) -> Amount | None:
        return to_cents(Decimal(sum(self.chances)) / len(self.chances)) if self.chances else None

    @property
    def is_barred(self) -> bool:
        """Whether it is ready in shape, but the rules would let no tile win."""
        refused = [each.code for wait in self.waits for each in wait[2:] if isinstance(each, HandError)]
        return len(refused) == 2 * len(self.waits) and not _BARS.isdisjoint(refused)

    @property
    def width(self) -> tuple[int, int]:
        """Greater is nearer to a win. A wait that cannot win must be changed, so it counts as not ready."""
        return -(self.shanten + self.is_barred), len(self.chances) or self.live_tiles


def _scores(wait: Wait) -> list[Scored]:
    return [outcome for outcome in (wait.on_discard, wait.self_drawn) if isinstance(outcome, Scored)]


def widest(found: list[Outlook]) -> list[Outlook]:
    """The best discard and any that tie with it, unless none leads to a win."""
    return [each for each in found if each.width == found[0].width and each.discard is not None and not each.is_barred]


def most_valuable(found: list[Outlook]) -> list[Outlook]:
    most = max(each.mean_points or 0 for each in found)
    return [each for each in found if each.discard is not None and each.chances and each.mean_points == most]


def is_complete(rules: RuleSet, hand: Hand) -> bool:
    """Whether the tiles have the shape of a win already."""
    return tile_count(rules, hand) == rules.size and holding_of(rules, hand).shanten() < 0


def outlooks(rules: RuleSet, hand: Hand) -> list[Outlook]:
    """One for a hand one tile short. For a full one, one for each discard, the best first."""
    if hand.winning is not None:
        hand = hand._replace(tiles=(*hand.tiles, hand.winning), winning=None)
    left = [4 - count for count in counts(check_tiles(rules, hand)[1])]
    count, size = tile_count(rules, hand), rules.size
    if not count or count > size or count % 3 == 0:
        message = tr(
            "The hand has {count} tiles, with each meld as three. Give {ready}, or {size} to compare discards.",
            count=count,
            ready=size - 1,
            size=size,
        )
        raise HandError("tile-count", sentences(message, tr("Whole sets may be left out.")))
    agreed_facts(hand.words)
    outlook = _outlook if count >= size - 1 else _outlook_of_a_part
    if count % 3 == 1:
        each = [outlook(rules, hand, None, left)]
    else:
        discards = in_order(set(concealed_tiles(rules, hand)))
        each = [outlook(rules, _after_discard(rules, hand, tile), tile, left) for tile in discards]
    # `aka:1` is false only after discarding the five, which is no fault of the line.
    if each[0].fault and all(outlook.fault for outlook in each):
        raise each[0].fault
    return sorted(each, key=lambda outlook: (outlook.width, sum(outlook.chances)), reverse=True)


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
    return Outlook(discard, steps, waits, _helpful(held, steps, left), fault)


def _helpful(held: Holding, steps: int, left: list[int]) -> list[tuple[int, int]]:
    kinds = sorted(held.forms.kinds) if steps else ()
    return [(tile, left[tile]) for tile in kinds if held.can_hold(tile) and held.with_drawn(tile).shanten() < steps]


def _outlook_of_a_part(rules: RuleSet, hand: Hand, discard: int | None, left: list[int]) -> Outlook:
    held = holding_of(rules, hand)
    held = held._replace(melds=held.melds + (rules.size - tile_count(rules, hand)) // 3)
    no_value = HandError("tile-count", tr("Part of a hand has no value. Give all its tiles for that."))
    waits, steps = [Wait(tile, left[tile], no_value, no_value) for tile in held.waits()], held.shanten()
    return Outlook(discard, steps, waits, _helpful(held, steps, left), is_part=True)
