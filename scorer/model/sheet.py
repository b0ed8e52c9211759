"""What the library returns for games. The fields that a sheet prints are the keys of its JSON, which are public."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal, NamedTuple, overload

from scorer.model.amounts import Amount, for_json
from scorer.model.errors import FileError
from scorer.model.payments import Transfer
from scorer.model.phrases import Names
from scorer.model.results import Amounts, Record, Recorded, Refusal, Result, as_data

POT = "table"  # among transfers. No player may have this name.
SHEET_COLUMNS = ("file", "line", "round", "honba", "dealer", "kind", "player", "change", "score", "fault")
CLIMB_COLUMNS = ("player", "place", "shared", "from", "value", "points", "gain", "line")


@dataclass(frozen=True)
class Fault(Recorded):
    """A line that cannot be true. It keeps its amount on the sheet, but no money moves until it is mended."""

    line: int
    code: str
    message: str


@dataclass(frozen=True, kw_only=True)
class Round(Recorded):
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


class FileLine(NamedTuple):
    number: int
    text: str
    keyword: str


class Moment(NamedTuple):
    round: str  # such as E2
    name: str  # the same, for people
    honba: int
    dealer: str
    seating: tuple[str, ...]  # from the dealer, as transfers and wins count seats


class Happening(NamedTuple):
    """What one line did, with any `also` lines below it."""

    lines: tuple[FileLine, ...]
    kind: str
    outcome: str  # such as "Ben from Cho"
    before: Moment
    starts_hand: bool
    is_whole_hand: bool
    is_the_end: bool  # and nothing more, so the sheet needs no row for it
    changes: Mapping[str, Amount]
    scores: Mapping[str, Amount]
    wins: tuple[Result, ...]
    transfers: tuple[Transfer, ...]
    notes: tuple[str, ...]
    faults: tuple[Fault, ...]


class Showing(NamedTuple):
    """One player in one game. Of a game that is not over, how they stand."""

    player: str
    date: str
    file: str
    place: int  # from 1
    score: Amount
    result: Amount
    table_points: Amount | None
    hands: int
    wins: int
    deal_ins: int
    riichis: int | None  # None where the game has no sticks
    won: Amount  # for the hands themselves, without honba, sticks or kongs
    dealt_in: Amount  # the same, paid as the discarder

    def to_dict(self) -> Record:
        return {key: as_data(value) for key, value in self._asdict().items()} | {"date": self.date or None}

    def to_row(self) -> Record:
        return self.to_dict()


class Chair(NamedTuple):
    name: str
    seat: int | None  # from the dealer; None once the game is over
    score: Amount
    place: int
    gap: Amount  # to the player above; the leader's is to the next
    is_out: bool  # of this hand


class Scorebook(NamedTuple):
    """What a score sheet tells a person beyond the JSON."""

    game: Names
    happenings: tuple[Happening, ...]
    showings: tuple[Showing, ...]  # by player
    trend: tuple[tuple[Amount, ...], ...]  # everyone's scores at the start, and after each hand
    now: Moment
    chairs: tuple[Chair, ...]
    status: tuple[str, ...]  # what bears on the next hand, such as honba
    is_between_hands: bool
    closing_notes: tuple[str, ...]  # why the standings differ from the last row
    has_only_results: bool  # from a `net` line, so that its scores and its rules mean nothing


@dataclass(frozen=True, kw_only=True)
class Sheet(Recorded):
    ok: bool  # false if the last of its faults stops the game at that line
    players: tuple[str, ...]
    rules: str
    rounds: tuple[Round, ...]
    scores: Mapping[str, Amount]
    sticks: int
    finished: bool
    results: Mapping[str, Amount] | None
    faults: tuple[Fault, ...]
    version: str = field(repr=False)  # of the file, for `expect`
    wins: tuple[Result, ...] = field(repr=False)  # those of the last line
    book: Scorebook = field(repr=False, compare=False)
    read_as: str | None = None  # the notation that was stored, where the line just added was speech
    date: str | None = None
    table_points: Mapping[str, Amount] | None = None  # of a finished game, where tournaments give them
    chips: Mapping[str, Amount] | None = None  # where the game is played for them too
    notes: tuple[str, ...] | None = None  # on a log: where its scores differ, and any damage
    damage: str | None = None  # where and why the game stops before its log does
    ending: Literal["ended", "reopened"] | None = field(default=None, repr=False, compare=False)  # by the last change

    def rows(self, path: str) -> Iterator[Sequence[object]]:
        """Those of the CSV, with the header first."""
        yield SHEET_COLUMNS
        for row in self.book.happenings:
            place = path, row.lines[0].number, row.before.round, row.before.honba, row.before.dealer, row.kind
            faults = " ".join(fault.message for fault in row.faults)
            for name, change in row.changes.items():
                yield *place, name, for_json(change), for_json(row.scores[name]), faults


class Stop(NamedTuple):
    """A line at which a game cannot go on."""

    path: str
    refusal: Refusal  # with the line's number and text
    is_a_change: bool  # that was refused, where the file itself is sound
    sheet: Sheet | None  # as far as the line before

    def to_dict(self) -> Record:
        refusal = self.refusal
        return {"ok": False, "input": refusal.input, "error": refusal.error_record() | {"line": refusal.line}}

    def rows(self) -> list[Sequence[object]]:
        error = self.refusal.error
        return [("file", "line", "error", "message"), (self.path, self.refusal.line, error.code, error.message)]


def unreadable_record(path: str, error: FileError) -> Record:
    fault = {"code": "unreadable", "message": str(error), "column": None, "line": None}
    return {"ok": False, "error": fault, "file": path}


class Climb(NamedTuple):
    """The least win of one kind that lifts a player to a place."""

    player: str
    place: int  # from 1
    is_shared: bool
    discarder: str | None  # None for a self-draw
    value: str  # in notation
    line: str
    points: Amount
    gain: Amount  # with whatever lies on the table
    worth: str  # such as "2 han 30 fu"; empty on a score pad

    def to_dict(self) -> Record:
        aim = self.player, self.place, self.is_shared, self.discarder
        win = self.value, for_json(self.points), for_json(self.gain), self.line
        return dict(zip(CLIMB_COLUMNS, (*aim, *win), strict=True))


class Comeback(NamedTuple):
    sheet: Sheet
    climbs: tuple[Climb, ...]


@dataclass(frozen=True, kw_only=True)
class Standing(Recorded):
    player: str
    showings: tuple[Showing, ...] = field(repr=False)  # in order
    games: int
    total: Amount
    average_place: Decimal
    places: tuple[int, ...]  # how often they took each
    hands: int
    wins: int
    deal_ins: int
    win_rate: Decimal | None
    deal_in_rate: Decimal | None
    table_points: Amount | None
    similar: tuple[str, ...] = ()  # names that may be theirs, mistyped
    riichi_rate: Decimal | None
    mean_win: Amount | None
    mean_deal_in: Amount | None

    def to_row(self) -> Record:
        """With the columns of the CSV, one for each place among them."""
        record = {key: value for key, value in self.to_dict().items() if key not in ("places", "similar")}
        style = {key: record.pop(key) for key in ("riichi_rate", "mean_win", "mean_deal_in")}
        return record | {f"place_{place}": count for place, count in enumerate(self.places, 1)} | style


@dataclass(frozen=True)
class Season(Recorded, Sequence[Standing]):
    """The standings, the best first."""

    standings: tuple[Standing, ...]
    files: tuple[str, ...]  # of the games that count, in order
    notes: tuple[str, ...]
    faults: tuple[str, ...]  # each game that is left out for one

    @overload
    def __getitem__(self, index: int) -> Standing: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Standing]: ...
    def __getitem__(self, index: int | slice) -> Standing | Sequence[Standing]:
        return self.standings[index]

    def __len__(self) -> int:
        return len(self.standings)


@dataclass(frozen=True)
class Debt(Recorded):
    from_: str
    to: str
    amount: Amount

    to_row = Recorded.to_dict


@dataclass(frozen=True, kw_only=True)
class Reckoning(Recorded):
    """Totals over several games, and who pays whom."""

    ok: Literal[True] = True
    totals: Amounts
    amounts: Amounts  # after the rate
    due: Amounts  # less fees, plus what each has paid, less what each has been paid
    pot: Amount  # what that leaves over
    transfers: tuple[Debt, ...]
    notes: tuple[str, ...]
    has_rate: bool = field(repr=False)


class Synonym(str):
    """A way to complete a word that is offered only once it has been begun, to keep the full list short."""
