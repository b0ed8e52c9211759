"""Payment tables, each cell scored as a line of notation would be."""

from typing import NamedTuple

from scorer.model.hand import Hand
from scorer.rules.ruleset import RuleSet
from scorer.rules.teaching import Chart
from scorer.scoring.evaluate import Scored, attempt


class Cell(NamedTuple):
    words: str
    on_discard: Scored | None  # None where the rules allow no such win
    self_drawn: Scored | None


def _scored(rules: RuleSet, words: str) -> Scored | None:
    hand = Hand((), None, (), rules.vocabulary.say_all(words.split()))
    outcome = attempt(rules, hand)
    return outcome if isinstance(outcome, Scored) else None


def cells(rules: RuleSet, chart: Chart) -> list[list[Cell]]:
    lines = [[" ".join(filter(None, [column, row, chart.words])) for column in chart.columns] for row in chart.rows]
    return [
        [Cell(line, _scored(rules, line + " ron"), _scored(rules, line + " tsumo")) for line in row] for row in lines
    ]
