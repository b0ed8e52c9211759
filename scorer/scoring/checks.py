"""From a `Hand` to a `Win`: count the tiles, assume what was left out, and refuse contradictions."""

from functools import cache, lru_cache

from scorer.model.errors import HandError
from scorer.model.facts import Facts
from scorer.model.hand import DEALER, KONGS, SEAT_LETTERS, Hand, Meld, MeldKind, Win, Words
from scorer.model.tiles import KIND, KINDS, RED_FIVES, SLOTS, counts, mpsz, tally
from scorer.notation import words as word
from scorer.notation.writer import write_meld
from scorer.readings.shapes import CHOWS
from scorer.rules.base import Rules, bad_meld, conflict, not_both
from scorer.rules.ruleset import RuleSet
from scorer.scoring import claims
from scorer.text.display import draw, draw_each, seat_name
from scorer.text.language import sentences, tr, tr_n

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


def _is_legal(meld: MeldKind, kinds: tuple[int, ...]) -> bool:
    if meld == "chow":
        return kinds[0] in CHOWS and kinds == CHOWS[kinds[0]].tiles
    return kinds[0] in KINDS and kinds == kinds[:1] * (4 if meld in KONGS else 3)


@lru_cache(maxsize=4096)
def _check_meld(meld: Meld, wild: int | None) -> None:
    if not (kinds := tuple(KIND[tile] for tile in meld.tiles)):
        return
    if isinstance(meld.kind, str) and not _is_legal(meld.kind, kinds):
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


def concealed_tiles(rules: RuleSet, hand: Hand) -> tuple[int, ...]:
    """The concealed tiles less flowers, the winning tile last."""
    aside, tiles = rules.scoring.SET_ASIDE, hand.tiles
    if aside and not aside.isdisjoint(tiles):
        tiles = tuple([tile for tile in tiles if tile not in aside])
    return tiles if hand.winning is None else (*tiles, hand.winning)


def own_melds(hand: Hand) -> tuple[Meld, ...]:
    return tuple([meld for meld in hand.melds if meld.owner is None]) if hand.melds else ()


def tile_count(rules: RuleSet, hand: Hand) -> int:
    return len(concealed_tiles(rules, hand)) + 3 * len(own_melds(hand))


def checked(rules: RuleSet, hand: Hand, tallied: int | None = None) -> Win:
    """`tallied` is of the tiles outside the melds, where the caller has checked the tiles already."""
    win = as_written(rules, hand, tallied)
    claims.check_possible(rules, hand, win)
    return win


def as_written(rules: RuleSet, hand: Hand, tallied: int | None = None) -> Win:
    """A win that can be valued, though it may be impossible."""
    if tallied is None:
        tallied = check_tiles(rules, hand)[0]
    scoring, words, tiles, melds = rules.scoring, hand.words, concealed_tiles(rules, hand), own_melds(hand)
    count, size = len(tiles) + 3 * len(melds), rules.size
    if (count != size and not words.states_value) or 3 * len(melds) > size:
        raise _wrong_count(count, size, len(melds), _set_aside(scoring, hand), tiles)
    agreed_facts(words)
    if words.states_value and tiles:
        raise conflict(tr("Give either the tiles or a stated value, not both."))
    win = _with_assumptions(scoring, hand, tiles, melds, tallied)
    if hand.melds or win.seat in words.losers or scoring.PLAYERS < 4:
        _check_seats(scoring, win, hand)
    _check_circumstances(scoring, win)
    if words.states_value and word.FAN in win.facts and word.NAMED in win.facts:
        raise conflict(tr("Give either the fan or `as:`, not both."))
    scoring.check(win)
    if words.repeats or words.states_value:
        win.notes = claims.notes_on_words(rules, hand)
    return win


def _with_assumptions(rules: Rules, hand: Hand, tiles: tuple[int, ...], melds: tuple[Meld, ...], tallied: int) -> Win:
    facts = hand.words.facts
    others: tuple[Meld, ...] = ()
    if len(melds) < len(hand.melds):
        facts, others = _standing_kongs(hand)
    seat, round, discarder = facts.get(word.SEAT), facts.get(word.ROUND), facts.get(word.FROM)
    self_draw = facts.get(word.IS_SELF_DRAW)
    assumed: tuple[str, ...] = ("+" + mpsz(tiles[-1:]),) if hand.winning is None and tiles else ()
    if seat is None:
        seat, assumed = word.SEAT.default, (*assumed, "seat:S")
    if round is None:
        round, assumed = word.ROUND.default, (*assumed, "round:E")
    losers = _losers(rules.PLAYERS, seat, facts.get(word.OUT))
    if self_draw is None:
        self_draw = rules.ASSUMES_SELF_DRAW
        assumed += ("tsumo" if self_draw else "ron",)
    if discarder is None and not self_draw:
        if rules.RENHOU_IS_THE_DEALERS and word.RENHOU in facts:
            discarder = DEALER
        else:  # the first non-dealer after the winner
            discarder = min(losers, key=lambda loser: (not loser, loser < seat), default=seat)
        assumed += ("from:" + SEAT_LETTERS[discarder],)

    flowers: tuple[int, ...] = ()
    flower_count = 0
    if rules.SET_ASIDE:
        aside = _set_aside(rules, hand)
        tallied, (flowers, flower_count) = tallied - tally(aside), _flowers(aside, facts[word.FLOWERS])
    concealed = held = counts(tallied)
    closed = True
    for meld in melds:
        tallied += tally(meld.tiles)
        held, closed = counts(tallied), closed and not meld.is_open
    wild = rules.wild(facts)
    # fmt: off
    return Win(facts, seat, round, discarder, losers, tiles, melds, others, concealed, held, closed, wild, flowers,
               flower_count, assumed, (), hand.read_as)
    # fmt: on


