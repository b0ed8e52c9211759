"""A game as JSON and as rows, beyond what its `Sheet` gives."""

from scorer.game.sheet import Sheet, game_of, round_of
from scorer.model.amounts import for_json
from scorer.model.errors import FileError, GameError
from scorer.model.records import Record
from scorer.scoring.outcomes import refusal_of

CSV_COLUMNS = ("file", "line", "round", "honba", "dealer", "kind", "player", "change", "score")


def fault_record(error: GameError) -> Record:
    return {"ok": False, "input": error.text, "error": refusal_of(error.fault).error_record() | {"line": error.line}}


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
