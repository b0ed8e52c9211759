import sys
from collections import Counter
from collections.abc import Iterator

import click

from scorer.cli.flags import Settings, encoding_flag, files_or_pipe, shared_flags
from scorer.cli.output import FOR_PEOPLE, Report, emit, note, show, write
from scorer.inputs.entries import heading_note
from scorer.inputs.files.reading import display_name, stream_lines
from scorer.model.records import Record
from scorer.report import marks
from scorer.report.document import Block
from scorer.report.key import answer_key
from scorer.scoring.reader import Reader
from scorer.study.homework import Marked, homework_entries, marked, notation_of
from scorer.study.marking import Mark
from scorer.study.questions import is_refused
from scorer.text.language import tr


def _marked(reader: Reader, file: str, lines: list[str]) -> Iterator[Marked]:
    for origin in homework_entries(reader, notation_of(lines)):
        if origin.content is None:
            note(heading_note(file, origin.number, origin.text))
        else:
            yield marked(file, origin)


def _as_key(file: str, lines: list[str], found: list[Marked]) -> str:
    solved = (each for each in found if each.mark.verdict == "solved")
    return answer_key(
        file, lines, {each.origin.number: marks.solution(each.mark.outcome, each.mark.hand) for each in solved}
    )


@click.command("check")
@files_or_pipe
@click.option("--key", is_flag=True, help="Print the files with the missing answers filled in, and no marks.")
@click.option(
    "--against", "sheet", metavar="SHEET", help="Mark a class's files, or folders of them, against this sheet."
)
@click.option(
    "--by",
    type=click.Choice(("student", "problem", "slip"), case_sensitive=False),
    help="With --against, what a row of CSV or JSON is. The default is a student.",
)
@encoding_flag
@shared_flags
def command(
    settings: Settings, files: tuple[str, ...], key: bool, sheet: str | None, by: str | None, encoding: str | None
) -> None:
    """Mark the answers after =>, and explain the wrong ones.

    A line with no answer is solved.

    \b
    Examples:
      scorer check homework.txt
      scorer check --key problems.txt > key.txt
      scorer check --against week1.txt class/
    """
    if key and sheet is not None:
        raise click.UsageError(tr("Give --key or --against, not both."))
    if by and (sheet is None or settings.format not in ("csv", "json", "jsonl")):
        raise click.UsageError(tr("--by needs --against, and CSV or JSON as the --format."))
    if sheet is not None:
        from scorer.cli.check_class import mark_class

        sys.exit(mark_class(settings, sheet, files, by or "student", encoding))
    reader = settings.reader()
    everything: list[Marked] = []
    keys = []
    for path in files:
        lines = [line for block, _ in stream_lines(path, encoding) for line in block]
        found = list(_marked(reader, display_name(path), lines))
        everything += found
        keys += [_as_key(display_name(path), lines, found)] if key else []
    total = marks.total(Counter(each.mark.verdict for each in everything))

    def blocks() -> list[Block]:
        return [*marks.run_together(block for each in everything for block in marks.blocks(*each)), total]

    def records() -> list[Record]:
        return [marks.mark_record(*each) for each in everything]

    if key:
        write("set\n".join(keys))  # so that one file's defaults do not reach into the next
        note(*(marks.fault_line(*each) for each in everything if each.mark.verdict == "unreadable"))
    else:
        emit(settings.format, Report(blocks, records, lambda: [marks.CSV_COLUMNS, *map(marks.csv_row, records())]))
    if key or settings.format not in FOR_PEOPLE:
        show([total], sys.stderr)
    sys.exit(1 if any(_is_failure(each.mark) for each in everything) else 0)


def _is_failure(mark: Mark) -> bool:
    return mark.verdict != "right" and (mark.verdict != "solved" or is_refused(mark.outcome))
