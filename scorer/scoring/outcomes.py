"""Make the results from what scoring found. Their parts are frozen, so results can share them."""

from collections.abc import Iterable
from functools import lru_cache, partial
from operator import attrgetter

from scorer.model.amounts import Amount, shown, tidy
from scorer.model.errors import REFUSALS, HandError
from scorer.model.hand import SEAT_LETTERS, Hand, Win
from scorer.model.memo import remembered
from scorer.model.payments import Transfer, deltas, points_of
from scorer.model.phrases import Phrase
from scorer.model.results import (
    Account,
    AccountToCome,
    Amounts,
    Completion,
    Item,
    OtherReading,
    Payment,
    Refusal,
    Result,
    TileSet,
)
from scorer.model.tiles import KIND, RED_FIVES, mpsz
from scorer.notation.words import CHANKAN
from scorer.readings.shapes import PAIRS, Group, Reading
from scorer.rules.base import Value
from scorer.rules.needs import View
from scorer.rules.patterns import Hit, Pattern
from scorer.rules.ruleset import RuleSet
from scorer.scoring.evaluate import FallsShort, NeedsTiles, Scored, evaluate, every_value, paid
from scorer.text.display import draw_sets
from scorer.text.language import LANGUAGES, language, name_in, tr

_REMEMBERED_PARTS = 4096
_PATTERN = attrgetter("pattern")


def outcome_of(found: Scored | HandError, text: str = "", line: int = 1, label: str | None = None) -> Result | Refusal:
    return result_of(found, text, line, label) if isinstance(found, Scored) else refusal_of(found, text, line, label)


def refusal_of(error: HandError, text: str = "", line: int = 1, label: str | None = None) -> Refusal:
    cause, attempt, ways, completions = error.message, None, [], None
    if isinstance(error, FallsShort):
        from scorer.scoring.reasons import ways_out  # most runs meet no such hand

        cause, attempt, ways = error.beside_ways_out(), result_of(error.attempt), ways_out(error)
    elif isinstance(error, NeedsTiles):
        completions = tuple(Completion(mpsz(tiles), outcome_of(each)) for tiles, each in error.completions)
    return Refusal(False, line, label, text, error, cause, attempt, tuple(ways), completions)


def result_of(scored: Scored, text: str = "", line: int = 1, label: str | None = None) -> Result:
    rules, value = scored.rules, scored.value
    win, hits, item = value.view.win, value.hits, _ITEM_IN[lang := language.get()]
    points, payments, changes = _payments(scored.transfers, rules.scoring.PLAYERS)
    # By position, since keywords would take a twentieth of the time that a hand does.
    return Result(
        True,
        line,
        label,
        text,
        rules.name,
        laid_out(value.view),
        tuple(map(item, _merged(hits) if len({*map(_PATTERN, hits)}) < len(hits) else hits)),
        tuple([_item(lang, hit, by) for hit, by in value.dropped]) if value.dropped else (),
        value.fan,
        value.fu,
        tuple(map(item, value.fu_items)),
        value.limit,
        points,
        payments,
        changes,
        win.assumed,
        scored.notes(),
        win.read_as,
        AccountToCome(_account, scored, points, lang),
    )


def _account(scored: Scored, points: Amount, lang: str) -> Account:
    rules, view, win = scored.rules, scored.value.view, scored.win
    return Account(
        game=rules.preset.names,
        unit=rules.wording.unit,
        worth=Phrase(rules.wording.worth, scored.value),
        points=Phrase(rules.wording.points, points),
        players=rules.scoring.PLAYERS,
        winner=win.seat,
        discarder=win.discarder,
        is_robbed=CHANKAN in win.facts,
        wait=view.wait,
        wild=win.tiles[-1] if win.wild is None and view.reading and view.reading.stand_ins else win.wild,
        flowers=win.flowers,
        melds=win.melds,
        patterns=tuple(map(_ITEM_IN[lang], scored.value.hits)),
        working=scored.working,
        transfers=scored.transfers,
    )


@lru_cache(maxsize=_REMEMBERED_PARTS)
def _payments(transfers: tuple[Transfer, ...], players: int) -> tuple[Amount, tuple[Payment, ...], Amounts]:
    payments = (_payment(each.payer, each.payee, tidy(each.amount), each.reason.id) for each in transfers)
    return tidy(points_of(transfers)), tuple(payments), _changes(tuple(deltas(transfers, players)))


@lru_cache(maxsize=_REMEMBERED_PARTS)
def _changes(by_seat: tuple[Amount, ...]) -> Amounts:
    return Amounts(SEAT_LETTERS, by_seat)


@lru_cache(maxsize=_REMEMBERED_PARTS)
def _payment(payer: int | None, payee: int | None, amount: Amount, reason: str) -> Payment:
    from_, to = ("table" if seat is None else SEAT_LETTERS[seat] for seat in (payer, payee))
    return Payment(from_, to, amount, reason)


