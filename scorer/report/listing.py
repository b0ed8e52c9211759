"""Many results, a row each. No row depends on another, so they can be written as they come."""

from itertools import starmap, zip_longest
from typing import NamedTuple

from scorer.amounts import shown
from scorer.errors import HandError
from scorer.report.breakdown import gist
from scorer.report.document import Excerpt, excerpt, markdown_head, markdown_row, styled
from scorer.report.encoders import to_csv, to_json
from scorer.report.records import CSV_COLUMNS, Origin, csv_row, record
from scorer.report.text import pad, visible, wrap
from scorer.rules.patterns import pattern_names
from scorer.scoring.evaluate import Scored
from scorer.text.language import tr

_COLUMNS = ((6, True), (38, False), (22, False), (8, True))  # width, and whether right-aligned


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

    @property
    def separator(self) -> str:
        return ",\n" if self.format == "json" else ""

    def head(self) -> str:
        if self.format == "csv":
            return to_csv([[*CSV_COLUMNS, "file"] if self.names_files else CSV_COLUMNS])
        if self.format == "markdown":
            return markdown_head([tr("Line"), tr("Hand"), tr("Value"), tr("Points"), tr("Patterns")], "rllrl")
        if self.format == "table":
            rule = ["-" * width for width, _ in _COLUMNS]
            return _table_row([tr("Line"), tr("Hand"), tr("Value"), tr("Points")]) + _table_row(rule)
        return "[\n" if self.format == "json" else ""

    def foot(self) -> str:
        return "\n]\n" if self.format == "json" else ""

    def rows(self, file: str, outcomes: list[tuple[Origin, Scored | HandError]]) -> str:
        if self.format in ("table", "markdown"):
            return "".join(self._for_people(file, *each) for each in outcomes)
        results = list(starmap(record, outcomes))
        if self.format == "csv":
            return to_csv([*csv_row(result), file] if self.names_files else csv_row(result) for result in results)
        if self.names_files:
            results = [result | {"file": file} for result in results]
        texts = [to_json(result, self.ascii_only) for result in results]
        return self.separator.join(texts) if self.format == "json" else "\n".join([*texts, ""])

    def _for_people(self, file: str, origin: Origin, outcome: Scored | HandError) -> str:
        place = f"{file}:{origin.line}"
        if isinstance(outcome, Scored):
            worth, points = outcome.rules.worth(outcome.value), shown(outcome.points)
            detail = pattern_names(outcome.value.hits)
        else:
            worth, points, detail = gist(outcome), "", outcome.message
        if self.format == "markdown":
            return markdown_row([place if self.names_files else str(origin.line), origin.text, worth, points, detail])
        if isinstance(outcome, Scored):
            text = f"{file}: {origin.text}" if self.names_files else origin.text
            return _table_row([str(origin.line), text.strip(), worth or detail, points])
        message = "\n".join(wrap(visible(f"{place}: {detail}")))
        return (
            f"{styled(message, 'bad') if self.colour else message}\n{excerpt(Excerpt(origin.text, outcome.column))}\n"
        )
