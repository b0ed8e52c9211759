"""A drill's sheet and its key: as text that `check` reads, or as pages to print."""

from collections.abc import Sequence
from pathlib import Path

from scorer.model.study import Drill, Exercise
from scorer.report import breakdown
from scorer.report.breakdown import hand_rows, pictured, reading
from scorer.report.document import Block, Pictured, Text
from scorer.report.html import as_text, fragment, page, prose
from scorer.report.pictures import pictures
from scorer.text.display import seat_name
from scorer.text.language import listed, tr, with_aside, with_detail
from scorer.text.safe import WIDTH, wrap

_STYLE = Path(__file__).with_name("paper.css")


def for_check(drill: Drill, house_words: Sequence[str]) -> tuple[str, str]:
    comments = [*wrap(drill.question, WIDTH - 2), tr("Seed {seed}", seed=drill.seed)]
    head = "".join(f"# {line}\n" for line in comments) + " ".join([f"set rules:{drill.rules}", *house_words]) + "\n\n"
    sheet, key = [head], [head]
    for problem in (each.problem for each in drill.exercises):
        line = f"{problem.outcome.label}. {problem.outcome.input} =>"
        sheet.append(f"{line}\n")
        key.append(f"{line} {problem.solution}\n")
    return "".join(sheet), "".join(key)


def statement(exercise: Exercise) -> str:
    """As HTML: the tiles or the value, and how the hand was won."""
    shown = f"<b>{as_text(exercise.value)}</b>"
    if exercise.hand.tiles:
        shown = pictures(
            Pictured(exercise.problem.outcome.input, hand_rows(exercise.hand, exercise.seat, exercise.players))
        )
    facts = (f"<li>{prose(text)}{pictures(pictured(tiles)) if tiles else ''}</li>" for text, tiles in exercise.facts)
    return f'<div class="hand">{shown}</div><ul>{"".join(facts)}</ul>'


def _working(exercise: Exercise) -> list[Block]:
    outcome = exercise.problem.outcome
    if outcome.ok:
        transfers = outcome.account.transfers
        sums = (
            with_detail(seat_name(each.payer), each.why) for each in transfers if each.why and each.payer is not None
        )
        return [*breakdown.valuation(outcome)[1:], Text(list(dict.fromkeys(filter(None, sums))))]
    if exercise.problem.is_refused:
        return [Text([outcome.error.message]), *breakdown.refusal_details(outcome)]
    return [Text([reading(each) for each in exercise.completed])]


def for_printing(name: str, drill: Drill, house_words: Sequence[str]) -> tuple[str, str]:
    source = " · ".join([with_aside(drill.title, listed(house_words)), tr("Seed {seed}", seed=drill.seed)])
    about = f'<p class="quiet">{as_text(source)}</p><p>{prose(drill.question)}</p>'
    lines = "".join(f"<span>{as_text(each)}</span>" for each in (tr("Name"), tr("Date")))
    room = f'<div class="room"></div><div class="blanks answer"><span>{as_text(tr("Answer"))}</span></div>'
    sheet, key = [], []
    for each in drill.exercises:
        start, answer = f'<li class="problem">{statement(each)}', as_text(each.problem.solution)
        sheet.append(f"{start}{room}</li>\n")
        key.append(f'{start}<p class="good">{answer}</p><div class="working">{fragment(_working(each))}</div></li>\n')

    def printed(title: str, head: str, items: Sequence[str]) -> str:
        body = f"<h1>{as_text(title)}</h1>{head}{about}<ol>{''.join(items)}</ol>"
        return page(title, body, _STYLE.read_text("utf-8"))

    return printed(name, f'<div class="blanks">{lines}</div>', sheet), printed(with_detail(name, tr("key")), "", key)
