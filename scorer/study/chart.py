"""Payment tables, each cell scored as a line of notation would be."""

from scorer.model.hand import Hand
from scorer.model.study import ChartCell, ChartWin, PaymentTable
from scorer.rules.region import Chart
from scorer.rules.ruleset import RuleSet
from scorer.scoring.evaluate import Scored, attempt
from scorer.scoring.outcomes import result_of
from scorer.study.solutions import answer_line, paid_text
from scorer.text.language import tr


def _win(rules: RuleSet, line: str) -> ChartWin | None:
    words = line.split()
    outcome = attempt(rules, Hand((), None, (), rules.vocabulary.say_all(words)))
    if not isinstance(outcome, Scored):
        return None
    return ChartWin(result_of(outcome, " ".join(words)), answer_line(rules, paid_text(outcome)))


def payment_table(rules: RuleSet, chart: Chart) -> PaymentTable:
    rows = []
    for row in chart.rows:
        lines = [f"{column} {row} {chart.words}" for column in chart.columns]
        cells = [ChartCell(_win(rules, f"{line} ron"), _win(rules, f"{line} tsumo")) for line in lines]
        rows.append((answer_line(rules, row) if len(cells) > 1 else "", cells))
    columns = [answer_line(rules, column) for column in chart.columns]
    return PaymentTable(tr(chart.title), columns, rows, chart.names_patterns)
