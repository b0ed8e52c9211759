"""A game as a score sheet, and as rows."""

from collections.abc import Iterator

from scorer.amounts import Amount, for_json, shown, signed, tidy
from scorer.errors import FileError, GameError
from scorer.game.open_game import LineRefused
from scorer.game.replay import Stopped
from scorer.game.season import showings
from scorer.game.sheet import Sheet, game_of, round_id, round_of
from scorer.game.table import Game, Played
from scorer.hand import DEALER
from scorer.outcomes import error_record
from scorer.report import breakdown
from scorer.report.document import Block, Excerpt, Plot, Stack, Table, Text
from scorer.results import Record
from scorer.rules.flow import State
from scorer.rules.lines import END
from scorer.rules.patterns import pattern_names
from scorer.text.display import WIND_NAMES, seat_name, seated
from scorer.text.language import language, listed, local_name, tr, with_aside, with_detail
from scorer.text.safe import wrap

CSV_COLUMNS = ("file", "line", "round", "honba", "dealer", "kind", "player", "change", "score")
_NARROW = 36  # columns, within the narrowest screen that the sheet is made for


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


def refused(path: str, error: GameError) -> list[Block]:
    if isinstance(error, LineRefused):
        return [*breakdown.refusal(error.text, error.fault), Text([tr("Nothing was saved.")], "quiet")]
    return fault(path, error)


def up_to_the_fault(path: str, error: GameError) -> list[Block]:
    """The sheet too, if the only trouble is lines after the end."""
    if not (isinstance(error, Stopped) and error.game.state.finished):
        return fault(path, error)
    last = error.game.history[-1].line.number
    note = tr("The game ends at line {last}, so line {line} is the first too many.", last=last, line=error.line)
    return [*sheet(path, error.game), Text([note], "bad"), *fault(path, error)]


def fault(path: str, error: GameError) -> list[Block]:
    return [
        Text([f"{path}:{error.line}: {error.fault.message}"], "bad"),
        Excerpt(error.text, error.fault.column),
        *breakdown.refusal_details(error.fault),
    ]


def round_name(game: Game, state: State) -> str:
    wind, deal = game.flow.round(state)
    return tr("{wind} {deal}", wind=local_name(WIND_NAMES[wind]), deal=deal)


def status(game: Game) -> str:
    state = game.state
    if state.finished:
        return tr("The game is over.")
    parts = [round_name(game, state), tr("{name} deals", name=game.players[state.player(DEALER)])]
    with seated(game.seating(state)):
        return tr(", ").join(parts + game.flow.status(state))


def scores_line(game: Game) -> str:
    return "   ".join(f"{name} {shown(score)}" for name, score in zip(game.players, game.state.scores, strict=True))


def standings(game: Game) -> list[Block]:
    state = game.state
    ranked = sorted(zip(game.players, showings("", game), strict=True), key=lambda each: each[1].place)
    above = [ranked[0][1].score, *(each.score for _, each in ranked)]
    rows = [
        [
            *(str(each.place), name, shown(each.score)),
            shown(each.score - ahead) if each.score < ahead else "",
            signed(each.result) * state.finished,
            "" if each.table_points is None else shown(each.table_points),
            *(str(count) * bool(game.deals) for count in (each.wins, each.deal_ins)),
        ]
        for (name, each), ahead in zip(ranked, above, strict=False)
    ]
    headers = [
        tr("Place"),
        tr("Player"),
        tr("Score"),
        tr("Gap"),
        tr("Result"),
        tr("Table points"),
        tr("Wins"),
        tr("Deal-ins"),
    ]
    return [Table(headers, rows, "rlrrrrrr", keys=2), Text(game.flow.closing_notes(state, game.players), "quiet")]


def next_up(game: Game) -> Text:
    return Text(
        [status(game) if game.state.finished or not game.deal_is_over else tr("Next: {round}", round=status(game))],
        "strong",
    )


def outcome(game: Game, played: Played) -> str:
    seating = game.seating(played.before)
    winners, discarders, others = (listed(seating[seat] for seat in seats) for seats in played.parties)
    if not winners:
        return with_detail(tr(played.kind.title), others)
    if not discarders:
        return tr("{winner} self-drew", winner=winners)
    return tr("{winner} from {loser}", winner=winners, loser=discarders)


def title(path: str, game: Game) -> Text:
    return Text([with_aside(f"{path}: {local_name(game.rules.preset.names)}", game.date)], "strong")


def worth(played: Played) -> str:
    """What its wins were worth, in a few words."""
    values = (win.rules.wording.worth(win.value) or pattern_names(win.value.hits) for win in played.wins)
    return tr("; ").join(filter(None, values))


def short_round(game: Game, played: Played) -> str:
    """Such as E2-1, for East 2 with one honba."""
    name = round_id(game, played.before) if language.get() == "en" else round_name(game, played.before)
    honba = game.flow.counters(played.before).honba
    return f"{name}-{honba}" if honba else name


