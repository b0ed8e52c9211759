"""Make the results from what scoring found. Their parts are frozen, so results can share them."""

from collections.abc import Iterable
from functools import lru_cache, partial
from operator import attrgetter

from scorer.model.amounts import Amount, shown, tidy
from scorer.model.errors import REFUSALS, HandError
from scorer.model.hand import SEAT_LETTERS
from scorer.model.memo import remembered
from scorer.model.payments import Transfer, deltas, points_of
from scorer.model.phrases import Phrase
from scorer.model.results import Account, Amounts, Completion, Item, OtherReading, Payment, Refusal, Result, TileSet
from scorer.model.tiles import KIND, RED_FIVES, mpsz
from scorer.notation.words import CHANKAN
from scorer.readings.shapes import PAIRS, Group
from scorer.rules.base import Value
from scorer.rules.needs import View
from scorer.rules.patterns import Hit, Pattern
from scorer.scoring.evaluate import FallsShort, NeedsTiles, Scored, every_value, paid
from scorer.text.display import draw_sets
from scorer.text.language import LANGUAGES, language, name_in, tr

_REMEMBERED_PARTS = 4096
_SHOWN, _PATTERN = attrgetter("shown"), attrgetter("pattern")


def outcome_of(found: Scored | HandError, text: str = "", line: int = 1, label: str | None = None) -> Result | Refusal:
    return result_of(found, text, line, label) if isinstance(found, Scored) else refusal_of(found, text, line, label)


def refusal_of(error: HandError, text: str = "", line: int = 1, label: str | None = None) -> Refusal:
    cause, attempt, ways, completions = error.message, None, [], None
    if isinstance(error, FallsShort):
        from scorer.scoring.ways_out import ways_out  # most runs meet no such hand

        cause, attempt, ways = error.beside_ways_out(), result_of(error.attempt), ways_out(error)
    elif isinstance(error, NeedsTiles):
        completions = tuple(Completion(mpsz(tiles), outcome_of(each)) for tiles, each in error.completions)
    return Refusal(
        ok=False,
        line=line,
        label=label,
        input=text,
        error=error,
        cause=cause,
        attempt=attempt,
        ways_out=tuple(ways),
        completions=completions,
    )


