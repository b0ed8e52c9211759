import os
import random
from collections import Counter
from collections.abc import Iterable
from itertools import islice

import click

from scorer.cli.flags import Settings, shared_flags
from scorer.cli.output import Report, emit, note, show, write
from scorer.language import tr
from scorer.notation.values import fold
from scorer.report import marks
from scorer.report.document import Table, Text
from scorer.report.problems import problem_line
from scorer.rules.base import Rules
from scorer.storage import already_exists, create
from scorer.study.marking import Verdict, mark
from scorer.study.problems import Problem, problems, topic_named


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
    seed = random.randrange(1_000_000) if seed is None else seed
    topic = topic and topic_named(rules, topic)
    chosen = islice(problems(rules, seed, topic), count)
    if sheet:
        _write_sheet(sheet, settings, rules, list(chosen), [_question(topic), tr("Seed {seed}", seed=seed)])
    elif settings.format == "table":
        show(
            [Text([_question(topic), tr("Enter shows the answer, and `quit` stops. Seed {seed}.", seed=seed)], "quiet")]
        )
        _ask(rules, chosen)
    else:
        rows = [[str(n), problem_line(rules, each.hand), each.answer] for n, each in enumerate(chosen, 1)]
        keys = ["label", "input", "answer"]
        records = [dict(zip(keys, row, strict=True)) | {"rules": rules.name, "seed": seed} for row in rows]
        table = Table(["", tr("Hand"), tr("Answer")], rows)
        emit(settings.format, Report(lambda: [table], lambda: records, lambda: [keys, *rows]))


def _question(topic: str | None) -> str:
    if topic == "fu":
        return tr("How many fu has each hand? Answer as in `40fu`.")
    return tr(
        "What does the winner get for the hand? Give the points, or a self-draw's shares: `1300/2600`, `4000all`."
    )


def _write_sheet(path: str, settings: Settings, rules: Rules, chosen: list[Problem], comments: list[str]) -> None:
    stem, ending = os.path.splitext(path)
    key_path = f"{stem}-key{ending}"
    words = [f"{name}:{value}" for name, value in settings.options.items()]
    if settings.rules_name.lower().endswith(".toml"):  # which a line cannot name
        comments.append(tr("Check this with --rules {path}", path=os.path.basename(settings.rules_name)))
    else:
        words.insert(0, f"rules:{rules.name}")
    head = "".join(f"# {comment}\n" for comment in comments) + f"set {' '.join(words)}\n" * bool(words) + "\n"
    lines = [f"{number}. {problem_line(rules, each.hand)} =>" for number, each in enumerate(chosen, 1)]
    for target in filter(os.path.lexists, (path, key_path)):
        raise already_exists(target)
    create(path, (head + "".join(line + "\n" for line in lines)).encode())
    create(
        key_path, (head + "".join(f"{line} {each.answer}\n" for line, each in zip(lines, chosen, strict=True))).encode()
    )
    note(tr("Wrote {sheet} and its key, {key}. Mark it with `scorer check`.", sheet=path, key=key_path))


def _ask(rules: Rules, chosen: Iterable[Problem]) -> None:
    from scorer.cli.prompt import Prompt

    prompt = Prompt()
    verdicts: Counter[Verdict] = Counter()
    for number, problem in enumerate(chosen, 1):
        write("\n")
        show([Text([f"{number}. {problem_line(rules, problem.hand)}"], "strong")])
        given: str | None = ""
        while (given := prompt.ask("=> ", given or "")) is not None and fold(given.strip()) not in (
            "quit",
            "q",
            "退出",
        ):
            # Asked for fu, a bare number can only mean fu.
            is_bare_fu = problem.answer.endswith("fu") and given.strip().isdigit()
            marked = mark(rules, problem.scored, given.strip() + "fu" * is_bare_fu)
            if not marked.fault:
                break
            show([Text([marked.fault.message], "bad")])
        else:
            break
        if marked.verdict == "right":
            show([Text([tr("Right: {answer}", answer=given.strip())], "good")])
        else:
            show(marks.explanation(given.strip(), marked))
        verdicts["right" if marked.verdict == "right" else "wrong"] += 1
    write("\n")
    show([marks.total(verdicts)])
