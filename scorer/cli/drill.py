import os
import sys
from unicodedata import normalize

import click

from scorer.api.study import Tutor, write_new
from scorer.cli.flags import Settings, shared_flags
from scorer.cli.output import Report, emit, note, show, write
from scorer.model.errors import FileError
from scorer.model.study import LEVELS, Drill, Move, Turn
from scorer.report import marks, paper
from scorer.report.document import Table, Text
from scorer.text.language import sentences, tr
from scorer.text.safe import wrap

_LEVELS = {name: level for level, word in enumerate(LEVELS, 1) for name in (word, str(level))}
_DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".xlsx", ".xls", ".ods")
_QUIT = ("quit", "q", "exit", "退出", "終了")
_MOVES: dict[str, Move] = {
    **dict.fromkeys(("hint", "h", "?", "提示", "ヒント"), "hint"),
    **dict.fromkeys(("skip", "s", "跳过", "跳過", "スキップ", "パス"), "skip"),
    "": "show",
}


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
    hardness = _LEVELS[level] if level else None
    drill = tutor.drill(count, seed, topic, hardness)
    if sheet:
        _write_sheet(sheet, drill, tutor.house_words())
    elif settings.format == "table":
        sys.exit(_ask(tutor, drill.question, tutor.first_turn(count, drill.seed, topic, hardness)))
    else:
        problems = (each.problem for each in drill.exercises)
        rows = [[str(each.outcome.label), each.outcome.input, each.solution] for each in problems]
        keys = ["label", "input", "answer"]
        records = [dict(zip(keys, row, strict=True)) | {"rules": drill.rules, "seed": drill.seed} for row in rows]
        table = Table(["", tr("Hand"), tr("Answer")], rows)
        emit(settings.format, Report(lambda: [table], lambda: records, columns=keys))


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


def _ask(tutor: Tutor, question: str, turn: Turn) -> int:
    """Gives the exit status."""
    from scorer.cli.prompt import Prompt

    keys_help = tr("Type `hint`, `skip` or `quit`. Enter shows the answer. Seed {seed}.", seed=turn.seed)
    show([Text([question, keys_help], "quiet")])
    prompt, shown = Prompt(), 0
    while turn.exercise:
        if turn.number != shown:
            shown = turn.number
            write("\n")
            if turn.is_again:
                show([Text([sentences(tr("One more of a kind that you missed."), turn.exercise.question)], "quiet")])
            show([Text([f"{turn.number}. {turn.exercise.problem.outcome.input}"], "strong")])
        typed = prompt.ask("=> ", turn.reply.mark.answer if turn.reply and turn.reply.mark.fault else "")
        if typed is None or (word := normalize("NFKC", typed).strip().lower()) in _QUIT:
            break
        had_hint, move = turn.has_hint, _MOVES.get(word, "answer")
        turn = tutor.turn(turn.state, move, typed)
        if move == "hint":
            show([Text([turn.hints[-1] if had_hint else tr("There are no more hints.")])])
        elif turn.reply:
            show(marks.replied(turn.reply))
    write("\n")
    again = [Text([f"scorer drill --topic {topic}" for topic in turn.to_practise], "quiet")]
    show([*marks.drill_ending(turn), *again])
    return 0 if turn.right == turn.answered else 1
