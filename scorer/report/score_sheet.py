"""A game's score sheet, its standings and its chart."""

from collections.abc import Iterator

from scorer.game.replay import Stopped
from scorer.game.season import showings
from scorer.game.sheet import Sheet, game_of, round_id
from scorer.game.table import Game, Played
from scorer.model.amounts import shown, signed, tidy
from scorer.model.errors import GameError
from scorer.report import breakdown
from scorer.report.document import Block, Plot, Stack, Table, Text
from scorer.report.game import fault, outcome, round_name, title
from scorer.rules.lines import END
from scorer.rules.patterns import pattern_names
from scorer.text.language import language, tr, with_detail
from scorer.text.safe import wrap

_NARROW = 36  # columns, within the narrowest screen that the sheet is made for


def up_to_the_fault(path: str, error: GameError) -> list[Block]:
    """The sheet too, if the only trouble is lines after the end."""
    if not (isinstance(error, Stopped) and error.game.state.finished):
        return fault(path, error)
    last = error.game.history[-1].line.number
    note = tr("The game ends at line {last}, so line {line} is the first too many.", last=last, line=error.line)
    return [*sheet(path, error.game), Text([note], "bad"), *fault(path, error)]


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


def edited(path: str, sheet_now: Sheet, number: int, old: str) -> list[Block]:
    game = game_of(sheet_now)
    notes = [note for played in game.history if played.line.number == number for note in played.notes]
    return [
        *breakdown.read_as(sheet_now.read_as),
        *sheet(path, game),
        Text([tr("Line {number} was: {line}", number=number, line=old), *notes]),
    ]
