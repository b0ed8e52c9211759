"""Games as JSON and as rows, beyond what a `Sheet` gives."""

from collections.abc import Sequence

from scorer.model.amounts import for_json
from scorer.model.errors import FileError
from scorer.model.results import Record
from scorer.model.sheet import Climb, Reckoning, Sheet, Stop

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


def rows_of(records: Sequence[Record]) -> Rows:
    return [list(records[0]), *(list(each.values()) for each in records)] if records else []


def debt_rows(reckoning: Reckoning) -> Rows:
    return rows_of([debt.to_row() for debt in reckoning.transfers]) or [_DEBT_COLUMNS]
