import sys
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import click

from scorer.cli.flags import Settings, encoding_flag, files_or_pipe, shared_flags
from scorer.cli.output import Report, emit, note, show, write
from scorer.errors import HandError
from scorer.files.reading import display_name, stream_lines
from scorer.report import marks
from scorer.report.document import Block
from scorer.report.key import answer_key
from scorer.results import Record
from scorer.scoring.evaluate import attempt
from scorer.scoring.reader import Reader
from scorer.sheets.entries import Entry, entries, heading_note
from scorer.study.marking import Mark, mark


class Marked(NamedTuple):
    file: str
    origin: Entry
    given: str
    mark: Mark


def _marked(reader: Reader, file: str, lines: list[str]) -> Iterator[Marked]:
    for origin in entries(reader, enumerate(lines, 1)):
        number, text, _, answer, content = origin
        if content is None:
            note(heading_note(file, number, text))
        elif isinstance(content, HandError):
            yield Marked(file, origin, "", Mark("unreadable", content))
        else:
            given = (answer or "").strip(" ,")
            yield Marked(file, origin, given, mark(content[0], attempt(*content), given, content[1]))


def _as_key(file: str, lines: list[str], marked: list[Marked]) -> str:
    solved = (each for each in marked if each.mark.verdict == "solved")
    return answer_key(file, lines, {each.origin.number: marks.solution(each.mark.outcome) for each in solved})


@click.command("check")
@files_or_pipe
@click.option("--key", is_flag=True, help="Print the files with the missing answers filled in, and no marks.")
@encoding_flag
@shared_flags
def command(settings: Settings, files: tuple[str, ...], key: bool, encoding: str | None) -> None:
    """Mark the answers after =>, and explain the wrong ones.

    A line with no answer is solved.

    \b
    Examples:
      scorer check homework.txt
      scorer check --key problems.txt > key.txt
    """
    reader = settings.reader()
    everything: list[Marked] = []
    keys = []
    for path in files:
        lines = [line for block, _ in stream_lines(path, encoding) for line in block]
        marked = list(_marked(reader, display_name(path), lines))
        everything += marked
        keys += [_as_key(display_name(path), lines, marked)] if key else []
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
    if key or settings.format not in ("table", "markdown"):
        show([total], sys.stderr)
    sys.exit(1 if any(_is_failure(each.mark) for each in everything) else 0)


def _is_failure(marked: Mark) -> bool:
    return marked.verdict != "right" and (marked.verdict != "solved" or isinstance(marked.outcome, HandError))
