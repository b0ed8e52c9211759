"""Many results, a row each. No row depends on another, so they can be written as they come."""

from collections.abc import Iterable
from itertools import zip_longest
from typing import NamedTuple

from scorer.inputs.sources import columns_of
from scorer.model.amounts import shown
from scorer.model.records import to_json
from scorer.model.results import ROW_KEYS, Refusal, Result, csv_row
from scorer.report.breakdown import gist, pattern_list
from scorer.report.document import Excerpt
from scorer.report.html import html_frame, html_row
from scorer.report.markdown import markdown_head, markdown_row
from scorer.report.terminal import excerpt, styled
from scorer.text.language import tr
from scorer.text.safe import pad, to_csv, visible, wrap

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
    columns: tuple[str, ...] = ()  # that pass through to CSV, Markdown and HTML

    @property
    def separator(self) -> str:
        return ",\n" if self.format == "json" else ""

    def head(self) -> str:
        if self.format == "csv":
            own = [*ROW_KEYS, *["file"] * self.names_files]
            return to_csv([[*own, *(f"columns.{name}" if name in own else name for name in self.columns)]])
        headers = [tr("Line"), tr("Hand"), tr("Value"), tr("Points"), tr("Patterns"), *self.columns]
        if self.format == "markdown":
            return markdown_head(headers, "rllrl")
        if self.format == "html":
            return html_frame()[0] + html_row(headers, "th")
        if self.format == "table":
            rule = ["-" * width for width, _ in _COLUMNS]
            return _table_row([tr("Line"), tr("Hand"), tr("Value"), tr("Points")]) + _table_row(rule)
        return "[\n" if self.format == "json" else ""

    def foot(self) -> str:
        return "\n]\n" if self.format == "json" else html_frame()[1] if self.format == "html" else ""

    def rows(self, file: str, outcomes: list[Result | Refusal]) -> str:
        if self.format in ("table", "markdown", "html"):
            return "".join(self._for_people(file, each) for each in outcomes)
        if self.format == "csv":
            return to_csv([*csv_row(each), *[file] * self.names_files, *self._passed(each.input)] for each in outcomes)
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
        place = f"{file}:{outcome.line}"
        if outcome.ok:
            worth, points = str(outcome.account.worth), shown(outcome.points)
            detail = pattern_list(outcome)
        else:
            worth, points, detail = gist(outcome), "", outcome.error.message
        said = f"{outcome.input} → {outcome.read_as}" if outcome.ok and outcome.read_as else outcome.input
        if self.format != "table":
            passed = (cell or "" for cell in self._passed(outcome.input))
            return (html_row if self.format == "html" else markdown_row)(
                [place if self.names_files else str(outcome.line), said, worth, points, detail, *passed]
            )
        if outcome.ok:
            text = f"{file}: {said}" if self.names_files else said
            return _table_row([str(outcome.line), text.strip(), worth or detail, points])
        message = "\n".join(wrap(visible(f"{place}: {detail}")))
        shown_line = excerpt(Excerpt(outcome.input, outcome.error.column))
        return f"{styled(message, 'bad') if self.colour else message}\n{shown_line}\n"
