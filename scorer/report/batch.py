"""Many results: a row for each, written as it comes, and the statistics of them all."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from itertools import zip_longest
from typing import Any, NamedTuple

from scorer.model.amounts import Amount, for_json, shown, to_cents
from scorer.model.errors import REFUSALS
from scorer.model.results import ROW_KEYS, Record, Refusal, Result, csv_row, to_json
from scorer.model.rows import cell_of, columns_of, place_of
from scorer.report.breakdown import gist, pattern_list
from scorer.report.document import Block, Excerpt, Table
from scorer.report.html import frame, html_row
from scorer.report.terminal import excerpt, markdown_head, markdown_row, styled
from scorer.text.language import tr
from scorer.text.safe import pad, to_csv, visible, wrap

_COLUMNS = ((6, True), (38, False), (22, False), (8, True))  # width, and whether right-aligned
_SPREADS = ("fan", "fu", "limit")


def _table_row(cells: list[str]) -> str:
    wrapped = (
        wrap(visible(cell), 20 if right else width) for cell, (width, right) in zip(cells, _COLUMNS, strict=True)
    )
    return "".join(
        "  ".join(pad(part, *column) for part, column in zip(parts, _COLUMNS, strict=True)).rstrip() + "\n"
        for parts in zip_longest(*wrapped, fillvalue="")
    )


class Listing(NamedTuple):
    format: str
    names_files: bool
    ascii_only: bool
    colour: bool
    columns: tuple[str, ...] = ()  # that pass through to CSV, Markdown and HTML

    @property
    def separator(self) -> str:
        return ",\n" if self.format == "json" else ""

    def head(self) -> str:
        if self.format == "csv":
            own = [*ROW_KEYS, "file"] if self.names_files else ROW_KEYS
            return to_csv([[*own, *(f"columns.{name}" if name in own else name for name in self.columns)]])
        headers = [tr("Line"), tr("Hand"), tr("Value"), tr("Points"), tr("Patterns"), tr("Assumed"), *self.columns]
        if self.format == "markdown":
            return markdown_head(headers, "rllrl")
        if self.format == "html":
            return frame("scorer")[0] + '<div class="scrolls"><table>\n' + html_row(headers, "th")
        if self.format == "table":
            return _table_row(headers[: len(_COLUMNS)]) + _table_row(["-" * width for width, _ in _COLUMNS])
        return "[\n" if self.format == "json" else ""

    def foot(self) -> str:
        if self.format == "html":
            return "</table></div>" + frame("scorer")[1]
        return "\n]\n" if self.format == "json" else ""

    def rows(self, file: str, outcomes: list[Result | Refusal]) -> str:
        if self.format in ("table", "markdown", "html"):
            return "".join(self._for_people(file, each) for each in outcomes)
        if self.format == "csv":
            named = [file] if self.names_files else []
            return to_csv([*csv_row(each), *named, *self._passed(each.input)] for each in outcomes)
        texts = [to_json(each.to_dict(), True) if self.ascii_only else each.to_json() for each in outcomes]
        for at, each in enumerate(outcomes):
            if (columns := columns_of(each.input)) is not None:
                texts[at] = f'{texts[at][:-1]},"columns":{to_json(columns, self.ascii_only)}}}'
        if self.names_files:
            last_key = to_json({"file": file}, self.ascii_only)[1:]
            texts = [f"{text[:-1]},{last_key}" for text in texts]
        return self.separator.join(texts) if self.format == "json" else "\n".join([*texts, ""])

    def _passed(self, text: str) -> Iterable[str | None]:
        return map((columns_of(text) or {}).get, self.columns) if self.columns else ()

    def _for_people(self, file: str, outcome: Result | Refusal) -> str:
        place = place_of(file, outcome.line, outcome.input)
        if outcome.ok:
            worth, points = str(outcome.account.worth), shown(outcome.points)
            detail, assumed = pattern_list(outcome), " ".join(outcome.assumed)
        else:
            worth, detail = gist(outcome), outcome.error.message
            points = assumed = ""
        said = f"{outcome.input} → {outcome.read_as}" if outcome.ok and outcome.read_as else outcome.input
        if self.format != "table":
            passed = (cell or "" for cell in self._passed(outcome.input))
            return (html_row if self.format == "html" else markdown_row)(
                [place if self.names_files else str(outcome.line), said, worth, points, detail, assumed, *passed]
            )
        if outcome.ok:
            text = f"{file}: {said}" if self.names_files else said
            row = _table_row([str(outcome.line), text.strip(), worth or detail, points])
            return row + _table_row(["", tr("Assumed: {facts}", facts=assumed), "", ""]) if assumed else row
        message = "\n".join(wrap(visible(f"{place}: {detail}")))
        shown_line = excerpt(Excerpt(outcome.input, outcome.error.column))
        return f"{styled(message, 'bad') if self.colour else message}\n{shown_line}\n"


class _Tally:
    """Of one group's hands under one rule set."""

    def __init__(self) -> None:
        self.hands = 0
        self.points: Amount = 0
        self.spread: Counter[tuple[str, Any]] = Counter()  # by measure and value. A pattern's is its id and name

    @property
    def mean(self) -> Amount:
        return to_cents(Decimal(self.points) / self.hands)

    def values(self, measure: str) -> list[tuple[Any, int]]:
        """Numbers in their order, and anything else with the commonest first."""
        found = [(value, hands) for (each, value), hands in self.spread.items() if each == measure]
        return sorted(found, key=lambda each: (0 if measure in ("fan", "fu") else -each[1], each[0]))


