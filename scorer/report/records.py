"""A result as plain data. These keys are public: add to them, and change none."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from typing import Any, NamedTuple

from scorer.amounts import for_json
from scorer.errors import FallsShort, HandError, NeedsTiles
from scorer.hand import SEAT_LETTERS
from scorer.rules.declarations import Hit, Transfer, Value, deltas, points_of
from scorer.scoring.evaluate import Scored
from scorer.scoring.layout import LaidSet, laid_out
from scorer.text.language import language, name_in
from scorer.tiles import mpsz

Record = dict[str, Any]

_REMEMBERED_PARTS = 2048

CSV_COLUMNS = (
    *("line", "label", "input", "ok", "rules", "patterns", "fan", "fu", "limit", "points"),
    *SEAT_LETTERS,
    *("error", "message"),
)


class Origin(NamedTuple):
    line: int
    label: str | None
    text: str


def record(origin: Origin, outcome: Scored | HandError) -> Record:
    """Records share their smaller parts, so change only the top level of one."""
    result: Record = {"ok": True, "line": origin.line, "label": origin.label, "input": origin.text}
    if isinstance(outcome, HandError):
        return result | {"ok": False, "error": error_record(outcome)}
    return score_record(outcome, result)


def score_record(scored: Scored, head: Mapping[str, Any] = {}) -> Record:
    rules, value, transfers = scored
    return {
        **head,
        "rules": rules.name,
        **value_record(value),
        **_payments(tuple(transfers), rules.PLAYERS),
        "assumed": list(value.view.win.assumed),
        "notes": rules.notes(value),
    }


@lru_cache(maxsize=_REMEMBERED_PARTS)
def _payments(transfers: tuple[Transfer, ...], players: int) -> Record:
    return {
        "points": for_json(points_of(transfers)),
        "payments": [
            {
                "from": "table" if payer is None else SEAT_LETTERS[payer],
                "to": "table" if payee is None else SEAT_LETTERS[payee],
                "amount": for_json(amount),
                "reason": reason,
            }
            for payer, payee, amount, reason, _ in transfers
        ],
        "deltas": dict(zip(SEAT_LETTERS, map(for_json, deltas(transfers, players)), strict=False)),
    }


def value_record(value: Value) -> Record:
    item = _items_in(language.get())
    return {
        "reading": list(map(_set, laid_out(value.view))),
        "patterns": merged(value.hits),
        "dropped": [{**item(hit), "by": by.id} for hit, by in value.dropped] if value.dropped else [],
        "fan": value.fan,
        "fu": value.fu,
        "fu_items": list(map(item, value.fu_items)),
        "limit": value.limit,
    }


@lru_cache(maxsize=_REMEMBERED_PARTS)
def _set(laid: LaidSet) -> Record:
    entry: Record = {"kind": laid.group.kind, "tiles": mpsz(laid.tiles), "open": laid.group.open}
    if laid.wilds:
        entry["wilds"] = [mpsz([tile]) for tile in laid.wilds]
    if laid.winning is not None:
        entry["winning"] = mpsz([laid.winning])
    return entry


@cache
def _items_in(lang: str) -> Callable[[Hit], Record]:
    @lru_cache(maxsize=_REMEMBERED_PARTS)
    def item(hit: Hit) -> Record:
        entry = {"id": hit.pattern.id, "name": name_in(hit.pattern.names, lang), "value": hit.value}
        return entry | {"sets": [mpsz(group.tiles) for group in hit.sets]} if hit.sets else entry

    return item


def merged(hits: Iterable[Hit]) -> list[Record]:
    """One entry for each id."""
    by_id: dict[str, Hit] = {}
    for hit in hits:
        first = by_id.get(id := hit.pattern.id)
        by_id[id] = Hit(hit.pattern, first.value + hit.value, first.sets + hit.sets) if first else hit
    return list(map(_items_in(language.get()), by_id.values()))


def error_record(error: HandError) -> Record:
    entry: Record = {"code": error.code, "message": error.message, "column": error.column}
    if isinstance(error, FallsShort):
        entry["attempt"] = value_record(error.attempt.value)
    elif isinstance(error, NeedsTiles):
        entry["completions"] = [{"tiles": mpsz(tiles), **brief(outcome)} for tiles, outcome in error.completions()]
    return entry


def brief(outcome: Scored | HandError) -> Record:
    """The gist of an outcome, where many are listed."""
    if isinstance(outcome, HandError):
        return {"ok": False, "error": {"code": outcome.code, "message": outcome.message, "column": outcome.column}}
    value = outcome.value
    numbers = {"fan": value.fan, "fu": value.fu, "limit": value.limit, "points": for_json(outcome.points)}
    return {"ok": True, "patterns": merged(value.hits), **numbers}


def csv_row(result: Record) -> list[object]:
    error = result.get("error", {})
    cells = {
        **result,
        **result.get("deltas", {}),
        "ok": "true" if result["ok"] else "false",
        "patterns": " ".join(f"{item['id']}:{item['value']}" for item in result.get("patterns", ())),
        "error": error.get("code"),
        "message": error.get("message"),
    }
    return [cells.get(column) for column in CSV_COLUMNS]