def result_of(scored: Scored, text: str = "", line: int = 1, label: str | None = None) -> Result:
    rules, value = scored.rules, scored.value
    view, wording, players = value.view, rules.wording, rules.scoring.PLAYERS
    win, item = view.win, _ITEM_IN[lang := language.get()]
    points, payments, changes = _payments(scored.transfers, players)
    patterns = tuple(map(item, value.hits))
    is_repeated = len({*map(_PATTERN, value.hits)}) < len(patterns)
    # By position, since keywords would take a twentieth of the time that a hand does.
    account = Account(
        rules.preset.names,
        wording.unit,
        Phrase(wording.worth, value),
        Phrase(wording.points, points),
        players,
        win.seat,
        win.discarder,
        CHANKAN in win.facts,
        view.wait,
        win.tiles[-1] if win.wild is None and view.reading and view.reading.stand_ins else win.wild,
        win.flowers,
        win.melds,
        patterns,
        scored.working,
        scored.transfers,
    )
    return Result(
        True,
        line,
        label,
        text,
        rules.name,
        tuple(map(_SHOWN, laid_out(view))),
        tuple(map(item, _merged(value.hits))) if is_repeated else patterns,
        tuple([_dropped_item(lang, hit, by) for hit, by in value.dropped]) if value.dropped else (),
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
        account,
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


def _item(lang: str, hit: Hit, by: Pattern | None = None) -> Item:
    pattern, sets = hit.pattern, tuple([group.text for group in hit.sets])
    by_id, by_name = (by.id, name_in(by.names, lang)) if by else (None, "")
    gloss = pattern.gloss if lang == "en" else ""
    return Item(pattern.id, name_in(pattern.names, lang), hit.value, sets, by_id, by_name, gloss)


_dropped_item = lru_cache(maxsize=_REMEMBERED_PARTS)(_item)
_ITEM_IN = {lang: remembered(partial(_item, lang)) for lang in LANGUAGES}


def _merged(hits: list[Hit]) -> Iterable[Hit]:
    """One for each pattern."""
    merged: dict[Pattern, Hit] = {}
    for hit in hits:
        first = merged.get(hit.pattern)
        merged[hit.pattern] = Hit(hit.pattern, first.value + hit.value, first.sets + hit.sets) if first else hit
    return merged.values()


def other_readings(best: Scored) -> list[OtherReading]:
    """The best first, each with why it lost."""
    others = (paid(best.rules, each) for each in every_value(best.rules, best.win) if _key(each) != _key(best.value))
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


class LaidSet:
    __slots__ = ("group", "shown", "tiles", "wilds", "winning")

    def __init__(self, group: Group, tiles: tuple[int, ...], wilds: tuple[int, ...], winning: int | None) -> None:
        self.group, self.wilds, self.winning = group, wilds, winning
        self.tiles = tiles  # a wild as what it stands for
        each_wild, won = tuple(mpsz([tile]) for tile in wilds), None if winning is None else mpsz([winning])
        self.shown = TileSet(str(group.kind), mpsz(tiles), group.open, each_wild, won, group.melded)


_laid = lru_cache(maxsize=4096)(LaidSet)


@remembered
def _plain(group: Group) -> LaidSet:
    return LaidSet(group, group.tiles, (), None)


def laid_out(view: View) -> list[LaidSet]:
    """The concealed sets, then the melds, then the pair."""
    if view.reading is None:
        return []
    _, groups, stand_ins, winning, place, _ = view.reading
    win = view.win
    sets = list(map(_plain, groups))
    sets[place] = _laid(groups[place], groups[place].tiles, (), winning)
    if stand_ins:
        last = win.tiles[-1]
        drawn_wild = KIND[last] != winning or (last == win.wild and view.self_draw)
        _place_wilds(sets, list(stand_ins), place, drawn_wild)
    if win.held.count(1, RED_FIVES.start):
        for red in RED_FIVES:
            if win.concealed[red]:
                _place_red(sets, red, place, red == win.tiles[-1])
        for index, meld in enumerate(win.melds, len(groups) - len(win.melds)):
            sets[index] = _laid(groups[index], meld.tiles, (), None)
    if view.pair:
        sets.append(sets.pop(groups.index(PAIRS[view.pair.bit_length() - 1])))
    return sets


def _copies_free(laid: LaidSet, kind: int) -> int:
    """How many of the set's tiles of this kind are neither the winning tile nor a wild."""
    return 0 if laid.group.melded else laid.tiles.count(kind) - laid.wilds.count(kind) - (laid.winning == kind)


def _with_wilds(laid: LaidSet, wilds: tuple[int, ...]) -> LaidSet:
    return _laid(laid.group, laid.tiles, wilds, laid.winning)


def _place_wilds(sets: list[LaidSet], stand_ins: list[int], place: int, drawn_wild: bool) -> None:
    winning = sets[place].winning
    assert winning is not None
    if drawn_wild:
        stand_ins.remove(winning)
    for kind in stand_ins:
        # The winning set first, so that a lone wild waiting for its pair shows as one.
        index = next(index for index in (place, *range(len(sets))) if _copies_free(sets[index], kind))
        sets[index] = _with_wilds(sets[index], (*sets[index].wilds, kind))
    if drawn_wild:
        sets[place] = _with_wilds(sets[place], tuple(sorted((*sets[place].wilds, winning))))


def _place_red(sets: list[LaidSet], red: int, place: int, is_winning: bool) -> None:
    five = KIND[red]
    for index, laid in enumerate(sets):
        tiles, winning = laid.tiles, laid.winning
        if index == place if is_winning else tiles.count(five) > (winning == five):
            at = tiles.index(five)
            sets[index] = _laid(
                laid.group, (*tiles[:at], red, *tiles[at + 1 :]), laid.wilds, red if is_winning else winning
            )
            return


def sets_line(value: Value) -> str:
    return draw_sets(laid.shown for laid in laid_out(value.view))
