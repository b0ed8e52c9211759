"""Files of hands, tables and logs."""

from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import replace
from functools import partial
from operator import itemgetter
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from scorer.api.hands import Scorer, attempted, outcomes_of
from scorer.inputs.chunks import Chunk, chunks, spread
from scorer.inputs.entries import Entry, heading_note, line_entries
from scorer.inputs.logs.finding import with_logs_in_folders as with_logs_in_folders
from scorer.model.errors import FileError, HandError
from scorer.model.results import Refusal, Result
from scorer.model.rows import Row, place_of
from scorer.regions.registry import rules_named
from scorer.scoring.outcomes import refusal_of
from scorer.text.language import tr, with_detail

if TYPE_CHECKING:
    from scorer.model.advice import Waits

T = TypeVar("T")

_LINES_WORTH_WORKERS = 1000  # fewer are done before workers could start


class Scores(NamedTuple):
    """What some lines of one file came to."""

    chunk: Chunk
    outcomes: list[Result | Refusal]
    notes: list[str]  # on what was skipped, refused or recorded otherwise, in the file's order


class LineWaits(NamedTuple):
    file: str
    entry: Entry
    found: "Waits | Refusal"


def score_files(
    scorer: Scorer,
    paths: Sequence[str],
    present: Callable[[Scores], T],
    *,
    encoding: str | None = None,
    jobs: int | None = None,
    overrules_logs: bool = False,
    shares_columns: bool = False,
    notes_refusals: bool = True,
) -> Generator[T, None, None]:
    """What `present` makes of each part of each file, in order. It runs in the workers, so it must pickle.

    With `overrules_logs` the scorer's rules stand in for a log's own. With `shares_columns` each part names the
    columns of all the files.
    """
    unread = chunks(paths, encoding, scorer._reader.rules if overrules_logs else None, shares_columns)
    job = partial(_scored, scorer, present, notes_refusals)
    return spread(job, unread, lambda chunk: len(chunk.lines), 1 if jobs else _LINES_WORTH_WORKERS, jobs)


def _scored(scorer: Scorer, present: Callable[[Scores], T], notes_refusals: bool, chunk: Chunk) -> T:
    read = list(line_entries(scorer._reader, chunk.lines, chunk.set_line))
    outcomes = outcomes_of(read)
    notes = [(one.number, heading_note(chunk.file, one.number, one.text)) for one in read if one.content is None]
    for at, each in enumerate(outcomes):
        if not each.ok and notes_refusals:
            notes.append((each.line, f"{place_of(chunk.file, each.line, each.input)}: {each.error}"))
        elif each.ok and isinstance(row := each.input, Row) and row.compared and (note := row.compared(each)):
            outcomes[at] = replace(each, notes=(*each.notes, note))  # the log records another score
            notes.append((each.line, f"{chunk.file}:{each.line}: {with_detail(each.label or '', note)}"))
    in_order = [note for _, note in sorted(notes, key=itemgetter(0))]
    return present(Scores(chunk, outcomes, [*in_order, chunk.note] if chunk.note else in_order))


def waits_in_file(scorer: Scorer, path: str, encoding: str | None, note: Callable[[str], None]) -> Iterator[LineWaits]:
    """`note` is told of each heading that is skipped."""
    from scorer.scoring.waits import waits_of  # so that a batch starts sooner

    for chunk in chunks([path], encoding):
        if chunk.is_unreadable:
            raise FileError(chunk.note)
        for entry in line_entries(scorer._reader, chunk.lines, chunk.set_line):
            if entry.content is None:
                note(heading_note(chunk.file, entry.number, entry.text))
            elif isinstance(entry.content, HandError):
                yield LineWaits(chunk.file, entry, refusal_of(entry.content, entry.text, entry.number, entry.label))
            else:
                yield LineWaits(chunk.file, entry, attempted(partial(waits_of, *entry.content), entry.text))


def value_in_words(rules: str, measure: str, value: int | str) -> str:
    """A result's `fan`, `fu` or `limit`, as players of those rules say it."""
    wording = rules_named(rules).wording
    if isinstance(value, str):
        return wording.limit(value)
    return tr("{fu} fu", fu=value) if measure == "fu" else wording.fan(value)
