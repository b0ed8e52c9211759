"""Games as JSON and as rows, beyond what a `Sheet` gives."""

from collections.abc import Sequence
from decimal import Decimal

from scorer.model.amounts import Amount, for_json
from scorer.model.errors import FileError
from scorer.model.records import Record
from scorer.model.sheet import Climb, Reckoning, Sheet, Showing, Standing, Stop

Rows = list[Sequence[object]]

SHEET_COLUMNS = ("file", "line", "round", "honba", "dealer", "kind", "player", "change", "score", "fault")
CLIMB_COLUMNS = ("player", "place", "shared", "from", "value", "points", "gain", "line")
_DEBT_COLUMNS = ("from", "to", "amount")


def stop_record(stop: Stop) -> Record:
    return {
        "ok": False,
        "input": stop.refusal.input,
        "error": stop.refusal.error_record() | {"line": stop.refusal.line},
    }


def stop_rows(stop: Stop) -> Rows:
    error = stop.refusal.error
    return [("file", "line", "error", "message"), (stop.path, stop.refusal.line, error.code, error.message)]


def unreadable_record(error: FileError) -> Record:
    return {"ok": False, "error": {"code": "unreadable", "message": str(error), "column": None, "line": None}}


def sheet_rows(path: str, sheet: Sheet) -> Rows:
    return [
        [
            *(path, row.lines[0].number, row.before.round, row.before.honba, row.before.dealer, row.kind),
            *(name, for_json(change), for_json(row.scores[name]), " ".join(fault.message for fault in row.faults)),
        ]
        for row in sheet.book.happenings
        for name, change in row.changes.items()
    ]


def climb_record(climb: Climb) -> Record:
    aim = climb.player, climb.place, climb.is_shared, climb.discarder
    return dict(
        zip(CLIMB_COLUMNS, (*aim, climb.value, for_json(climb.points), for_json(climb.gain), climb.line), strict=True)
    )


def _optional(amount: Amount | None) -> int | float | None:
    return None if amount is None else for_json(amount)


def _rate(count: int, hands: int) -> int | float | None:
    return for_json(round(Decimal(count) / hands, 4)) if hands else None


def standing_record(standing: Standing) -> Record:
    return {
        "player": standing.player,
        "games": len(standing.games),
        "total": for_json(standing.total),
        "average_place": for_json(round(standing.average_place, 4)),
        "places": list(standing.places),
        "hands": standing.hands,
        "wins": standing.wins,
        "deal_ins": standing.deal_ins,
        "win_rate": _rate(standing.wins, standing.hands),
        "deal_in_rate": _rate(standing.deal_ins, standing.hands),
        "table_points": _optional(standing.table_points),
        "similar": list(standing.similar),
    }


def showing_record(player: str, game: Showing) -> Record:
    amounts = {
        "score": for_json(game.score),
        "result": for_json(game.result),
        "table_points": _optional(game.table_points),
    }
    return game._asdict() | amounts | {"player": player, "date": game.date or None}


def season_rows(records: Sequence[Record]) -> Rows:
    """With a column for each place."""
    flat = [
        {key: value for key, value in each.items() if key not in ("places", "similar")}
        | {f"place_{place}": count for place, count in enumerate(each.get("places", ()), 1)}
        for each in records
    ]
    return [list(flat[0]), *(list(each.values()) for each in flat)] if flat else []


def debt_rows(reckoning: Reckoning) -> Rows:
    return [_DEBT_COLUMNS, *((debt.payer, debt.payee, for_json(debt.amount)) for debt in reckoning.transfers)]


def reckoning_record(reckoning: Reckoning) -> Record:
    return {
        "ok": True,
        "totals": reckoning.totals.to_dict(),
        "amounts": reckoning.amounts.to_dict(),
        "pot": for_json(reckoning.pot),
        "transfers": [dict(zip(_DEBT_COLUMNS, row, strict=True)) for row in debt_rows(reckoning)[1:]],
        "notes": list(reckoning.notes),
    }
