"""What a hand one tile short wins on or is helped by, and the same for each discard from a full one."""

from collections.abc import Iterable
from decimal import Decimal

from scorer.model.advice import Discard, Helpful, Wait, Waits
from scorer.model.amounts import Amount, to_cents
from scorer.model.errors import HandError
from scorer.model.hand import Hand, Said
from scorer.model.tiles import counts, in_order, mpsz, tally
from scorer.notation.words import RON, TSUMO, Flag
from scorer.readings.distance import Holding
from scorer.readings.search import waits_by_shape
from scorer.rules.base import Value, conflict
from scorer.rules.ruleset import RuleSet
from scorer.scoring.checks import agreed_facts, check_tiles, checked, concealed_tiles, own_melds, tile_count
from scorer.scoring.evaluate import Scored, best_of, contenders, evaluate, holding_of
from scorer.scoring.outcomes import outcome_of, refusal_of
from scorer.text.language import sentences, tr

_Tried = dict[int, list[Scored | HandError]]  # by winning tile: on a discard, and self-drawn

_BARS = frozenset(["no-yaku", "below-minimum", "not-allowed"])
_BEFORE_THE_SHAPE = ("too-many-copies", "conflict", "missing")


def _chances(waits: Iterable[Wait]) -> list[Amount]:
    """The points, once for each copy and each way in which it can win. So a furiten wait counts half."""
    return [points for wait in waits for points in wait.points for _ in range(wait.left)]


def _width(each: Discard) -> tuple[int, int]:
    """Greater is nearer to a win. A wait that cannot win must be changed, so it counts as not ready."""
    return -(each.shanten + each.is_barred), len(_chances(each.waits)) or each.left


def waits_of(rules: RuleSet, hand: Hand, text: str = "") -> Waits:
    count, read_as = tile_count(rules, hand), hand.read_as
    found = _discards(rules, hand._replace(read_as=None), text)
    best, discards = found[0], tuple(each for each in found if each.tile)
    most = max(each.mean_points or 0 for each in found)
    return Waits(
        ok=True,
        input=text,
        rules=rules.name,
        shanten=best.shanten,
        waits=best.waits,
        helpful=best.helpful,
        left=best.left,
        complete=count == rules.size and holding_of(rules, hand).shanten() < 0,
        discards=discards,
        read_as=read_as,
        partial=count < rules.size - 1,
        widest=tuple(each.tile for each in discards if _width(each) == _width(best) and not each.is_barred),
        most_valuable=tuple(each.tile for each in discards if each.mean_points == most),
    )


