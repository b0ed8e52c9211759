"""Score a chunk and write its results as text. This is all that a worker does."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from scorer.amounts import Amount
from scorer.errors import HandError
from scorer.regions.registry import rules_named
from scorer.report.listing import Listing
from scorer.report.records import Origin
from scorer.scoring.evaluate import Scored, attempt
from scorer.scoring.reader import Reader
from scorer.sheets.chunks import Chunk
from scorer.sheets.entries import entries, heading_note
from scorer.text.display import tile_style
from scorer.text.language import Names, language


@dataclass
class Totals:
    scored: int = 0
    refused: int = 0
    unreadable: int = 0  # files
    # For --summary
    hands: Counter[str] = field(default_factory=Counter)  # by rule set
    points: dict[str, Amount] = field(default_factory=dict)
    patterns: Counter[tuple[str, str, Names]] = field(default_factory=Counter)
    refusals: Counter[str] = field(default_factory=Counter)

    def count(self, scored: Scored) -> None:
        name = scored.rules.name
        self.hands[name] += 1
        self.points[name] = self.points.get(name, 0) + scored.points
        self.patterns.update({(name, hit.pattern.id, hit.pattern.names) for hit in scored.value.hits})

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
    """Plain data, so that a worker can start from it under `spawn`."""

    rules: str
    house_options: Mapping[str, Any]
    house_values: Mapping[str, int | None]
    options: Mapping[str, object]
    language: str
    tile_style: str
    listing: Listing
    summary: bool
    note_refusals: bool


class ChunkScorer:
    def __init__(self, job: Job) -> None:
        language.set(job.language)
        tile_style.set(job.tile_style)
        self._job = job
        self._reader = Reader(rules_named(job.rules).variant(job.house_options, job.house_values), job.options)

    def __call__(self, chunk: Chunk) -> Done:
        job = self._job
        # A stage at a time over the whole chunk keeps the processor's caches warm, which saves a quarter of the time.
        read = list(entries(self._reader, enumerate(chunk.lines, chunk.first_line), chunk.set_line))
        outcomes = [attempt(*entry.content) if isinstance(entry.content, tuple) else entry.content for entry in read]
        results, notes, totals = [], [], Totals()
        for (number, text, label, _, _), outcome in zip(read, outcomes, strict=True):
            if outcome is None:
                notes.append(heading_note(chunk.file, number, text))
                continue
            if isinstance(outcome, HandError):
                totals.refused += 1
                totals.refusals[outcome.code] += 1
                if job.note_refusals:
                    notes.append(f"{chunk.file}:{number}: {outcome.message}")
            else:
                totals.scored += 1
                if job.summary:
                    totals.count(outcome)
            results.append((Origin(number, label, text), outcome))
        if chunk.fault:
            totals.unreadable += 1
            notes.append(chunk.fault)
        return Done(job.listing.rows(chunk.file, results), notes, totals, chunk.size)
