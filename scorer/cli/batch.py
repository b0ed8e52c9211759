import os
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, redirect_stdout

import click

from scorer.cli.batch_job import Done, Job, Totals
from scorer.cli.flags import Settings, encoding_flag, files_or_pipe, shared_flags
from scorer.cli.output import Report, emit, has_colour, is_ascii_only, note, write
from scorer.inputs.chunks import chunks, chunks_with_columns
from scorer.inputs.logs.finding import with_logs_in_folders
from scorer.inputs.run import results
from scorer.report.listing import Listing
from scorer.report.summary import Summary
from scorer.text.display import tile_style
from scorer.text.language import language, tr

_MOST_JOBS = 64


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
    sources = files, encoding, settings.reader().rules if settings.names_rules else None
    shares_a_header = lists and settings.format in ("csv", "markdown", "html") and len(files) > 1
    unread, columns = chunks_with_columns(*sources) if shares_a_header else (chunks(*sources), ())
    listing = Listing(settings.format, len(files) > 1, is_ascii_only(), has_colour(sys.stdout), columns)
    shows_refusals = lists and is_table and sys.stdout.isatty()  # in their place
    job = Job(scorer, language.get(), tile_style.get(), listing, lists, summary, by, note_refusals=not shows_refusals)
    totals = Totals(summary=Summary(by))
    with closing(results(job.score, unread, jobs)) as finished, _progress(files) as advance:
        for done in finished:
            if done.results:
                lead = listing.separator if totals.scored + totals.refused else done.head
                done = done._replace(results=lead + done.results)
            totals.add(done.totals)
            advance(done)
    lines = totals.scored + totals.refused
    if lists and (lines or not totals.unreadable):
        write(listing.foot() if lines else listing.head() + listing.foot())
    if lacks_column := by is not None and lines and not totals.grouped:
        note(tr("There is no column `{column}`. --by takes a name from a table's header.", column=by))
    elif summary:
        _show_summary(totals.summary, settings.format, lists)
    if lines or not totals.unreadable:
        note(tr("{scored:,} scored, {refused:,} refused", scored=totals.scored, refused=totals.refused))
    sys.exit(2 if totals.unreadable or lacks_column else 1 if totals.refused or totals.damaged else 0)


def _show_summary(summary: Summary, format: str, follows_results: bool) -> None:
    """Programs that read the results find nothing else on standard output."""
    write("\n" if follows_results and format == "table" else "")
    with redirect_stdout(sys.stderr if follows_results and format != "table" else sys.stdout):
        emit(format, Report(summary.blocks, summary.record, summary.rows))


def _print(done: Done) -> None:
    write(done.results)
    if done.notes:
        note(*done.notes)


@contextmanager
def _progress(files: tuple[str, ...]) -> Iterator[Callable[[Done], None]]:
    """Gives the function that prints a chunk. On a terminal a bar appears once a run has proved long."""
    if not sys.stderr.isatty():
        yield _print
        return
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # no thread, since workers may be forked
    size = sum(map(os.path.getsize, files)) if all(map(os.path.isfile, files)) else None
    with tqdm(total=size, unit="B", unit_scale=True, delay=0.5, leave=False, miniters=1) as bar:

        def advance(done: Done) -> None:
            if done.notes or sys.stdout.isatty():
                bar.clear()
            _print(done)
            bar.update(done.size)

        yield advance
