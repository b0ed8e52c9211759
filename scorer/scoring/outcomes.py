"""Make the public results from what scoring found. Their parts are frozen, so results can share them."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from operator import attrgetter

from scorer.model.amounts import Amount, tidy
from scorer.model.errors import HandError
from scorer.model.hand import SEAT_LETTERS
from scorer.model.results import (
    Amounts,
    Item,
    Payment,
    Record,
    Refusal,
    Result,
    brief,
)
from scorer.model.tiles import mpsz
from scorer.rules.patterns import Hit, Pattern
from scorer.rules.payments import Transfer, deltas, points_of
from scorer.scoring.evaluate import FallsShort, NeedsTiles, Scored
from scorer.scoring.layout import laid_out
from scorer.text.encoders import to_json
from scorer.text.language import language, name_in

_REMEMBERED_PARTS = 4096
_SHOWN, _PATTERN = attrgetter("shown"), attrgetter("pattern")
_VALUE_KEYS = ("reading", "patterns", "dropped", "fan", "fu", "fu_items", "limit")


def outcome_of(found: Scored | HandError, text: str = "", line: int = 1, label: str | None = None) -> Result | Refusal:
    return result_of(found, text, line, label) if isinstance(found, Scored) else refusal_of(found, text, line, label)


def refusal_of(error: HandError, text: str, line: int, label: str | None) -> Refusal:
    return Refusal(ok=False, line=line, label=label, input=text, error=error, _error_json=to_json(error_record(error)))


def result_of(scored: Scored, text: str = "", line: int = 1, label: str | None = None) -> Result:
    rules, (_, view, hits, dropped, _, fan, limit, fu, fu_items, _), transfers, _ = scored
    item = _items_in(language.get())
    points, payments, changes = _payments(transfers, rules.scoring.PLAYERS)
    # A frozen class sets each field by a call of its own, which would take longer than all the rest here.
    result = object.__new__(Result)
    fields = {
        "ok": True,
        "line": line,
        "label": label,
        "input": text,
        "rules": rules.name,
        "reading": tuple(map(_SHOWN, laid_out(view))),
        "patterns": tuple(map(item, _merged(hits))),
        "dropped": tuple([item(hit, by.id) for hit, by in dropped]) if dropped else (),
        "fan": fan,
        "fu": fu,
        "fu_items": tuple(map(item, fu_items)),
        "limit": limit,
        "points": points,
        "payments": payments,
        "deltas": changes,
        "assumed": view.win.assumed,
        "notes": scored.notes(),
        "read_as": view.win.read_as,
        "_source": scored,
    }
    object.__setattr__(result, "__dict__", fields)
    return result


def source_of(outcome: Result | Refusal) -> Scored | HandError:
    found: Scored | HandError = vars(outcome)["_source"] if outcome.ok else outcome.error
    return found


@lru_cache(maxsize=_REMEMBERED_PARTS)
def _payments(transfers: tuple[Transfer, ...], players: int) -> tuple[Amount, tuple[Payment, ...], Amounts]:
    payments = (_payment(payer, payee, tidy(amount), reason.id) for payer, payee, amount, reason, _ in transfers)
    return tidy(points_of(transfers)), tuple(payments), Amounts(SEAT_LETTERS, deltas(transfers, players))


@lru_cache(maxsize=_REMEMBERED_PARTS)
def _payment(payer: int | None, payee: int | None, amount: Amount, reason: str) -> Payment:
    from_, to = ("table" if seat is None else SEAT_LETTERS[seat] for seat in (payer, payee))
    return Payment(from_, to, amount, reason)


@cache
def _items_in(lang: str) -> Callable[..., Item]:
    @lru_cache(maxsize=2 * _REMEMBERED_PARTS)
    def item(hit: Hit, by: str | None = None) -> Item:
        sets = tuple([group.text for group in hit.sets])
        return Item(hit.pattern.id, name_in(hit.pattern.names, lang), hit.value, sets, by)

    return item


def _merged(hits: list[Hit]) -> Iterable[Hit]:
    """One for each pattern."""
    if len({*map(_PATTERN, hits)}) == len(hits):
        return hits
    merged: dict[Pattern, Hit] = {}
    for hit in hits:
        first = merged.get(hit.pattern)
        merged[hit.pattern] = Hit(hit.pattern, first.value + hit.value, first.sets + hit.sets) if first else hit
    return merged.values()


def value_record(scored: Scored) -> Record:
    """What a reading is worth, without who pays."""
    record = result_of(scored).to_dict()
    return {key: record[key] for key in _VALUE_KEYS}


def error_record(error: HandError) -> Record:
    entry: Record = {"code": error.code, "message": error.message, "column": error.column}
    if isinstance(error, FallsShort):
        from scorer.scoring.ways_out import ways_out  # most runs meet no such hand

        entry |= {"attempt": value_record(error.attempt), "ways_out": ways_out(error)}
    elif isinstance(error, NeedsTiles):
        entry["completions"] = [{"tiles": mpsz(tiles), **brief(outcome_of(each))} for tiles, each in error.completions]
    return entry


def csv_row(outcome: Result | Refusal) -> list[object]:
    return [*(outcome.to_row() | {"ok": "true" if outcome.ok else "false"}).values()]
