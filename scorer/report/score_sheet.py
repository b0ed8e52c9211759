"""A game's score sheet, its standings and its chart; and the same for a group chat."""

import re
from collections.abc import Iterable

from scorer.model.amounts import shown, signed, tidy
from scorer.model.results import Result
from scorer.model.sheet import Happening, Sheet, Stop
from scorer.report import breakdown
from scorer.report.document import Block, Plot, Stack, Table, Text, with_columns, without_empty_columns
from scorer.report.game import MARK, ending, marks, refused, status, title
from scorer.text.display import shown_name
from scorer.text.language import listed, tr, with_aside, with_detail
from scorer.text.safe import visible, wrap

_NARROW = 36  # columns, within the narrowest screen that the sheet is made for
_BY_LUCK = ("bird", "horse")  # reasons for a payment that neither the hand's value nor the table would suggest


def standings(sheet: Sheet) -> list[Block]:
    ranked = sorted(sheet.book.showings, key=lambda each: each.place)
    above = [ranked[0].score, *(each.score for each in ranked)]
    rows = [
        [
            *(str(each.place), shown_name(each.player), "" if sheet.book.has_only_results else shown(each.score)),
            shown(each.score - ahead) if each.score < ahead else "",
            signed(sheet.chips[each.player]) if sheet.chips else "",
            signed(each.result) if sheet.results else "",
            "" if each.table_points is None else shown(each.table_points),
            *(str(count) if sheet.rounds else "" for count in (each.wins, each.deal_ins)),
        ]
        for each, ahead in zip(ranked, above, strict=False)
    ]
    headers = [tr("Place"), tr("Player"), tr("Score"), tr("Gap"), tr("Chips"), tr("Result"), tr("Table points")]
    table = Table([*headers, tr("Wins"), tr("Deal-ins")], rows, "rlrrrrrrr", keys=2)
    return [table, Text(sheet.book.closing_notes, "quiet")]


def worth(wins: Iterable[Result]) -> str:
    """In a few words."""
    parts = []
    for win in wins:
        luck = dict.fromkeys(tr(each.reason.text) for each in win.account.transfers if each.reason.id in _BY_LUCK)
        parts.append(tr(", ").join(filter(None, [str(win.account.worth) or breakdown.pattern_list(win), *luck])))
    return tr("; ").join(filter(None, parts))


def in_words(row: Happening, number: int) -> str:
    """The line with that number, which may be only one of a row's winners."""
    wins, what = [win for win in row.wins if win.line == number], row.outcome
    if wins and row.lines[1:] and (discarder := wins[0].account.discarder) is not None:
        names = list(map(shown_name, row.before.seating))
        what = tr("{winner} from {loser}", winner=listed(names[n.account.winner] for n in wins), loser=names[discarder])
    return with_aside(what, worth(wins))


def short_round(row: Happening) -> str:
    """Of a line that starts a hand. E2-1 is East 2 with one honba."""
    if not row.starts_hand:
        return ""
    name = re.sub("^([ESWN])[a-z]+ ", r"\1", row.before.name)
    return f"{name}-{row.before.honba}" if row.before.honba else name


def _rows(sheet: Sheet) -> Table:
    happenings = [row for row in sheet.book.happenings if not row.is_the_end]
    widest = max((len(str(score)) for row in happenings for score in row.scores.values()), default=0)
    # Small totals look like changes, so they get brackets. Large ones leave no room for them.
    brackets, room = ("({})", widest + 2) if widest < 5 else ("{}", widest)
    rows, narrow, players = [], [], list(map(shown_name, sheet.players))
    for row in happenings:
        number = str(row.lines[0].number)
        what = f"{MARK} {row.outcome}" if row.faults else row.outcome, worth(row.wins)
        changes = [f"{tidy(change):+}" if change else "" for change in row.changes.values()]
        totals = [f"{brackets.format(score):>{room}}" for score in row.scores.values()]
        cells = [
            Stack(change, total.strip(), joined=f"{change} {total}".strip())
            for change, total in zip(changes, totals, strict=True)
        ]
        rows.append([number, short_round(row), Stack(*what, joined=with_detail(*what)), *cells])
        narrow.append("  ".join(filter(None, [number, short_round(row), with_detail(*what)])))
        moved = [f"{player}\xa0{change}" for player, change in zip(players, changes, strict=True) if change]
        narrow += ["    " + line.replace("\xa0", " ") for line in wrap("  ".join(moved), _NARROW) if line]
    headers = [tr("Line"), tr("Round"), tr("Outcome"), *players]
    table = Table(headers, rows, "rll" + "r" * len(sheet.players), narrow=Text(narrow))
    return with_columns(table, range(3)) if sheet.book.has_only_results else table


