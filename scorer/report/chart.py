"""Payment tables for a person, and as plain data."""

from scorer.amounts import for_json, tidy
from scorer.engine.evaluate import Scored
from scorer.language import tr
from scorer.report.breakdown import pattern_names
from scorer.report.document import Block, Table, Text
from scorer.report.records import Record
from scorer.rules.base import Rules
from scorer.rules.declarations import Chart
from scorer.study.answers import paid_text, shares
from scorer.study.chart import Cell, cells

CSV_COLUMNS = ("input", "dealer", "self_draw", "fan", "fu", "limit", "points", "shares")


def records(rules: Rules) -> list[Record]:
    return [
        {
            "input": f"{cell.words} {way}",
            "dealer": scored.win.seat == 0,
            "self_draw": scored.win.discarder is None,
            "fan": scored.value.fan,
            "fu": scored.value.fu,
            "limit": scored.value.limit,
            "points": for_json(scored.points),
            "shares": list(map(for_json, shares(scored))),
        }
        for chart in rules.CHARTS
        for row in cells(rules, chart)
        for cell in row
        for way, scored in (("ron", cell.on_discard), ("tsumo", cell.self_drawn))
        if scored
    ]


def csv_row(record: Record) -> list[object]:
    cells_by_key = record | {key: str(record[key]).lower() for key in ("dealer", "self_draw")}
    cells_by_key["shares"] = " ".join(map(str, record["shares"]))
    return [cells_by_key[column] for column in CSV_COLUMNS]


def _sum(scored: Scored | None) -> str:
    if scored is None:
        return "-"
    paid = sorted(shares(scored), reverse=True)
    return " + ".join(map(str, paid)) + f" = {tidy(scored.points)}" if len(paid) > 1 else str(paid[0])


def _both_ways(cell: Cell) -> str:
    on_discard = paid_text(cell.on_discard) if cell.on_discard else "-"
    return f"{on_discard} ({paid_text(cell.self_drawn)})" if cell.self_drawn else on_discard


def _row_name(rules: Rules, scored: Scored) -> str:
    return rules.worth(scored.value) or pattern_names(scored.value.hits) or tr("No pattern")


def _table(rules: Rules, chart: Chart) -> Table:
    rows = cells(rules, chart)
    if len(chart.columns) > 1:
        headers = [tr("Fu"), *(tr("{han} han", han=column.removesuffix("han")) for column in chart.columns)]
        grid = [[name.removesuffix("fu"), *map(_both_ways, row)] for name, row in zip(chart.rows, rows, strict=True)]
        return Table(headers, grid, "r" * len(headers))
    listing = [
        [_row_name(rules, either), _sum(cell.on_discard), _sum(cell.self_drawn)]
        for (cell,) in rows
        if (either := cell.on_discard or cell.self_drawn)
    ]
    return Table([tr("Value"), tr("On a discard"), tr("Self-drawn")], listing, "lrr")


def blocks(rules: Rules) -> list[Block]:
    return [block for chart in rules.CHARTS for block in (Text([tr(chart.title)], "strong"), _table(rules, chart))]
