"""A sheet or a settlement for a group chat, where columns do not line up. A tab stands between cells."""

from collections.abc import Iterable

from scorer.model.amounts import shown, signed
from scorer.model.sheet import Sheet
from scorer.report.document import Block, Table, Text, without_empty_columns
from scorer.report.game import marks, status, title
from scorer.report.score_sheet import short_round, worth
from scorer.text.display import shown_name
from scorer.text.language import listed
from scorer.text.safe import visible


def _message(blocks: Iterable[Block]) -> str:
    parts = []
    for block in blocks:
        if isinstance(block, Table) and block.rows:
            table = without_empty_columns(block)
            parts.append(["\t".join(map(visible, row)) for row in (table.headers, *table.rows) if any(row)])
        elif isinstance(block, Text):
            parts.append([visible(line) for line in block.lines if line])
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def sheet(name: str, game: Sheet) -> str:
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


def settlement(names: Iterable[str], blocks: Iterable[Block]) -> str:
    return _message([Text([listed(name.removesuffix(".txt") for name in names)]), *blocks])
