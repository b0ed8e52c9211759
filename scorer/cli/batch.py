import os
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, redirect_stdout
from functools import partial
from typing import NamedTuple

import click

from scorer.api.files import Scores, score_files, value_in_words, with_logs_in_folders
from scorer.cli.flags import Settings, encoding_flag, files_or_pipe, shared_flags
from scorer.cli.output import Report, emit, has_colour, is_ascii_only, mark_for_excel, note, write
from scorer.report.batch import Listing, Summary
from scorer.text.language import tr

_MOST_JOBS = 64


class _Written(NamedTuple):
    """What a worker sends back: text and counts, which are cheap to pickle."""

    scores: Scores  # less its lines and their outcomes
    results: str
    scored: int
    refused: int
    summary: Summary


def _written(listing: Listing | None, sums_up: bool, by: str | None, scores: Scores) -> _Written:
    chunk, outcomes, summary = scores.chunk, scores.outcomes, Summary(by)
    for each in outcomes if sums_up else ():
        summary.count(chunk.file, each)
    results = listing._replace(columns=chunk.columns).rows(chunk.file, outcomes) if listing and outcomes else ""
    refused = sum(not each.ok for each in outcomes)
    light = scores._replace(chunk=chunk._replace(lines=[]), outcomes=[])
    return _Written(light, results, len(outcomes) - refused, refused, summary)


@click.command("batch")
@files_or_pipe
@click.option(
    "--jobs", type=click.IntRange(1, _MOST_JOBS), help="Processes to use. The default is as many as the run needs."
)
@click.option("--summary", is_flag=True, help="End with totals, and how often each value and pattern came up.")
@click.option("--only-summary", is_flag=True, help="Print the summary in place of the results.")
@click.option("--by", metavar="COLUMN", help="Split the summary by a column, such as player.")
@encoding_flag
@shared_flags
def command(
    settings: Settings,
    files: tuple[str, ...],
    jobs: int | None,
    summary: bool,
    only_summary: bool,
    by: str | None,
    encoding: str | None,
) -> None:
    """Score every line of the files. With none, or a dash, read a pipe.

    A CSV, TSV or .xlsx table needs a column headed hand.

    A game log, or a folder of logs, gives a result for each win.

    \b
    Examples:
      scorer batch hands.txt
      scorer batch --format csv --rules mcr hands.txt > scores.csv
      scorer batch --only-summary --by player club.xlsx
      cat hands.txt | scorer batch --format jsonl
    """
    scorer = settings.scorer()  # a wrong option stops the run before it prints anything
    is_table, lists = settings.format == "table", not only_summary
    summary = summary or only_summary or by is not None
    files = tuple(with_logs_in_folders(files, encoding))
    listing = Listing(settings.format, len(files) > 1, is_ascii_only(), has_colour(sys.stdout))
    finished = score_files(
        scorer,
        files,
        partial(_written, listing if lists else None, summary, by),
        encoding=encoding,
        jobs=jobs,
        overrules_logs=settings.names_rules,
        shares_columns=lists and settings.format in ("csv", "markdown", "html"),
        notes_refusals=not (lists and is_table and sys.stdout.isatty()),  # where they show in their place
    )
    mark_for_excel(settings.format)
    scored = refused = before_file = status = 0
    whole, head = Summary(by), listing.head()
    with closing(finished), _progress(files) as advance:
        for done in finished:
            chunk, notes, results = done.scores.chunk, done.scores.notes, done.results
            own_head = listing._replace(columns=chunk.columns).head()
            if results:
                results = (listing.separator if scored + refused else own_head) + results
            scored, refused = scored + done.scored, refused + done.refused
            status = max(status, 2 if chunk.is_unreadable else 1 if done.refused or chunk.is_damaged else 0)
            if chunk.is_last:
                if scored + refused == before_file and not (chunk.is_of_a_log or chunk.is_unreadable):
                    notes.append(tr("{path}: there is no hand in this file.", path=chunk.file))
                    status, head = max(status, 1), own_head
                before_file = scored + refused
            whole.add(done.summary)
            advance(results, notes, chunk.size)
    was_read = scored + refused or status < 2
    if lists and was_read:
        write(listing.foot() if scored + refused else head + listing.foot())
    if whole.lacks_its_column:
        note(tr("There is no column `{column}`. --by takes a name from a table's header.", column=by))
        status = 2
    elif summary:
        _show_summary(whole, settings.format, lists)
    if was_read:
        note(tr("{scored:,} scored, {refused:,} refused", scored=scored, refused=refused))
    sys.exit(status)


def _show_summary(summary: Summary, format: str, follows_results: bool) -> None:
    """Programs that read the results find nothing else on standard output."""
    write("\n" if follows_results and format == "table" else "")
    with redirect_stdout(sys.stderr if follows_results and format != "table" else sys.stdout):
        emit(format, Report(lambda: summary.blocks(value_in_words), summary.record, summary.rows))


def _print(results: str, notes: list[str], _size: int) -> None:
    write(results)
    note(*notes)


@contextmanager
def _progress(files: tuple[str, ...]) -> Iterator[Callable[[str, list[str], int], None]]:
    """Gives the function that prints a chunk. On a terminal a bar appears once a run has proved long."""
    if not sys.stderr.isatty():
        yield _print
        return
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # no thread, since workers may be forked
    total = sum(map(os.path.getsize, files)) if all(map(os.path.isfile, files)) else None
    with tqdm(total=total, unit="B", unit_scale=True, delay=0.5, leave=False, miniters=1) as bar:

        def advance(results: str, notes: list[str], size: int) -> None:
            if notes or sys.stdout.isatty():
                bar.clear()
            _print(results, notes, size)
            bar.update(size)

        yield advance
