"""The checks that the tiles can exist: `tile-not-in-set`, `bad-meld`, `too-many-copies`."""

from functools import cache, lru_cache

from scorer.model.errors import HandError
from scorer.model.hand import KONGS, Hand, Meld
from scorer.model.tiles import KIND, KINDS, RED_FIVES, SLOTS, tally
from scorer.notation import words as word
from scorer.readings.shapes import CHOWS
from scorer.rules.base import Rules, bad_meld
from scorer.rules.ruleset import RuleSet
from scorer.text.display import draw, draw_each
from scorer.text.language import sentences, tr

# Added to a tally, this carries into the top bit of each count that is over its limit.
_HEADROOM = sum(127 - (4 if tile in KINDS else 1) << 8 * tile for tile in range(SLOTS))
_TOP_BITS = sum(128 << 8 * tile for tile in range(SLOTS))
_SAFE_TO_TALLY = 100


def is_robbed(meld: Meld, hand: Hand) -> bool:
    """Whether this is the kong that the winning tile was taken from, and which so was never made."""
    if word.CHANKAN not in hand.words.facts or meld.owner is None or meld.kind != "added-kong":
        return False
    if hand.words.states_value:  # no tile tells, so it is the last that the robbed player added
        robbed = hand.words.facts[word.FROM]
        added = [each for each in hand.melds if each.kind == "added-kong" and each.owner is not None]
        return [each for each in added if robbed in (None, each.owner)][-1:] == [meld]
    last = hand.tiles[-1:] if hand.winning is None else (hand.winning,)
    return bool(last and meld.tiles) and KIND[last[0]] == KIND[meld.tiles[0]]


def check_tiles(rules: RuleSet, hand: Hand) -> tuple[int, int]:
    """Returns two tallies: of the tiles outside the melds, and of every tile that the line shows."""
    tiles, winning, melds, words, _ = hand
    scoring = rules.scoring
    loose = tiles if winning is None else (*tiles, winning)
    shown: tuple[int, ...] = ()
    for meld in melds:
        shown += meld.tiles[:3] if meld.owner is not None and is_robbed(meld, hand) else meld.tiles
    if not scoring.SCORES_HANDS:
        rules.require_hands()
    if not scoring.tiles.issuperset(named := loose + shown + words.named_tiles):
        raise _not_in_set(rules, sorted(set(named) - scoring.tiles))
    shown += words.visible + scoring.check_tiles(hand)
    if scoring.SET_ASIDE:
        _check_flowers(scoring, hand)
    for meld in melds:
        _check_meld(meld, scoring.wild(words.facts))
    seen = (in_hand := tally(loose)) + tally(shown)
    if len(named) > _SAFE_TO_TALLY or (seen + _HEADROOM) & _TOP_BITS:
        check_copies(loose + shown)
    return in_hand, seen


def _not_in_set(rules: RuleSet, tiles: list[int]) -> HandError:
    message = tr("The tiles of {rules} do not include {tiles}.", rules=rules, tiles=draw_each(tiles))
    if tiles[0] in RED_FIVES and KIND[tiles[0]] in rules.scoring.tiles:
        hint = tr("A plain five is written 5, not 0.")
    else:
        hint = tr("Check the tiles, or choose other rules with --rules.")
    return HandError("tile-not-in-set", sentences(message, hint))


def _check_flowers(rules: Rules, hand: Hand) -> None:
    for tile in (hand.winning, rules.wild(hand.words.facts)):
        if tile is not None and tile in rules.SET_ASIDE:
            message = tr("{tile} is a flower, so it cannot be the winning tile or the wild.", tile=draw([tile]))
            raise HandError("tile-not-in-set", message)
    flowers = hand.words.facts[word.FLOWERS]
    if isinstance(flowers, int):
        if flowers and flowers > (most := sum(4 if tile in KINDS else 1 for tile in rules.SET_ASIDE)):
            raise HandError("too-many-copies", tr("There are only {count} flowers.", count=most))
    elif not rules.SET_ASIDE.issuperset(flowers):
        others = sorted(set(flowers) - rules.SET_ASIDE)
        raise HandError("tile-not-in-set", tr("`flowers:` takes only flowers, not {tiles}.", tiles=draw_each(others)))


@cache
def _legal_melds() -> frozenset[tuple[str, tuple[int, ...]]]:
    sizes: dict[str, int] = {"pung": 3, **dict.fromkeys(KONGS, 4)}
    alike = ((name, (kind,) * size) for name, size in sizes.items() for kind in KINDS)
    return frozenset([*alike, *(("chow", chow.tiles) for chow in CHOWS.values())])


@lru_cache(maxsize=4096)
def _check_meld(meld: Meld, wild: int | None) -> None:
    if not (kinds := tuple(KIND[tile] for tile in meld.tiles)):
        return
    if isinstance(meld.kind, str) and (meld.kind, kinds) not in _legal_melds():
        if meld.kind == "concealed-kong":
            fault = tr("Round brackets are for a concealed kong, four alike. Other concealed sets need none.")
        else:
            fault = tr("A chow is three in a row of one suit, a pung is three alike, and a kong is four alike.")
    elif meld.owner is not None and meld.kind in ("chow", "pung"):
        fault = tr("Of another player's melds, only kongs are written.")
    elif meld.feeder is not None and not meld.is_open:
        fault = tr("Nobody feeds a concealed set. Take out the @.")
    elif wild in kinds and meld.kind != "concealed-kong":
        fault = tr("A wild may not be in a meld, except as a concealed kong of all four.")
    else:
        return
    raise bad_meld(meld, fault)


def check_copies(seen: tuple[int, ...]) -> None:
    kinds = [KIND[tile] for tile in seen]
    for tile in range(SLOTS):
        count, most = (kinds.count(tile), 4) if tile in KINDS else (seen.count(tile), 1)
        if count > most:
            message = tr(
                "The line shows {count} of {tile}, but the set has {most}. Melds and tiles named in words count too.",
                count=count,
                tile=draw([tile]),
                most=most,
            )
            raise HandError("too-many-copies", message)
