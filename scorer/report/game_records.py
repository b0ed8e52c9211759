"""A game as JSON and as rows, beyond what its `Sheet` gives."""

from scorer.amounts import for_json
from scorer.errors import FileError, GameError
from scorer.game.sheet import Sheet, game_of, round_of
from scorer.outcomes import error_record
from scorer.results import Record

CSV_COLUMNS = ("file", "line", "round", "honba", "dealer", "kind", "player", "change", "score")


def fault_record(error: GameError) -> Record:
    return {"ok": False, "input": error.text, "error": error_record(error.fault) | {"line": error.line}}


def unreadable_record(error: FileError) -> Record:
    return {"ok": False, "error": {"code": "unreadable", "message": str(error), "column": None, "line": None}}


def csv_rows(path: str, sheet: Sheet) -> list[list[object]]:
    game = game_of(sheet)
    return [
        [
            path,
            each.line,
            each.round,
            each.honba,
            each.dealer,
            each.kind,
            name,
            for_json(change),
            for_json(each.scores[name]),
        ]
        for each in (round_of(game, [played]) for played in game.history)
        for name, change in each.changes.items()
    ]