def plot(sheet: Sheet) -> list[Block]:
    """The scores after each hand, once there are enough to show a trend."""
    if len(sheet.rounds) < 2:
        return []
    labels = ["", *(short_round(row) for row in sheet.book.happenings if row.starts_hand)]
    series = dict(zip(map(shown_name, sheet.players), zip(*sheet.book.trend, strict=True), strict=True))
    return [Plot(tr("Scores, hand by hand"), labels, series)]


def whole(path: str, sheet: Sheet) -> list[Block]:
    return [title(path, sheet), _rows(sheet), marks(sheet.faults), *standings(sheet), *plot(sheet)]


def changed(path: str, sheet: Sheet, what: str, number: int = 0) -> list[Block]:
    """After a correction, of the line with that number if of any."""
    notes = [note for row in sheet.book.happenings if row.lines[0].number == number for note in row.notes]
    return [*breakdown.read_as(sheet.read_as), *whole(path, sheet), Text([what, *notes]), ending(sheet)]


def edited(path: str, sheet: Sheet, number: int, old: str) -> list[Block]:
    return changed(path, sheet, tr("Line {number} was: {line}", number=number, line=old), number)


def inserted(path: str, sheet: Sheet, number: int) -> list[Block]:
    return changed(path, sheet, tr("Line {number} is new, and those below it have moved down.", number=number), number)


def renamed(old: str, new: str) -> str:
    return tr("{old} is now {new}.", old=shown_name(old), new=shown_name(new))


def up_to_the_fault(stop: Stop) -> list[Block]:
    """The sheet too, if the only trouble is lines after the end."""
    if not (stop.sheet and stop.sheet.finished):
        return refused(stop)
    last = stop.sheet.book.happenings[-1].lines[0].number
    note = tr("The game ends at line {last}, so line {line} is the first too many.", last=last, line=stop.refusal.line)
    return [*whole(stop.path, stop.sheet), Text([note], "bad"), *refused(stop)]


def _message(blocks: Iterable[Block]) -> str:
    """In a chat columns do not line up, so a tab stands between cells."""
    parts = []
    for block in blocks:
        if isinstance(block, Table) and block.rows:
            table = without_empty_columns(block)
            parts.append(["\t".join(map(visible, row)) for row in (table.headers, *table.rows) if any(row)])
        elif isinstance(block, Text):
            parts.append([visible(line) for line in block.lines if line])
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def for_chat(name: str, game: Sheet) -> str:
    ranked = sorted(game.book.showings, key=lambda each: each.place)
    places = [
        [
            f"{each.place}. {shown_name(each.player)}",
            "" if game.book.has_only_results else shown(each.score),
            signed(each.result) if game.results else "",
        ]
        for each in ranked
    ]
    hands = []
    for row in (row for row in game.book.happenings if not row.is_the_end):
        moved = (f"{shown_name(player)} {signed(change)}" for player, change in row.changes.items() if change)
        hands.append(Text(["  ".join(filter(None, [short_round(row), row.outcome, worth(row.wins)])), listed(moved)]))
    heading = Text([*title(name.removesuffix(".txt"), game).lines, status(game)])
    return _message([heading, marks(game.faults), Table(["", "", ""], places), *hands])


def settlement_for_chat(names: Iterable[str], blocks: Iterable[Block]) -> str:
    return _message([Text([listed(name.removesuffix(".txt") for name in names)]), *blocks])