@lru_cache(maxsize=_REMEMBERED_PARTS)
def _item(lang: str, hit: Hit, by: Pattern | None = None) -> Item:
    pattern, sets = hit.pattern, tuple([group.text for group in hit.sets])
    by_id, by_name = (by.id, name_in(by.names, lang)) if by else (None, "")
    return Item(pattern.id, name_in(pattern.names, lang), hit.value, sets, by_id, by_name, pattern.gloss_in(lang))


_ITEM_IN = {lang: remembered(partial(_item, lang)) for lang in LANGUAGES}


def _merged(hits: list[Hit]) -> Iterable[Hit]:
    """One for each pattern."""
    merged: dict[Pattern, Hit] = {}
    for hit in hits:
        first = merged.get(hit.pattern)
        merged[hit.pattern] = Hit(hit.pattern, first.value + hit.value, first.sets + hit.sets) if first else hit
    return merged.values()


def other_readings(rules: RuleSet, hand: Hand) -> list[OtherReading]:
    """The best first, each with why it lost."""
    best = evaluate(rules, hand)
    others = (paid(rules, each) for each in every_value(rules, best.win) if _key(each) != _key(best.value))
    return [OtherReading(result_of(other), _why_it_lost(other, best)) for other in others]


def _key(value: Value) -> object:
    split = value.view.reading
    return split and ([group.tiles for group in split.groups], split.winning, split.place)


def _why_it_lost(other: Scored, best: Scored) -> str:
    if other.value.unmet:
        return tr("needs {needs}", needs=tr("; ").join(tr(need.text) for need in other.value.unmet))
    if shortfall := other.rules.scoring.shortfall(other.value):
        return tr(REFUSALS[shortfall.code])
    if other.points < best.points:
        return tr("{amount} less", amount=shown(best.points - other.points))
    return tr("a tie") if other.value.rank == best.value.rank else tr("the same points, but ranked lower")


@lru_cache(maxsize=_REMEMBERED_PARTS)
def _tile_set(group: Group, winning: int | None = None, wilds: tuple[int, ...] = (), red: int = 0) -> TileSet:
    tiles = list(group.tiles)  # a wild as what it stands for
    if red:
        tiles[tiles.index(KIND[red])] = red
    each_wild, won = tuple(mpsz([tile]) for tile in wilds), None if winning is None else mpsz([winning])
    return TileSet(str(group.kind), mpsz(tiles), group.open, each_wild, won, group.melded)


_plain_set = remembered(_tile_set)


def laid_out(view: View) -> tuple[TileSet, ...]:
    """The concealed sets, the melds, then the pair, with the real tiles put back: wilds and red fives."""
    if not (reading := view.reading):
        return ()
    groups, place, win = reading.groups, reading.place, view.win
    sets = [*map(_plain_set, groups)]
    sets[place] = _tile_set(groups[place], reading.winning)
    wilds = _wilds_by_set(reading, win) if reading.stand_ins else {}
    for at in wilds:
        sets[at] = _tile_set(groups[at], reading.winning if at == place else None, wilds[at])
    for red in RED_FIVES if win.held.count(1, RED_FIVES.start) else ():
        if win.held[red]:
            at, winning = _set_with_red(red, reading, win), red if red == win.tiles[-1] else reading.winning
            sets[at] = _tile_set(groups[at], winning if at == place else None, wilds.get(at, ()), red)
    if view.pair:
        sets.append(sets.pop(groups.index(PAIRS[view.pair.bit_length() - 1])))
    return tuple(sets)


def _copies_held(reading: Reading, at: int, kind: int) -> int:
    """How many of this kind a set had in the concealed hand, before the winning tile came."""
    group = reading.groups[at]
    return 0 if group.melded else group.tiles.count(kind) - (at == reading.place and kind == reading.winning)


def _wilds_by_set(reading: Reading, win: Win) -> dict[int, tuple[int, ...]]:
    # The winning set first, so that a lone wild waiting for its pair shows as one.
    found: dict[int, tuple[int, ...]] = dict.fromkeys((reading.place, *range(len(reading.groups))), ())
    stand_ins, last = list(reading.stand_ins), win.tiles[-1]
    if is_drawn := KIND[last] != reading.winning or (last == win.wild and win.discarder is None):
        stand_ins.remove(reading.winning)
    for kind in stand_ins:
        found[next(at for at in found if _copies_held(reading, at, kind) > found[at].count(kind))] += (kind,)
    if is_drawn:
        found[reading.place] = tuple(sorted((*found[reading.place], reading.winning)))
    return found


def _set_with_red(red: int, reading: Reading, win: Win) -> int:
    if red == win.tiles[-1]:
        return reading.place
    for at, meld in enumerate(win.melds, len(reading.groups) - len(win.melds)):
        if red in meld.tiles:
            return at
    return next(at for at in range(len(reading.groups)) if _copies_held(reading, at, KIND[red]))


def sets_line(value: Value) -> str:
    return draw_sets(laid_out(value.view))
