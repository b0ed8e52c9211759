import os
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from decimal import Decimal

import click

from scorer.amounts import shown, to_cents
from scorer.cli.batch_job import Done, Job, Totals
from scorer.cli.flags import Settings, encoding_flag, files_or_pipe, shared_flags
from scorer.cli.output import has_colour, is_ascii_only, note, show, write
from scorer.report.breakdown import REFUSALS
from scorer.report.document import Block, Table
from scorer.report.listing import Listing
from scorer.sheets.chunks import chunks
from scorer.sheets.run import results
from scorer.text.display import tile_style
from scorer.text.language import language, tr

_MOST_JOBS = 64


@click.command("batch")
@files_or_pipe
@click.option(
    "--jobs", type=click.IntRange(1, _MOST_JOBS), help="Processes to use. The default is as many as the run needs."
)
@click.option("--summary", is_flag=True, help="End with totals and pattern frequencies.")
@encoding_flag
@shared_flags
def command(settings: Settings, files: tuple[str, ...], jobs: int | None, summary: bool, encoding: str | None) -> None:
    """Score every line of the files. With none, or a dash, read a pipe.

    \b
    Examples:
      scorer batch hands.txt
      scorer batch --format csv --rules mcr hands.txt > scores.csv
      cat hands.txt | scorer batch --format jsonl
    """
    scorer = settings.scorer()  # a wrong option stops the run before it prints anything
    is_table = settings.format == "table"
    listing = Listing(settings.format, len(files) > 1, is_ascii_only(), has_colour(sys.stdout))
    shows_refusals = is_table and sys.stdout.isatty()  # in their place
    job = Job(scorer, language.get(), tile_style.get(), listing, summary, note_refusals=not shows_refusals)
    totals = Totals()
    with closing(results(job.score, chunks(files, encoding), jobs)) as finished, _progress(files) as advance:
        for done in finished:
            if done.results:
                lead = listing.separator if totals.scored + totals.refused else listing.head()
                done = done._replace(results=lead + done.results)
            totals.add(done.totals)
            advance(done)
    if totals.scored + totals.refused:
        write(listing.foot())
    elif not totals.unreadable:
        write(listing.head() + listing.foot())
    if summary:
        write("\n" if is_table else "")
        show(_summary(totals), sys.stdout if is_table else sys.stderr)
    if totals.scored + totals.refused or not totals.unreadable:
        note(tr("{scored:,} scored, {refused:,} refused", scored=totals.scored, refused=totals.refused))
    sys.exit(2 if totals.unreadable else 1 if totals.refused else 0)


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


def _summary(totals: Totals) -> list[Block]:
    by_rules = [
        [name, shown(hands), shown(totals.points[name]), shown(to_cents(Decimal(totals.points[name]) / hands))]
        for name, hands in sorted(totals.hands.items())
    ]
    patterns = [
        [name, pattern, shown(hands), f"{hands / totals.hands[name]:.1%}"]
        for (name, _, pattern), hands in sorted(
            totals.patterns.items(), key=lambda item: (item[0][0], -item[1], item[0])
        )
    ]
    refusals = [[tr(REFUSALS[code]), shown(lines)] for code, lines in sorted(totals.refusals.items())]
    return [
        Table([tr("Rules"), tr("Hands"), tr("Points"), tr("Mean")], by_rules, "lrrr"),
        Table([tr("Rules"), tr("Pattern"), tr("Hands"), tr("Share")], patterns, "llrr"),
        Table([tr("Refused"), tr("Hands")], refusals, "lr"),
    ]
