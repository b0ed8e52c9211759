"""Score a chunk and write its results as text. This is all that a worker does."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from scorer.amounts import Amount
from scorer.api import Scorer, score_chunk
from scorer.report.listing import Listing
from scorer.results import Result
from scorer.sheets.chunks import Chunk
from scorer.sheets.entries import heading_note
from scorer.text.display import tile_style
from scorer.text.language import language


@dataclass
class Totals:
    scored: int = 0
    refused: int = 0
    unreadable: int = 0  # files
    # For --summary
    hands: Counter[str] = field(default_factory=Counter)  # by rule set
    points: dict[str, Amount] = field(default_factory=dict)
    patterns: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    refusals: Counter[str] = field(default_factory=Counter)

    def count(self, result: Result) -> None:
        name = result.rules
        self.hands[name] += 1
        self.points[name] = self.points.get(name, 0) + result.points
        self.patterns.update((name, item.id, item.name) for item in result.patterns)

    def add(self, other: "Totals") -> None:
        self.scored += other.scored
        self.refused += other.refused
        self.unreadable += other.unreadable
        self.hands += other.hands
        self.patterns += other.patterns
        self.refusals += other.refusals
        for name, points in other.points.items():
            self.points[name] = self.points.get(name, 0) + points


class Done(NamedTuple):
    results: str
    notes: list[str]  # for standard error
    totals: Totals
    size: int


class Job(NamedTuple):
    scorer: Scorer
    language: str
    tile_style: str | None
    listing: Listing
    summary: bool
    note_refusals: bool

    def score(self, chunk: Chunk) -> Done:
        language.set(self.language)  # a spawned worker starts with neither
        tile_style.set(self.tile_style)
        outcomes, headings = score_chunk(self.scorer, enumerate(chunk.lines, chunk.first_line), chunk.set_line)
        refusals = [each for each in outcomes if not each.ok]
        totals = Totals(len(outcomes) - len(refusals), len(refusals), bool(chunk.fault))
        totals.refusals.update(each.error.code for each in refusals)
        for each in outcomes if self.summary else ():
            if each.ok:
                totals.count(each)
        notes = {each.number: heading_note(chunk.file, each.number, each.text) for each in headings}
        notes |= {each.line: f"{chunk.file}:{each.line}: {each.error}" for each in refusals if self.note_refusals}
        in_order = [notes[number] for number in sorted(notes)] + [chunk.fault] * bool(chunk.fault)
        return Done(self.listing.rows(chunk.file, outcomes), in_order, totals, chunk.size)