@cache
def _losers(players: int, seat: int, out: tuple[int, ...] | None) -> tuple[int, ...]:
    return tuple(other for other in range(players) if other != seat and other not in (out or ()))


def _standing_kongs(hand: Hand) -> tuple[Facts, tuple[Meld, ...]]:
    """Other players' kongs, less a robbed one, whose owner is then known to be the robbed player."""
    facts = hand.words.facts
    for meld in (meld for meld in hand.melds if is_robbed(meld, hand)):
        if facts[word.FROM] not in (None, meld.owner):
            raise conflict(
                tr("{meld} is the kong that was robbed, so `from:` must name its owner.", meld=write_meld(meld, draw))
            )
        facts = Facts([*facts.items(), *word.FROM.being(meld.owner)])
    return facts, tuple(meld for meld in hand.melds if meld.owner is not None and not is_robbed(meld, hand))


def _set_aside(rules: Rules, hand: Hand) -> tuple[int, ...]:
    return tuple(filter(rules.SET_ASIDE.__contains__, hand.tiles))


def _flowers(flowers: tuple[int, ...], given: int | tuple[int, ...]) -> tuple[tuple[int, ...], int]:
    if not isinstance(given, int):
        return tuple(sorted(flowers + given)), len(flowers + given)
    if flowers and given != len(flowers):
        raise conflict(tr("Give the flowers either as tiles or as a count, not both."))
    return flowers, given


def _wrong_count(count: int, size: int, melds: int, flowers: tuple[int, ...], tiles: tuple[int, ...]) -> HandError:
    if not count:
        return HandError("tile-count", tr("There are no tiles and no stated value."))
    message = tr_n(
        "The hand has {n} tile, but a win needs {size}, the winning tile included.",
        "The hand has {n} tiles, but a win needs {size}, the winning tile included.",
        count,
        size=size,
    )
    if melds:
        message = sentences(message, tr("Each meld counts as three."))
    if flowers:
        message = sentences(message, tr("Flowers are set aside and do not count: {tiles}.", tiles=draw(flowers)))
    cure = tr("Take out {count}.", count=count - size) if count > size else tr("Add {count} more.", count=size - count)
    fours = [kind for kind, copies in enumerate(counts(tally(tiles))[: len(KINDS)]) if copies == 4]
    if 0 < count - size <= len(fours):
        kong = draw([fours[0]] * 4)
        cure = sentences(cure, tr("If {tiles} is a kong, write ({tiles}), or [{tiles}] if it is open.", tiles=kong))
    return HandError("tile-count", sentences(message, cure))


def agreed_facts(words: Words) -> Facts:
    """What the words say together. Refuses two that contradict each other."""
    if not words.clash:
        return words.facts
    one, other = words.clash
    if one is other:
        raise conflict(tr("What `{word}` names cannot all be true of one win.", word=one.text))
    if twice := claims.twice(one, other):
        raise conflict(twice)
    raise not_both(one.text or one.word, other.text or other.word)


def _check_seats(rules: Rules, win: Win, hand: Hand) -> None:
    others = hand.words.losers
    for meld in hand.melds:
        other = meld.feeder if meld.owner is None else meld.owner
        if other is not None:
            others += (other,)
    if rules.PLAYERS < 4 and max([win.seat, *others, *(meld.feeder or 0 for meld in win.others)]) >= rules.PLAYERS:
        if rules.PLAYERS == 2:
            raise conflict(tr("With two players the seats are E and S."))
        raise conflict(tr("With three players the seats are E, S and W."))
    if win.seat in others:
        message = tr("{seat} is the winner, so cannot also be named as another player.", seat=seat_name(win.seat))
        hint = "" if word.SEAT in win.facts else tr("South was assumed to be the winner: add `seat:` to say who won.")
        raise conflict(sentences(message, hint))
    check_feeders(win.others)
    before = (win.seat - 1) % rules.PLAYERS
    for meld in win.melds:
        if meld.kind == "chow" and meld.feeder not in (None, before) and not rules.CHOW_FROM_ANYONE:
            message = tr(
                "A chow comes from the player before the winner, who is {seat}. Mend {meld}, or the winner's seat.",
                seat=seat_name(before),
                meld=write_meld(meld, draw),
            )
            raise conflict(message)


def check_feeders(kongs: tuple[Meld, ...]) -> None:
    for meld in kongs:
        if meld.feeder == meld.owner:
            raise conflict(tr("Nobody feeds their own kong: mend {meld}.", meld=write_meld(meld, draw)))


def _check_circumstances(rules: Rules, win: Win) -> None:
    facts = win.facts
    if win.melds and facts[word.IS_FIRST_TURN] is True:
        said = next(each for each in word.FIRST_TURN_WINS if each in facts)
        raise conflict(tr("`{word}` is a win on the first turn, so the hand can have no melds.", word=said))
    if not win.tiles:
        return
    if word.RINSHAN in facts and not (any(meld.kind in KONGS for meld in win.melds) or rules.can_draw_replacement(win)):
        raise conflict(tr("`rinshan` needs a kong in the hand, such as (1111p) or [1111p]."))
    if word.CHANKAN in facts and win.held[KIND[win.tiles[-1]]] > 1:
        message = tr(
            "The robbed kong held the other three {tile}, so the hand cannot have one. Take out `chankan`.",
            tile=draw([KIND[win.tiles[-1]]]),
        )
        raise conflict(message)
