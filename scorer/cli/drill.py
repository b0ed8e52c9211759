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
from scorer.files.saving import already_exists, create
from scorer.notation.characters import plain
from scorer.notation.values import fold
from scorer.report import marks
from scorer.report.document import Table, Text
from scorer.report.problems import answer_line, problem_line
from scorer.rules.ruleset import RuleSet
from scorer.study.marking import Mark, Verdict, mark
from scorer.study.problems import Problem, problems, topic_named
from scorer.text.language import sentences, tr
from scorer.text.safe import WIDTH, visible, wrap

if TYPE_CHECKING:
    from scorer.cli.prompt import Prompt

_QUIT = ("quit", "q", "exit", "退出")


@click.command("drill")
@click.option("--count", type=click.IntRange(1, 1_000_000), default=10, show_default=True, help="How many problems.")
@click.option("--seed", type=int, help="The same seed gives the same problems.")
@click.option("--topic", metavar="fu|payments|PATTERN", help="Ask only about this.")
@click.option(
    "--sheet",
    is_flag=False,
    flag_value="drill.txt",
    type=click.Path(readable=False),
    metavar="[FILE]",
    help="Write a problem sheet (drill.txt if not named) and its key, instead of asking.",
)
@shared_flags
def command(settings: Settings, count: int, seed: int | None, topic: str | None, sheet: str | None) -> None:
    """Practise scoring, at a prompt or on paper.

    \b
    Examples:
      scorer drill --topic fu
      scorer drill --rules mcr --count 20 --seed 1 --sheet week1.txt
    """
    rules = settings.reader().rules
    rules.require_hands()
    seed = random.randrange(1_000_000) if seed is None else seed
    topic = topic_named(rules, topic) if topic else None
    chosen = islice(problems(rules, seed, topic), count)
    if sheet:
        _write_sheet(sheet, settings, rules, list(chosen), [_question(rules, topic), tr("Seed {seed}", seed=seed)])
    elif settings.format == "table":
        keys_help = tr("Enter shows the answer, and `quit` stops. Seed {seed}.", seed=seed)
        show([Text([_question(rules, topic), keys_help], "quiet")])
        sys.exit(1 if _ask(rules, chosen, topic)["wrong"] else 0)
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
    return next((tr(own.question) for own in rules.teaching.topics if own.name == topic), general)


def _write_sheet(path: str, settings: Settings, rules: RuleSet, chosen: list[Problem], comments: list[str]) -> None:
    stem, ending = os.path.splitext(path)
    key_path = f"{stem}-key{ending}"
    words = [f"{name}:{value}" for name, value in settings.options.items()]
    if settings.rules_name.lower().endswith(".toml"):  # which a line cannot name
        comments.append(tr("Check this with --rules {path}", path=os.path.basename(settings.rules_name)))
    else:
        words.insert(0, f"rules:{rules.name}")
    head = [f"# {line}" for comment in comments for line in wrap(visible(comment), WIDTH - 2)]
    head += [f"set {' '.join(words)}", ""] if words else [""]
    lines = [f"{number}. {problem_line(rules, each.hand)} =>" for number, each in enumerate(chosen, 1)]
    solved = [f"{line} {answer_line(rules, each.answer)}" for line, each in zip(lines, chosen, strict=True)]
    for target in filter(os.path.lexists, (path, key_path)):
        raise already_exists(target)
    for target, body in ((path, lines), (key_path, solved)):
        create(target, "".join(line + "\n" for line in head + body).encode())
    note(*wrap(tr("Wrote {sheet} and its key, {key}. Mark it with `scorer check`.", sheet=path, key=key_path)))


def _answered(prompt: "Prompt", rules: RuleSet, problem: Problem, topic: str | None) -> tuple[str, Mark] | None:
    """Asks until the answer can be read. None when the learner leaves."""
    typed: str | None = ""
    while (typed := prompt.ask("=> ", typed or "")) is not None and fold(typed.strip()) not in _QUIT:
        given = plain(typed).strip()
        if given.isdigit():  # asked for fu, a bare number can only mean fu
            given += "".join(own.name for own in rules.teaching.topics if own.name == topic)
        marked = mark(rules, problem.scored, given)
        if not marked.fault:
            return given, marked
        show([Text([marked.fault.message], "bad")])
    return None


def _ask(rules: RuleSet, chosen: Iterable[Problem], topic: str | None) -> Counter[Verdict]:
    from scorer.cli.prompt import Prompt

    prompt = Prompt()
    verdicts: Counter[Verdict] = Counter()
    for number, problem in enumerate(chosen, 1):
        write("\n")
        show([Text([f"{number}. {problem_line(rules, problem.hand)}"], "strong")])
        if not (answered := _answered(prompt, rules, problem, topic)):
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
