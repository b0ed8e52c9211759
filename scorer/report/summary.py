"""The statistics of a run: how often each value, pattern and refusal came up."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal

from scorer.model.amounts import Amount, for_json, shown, to_cents
from scorer.model.errors import REFUSALS
from scorer.model.records import Record
from scorer.model.results import Refusal, Result
from scorer.regions.registry import rules_named
from scorer.report.document import Block, Table
from scorer.text.language import tr

CSV_COLUMNS = ("group", "rules", "measure", "value", "hands")
_SPREADS = ("fan", "fu", "limit")


@dataclass
class _Tally:
    """Of one group's hands under one rule set."""

    hands: int = 0
    points: Amount = 0
    spread: Counter[tuple[str, int | str]] = field(default_factory=Counter)
    patterns: Counter[tuple[str, str]] = field(default_factory=Counter)  # by id and name

    @property
    def mean(self) -> Amount:
        return to_cents(Decimal(self.points) / self.hands)

    def values(self, measure: str) -> list[tuple[int | str, int]]:
        """Numbers in their order, and limits with the commonest first."""
        found = [(value, hands) for (each, value), hands in self.spread.items() if each == measure]
        return sorted(found, key=lambda each: (-each[1] * (measure == "limit"), each[0]))

    def commonest(self) -> list[tuple[str, str, int]]:
        return sorted(((*key, hands) for key, hands in self.patterns.items()), key=lambda each: (-each[2], each))


class Summary:
    """Groups keep the order in which they first came. With no `by` there is one, whose name is None."""

    def __init__(self, by: str | None = None) -> None:
        self.by = by
        self._tallies: defaultdict[tuple[str | None, str], _Tally] = defaultdict(_Tally)
        self._refusals: Counter[tuple[str | None, str]] = Counter()

    def count(self, outcome: Result | Refusal, group: str | None) -> None:
        if not outcome.ok:
            self._refusals[group, outcome.error.code] += 1
            return
        tally = self._tallies[group, outcome.rules]
        tally.hands += 1
        tally.points += outcome.points
        tally.spread.update([(each, value) for each in _SPREADS if (value := getattr(outcome, each)) is not None])
        tally.patterns.update([(item.id, item.name) for item in outcome.patterns])

    def add(self, other: "Summary") -> None:
        self._refusals.update(other._refusals)
        for key, more in other._tallies.items():
            tally = self._tallies[key]
            tally.hands += more.hands
            tally.points += more.points
            tally.spread.update(more.spread)
            tally.patterns.update(more.patterns)

    def _groups(self) -> list[tuple[str | None, str, _Tally]]:
        places = {group: place for place, group in enumerate(dict.fromkeys(group for group, _ in self._tallies))}
        return [(*key, self._tallies[key]) for key in sorted(self._tallies, key=lambda key: (places[key[0]], key[1]))]

    def _refused(self) -> list[tuple[str | None, str, int]]:
        return [(*key, self._refusals[key]) for key in sorted(self._refusals, key=lambda key: (key[0] or "", key[1]))]

    def record(self) -> Record:
        groups = [
            {
                "group": group,
                "rules": rules,
                "hands": tally.hands,
                "points": for_json(tally.points),
                "mean": for_json(tally.mean),
                **{measure: {str(value): hands for value, hands in tally.values(measure)} for measure in _SPREADS},
                "patterns": [{"id": id, "name": name, "hands": hands} for id, name, hands in tally.commonest()],
            }
            for group, rules, tally in self._groups()
        ]
        return {
            "scored": sum(tally.hands for tally in self._tallies.values()),
            "refused": self._refusals.total(),
            "by": self.by,
            "groups": groups,
            "refusals": [{"group": group, "code": code, "hands": hands} for group, code, hands in self._refused()],
        }

    def rows(self) -> Iterator[tuple[object, ...]]:
        yield CSV_COLUMNS
        for group, rules, tally in self._groups():
            yield group, rules, "points", for_json(tally.points), tally.hands
            yield group, rules, "mean", for_json(tally.mean), tally.hands
            yield from ((group, rules, measure, *each) for measure in _SPREADS for each in tally.values(measure))
            yield from ((group, rules, "pattern", id, hands) for id, _, hands in tally.commonest())
        yield from ((group, None, "refused", code, hands) for group, code, hands in self._refused())

    def blocks(self) -> list[Block]:
        totals, values, patterns = [], [], []
        for group, rules, tally in self._groups():
            lead = [self._shown(group), rules]
            totals.append([*lead, shown(tally.hands), shown(tally.points), shown(tally.mean)])
            values += [
                [*lead, _in_words(rules, measure, value), *_share(hands, tally)]
                for measure in _SPREADS
                for value, hands in tally.values(measure)
            ]
            patterns += [[*lead, name, *_share(hands, tally)] for _, name, hands in tally.commonest()]
        refusals = [[self._shown(group), tr(REFUSALS[code]), shown(hands)] for group, code, hands in self._refused()]
        by = self.by or ""  # a table leaves out an empty column
        return [
            Table([by, tr("Rules"), tr("Hands"), tr("Points"), tr("Mean")], totals, "llrrr"),
            Table([by, tr("Rules"), tr("Value"), tr("Hands"), tr("Share")], values, "lllrr"),
            Table([by, tr("Rules"), tr("Pattern"), tr("Hands"), tr("Share")], patterns, "lllrr"),
            Table([by, tr("Refused"), tr("Hands")], refusals, "llr"),
        ]

    def _shown(self, group: str | None) -> str:
        return group or ("-" if self.by else "")


def _share(hands: int, tally: _Tally) -> list[str]:
    return [shown(hands), f"{hands / tally.hands:.1%}"]


def _in_words(rules: str, measure: str, value: int | str) -> str:
    wording = rules_named(rules).wording
    if isinstance(value, str):
        return wording.limit(value)
    return tr("{fu} fu", fu=value) if measure == "fu" else wording.fan(value)
