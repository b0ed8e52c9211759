import sys
from collections import Counter
from collections.abc import Sequence

import click

from scorer.api.study import Tutor, answer_key
from scorer.cli.flags import Settings, encoding_flag, files_or_pipe, shared_flags
from scorer.cli.output import FOR_PEOPLE, Report, columns_of, emit, note, show, write
from scorer.model.study import Homework, MarkedClass
from scorer.report import marks
from scorer.text.language import tr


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
    tutor = Tutor(settings.rules_name, settings.options)
    if sheet is not None:
        sys.exit(_report_class(settings.format, tutor.marked_class(sheet, files, encoding), by or "student"))
    sys.exit(_report_homework(settings.format, [tutor.homework(path, encoding) for path in files], key))


def _report_homework(format: str, files: Sequence[Homework], as_key: bool) -> int:
    """Gives the exit status."""
    note(*(each for homework in files for each in homework.notes))
    lines = [each for homework in files for each in homework.marks]
    total = marks.total(Counter(each.mark.verdict for each in lines))
    if as_key:
        write("set\n".join(map(answer_key, files)))  # so that one file's defaults do not reach into the next
        note(*(marks.fault_line(each) for each in lines if each.mark.verdict == "unreadable"))
    else:
        report = Report(
            lambda: [*marks.homework(lines), total],
            lambda: [each.to_dict() for each in lines],
            lambda: marks.homework_rows(lines),
        )
        emit(format, report)
    if lines and (as_key or format not in FOR_PEOPLE):
        show([total], sys.stderr)
    return 0 if all(homework.is_all_right for homework in files) else 1


def _report_class(format: str, marked: MarkedClass, by: str) -> int:
    note(*marked.notes)
    report = Report(
        lambda: marks.classroom(marked, columns_of(sys.stdout) if format == "table" else None),
        lambda: marks.class_records(marked, by),
        lambda: marks.class_rows(marked, by),
    )
    emit(format, report)
    if format not in FOR_PEOPLE:
        show(marks.class_ending(marked), sys.stderr)
    if any(student.fault for student in marked.students):
        return 2
    return 0 if all(student.right == student.of for student in marked.students) else 1