def sheet_rows(game: Game) -> Iterator[tuple[Played, str]]:
    """Each line that the sheet shows, and its round if it starts a hand."""
    starts = {id(steps[0]) for steps in game.deals}
    for played in game.history:
        if played.kind is not END:
            yield played, short_round(game, played) if id(played) in starts else ""


def _score_sheet(game: Game) -> Table:
    widest = max((len(str(tidy(score))) for played in game.history for score in played.after.scores), default=0)
    # Small totals look like changes, so they get brackets. Large ones leave no room for them.
    brackets, room = ("({})", widest + 2) if widest < 5 else ("{}", widest)
    rows, narrow = [], []
    for played, name in sheet_rows(game):
        number, what = str(played.line.number), (outcome(game, played), worth(played))
        changes = [f"{tidy(change):+}" if change else "" for change in game.changes(played)]
        totals = [f"{brackets.format(tidy(score)):>{room}}" for score in game.scores(played.after)]
        cells = [
            Stack(change, total.strip(), joined=f"{change} {total}".strip())
            for change, total in zip(changes, totals, strict=True)
        ]
        rows.append([number, name, Stack(*what, joined=with_detail(*what)), *cells])
        narrow.append("  ".join(filter(None, [number, name, with_detail(*what)])))
        moved = [f"{player}\xa0{change}" for player, change in zip(game.players, changes, strict=True) if change]
        narrow += ["    " + line.replace("\xa0", " ") for line in wrap("  ".join(moved), _NARROW) if line]
    headers = [tr("Line"), tr("Round"), tr("Outcome"), *game.players]
    return Table(headers, rows, "rll" + "r" * len(game.players), narrow=Text(narrow))


def plot(game: Game) -> list[Block]:
    """The scores after each hand, once there are enough to show a trend."""
    if len(game.deals) < 2:
        return []
    states = [game.deals[0][0].before, *(steps[-1].after for steps in game.deals[:-1]), game.state]
    labels = ["", *(short_round(game, steps[0]) for steps in game.deals)]
    return [
        Plot(
            tr("Scores, hand by hand"),
            labels,
            dict(zip(game.players, zip(*map(game.scores, states), strict=True), strict=True)),
        )
    ]


def sheet(path: str, game: Game) -> list[Block]:
    return [title(path, game), _score_sheet(game), *standings(game), *plot(game)]


def _remarks(game: Game, played: Played, new_lines: int) -> Text:
    notes = [note for scored in played.wins for note in breakdown.remarks(scored)]
    if len(played.lines) > new_lines and (len(game.deals[-1]) > 1 or not game.deal_is_over):
        notes.append(tr("These are all the payments for this discard, in place of those shown before."))
    elif len(played.lines) > new_lines:
        notes.append(tr("These are the payments of the whole hand, in place of those shown before."))
    return Text([*dict.fromkeys(notes), *played.notes], "quiet")


def last_line(game: Game) -> list[Block]:
    return in_full(game, game.history[-1])


def in_full(game: Game, played: Played, is_new: bool = True) -> list[Block]:
    """What a line did."""
    with seated(game.seating(played.before)):
        blocks = [block for scored in played.wins for block in breakdown.valuation(scored)]
        return [
            *(blocks or [Text([outcome(game, played)], "good")]),
            *breakdown.payments(played.transfers, game.flow.players),
            _remarks(game, played, 1 if is_new else len(played.lines)),
        ]


def in_brief(game: Game, played: Played, read_as: str | None = None) -> list[Block]:
    """The same in a few lines, for a table that waits: the value, and who pays whom."""
    with seated(game.seating(played.before)):
        owed: dict[tuple[int | None, int | None], Amount] = {}
        for transfer in played.transfers:
            owed[transfer.payer, transfer.payee] = owed.get((transfer.payer, transfer.payee), 0) + transfer.amount
        names = {seat: tr("Table") if seat is None else seat_name(seat) for pair in owed for seat in pair}
        values = (f"{breakdown.headline(each)}  {pattern_names(each.value.hits)}".rstrip() for each in played.wins)
        return [
            Text(
                [f"{seat_name(each.win.seat)}  {value}" for each, value in zip(played.wins, values, strict=True)]
                or [outcome(game, played)],
                "good",
            ),
            Text([f"{names[payer]} → {names[payee]}  {shown(amount)}" for (payer, payee), amount in owed.items()]),
            _remarks(game, played, len(read_as.splitlines()) if read_as else 1),
        ]


def not_over(path: str) -> str:
    return tr("{path} is not over. `end` closes it, so that it counts in the standings.", path=path)


def taken_back(*lines: str) -> list[Block]:
    return [Text([tr("Took back: {line}", line=line) for line in lines])]


def edited(path: str, sheet_now: Sheet, number: int, old: str) -> list[Block]:
    game = game_of(sheet_now)
    notes = [note for played in game.history if played.line.number == number for note in played.notes]
    return [
        *breakdown.read_as(sheet_now.read_as),
        *sheet(path, game),
        Text([tr("Line {number} was: {line}", number=number, line=old), *notes]),
    ]
