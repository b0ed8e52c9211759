"""Payment tables for a person, and as plain data."""

from collections.abc import Sequence

from scorer.model.amounts import tidy
from scorer.model.results import Record, Result
from scorer.model.study import ChartCell, ChartWin, PaymentTable
from scorer.report.breakdown import pattern_list
from scorer.report.document import Block, Table, Text
from scorer.text.language import tr, with_aside


def records(tables: Sequence[PaymentTable]) -> list[Record]:
    return [win.to_dict() for table in tables for _, cells in table.rows for cell in cells for win in cell if win]


def _sum(win: ChartWin | None) -> str:
    if win is None:
        return "-"
    total = str(tidy(win.result.points))
    return " + ".join(map(str, win.shares)) + f" = {total}" if len(win.shares) > 1 else total


def _both_ways(cell: ChartCell, has_discards: bool) -> str:
    if cell.self_drawn and not has_discards:
        return cell.self_drawn.paid
    on_discard = cell.on_discard.paid if cell.on_discard else "-"
    return f"{on_discard} ({cell.self_drawn.paid})" if cell.self_drawn else on_discard


def _grid(table: PaymentTable) -> Table:
    has_discards = any(cell.on_discard for _, cells in table.rows for cell in cells)
    rows = [[heading, *(_both_ways(cell, has_discards) for cell in cells)] for heading, cells in table.rows]
    return Table(["", *table.columns], rows, "r" * (1 + len(table.columns)))


def _label(table: PaymentTable, result: Result) -> str:
    names, worth = pattern_list(result), str(result.account.worth)
    return with_aside(names, worth) if names and table.names_patterns else worth or tr("No pattern")


def _listing(table: PaymentTable) -> Table:
    rows = dict.fromkeys(  # a cap makes the last ones alike
        (_label(table, either.result), *map(_sum, cell))
        for _, (cell,) in table.rows
        if (either := cell.on_discard or cell.self_drawn)
    )
    return Table([tr("Value"), tr("On a discard"), tr("Self-drawn")], list(rows), "lrr")


def blocks(tables: Sequence[PaymentTable]) -> list[Block]:
    shown: list[Block] = []
    for each in tables:
        table = _grid(each) if len(each.columns) > 1 else _listing(each)
        if table.rows:
            shown += [Text([each.title], "strong"), table]
    return shown or [Text([tr("No row of the chart may win under these options.")])]
