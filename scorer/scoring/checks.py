"""From a `Hand` to a `Win`: count the tiles, assume what was left out, and refuse contradictions."""

from collections.abc import Mapping
from typing import Any

from scorer.errors import HandError, NeedsTiles
from scorer.hand import DEALER, KONGS, SEAT_LETTERS, Hand, Meld, Said, Win, merge_facts
from scorer.notation.words import FIRST_TURN_WINS
from scorer.notation.writer import write_meld
from scorer.rules.base import Rules
from scorer.rules.refusals import conflict, not_both
from scorer.scoring.tile_checks import check_tiles, is_robbed
from scorer.text.display import draw, seat_name
from scorer.text.language import sentences, tr, tr_n
from scorer.tiles import KIND, counts, mpsz, tally

HAND_SIZE = 14
_SOUTH = 1


def concealed_tiles(rules: Rules, hand: Hand) -> tuple[int, ...]:
    """The concealed tiles less flowers, the winning tile last."""
    tiles = tuple([tile for tile in hand.tiles if tile not in rules.SET_ASIDE]) if rules.SET_ASIDE else hand.tiles
    return tiles if hand.winning is None else (*tiles, hand.winning)


def own_melds(hand: Hand) -> tuple[Meld, ...]:
    return tuple([meld for meld in hand.melds if meld.owner is None]) if hand.melds else ()


def tile_count(rules: Rules, hand: Hand) -> int:
    return len(concealed_tiles(rules, hand)) + 3 * len(own_melds(hand))


def states_value(rules: Rules, facts: Mapping[str, Any]) -> bool:
    return not rules.value_facts.isdisjoint(facts)


def checked(rules: Rules, hand: Hand) -> Win:
    facts, clash = merge_facts(hand.words)
    check_tiles(rules, hand, facts)
    tiles, melds = concealed_tiles(rules, hand), own_melds(hand)
    count = len(tiles) + 3 * len(melds)
    stated = states_value(rules, facts)
    if (count != HAND_SIZE and not stated) or len(melds) > 4:
        raise _wrong_count(count, len(melds), [tile for tile in hand.tiles if tile in rules.SET_ASIDE])
    if clash:
        raise clash_error(*clash)
    if stated and tiles:
        raise conflict(tr("Give either the tiles or a stated value, not both."))
    win = with_assumptions(rules, hand, facts, tiles, melds)
    check_seats(rules, win, hand)
    _check_circumstances(rules, win)
    rules.check(win)
    return win


def with_assumptions(
    rules: Rules, hand: Hand, facts: dict[str, Any], tiles: tuple[int, ...], melds: tuple[Meld, ...]
) -> Win:
    assumed = []
    if hand.winning is None and tiles:
        assumed.append("+" + mpsz(tiles[-1:]))
    seat = facts.get("seat")
    if seat is None:
        seat = _SOUTH
        assumed.append("seat:S")
    if "round" not in facts:
        assumed.append("round:E")
    self_draw = facts.get("self-draw")
    if self_draw is None:
        self_draw = rules.ASSUMES_SELF_DRAW
        assumed.append("tsumo" if self_draw else "ron")
    others: tuple[Meld, ...] = ()
    if len(melds) < len(hand.melds):
        others = _standing_kongs(hand, facts)
    discarder = facts.get("from")
    if discarder is None and not self_draw:
        discarder = rules.likely_discarder(facts)
        if discarder is None:
            discarder = (seat + 1) % rules.PLAYERS or _SOUTH
        assumed.append("from:" + SEAT_LETTERS[discarder])

    tallied = tally(tiles)
    concealed = held = counts(tallied)
    closed = True
    if melds:
        for meld in melds:
            tallied += tally(meld.tiles)
            closed = closed and not meld.is_open
        held = counts(tallied)
    flowers, flower_count = _flowers(rules, hand, facts) if rules.SET_ASIDE else ((), 0)
    return Win(
        facts,
        seat,
        facts.get("round", DEALER),
        discarder,
        tiles,
        melds,
        others,
        concealed,
        held,
        closed,
        rules.wild(facts),
        flowers,
        flower_count,
        tuple(assumed),
    )


def _standing_kongs(hand: Hand, facts: dict[str, Any]) -> tuple[Meld, ...]:
    """Other players' kongs, less a robbed one, whose owner is then known to be the robbed player."""
    for meld in hand.melds:
        if is_robbed(meld, hand, facts) and facts.setdefault("from", meld.owner) != meld.owner:
            raise conflict(tr("{meld} is the kong that was robbed, so `from:` must name its owner.", meld=_shown(meld)))
    return tuple(meld for meld in hand.melds if meld.owner is not None and not is_robbed(meld, hand, facts))


