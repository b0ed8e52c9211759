import os
import random
import sys
from collections import Counter
from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING

import click

from scorer.cli.flags import Settings, shared_flags
from scorer.cli.output import Report, emit, note, show, write
from scorer.inputs.files.saving import already_exists, create
from scorer.model.errors import FileError
from scorer.notation.characters import plain
from scorer.notation.values import fold
from scorer.report import marks
from scorer.report.document import Table, Text
from scorer.report.problems import answer_line, problem_line
from scorer.rules.ruleset import RuleSet
from scorer.study.marking import Mark, Verdict, mark
from scorer.study.problems import problems
from scorer.study.topics import LEVELS, QUESTION_OF, Problem, topic_named
from scorer.text.language import sentences, tr
from scorer.text.safe import WIDTH, visible, wrap

if TYPE_CHECKING:
    from scorer.cli.prompt import Prompt

_LEVELS = {name: level for level, word in enumerate(LEVELS, 1) for name in (word, str(level))}
_DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".rtf")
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
    rules = settings.reader().rules
    rules.require_hands()
    seed = random.randrange(1_000_000) if seed is None else seed
    topic = topic_named(rules, topic) if topic else None
    chosen = islice(problems(rules, seed, topic, _LEVELS[level] if level else None), count)
    if sheet:
        _write_sheet(sheet, settings, rules, chosen, _question(rules, topic), seed)
    elif settings.format == "table":
        keys_help = tr("Enter shows the answer, and `quit` stops. Seed {seed}.", seed=seed)
        show([Text([_question(rules, topic), keys_help], "quiet")])
        sys.exit(1 if _ask(rules, chosen)["wrong"] else 0)
    else:
        rows = [
            [str(n), problem_line(rules, each.hand), answer_line(rules, each.answer)]
            for n, each in enumerate(chosen, 1)
        ]
        keys = ["label", "input", "answer"]
        records = [dict(zip(keys, row, strict=True)) | {"rules": rules.name, "seed": seed} for row in rows]
        table = Table(["", tr("Hand"), tr("Answer")], rows)
        emit(settings.format, Report(lambda: [table], lambda: records, lambda: [keys, *rows]))


def _question(rules: RuleSet, topic: str | None) -> str:
    general = sentences(tr("What does the winner get for the hand?"), tr(rules.teaching.how_to_answer))
    questions = QUESTION_OF | {own.name: own.question for own in rules.teaching.topics}
    return tr(questions[topic]) if topic in questions else general


def _write_sheet(
    path: str, settings: Settings, rules: RuleSet, chosen: Iterable[Problem], question: str, seed: int
) -> None:
    stem, ending = os.path.splitext(path)
    if ending.lower() in _DOCUMENTS:
        message = tr(
            "scorer writes no {ending} files. Use --sheet {page}, and print that from a browser, or save it as PDF.",
            ending=ending,
            page=stem + ".html",
        )
        raise FileError(message)
    paths = path, f"{stem}-key{ending}"
    for target in filter(os.path.lexists, paths):
        raise already_exists(target)
    if ending.lower() in (".html", ".htm"):
        from scorer.report.paper import sheet_and_key

        texts = sheet_and_key(os.path.basename(stem), rules, settings.options, list(chosen), question, seed)
        advice = tr(
            "Print them from a browser. For `scorer check`, repeat this with --seed {seed} and a .txt name.",
            seed=seed,
        )
    else:
        texts = _as_text(settings, rules, list(chosen), [question, tr("Seed {seed}", seed=seed)])
        advice = tr("Mark it with `scorer check`.")
    for target, text in zip(paths, texts, strict=True):
        create(target, text.encode())
    note(*wrap(sentences(tr("Wrote {sheet} and its key, {key}.", sheet=path, key=paths[1]), advice)))


def _as_text(settings: Settings, rules: RuleSet, chosen: list[Problem], comments: list[str]) -> list[str]:
    words = [f"{name}:{value}" for name, value in settings.options.items()]
    if settings.rules_name.lower().endswith(".toml"):  # which a line cannot name
        comments.append(tr("Check this with --rules {path}", path=os.path.basename(settings.rules_name)))
    else:
        words.insert(0, f"rules:{rules.name}")
    head = [f"# {line}" for comment in comments for line in wrap(visible(comment), WIDTH - 2)]
    head += [f"set {' '.join(words)}", ""] if words else [""]
    lines = [f"{number}. {problem_line(rules, each.hand)} =>" for number, each in enumerate(chosen, 1)]
    solved = [f"{line} {answer_line(rules, each.answer)}" for line, each in zip(lines, chosen, strict=True)]
    return ["".join(line + "\n" for line in head + body) for body in (lines, solved)]


def _answered(prompt: "Prompt", rules: RuleSet, problem: Problem) -> tuple[str, Mark] | None:
    """Asks until the answer can be read. None when the learner leaves."""
    typed: str | None = ""
    while (typed := prompt.ask("=> ", typed or "")) is not None and fold(typed.strip()) not in _QUIT:
        given = plain(typed).strip()
        marked = mark(rules, problem.scored, given, problem.hand)
        if not marked.fault:
            return given, marked
        show([Text([marked.fault.message], "bad")])
    return None


def _ask(rules: RuleSet, chosen: Iterable[Problem]) -> Counter[Verdict]:
    from scorer.cli.prompt import Prompt

    prompt = Prompt()
    verdicts: Counter[Verdict] = Counter()
    for number, problem in enumerate(chosen, 1):
        write("\n")
        show([Text([f"{number}. {problem_line(rules, problem.hand)}"], "strong")])
        if not (answered := _answered(prompt, rules, problem)):
            break
        given, marked = answered
        if marked.verdict == "right":
            show([Text([tr("Right: {answer}", answer=answer_line(rules, problem.answer))], "good")])
        else:
            show(marks.explanation(given, marked))
        verdicts["right" if marked.verdict == "right" else "wrong"] += 1
    write("\n")
    show([marks.total(verdicts)])
    return verdicts
