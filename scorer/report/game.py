"""A game as a score sheet, and as rows."""

from scorer.amounts import Amount, for_json, shown, signed, tidy
from scorer.errors import FileError, GameError
from scorer.game.open_game import LineRefused
from scorer.game.sheet import Sheet, game_of, round_of
from scorer.game.table import Game, Played
from scorer.outcomes import error_record
from scorer.report import breakdown
from scorer.report.document import Block, Excerpt, Table, Text
from scorer.results import Record
from scorer.rules.flow import END, State
from scorer.rules.patterns import pattern_names
from scorer.text.display import WIND_NAMES, seat_name, seated
from scorer.text.language import language, listed, local_name, tr, with_detail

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


def refused(path: str, error: GameError) -> list[Block]:
    if isinstance(error, LineRefused):
        return [*breakdown.refusal(error.text, error.fault), Text([tr("Nothing was saved.")], "quiet")]
    return fault(path, error)


def fault(path: str, error: GameError) -> list[Block]:
    return [
        Text([f"{path}:{error.line}: {error.fault.message}"], "bad"),
        Excerpt(error.text, error.fault.column),
        *breakdown.refusal_details(error.fault),
    ]


def _round_name(game: Game, state: State) -> str:
    wind, deal = game.flow.round(state)
    return tr("{wind} {deal}", wind=local_name(WIND_NAMES[wind]), deal=deal)


def status(game: Game) -> str:
    state = game.state
    if state.finished:
        return tr("The game is over.")
    parts = [_round_name(game, state), tr("{name} deals", name=game.players[state.dealer])]
    with seated(game.seating(state)):
        return tr(", ").join(parts + game.flow.status(state))


def scores_line(game: Game) -> str:
    return "   ".join(f"{name} {shown(score)}" for name, score in zip(game.players, game.state.scores, strict=True))


def standings(game: Game) -> list[Block]:
    state = game.state
    wins, deal_ins = [0] * len(game.players), [0] * len(game.players)
    for played in game.history:
        for seat in played.parties.winners:
            wins[played.before.player(seat)] += 1
        for seat in played.parties.discarders:
            deal_ins[played.before.player(seat)] += 1
    places, results = game.flow.places(state), game.flow.results(state)
    rows = [
        [
            str(places[n] + 1),
            name,
            shown(state.scores[n]),
            signed(results[n]) * state.finished,
            str(wins[n]),
            str(deal_ins[n]),
        ]
        for n, name in sorted(enumerate(game.players), key=lambda player: places[player[0]])
    ]
    headers = [tr("Place"), tr("Player"), tr("Score"), tr("Result"), tr("Wins"), tr("Deal-ins")]
    return [Table(headers, rows, "rlrrrr"), Text(game.flow.closing_notes(state, game.players), "quiet")]


def next_up(game: Game) -> Text:
    return Text(
        [status(game) if game.state.finished or not game.deal_is_over else tr("Next: {round}", round=status(game))],
        "strong",
    )


def _outcome(game: Game, played: Played) -> str:
    seating = game.seating(played.before)
    winners, discarders, others = (listed(seating[seat] for seat in seats) for seats in played.parties)
    if not winners:
        return with_detail(tr(played.kind.title), others)
    if not discarders:
        return tr("{winner} self-drew", winner=winners)
    return tr("{winner} from {loser}", winner=winners, loser=discarders)


def title(path: str, game: Game) -> Text:
    return Text([f"{path}: {local_name(game.rules.preset.names)}"], "strong")


def sheet(path: str, game: Game) -> list[Block]:
    history = [played for played in game.history if played.kind is not END]
    widest = max((len(str(tidy(score))) for played in history for score in played.after.scores), default=0)
    # Small totals look like changes, so they get brackets. Large ones leave no room for them.
    brackets, room = ("({})", widest + 2) if widest < 5 else ("{}", widest)
    later_steps = {played.line.number for steps in game.deals for played in steps[1:]}
    rows = []
    for played in history:
        row = round_of(game, [played])
        name = row.round if language.get() == "en" else _round_name(game, played.before)
        name = "" if row.line in later_steps else name
        cells = [
            f"{f'{tidy(change):+}' if change else ''} {brackets.format(tidy(score)):>{room}}".strip()
            for change, score in zip(row.changes.values(), row.scores.values(), strict=True)
        ]
        rows.append([f"{name}-{row.honba}" if row.honba else name, _outcome(game, played), *cells])
    return [
        title(path, game),
        Table([tr("Round"), tr("Outcome"), *game.players], rows, "ll" + "r" * len(game.players)),
        *standings(game),
    ]


def _remarks(game: Game, played: Played, new_lines: int) -> Text:
    notes = [note for scored in played.wins for note in breakdown.remarks(scored)]
    if played.lines > new_lines and (len(game.deals[-1]) > 1 or not game.deal_is_over):
        notes.append(tr("These are all the payments for this discard, in place of those shown before."))
    elif played.lines > new_lines:
        notes.append(tr("These are the payments of the whole hand, in place of those shown before."))
    return Text([*dict.fromkeys(notes), *played.notes], "quiet")


def last_line(game: Game) -> list[Block]:
    """What the line just added did."""
    played = game.history[-1]
    with seated(game.seating(played.before)):
        blocks = [block for scored in played.wins for block in breakdown.valuation(scored)]
        return [
            *(blocks or [Text([_outcome(game, played)], "good")]),
            *breakdown.payments(played.transfers, len(game.players)),
            _remarks(game, played, 1),
        ]


def in_brief(game: Game, read_as: str | None) -> list[Block]:
    """The same in a few lines, for a table that waits: the value, and who pays whom."""
    played = game.history[-1]
    if not played.wins:
        return last_line(game)
    with seated(game.seating(played.before)):
        owed: dict[tuple[int | None, int | None], Amount] = {}
        for transfer in played.transfers:
            owed[transfer.payer, transfer.payee] = owed.get((transfer.payer, transfer.payee), 0) + transfer.amount
        names = {seat: tr("Table") if seat is None else seat_name(seat) for pair in owed for seat in pair}
        values = (f"{breakdown.headline(each)}  {pattern_names(each.value.hits)}".rstrip() for each in played.wins)
        return [
            Text(
                [f"{seat_name(each.win.seat)}  {value}" for each, value in zip(played.wins, values, strict=True)],
                "good",
            ),
            Text([f"{names[payer]} → {names[payee]}  {shown(amount)}" for (payer, payee), amount in owed.items()]),
            _remarks(game, played, len(read_as.splitlines()) if read_as else 1),
        ]


def taken_back(line: str) -> list[Block]:
    return [Text([tr("Took back: {line}", line=line)])]