def _discards(rules: RuleSet, hand: Hand, text: str) -> list[Discard]:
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
    if count % 3 == 1:
        hands = {"": hand}
    else:
        hands = {mpsz([tile]): _after_discard(rules, hand, tile) for tile in in_order({*concealed_tiles(rules, hand)})}
    if count < size - 1:
        found = [_of_a_part(tile, holding_of(rules, each), left, (size - count) // 3) for tile, each in hands.items()]
    else:
        tried = {tile: _every_tile(rules, each) for tile, each in hands.items()}
        # `aka:1` is false only after discarding the five, which is no fault of the line.
        if (fault := _fault_of(next(iter(tried.values())))) and all(map(_fault_of, tried.values())):
            raise fault
        found = [_of_a_whole(tile, holding_of(rules, each), left, tried[tile], text) for tile, each in hands.items()]
    return sorted(found, key=lambda each: (_width(each), sum(_chances(each.waits))), reverse=True)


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


def _try(rules: RuleSet, hand: Hand) -> Scored | HandError:
    try:
        win = checked(rules, hand)
        values = contenders(rules, win)
        return best_of(rules, values) if values else HandError("not-a-win", tr("This tile does not complete the hand."))
    except HandError as refusal:
        return refusal


def _every_tile(rules: RuleSet, hand: Hand) -> _Tried:
    ways = _won(hand, RON), _won(hand, TSUMO)
    return {tile: [_try(rules, way._replace(winning=tile)) for way in ways] for tile in sorted(rules.forms.kinds)}


def _fault_of(tried: _Tried) -> HandError | None:
    """What refuses the line whatever tile comes."""
    outcomes = [each for ways in tried.values() for each in ways]
    refusals = [each for each in outcomes if isinstance(each, HandError) and each.code in _BEFORE_THE_SHAPE]
    if len(refusals) < len(outcomes):
        return None
    return next((each for each in refusals if each.code != "too-many-copies"), refusals[0])


def _outlook(discard: str, held: Holding, waits: list[Wait], left: list[int], is_part: bool = False) -> Discard:
    steps, chances = held.shanten(), _chances(waits)
    drawable = filter(held.can_hold, sorted(held.forms.kinds) if steps else ())
    helpful = [Helpful(mpsz([tile]), left[tile]) for tile in drawable if held.with_drawn(tile).shanten() < steps]
    live = sum(wait.left for wait in waits if wait.points or is_part) if waits else sum(each.left for each in helpful)
    mean = to_cents(Decimal(sum(chances)) / len(chances)) if chances else None
    codes = [way.error.code for wait in waits for way in (wait.ron, wait.tsumo) if not way.ok]
    is_barred = len(codes) == 2 * len(waits) and not _BARS.isdisjoint(codes)
    return Discard(discard, steps, tuple(waits), tuple(helpful), live, mean, is_barred)


def _of_a_whole(discard: str, held: Holding, left: list[int], tried: _Tried, text: str) -> Discard:
    by_shape = held.waits()
    if held.wild is not None and held.can_hold(held.wild) and not held.shanten():
        by_shape.append(held.wild)
    waits = [
        Wait(mpsz([tile]), left[tile], outcome_of(ron, text), outcome_of(tsumo, text))
        for tile, (ron, tsumo) in tried.items()
        if tile in by_shape or isinstance(ron, Scored) or isinstance(tsumo, Scored)
    ]
    return _outlook(discard, held, waits, left)


def _of_a_part(discard: str, held: Holding, left: list[int], sets_left_out: int) -> Discard:
    held = held._replace(melds=held.melds + sets_left_out)  # they are taken as made
    no_value = refusal_of(HandError("tile-count", tr("Part of a hand has no value. Give all its tiles for that.")))
    waits = [Wait(mpsz([tile]), left[tile], no_value, no_value) for tile in held.waits()]
    return _outlook(discard, held, waits, left, is_part=True)


def shanten_of(rules: RuleSet, hand: Hand) -> int:
    check_tiles(rules, hand)
    if rules.size - tile_count(rules, hand) in (0, 1):
        return holding_of(rules, hand).shanten()
    return waits_of(rules, hand).shanten  # of part of a hand; or it says what is wrong


def worth_when_ready(rules: RuleSet, hand: Hand) -> Value:
    """Its best win on a discard. A wait may be a fifth copy, unless the other four are all concealed."""
    hand = hand.saying([*hand.words, Said("", RON, RON.true)])
    if hand.winning is not None:
        raise conflict(tr("A ready hand has no winning tile. Take out the + and its tile."))
    if hand.words.states_value:
        return evaluate(rules, hand).value
    tallied, count = check_tiles(rules, hand)[0], tile_count(rules, hand)
    if count != rules.size - 1:
        message = tr(
            "A ready hand has {ready} tiles, with each meld as three, not {count}. Mend them, or state its value.",
            ready=rules.size - 1,
            count=count,
        )
        raise HandError("tile-count", message)
    concealed = counts(tallied)
    values = [
        value
        for tile in sorted(waits_by_shape(concealed, len(own_melds(hand)), rules.forms) & rules.forms.kinds)
        if concealed[tile] < 4
        for value in contenders(rules, checked(rules, hand._replace(winning=tile), tallied + tally([tile])))
    ]
    if not values:
        raise HandError("not-a-win", tr("No tile would complete this hand, so it is not ready. Leave the line out."))
    return best_of(rules, values).value
