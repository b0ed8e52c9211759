"""What the library returns for a game. The fields are the keys of the JSON, which are public: change none."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from scorer.game.table import Game, Played
from scorer.model.amounts import Amount
from scorer.model.hand import DEALER, SEAT_LETTERS
from scorer.model.records import Record
from scorer.model.results import Amounts, Result
from scorer.rules.steps import State
from scorer.scoring.outcomes import result_of
from scorer.text.display import seated

_OPTIONAL = ("read_as", "date", "table_points", "notes", "damage")


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return list(map(_plain, value))
    return value.to_dict() if isinstance(value, Amounts | Round) else value


@dataclass(frozen=True, kw_only=True)
class Round:
    """One deal: how the table stood at its start, and the scores after it."""

    round: str
    honba: int
    dealer: str
    scores: Mapping[str, Amount]
    changes: Mapping[str, Amount]
    line: int
    kind: str
    winners: tuple[str, ...]
    notes: tuple[str, ...]
    streak: int | None = None  # where the game counts the dealer's

    def to_dict(self) -> Record:
        return {key: _plain(value) for key, value in vars(self).items() if value is not None}


@dataclass(frozen=True, kw_only=True)
class Sheet:
    ok: bool
    players: tuple[str, ...]
    rules: str
    rounds: tuple[Round, ...]
    scores: Mapping[str, Amount]
    sticks: int
    finished: bool
    results: Mapping[str, Amount] | None
    version: str  # of the file, for `expect`
    wins: tuple[Result, ...] = field(repr=False)  # those of the last line
    read_as: str | None = None  # the notation that was stored, where the line just added was speech
    date: str | None = None
    table_points: Mapping[str, Amount] | None = None  # of a finished game, where tournaments give them
    notes: tuple[str, ...] | None = None  # on a log: where its scores differ, and any damage
    damage: str | None = None  # where and why the game stops before its log does

    def __getstate__(self) -> Record:
        return {key: value for key, value in vars(self).items() if key != "_source"}

    def to_dict(self) -> Record:
        """The JSON of `scorer game show`."""
        hidden = ("version", "wins", "_source", *(key for key in _OPTIONAL if getattr(self, key) is None))
        return {key: _plain(value) for key, value in vars(self).items() if key not in hidden}


def round_id(game: Game, state: State) -> str:
    wind, deal = game.flow.round(state)
    return f"{SEAT_LETTERS[wind]}{deal}"


def round_of(game: Game, steps: Sequence[Played]) -> Round:
    before, after = steps[0].before, steps[-1].after
    # Step by step, since a correction may stand between two of them.
    changes = map(sum, zip(*(game.changes(step) for step in steps), strict=True))
    return Round(
        round=round_id(game, before),
        honba=game.flow.counters(before).honba,
        streak=game.flow.counters(before).streak,
        dealer=game.players[before.player(DEALER)],
        scores=Amounts(game.players, game.scores(after)),
        changes=Amounts(game.players, changes),
        line=steps[0].line.number,
        kind=steps[-1].kind.keyword,
        winners=tuple(game.players[before.player(seat)] for played in steps for seat in played.parties.winners),
        notes=tuple(note for played in steps for note in played.notes),
    )


def sheet_of(
    game: Game,
    version: str = "",
    read_as: Sequence[str] | None = None,
    notes: Sequence[str] | None = None,
    damage: str = "",
) -> Sheet:
    state, wins = game.state, []
    for last in game.history[-1:]:
        with seated(game.seating(last.before)):
            wins = [
                result_of(scored, line.text, line.number)
                for scored, line in zip(last.wins, last.win_lines, strict=False)
            ]
    table_points = game.flow.table_points(state) if state.finished else None
    sheet = Sheet(
        ok=True,
        players=game.players,
        rules=game.rules.name,
        rounds=tuple(round_of(game, steps) for steps in game.deals),
        scores=Amounts(game.players, state.scores),
        sticks=game.flow.counters(state).sticks,
        finished=state.finished,
        results=Amounts(game.players, game.flow.results(state)) if state.finished else None,
        version=version,
        wins=tuple(wins),
        read_as="\n".join(read_as) if read_as else None,
        date=game.date or None,
        table_points=Amounts(game.players, table_points) if table_points else None,
        notes=None if notes is None else tuple(notes),
        damage=damage or None,
    )
    vars(sheet)["_source"] = game
    return sheet


def game_of(sheet: Sheet) -> Game:
    game: Game = vars(sheet)["_source"]
    return game