def _flowers(rules: Rules, hand: Hand, facts: Mapping[str, Any]) -> tuple[tuple[int, ...], int]:
    flowers = tuple(tile for tile in hand.tiles if tile in rules.SET_ASIDE)
    given = facts.get("flowers", ())
    if not isinstance(given, int):
        return tuple(sorted(flowers + given)), len(flowers + given)
    if flowers and given != len(flowers):
        raise conflict(tr("Give the flowers either as tiles or as a count, not both."))
    return flowers, given


def _wrong_count(count: int, melds: int, flowers: list[int]) -> HandError:
    if not count:
        message = tr("There are no tiles and no stated value. A hand looks like 123m456p789s34m11z+5m ron riichi.")
        return HandError("tile-count", message)
    message = tr_n(
        "The hand has {n} tile, but a win needs 14, the winning tile included.",
        "The hand has {n} tiles, but a win needs 14, the winning tile included.",
        count,
    )
    if melds:
        message = sentences(message, tr("Each meld counts as three."))
    if flowers:
        message = sentences(message, tr("Flowers are set aside and do not count: {tiles}.", tiles=draw(flowers)))
    if count > HAND_SIZE:
        return HandError("tile-count", sentences(message, tr("Take out {count}.", count=count - HAND_SIZE)))
    message = sentences(message, tr("Add {count} more.", count=HAND_SIZE - count))
    return NeedsTiles("tile-count", message) if count >= HAND_SIZE - 2 else HandError("tile-count", message)


def agreed_facts(words: tuple[Said, ...]) -> dict[str, Any]:
    """What the words say together. Refuses two that contradict each other."""
    facts, clash = merge_facts(words)
    if clash:
        raise clash_error(*clash)
    return facts


def clash_error(one: Said, other: Said) -> HandError:
    if one is other:
        return conflict(tr("What `{word}` names cannot all be true of one win.", word=one.text))
    return not_both(one.text, other.text)


def _shown(meld: Meld) -> str:
    return write_meld(meld, draw)


def check_seats(rules: Rules, win: Win, hand: Hand) -> None:
    others: list[int] = []
    for fact in rules.loser_facts:
        if (named := win.facts.get(fact)) is not None:
            others += named if isinstance(named, tuple) else [named]
    for meld in hand.melds:
        other = meld.feeder if meld.owner is None else meld.owner
        if other is not None:
            others.append(other)
    if rules.PLAYERS < 4 and rules.PLAYERS in [win.seat, *others, *(meld.feeder for meld in win.others)]:
        raise conflict(tr("With three players the seats are E, S and W."))
    if win.seat in others:
        message = tr("{seat} is the winner, so cannot also be named as another player.", seat=seat_name(win.seat))
        hint = "" if "seat" in win.facts else tr("South was assumed to be the winner: add `seat:` to say who won.")
        raise conflict(sentences(message, hint))
    if not hand.melds:
        return
    check_feeders(win.others)
    before = (win.seat - 1) % rules.PLAYERS
    for meld in win.melds:
        if meld.kind == "chow" and meld.feeder not in (None, before) and not rules.CHOW_FROM_ANYONE:
            message = tr(
                "A chow comes from the player before the winner, who is {seat}. Mend {meld}, or the winner's seat.",
                seat=seat_name(before),
                meld=_shown(meld),
            )
            raise conflict(message)


def check_feeders(kongs: tuple[Meld, ...]) -> None:
    for meld in kongs:
        if meld.feeder == meld.owner:
            raise conflict(tr("Nobody feeds their own kong: mend {meld}.", meld=_shown(meld)))


def _check_circumstances(rules: Rules, win: Win) -> None:
    facts = win.facts
    if win.melds and facts.get("first-turn"):
        (word,) = FIRST_TURN_WINS.intersection(facts)
        raise conflict(tr("`{word}` is a win on the first turn, so the hand can have no melds.", word=word))
    if not win.tiles:
        return
    if "rinshan" in facts and not (any(meld.kind in KONGS for meld in win.melds) or rules.can_draw_replacement(win)):
        raise conflict(tr("`rinshan` needs a kong in the hand, such as (1111p) or [1111p]."))
    if "chankan" in facts and win.held[KIND[win.tiles[-1]]] > 1:
        message = tr(
            "The robbed kong held the other three {tile}, so the hand cannot have one. Take out `chankan`.",
            tile=draw([KIND[win.tiles[-1]]]),
        )
        raise conflict(message)
