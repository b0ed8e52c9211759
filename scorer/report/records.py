"""A result as plain data. These keys are public: add to them, and change none."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from scorer.amounts import for_json
from scorer.engine.evaluate import Scored
from scorer.errors import FallsShort, HandError, NeedsTiles
from scorer.hand import SEAT_LETTERS
from scorer.language import local_name
from scorer.report.layout import laid_out
from scorer.rules.declarations import Hit, Value, deltas
from scorer.tiles import mpsz

Record = dict[str, Any]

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
    head = {"ok": isinstance(outcome, Scored), "line": origin.line, "label": origin.label, "input": origin.text}
    return head | (score_record(outcome) if isinstance(outcome, Scored) else {"error": error_record(outcome)})


def score_record(scored: Scored) -> Record:
    rules, value, transfers = scored
    return {
        "rules": rules.name,
        **value_record(value),
        "points": for_json(scored.points),
        "payments": [
            {
                "from": "table" if payer is None else SEAT_LETTERS[payer],
                "to": "table" if payee is None else SEAT_LETTERS[payee],
                "amount": for_json(amount),
                "reason": reason,
            }
            for payer, payee, amount, reason, _ in transfers
        ],
        "deltas": dict(zip(SEAT_LETTERS, map(for_json, deltas(transfers, rules.PLAYERS)), strict=False)),
        "assumed": list(value.view.win.assumed),
        "notes": rules.notes(value),
    }


def value_record(value: Value) -> Record:
    return {
        "reading": _reading(value),
        "patterns": merged(value.hits),
        "dropped": [{**_item(hit), "by": by.id} for hit, by in value.dropped],
        "fan": value.fan,
        "fu": value.fu,
        "fu_items": [_item(hit) for hit in value.fu_items],
        "limit": value.limit,
    }


def _reading(value: Value) -> list[Record]:
    sets = []
    for group, tiles, wilds, winning in laid_out(value.view):
        entry: Record = {"kind": group.kind, "tiles": mpsz(tiles), "open": group.open}
        if wilds:
            entry["wilds"] = [mpsz([tile]) for tile in wilds]
        if winning is not None:
            entry["winning"] = mpsz([winning])
        sets.append(entry)
    return sets


def _item(hit: Hit) -> Record:
    item = {"id": hit.pattern.id, "name": local_name(hit.pattern.names), "value": hit.value}
    if hit.sets:
        item["sets"] = [mpsz(group.tiles) for group in hit.sets]
    return item


def merged(hits: Iterable[Hit]) -> list[Record]:
    """One entry for each id."""
    by_id: dict[str, Record] = {}
    for item in map(_item, hits):
        first = by_id.setdefault(item["id"], item)
        if first is not item:
            first["value"] += item["value"]
            if "sets" in item:
                first["sets"] += item["sets"]
    return list(by_id.values())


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
