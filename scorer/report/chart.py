"""Payment tables for a person, and as plain data."""

from scorer.model.amounts import Amount, for_json, tidy
from scorer.model.hand import DEALER
from scorer.model.records import Record
from scorer.report.document import Block, Table, Text
from scorer.report.problems import answer_line, example_line
from scorer.rules.patterns import pattern_names
from scorer.rules.ruleset import RuleSet
from scorer.rules.teaching import Chart
from scorer.scoring.evaluate import Scored
from scorer.study.chart import Cell, cells
from scorer.study.solutions import paid_text
from scorer.text.language import tr

CSV_COLUMNS = ("input", "dealer", "self_draw", "fan", "fu", "limit", "points", "shares")


def _shares(scored: Scored) -> list[Amount]:
    return sorted((tidy(each.amount) for each in scored.transfers if each.reason.for_the_hand), reverse=True)


def records(rules: RuleSet) -> list[Record]:
    rules.require_hands()
    return [
        {
            "input": f"{cell.words} {way}",
            "dealer": scored.win.seat == DEALER,
            "self_draw": scored.win.discarder is None,
            "fan": scored.value.fan,
            "fu": scored.value.fu,
            "limit": scored.value.limit,
            "points": for_json(scored.points),
            "shares": list(map(for_json, _shares(scored))),
        }
        for chart in rules.teaching.charts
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
    paid, total = _shares(scored), str(tidy(scored.points))
    return " + ".join(map(str, paid)) + f" = {total}" if len(paid) > 1 else total


def _both_ways(rules: RuleSet, cell: Cell, has_discards: bool) -> str:
    if cell.self_drawn and not has_discards:
        return answer_line(rules, paid_text(cell.self_drawn))
    on_discard = paid_text(cell.on_discard) if cell.on_discard else "-"
    return f"{on_discard} ({answer_line(rules, paid_text(cell.self_drawn))})" if cell.self_drawn else on_discard


def _grid(rules: RuleSet, chart: Chart) -> Table:
    """Headed by the chart's own words, which state a value: `3han` above, `40fu` beside."""
    headers = ["", *((example_line if ":" in column else answer_line)(rules, column) for column in chart.columns)]
    grid = cells(rules, chart)
    has_discards = any(cell.on_discard for row in grid for cell in row)
    rows = [
        [answer_line(rules, name), *(_both_ways(rules, cell, has_discards) for cell in row)]
        for name, row in zip(chart.rows, grid, strict=True)
    ]
    return Table(headers, rows, "r" * len(headers))


def _listing(rules: RuleSet, chart: Chart) -> Table:
    rows = [
        [
            rules.wording.worth(either.value) or pattern_names(either.value.hits) or tr("No pattern"),
            _sum(cell.on_discard),
            _sum(cell.self_drawn),
        ]
        for (cell,) in cells(rules, chart)
        if (either := cell.on_discard or cell.self_drawn)
    ]
    distinct = [row for n, row in enumerate(rows) if row not in rows[:n]]  # a cap makes the last ones alike
    return Table([tr("Value"), tr("On a discard"), tr("Self-drawn")], distinct, "lrr")


def blocks(rules: RuleSet) -> list[Block]:
    rules.require_hands()
    tables = [(chart, (_grid if len(chart.columns) > 1 else _listing)(rules, chart)) for chart in rules.teaching.charts]
    shown: list[Block] = [
        block for chart, table in tables if table.rows for block in (Text([tr(chart.title)], "strong"), table)
    ]
    return shown or [Text([tr("No row of the chart may win under these options.")])]
