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
from scorer.model.results import Account, Amounts, Completion, Item, OtherReading, Payment, Refusal, Result
from scorer.model.tiles import mpsz
from scorer.notation.words import CHANKAN
from scorer.rules.base import Value
from scorer.rules.patterns import Hit, Pattern
from scorer.scoring.evaluate import FallsShort, NeedsTiles, Scored, every_value, paid
from scorer.scoring.layout import laid_out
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
