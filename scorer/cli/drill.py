import os
import sys
from collections import Counter
from collections.abc import Callable
from unicodedata import normalize

import click

from scorer.api.study import Tutor, write_new
from scorer.cli.flags import Settings, shared_flags
from scorer.cli.output import Report, emit, note, show, write
from scorer.model.errors import FileError
from scorer.model.study import LEVELS, Drill, Mark, Problem, Verdict
from scorer.report import marks, paper
from scorer.report.document import Table, Text
from scorer.text.language import sentences, tr
from scorer.text.safe import wrap

_LEVELS = {name: level for level, word in enumerate(LEVELS, 1) for name in (word, str(level))}
_DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".xlsx", ".xls", ".ods")
_QUIT = ("quit", "q", "exit", "退出")


@click.command("drill")
@click.option("--count", type=click.IntRange(1, 1_000_000), default=10, show_default=True, help="How many problems.")
@click.option("--seed", type=int, help="The same seed gives the same problems.")
@click.option(
    "--topic", metavar="TOPIC", help="Ask only about this: waits, patterns, can-win, payments, fu or a pattern."
)
@click.option(
    "--level",
    type=click.Choice([*_LEVELS], case_sensitive=False),
    metavar="easy|medium|hard",
    help="How hard; or 1, 2 or 3.",
)
@click.option(
    "--sheet",
    is_flag=False,
    flag_value="drill.txt",
    type=click.Path(readable=False),
    metavar="[FILE]",
    help="Write a problem sheet (drill.txt if not named) and its key, instead of asking. A .html name is for printing.",
)
@shared_flags
def command(
    settings: Settings, count: int, seed: int | None, topic: str | None, level: str | None, sheet: str | None
) -> None:
    """Practise scoring, at a prompt or on paper.

    \b
    Examples:
      scorer drill --topic fu
      scorer drill --rules mcr --count 20 --seed 1 --sheet week1.txt
      scorer drill --topic waits --level easy --sheet week2.html
    """
    tutor = Tutor(settings.rules_name, settings.options)
    drill = tutor.drill(count, seed, topic, _LEVELS[level] if level else None)
    if sheet:
        _write_sheet(sheet, drill, tutor.house_words())
    elif settings.format == "table":
        sys.exit(1 if _ask(tutor, drill)["wrong"] else 0)
    else:
        problems = (each.problem for each in drill.exercises)
        rows = [[str(each.outcome.label), each.outcome.input, each.solution] for each in problems]
        keys = ["label", "input", "answer"]
        records = [dict(zip(keys, row, strict=True)) | {"rules": drill.rules, "seed": drill.seed} for row in rows]
        table = Table(["", tr("Hand"), tr("Answer")], rows)
        emit(settings.format, Report(lambda: [table], lambda: records, lambda: [keys, *rows]))


def _write_sheet(path: str, drill: Drill, house_words: list[str]) -> None:
    stem, ending = os.path.splitext(path)
    if ending.lower() in _DOCUMENTS:
        message = tr(
            "scorer writes no {ending} files. Use --sheet {page}, and print that from a browser, or save it as PDF.",
            ending=ending,
            page=stem + ".html",
        )
        raise FileError(message)
    if ending.lower() in (".html", ".htm"):
        sheet, key = paper.for_printing(os.path.basename(stem), drill, house_words)
        advice = tr(
            "Print them from a browser. For `scorer check`, repeat this with --seed {seed} and a .txt name.",
            seed=drill.seed,
        )
    else:
        sheet, key = paper.for_check(drill, house_words)
        advice = tr("Mark it with `scorer check`.")
    key_path = f"{stem}-key{ending}"
    write_new({path: sheet, key_path: key})
    note(*wrap(sentences(tr("Wrote {sheet} and its key, {key}.", sheet=path, key=key_path), advice)))


def _answered(ask: Callable[[str, str], str | None], tutor: Tutor, problem: Problem) -> Mark | None:
    """Asks until the answer can be read. None when the learner leaves."""
    typed: str | None = ""
    while (typed := ask("=> ", typed or "")) is not None and normalize("NFKC", typed).strip().lower() not in _QUIT:
        mark = tutor.check(problem.outcome.input, typed).mark
        if not mark.fault:
            return mark
        show([Text([mark.fault.message], "bad")])
    return None


def _ask(tutor: Tutor, drill: Drill) -> Counter[Verdict]:
    from scorer.cli.prompt import Prompt

    keys_help = tr("Enter shows the answer, and `quit` stops. Seed {seed}.", seed=drill.seed)
    show([Text([drill.question, keys_help], "quiet")])
    prompt = Prompt()
    verdicts: Counter[Verdict] = Counter()
    for problem in (each.problem for each in drill.exercises):
        write("\n")
        show([Text([f"{problem.outcome.label}. {problem.outcome.input}"], "strong")])
        if not (mark := _answered(prompt.ask, tutor, problem)):
            break
        if mark.verdict == "right":
            show([Text([tr("Right: {answer}", answer=problem.solution)], "good")])
        else:
            show(marks.explanation(problem, mark))
        verdicts["right" if mark.verdict == "right" else "wrong"] += 1
    write("\n")
    show([marks.total(verdicts)])
    return verdicts
