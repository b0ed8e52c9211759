"""Write to the terminal, or to whatever stands in for it."""

import codecs
import io
import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from typing import NamedTuple, TextIO

from scorer.model.results import Record, to_json
from scorer.report.document import Block
from scorer.report.terminal import for_markdown_page, for_terminal
from scorer.text.safe import WIDTH, to_csv, visible

FORMATS = ("table", "json", "jsonl", "csv", "markdown", "html")
FOR_PEOPLE = ("table", "markdown", "html")
_NARROWEST = 30
_LOOK_ALIKES = str.maketrans({"×": "x", "÷": "/", "†": "*", "‡": "**"})


class Report(NamedTuple):
    """One answer in each of its forms. Only the form that is asked for is built."""

    blocks: Callable[[], Iterable[Block]]
    data: Callable[[], Record | list[Record]]
    rows: Callable[[], Iterable[Sequence[object]]] | None = None  # the header first. Without them CSV has the data
    columns: Sequence[str] = ()  # of the data, if not all

    def records(self) -> list[Record]:
        data = self.data()
        return data if isinstance(data, list) else [data]

    def csv(self) -> Iterable[Sequence[object]]:
        return self.rows() if self.rows else as_rows(self.records(), self.columns)


def as_rows(records: Sequence[Record], columns: Sequence[str] = ()) -> list[Sequence[object]]:
    header = columns or list(records[0] if records else ())
    return [header, *([_cell(each.get(key)) for key in header] for each in records)] if header else []


def _cell(value: object) -> object:
    if isinstance(value, list):
        return " ".join(map(str, value))
    return str(value).lower() if isinstance(value, bool) else value


def _spelt_out(fault: UnicodeError) -> tuple[str, int]:
    assert isinstance(fault, UnicodeEncodeError)
    text = fault.object[fault.start : fault.end].translate(_LOOK_ALIKES)
    return text.encode("ascii", "backslashreplace").decode(), fault.end


def prepare_streams() -> None:
    """A file or a pipe gets UTF-8. A console that cannot show a character gets its escape, and no failure."""
    codecs.register_error("scorer", _spelt_out)
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # closed by the caller
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="scorer")
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()  # else the old console prints a colour's code


def has_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def columns_of(stream: TextIO) -> int:
    """$COLUMNS, or the terminal's width. A file or a pipe gets the usual one."""
    with suppress(ValueError, OSError):
        columns = int(os.environ.get("COLUMNS") or 0) or os.get_terminal_size(stream.fileno()).columns
        return max(columns or WIDTH, _NARROWEST)
    return WIDTH


def is_ascii_only() -> bool:
    """Whether JSON must escape Chinese to come through whole."""
    return codecs.lookup(sys.stdout.encoding or "utf-8").name != "utf-8"


def write(text: str, stream: TextIO | None = None) -> None:
    stream = stream or sys.stdout
    stream.write(text)
    stream.flush()


def mark_for_excel(format: str) -> None:
    """Excel garbles Chinese in a CSV with no byte-order mark. A pipe gets none, since a program may trip on it."""
    if sys.platform == "win32" and format == "csv":
        with suppress(OSError):
            target = os.fstat(sys.stdout.fileno())
            if stat.S_ISREG(target.st_mode) and not target.st_size:
                write("\ufeff")


def drop_output() -> None:
    """Spares Python trying, and failing aloud, to flush what is left."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@contextmanager
def already_saved(message: str) -> Iterator[None]:
    """For the report on a change. If that cannot be shown the change stands, and must not be tried again."""
    try:
        yield
    except (OSError, KeyboardInterrupt):
        drop_output()
        with suppress(OSError):
            note(message)
        sys.exit(0)


def note(*lines: str) -> None:
    sys.stderr.write("".join(visible(line) + "\n" for line in lines))
    sys.stderr.flush()


def show(blocks: Iterable[Block], stream: TextIO | None = None) -> None:
    stream = stream or sys.stdout
    write(for_terminal(blocks, has_colour(stream), columns_of(stream)), stream)


def emit(format: str, report: Report) -> None:
    mark_for_excel(format)
    if format == "table":
        show(report.blocks())
    elif format == "markdown":
        write(for_markdown_page(report.blocks()))
    elif format == "html":
        from scorer.report.html import for_html_page  # so that a table starts sooner

        write(for_html_page(report.blocks()))
    elif format == "csv":
        write(to_csv(report.csv()))
    elif format == "json":
        write(to_json(report.data(), is_ascii_only(), indent=True) + "\n")
    else:
        write("".join(to_json(each, is_ascii_only()) + "\n" for each in report.records()))


def emit_each(format: str, reports: Iterable[Report]) -> None:
    """As one answer, each written as it comes, since there may be thousands. Only the first has a header of CSV."""
    mark_for_excel(format)
    closing = ""
    for number, report in enumerate(reports):
        if format == "json":
            item = to_json(report.data(), is_ascii_only(), indent=True)
            write((",\n  " if number else "[\n  ") + item.replace("\n", "\n  "))
            closing = "\n]\n"
        elif format == "html":
            from scorer.report.html import fragment, frame, title_of
            from scorer.report.pictures import faces_for

            if not (blocks := list(report.blocks())):
                continue
            if not closing:
                opening, closing = frame(title_of(blocks))
                write(opening)
            write((body := fragment(blocks)) + faces_for(body) + "\n")
        elif format == "csv":
            write(to_csv(islice(report.csv(), 1 if number else 0, None)))
        else:
            write("\n" if number and format in FOR_PEOPLE else "")
            emit(format, report)
    write(closing)