class Summary:
    """Groups keep the order in which they first came. With no `by` there is one, whose name is None."""

    def __init__(self, by: str | None = None) -> None:
        self.by = by
        self._tallies: defaultdict[tuple[str | None, str], _Tally] = defaultdict(_Tally)
        self._refusals: Counter[tuple[str | None, str]] = Counter()

    def count(self, file: str, outcome: Result | Refusal) -> None:
        group = None if self.by is None else cell_of(outcome.input, self.by)
        if group is None and (self.by or "").lower() == "file":
            group = file
        if not outcome.ok:
            self._refusals[group, outcome.error.code] += 1
            return
        tally = self._tallies[group, outcome.rules]
        tally.hands += 1
        tally.points += outcome.points
        tally.spread.update([(each, value) for each in _SPREADS if (value := getattr(outcome, each)) is not None])
        tally.spread.update([("pattern", (item.id, item.name)) for item in outcome.patterns])

    @property
    def lacks_its_column(self) -> bool:
        groups = {group for group, _ in (*self._tallies, *self._refusals)}
        return self.by is not None and groups == {None}

    def add(self, other: "Summary") -> None:
        self._refusals.update(other._refusals)
        for key, more in other._tallies.items():
            tally = self._tallies[key]
            tally.hands += more.hands
            tally.points += more.points
            tally.spread.update(more.spread)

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
                "patterns": [{"id": id, "name": name, "hands": hands} for (id, name), hands in tally.values("pattern")],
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
        yield "group", "rules", "measure", "value", "hands"
        for group, rules, tally in self._groups():
            yield group, rules, "points", for_json(tally.points), tally.hands
            yield group, rules, "mean", for_json(tally.mean), tally.hands
            yield from ((group, rules, measure, *each) for measure in _SPREADS for each in tally.values(measure))
            yield from ((group, rules, "pattern", id, hands) for (id, _), hands in tally.values("pattern"))
        yield from ((group, None, "refused", code, hands) for group, code, hands in self._refused())

    def blocks(self, in_words: Callable[[str, str, int | str], str]) -> list[Block]:
        totals, values, patterns = [], [], []
        for group, rules, tally in self._groups():
            lead = [self._shown(group), rules]
            totals.append([*lead, shown(tally.hands), shown(tally.points), shown(tally.mean)])
            values += [
                [*lead, in_words(rules, measure, value), *_share(hands, tally)]
                for measure in _SPREADS
                for value, hands in tally.values(measure)
            ]
            patterns += [[*lead, name, *_share(hands, tally)] for (_, name), hands in tally.values("pattern")]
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
