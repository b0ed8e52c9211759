"""Score a chunk and write its results as text. This is all that a worker does."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from operator import itemgetter
from typing import NamedTuple

from scorer.api.hands import Scorer, score_chunk
from scorer.inputs.chunks import Chunk
from scorer.inputs.entries import heading_note
from scorer.inputs.sources import Row, cell_of
from scorer.model.results import Refusal, Result
from scorer.report.listing import Listing
from scorer.report.summary import Summary
from scorer.text.display import tile_style
from scorer.text.language import language, with_detail


@dataclass
class Totals:
    scored: int = 0
    refused: int = 0
    unreadable: int = 0  # files
    damaged: int = 0  # places in logs
    grouped: int = 0  # lines that have the column of --by
    summary: Summary = field(default_factory=Summary)

    def add(self, other: "Totals") -> None:
        self.scored += other.scored
        self.refused += other.refused
        self.unreadable += other.unreadable
        self.damaged += other.damaged
        self.grouped += other.grouped
        self.summary.add(other.summary)


class Done(NamedTuple):
    results: str
    head: str  # what goes above them, if they are the first
    notes: list[str]  # for standard error
    totals: Totals
    size: int


def _differences(outcomes: list[Result | Refusal]) -> Iterator[tuple[int, str]]:
    """Where a log records another score. The note joins the result's own."""
    for each in outcomes:
        if each.ok and isinstance(row := each.input, Row) and row.compared and (note := row.compared(each)):
            vars(each)["notes"] += (note,)
            yield each.line, with_detail(each.label or "", note)


class Job(NamedTuple):
    scorer: Scorer
    language: str
    tile_style: str | None
    listing: Listing
    lists: bool
    summary: bool
    by: str | None
    note_refusals: bool

    def score(self, chunk: Chunk) -> Done:
        language.set(self.language)  # a spawned worker starts with neither
        tile_style.set(self.tile_style)
        outcomes, headings = score_chunk(self.scorer, chunk.lines, chunk.set_line)
        refusals = [each for each in outcomes if not each.ok]
        totals = Totals(len(outcomes) - len(refusals), len(refusals), bool(chunk.fault), chunk.is_damaged)
        for each in outcomes if self.summary else ():
            group = self._group(chunk.file, each.input)
            totals.grouped += group is not None
            totals.summary.count(each, group)
        notes = [(each.number, heading_note(chunk.file, each.number, each.text)) for each in headings]
        notes += [(each.line, f"{chunk.file}:{each.line}: {each.error}") for each in refusals if self.note_refusals]
        notes += [
            (line, f"{chunk.file}:{line}: {note}") for line, note in _differences(outcomes if chunk.columns else [])
        ]
        in_order = [note for _, note in sorted(notes, key=itemgetter(0))] + [*filter(None, (chunk.note, chunk.fault))]
        listing = self.listing._replace(columns=self.listing.columns or chunk.columns)
        results = listing.rows(chunk.file, outcomes) if self.lists else ""
        return Done(results, listing.head(), in_order, totals, chunk.size)

    def _group(self, file: str, text: str) -> str | None:
        if self.by is None:
            return None
        cell = cell_of(text, self.by)
        return file if cell is None and self.by.lower() == "file" else cell
