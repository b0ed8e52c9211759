"""A game as a score sheet, and as plain data."""

from collections.abc import Iterable

from scorer.amounts import Amount, for_json, shown, signed, tidy
from scorer.errors import FileError
from scorer.game.events import GameError
from scorer.game.replay import Game, Played
from scorer.hand import SEAT_LETTERS
from scorer.report import breakdown
from scorer.report.document import Block, Excerpt, Table, Text
from scorer.report.records import Record, error_record, score_record
from scorer.rules.flow import State
from scorer.text.display import WIND_NAMES, seated
from scorer.text.language import language, later, listed, local_name, tr, tr_n

CSV_COLUMNS = ("file", "line", "round", "honba", "dealer", "kind", "player", "change", "score")
_KINDS = {
    "win": later("Abortive draw"),  # three winners, none of whom stood
    "draw": later("Draw"),
    "abort": later("Abortive draw"),
    "nagashi": later("Nagashi mangan"),
    "chombo": later("Chombo"),
    "adjust": later("Correction"),
    "end": later("End"),
}


def _by_player(game: Game, amounts: Iterable[Amount]) -> Record:
    return dict(zip(game.players, map(for_json, amounts), strict=True))


def _changes(played: Played) -> list[Amount]:
    return [after - before for before, after in zip(played.before.scores, played.after.scores, strict=True)]


def _round_id(game: Game, state: State) -> str:
    wind, deal = game.flow.round(state)
    return f"{SEAT_LETTERS[wind]}{deal}"


def _played_record(game: Game, played: Played) -> Record:
    return {
        "round": _round_id(game, played.before),
        "honba": played.before.honba,
        "dealer": game.players[played.before.dealer],
        "scores": _by_player(game, played.after.scores),
        "changes": _by_player(game, _changes(played)),
        "line": played.event.number,
        "kind": "abort" if played.event.kind == "win" and not played.wins else played.event.kind,
        "winners": [game.players[played.before.player(scored.win.seat)] for scored in played.wins],
        "notes": list(played.notes),
    }


def game_record(game: Game) -> Record:
    state = game.state
    return {
        "ok": True,
        "players": list(game.players),
        "rules": game.rules.name,
        "rounds": [_played_record(game, each) for each in game.history if each.event.kind not in ("adjust", "end")],
        "scores": _by_player(game, state.scores),
        "sticks": state.sticks,
        "finished": state.finished,
        "results": _by_player(game, game.flow.results(state)) if state.finished else None,
    }


def added_record(game: Game) -> Record:
    """The game, with the full result of each win on its last line."""
    return game_record(game) | {"wins": list(map(score_record, game.history[-1].wins))}


def fault_record(error: GameError) -> Record:
    return {"ok": False, "input": error.text, "error": error_record(error.fault) | {"line": error.line}}


def unreadable_record(error: FileError) -> Record:
    return {"ok": False, "error": {"code": "unreadable", "message": str(error), "column": None, "line": None}}


def csv_rows(path: str, game: Game) -> list[list[object]]:
    records = (_played_record(game, played) for played in game.history)
    return [
        [path, *(each[key] for key in CSV_COLUMNS[1:6]), player, each["changes"][player], each["scores"][player]]
        for each in records
        for player in game.players
    ]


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
    if state.honba:
        parts.append(tr("{count} honba", count=state.honba))
    if state.sticks:
        parts.append(tr_n("{n} riichi stick", "{n} riichi sticks", state.sticks))
    if state.after_draw:
        parts.append(tr("doubled after a draw"))
    return tr(", ").join(parts)


def scores_line(game: Game) -> str:
    return "   ".join(f"{name} {shown(score)}" for name, score in zip(game.players, game.state.scores, strict=True))


def standings(game: Game) -> list[Block]:
    state = game.state
    wins, deal_ins = [0] * len(game.players), [0] * len(game.players)
    for played in game.history:
        for scored in played.wins:
            wins[played.before.player(scored.win.seat)] += 1
        if played.wins and (discarder := played.wins[0].win.discarder) is not None:
            deal_ins[played.before.player(discarder)] += 1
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
    return [Table(headers, rows, "rlrrrr"), Text(_closing_notes(game), "quiet")]


def _closing_notes(game: Game) -> list[str]:
    """Why the standings differ from the last row of the sheet."""
    notes = []
    if game.history and game.state.finished and (sticks := game.history[-1].after.sticks):
        takers = listed(game.players[n] for n, place in enumerate(game.flow.places(game.state)) if place == 0)
        went = tr("Riichi sticks left over: {count}, to {names}.", count=sticks, names=takers)
        notes.append(tr("Riichi sticks left over: {count}, to nobody.", count=sticks) if game.state.sticks else went)
    for name, penalty in zip(game.players, game.state.penalties, strict=True):
        if penalty:
            notes.append(tr("{seat} loses {amount:,} from the final result.", seat=name, amount=penalty))
    return notes


def next_up(game: Game) -> Text:
    return Text([status(game) if game.state.finished else tr("Next: {round}", round=status(game))], "strong")


def _outcome(game: Game, played: Played) -> str:
    if not played.wins:
        return tr(_KINDS[played.event.kind])
    seating = game.seating(played.before)
    winners = listed(seating[scored.win.seat] for scored in played.wins)
    discarder = played.wins[0].win.discarder
    if discarder is None:
        return tr("{winner} self-drew", winner=winners)
    return tr("{winner} from {loser}", winner=winners, loser=seating[discarder])


def title(path: str, game: Game) -> Text:
    return Text([f"{path}: {local_name(game.rules.preset.names)}"], "strong")


def sheet(path: str, game: Game) -> list[Block]:
    history = [played for played in game.history if played.event.kind != "end"]
    widest = max((len(str(tidy(score))) for played in history for score in played.after.scores), default=0)
    # Small totals look like changes, so they get brackets. Large ones leave no room for them.
    brackets, room = ("({})", widest + 2) if widest < 5 else ("{}", widest)
    rows = []
    for played in history:
        name = _round_id(game, played.before) if language.get() == "en" else _round_name(game, played.before)
        cells = [
            f"{f'{tidy(change):+}' if change else ''} {brackets.format(tidy(score)):>{room}}".strip()
            for change, score in zip(_changes(played), played.after.scores, strict=True)
        ]
        rows.append([f"{name}-{played.before.honba}" if played.before.honba else name, _outcome(game, played), *cells])
    return [
        title(path, game),
        Table([tr("Round"), tr("Outcome"), *game.players], rows, "ll" + "r" * len(game.players)),
        *standings(game),
    ]


def last_line(game: Game) -> list[Block]:
    """What the line just added did."""
    played = game.history[-1]
    with seated(game.seating(played.before)):
        blocks = [block for scored in played.wins for block in breakdown.valuation(scored)]
        notes = [note for scored in played.wins for note in breakdown.remarks(scored)]
        if played.lines > 1:
            notes.append(tr("These are the payments of the whole hand, in place of those shown before."))
        return [
            *(blocks or [Text([_outcome(game, played)], "good")]),
            *breakdown.payments(played.transfers, len(game.players)),
            Text([*dict.fromkeys(notes), *played.notes], "quiet"),
        ]


def taken_back(line: str) -> list[Block]:
    return [Text([tr("Took back: {line}", line=line)])]
