"""How a game stands, and what one line did."""

from scorer.game.open_game import LineRefused
from scorer.game.table import Game, Played
from scorer.model.amounts import Amount, shown
from scorer.model.errors import GameError
from scorer.model.hand import DEALER
from scorer.report import breakdown
from scorer.report.document import Block, Excerpt, Text
from scorer.rules.lines import REPLACE
from scorer.rules.patterns import pattern_names
from scorer.rules.steps import State
from scorer.scoring.outcomes import refusal_of, result_of
from scorer.text.display import WIND_NAMES, seat_name, seated
from scorer.text.language import listed, local_name, tr, with_aside, with_detail


def refused(path: str, error: GameError) -> list[Block]:
    if isinstance(error, LineRefused):
        return [*breakdown.refusal(refusal_of(error.fault, error.text)), Text([tr("Nothing was saved.")], "quiet")]
    return fault(path, error)


def fault(path: str, error: GameError) -> list[Block]:
    return [
        Text([f"{path}:{error.line}: {error.fault.message}"], "bad"),
        Excerpt(error.text, error.fault.column),
        *breakdown.refusal_details(refusal_of(error.fault)),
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


def next_up(game: Game) -> Text:
    return Text(
        [status(game) if game.state.finished or not game.deal_is_over else tr("Next: {round}", round=status(game))],
        "strong",
    )


def outcome(game: Game, played: Played) -> str:
    seating = game.seating(played.before)
    winners, discarders, others = (listed(seating[seat] for seat in seats) for seats in played.parties)
    if played.kind is REPLACE:
        others += f" → {game.seating(played.after)[played.parties.others[0]]}"
    if not winners:
        return with_detail(tr(played.kind.title), others)
    if not discarders:
        return tr("{winner} self-drew", winner=winners)
    return tr("{winner} from {loser}", winner=winners, loser=discarders)


def title(path: str, game: Game) -> Text:
    return Text([with_aside(f"{path}: {local_name(game.rules.preset.names)}", game.date)], "strong")


def _remarks(game: Game, played: Played, new_lines: int) -> Text:
    notes = [note for scored in played.wins for note in breakdown.remarks(result_of(scored))]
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
        blocks: list[Block] = []
        for scored in played.wins:
            blocks += [Text([seat_name(scored.win.seat)], "strong")] * (len(played.wins) > 1)
            blocks += breakdown.valuation(result_of(scored))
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
        values = (
            f"{breakdown.headline(result_of(each))}  {pattern_names(each.value.hits)}".rstrip() for each in played.wins
        )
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
