"""The numbers of an answer: which are only working, and which are its result."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from scorer.model.amounts import Amount
from scorer.rules.refusals import conflict
from scorer.text.language import tr


class Figure(NamedTuple):
    number: Amount
    unit: str  # such as `han`; for a share, who pays it
    start: int
    end: int
    is_a_sum: bool  # written as `20+10+2`
    role: str  # beside a pattern, `bare`, `times` or `worth`; for a payment, `share` or `each`
    owner: int | None  # the pattern's place in the list
    may_be_winners: bool = False


def rounds_up_to(exact: Amount, rounded: Amount) -> bool:
    """Fu to ten, or a payment to a hundred."""
    step = 100 if rounded > 200 else 10
    return not rounded % step and 0 < rounded - exact < step


def without_working(
    figures: Sequence[Figure], text: str, has_link: Callable[[str, int, int], bool]
) -> tuple[list[Figure], list[Amount]]:
    """The figures that an answer ends in, and those on the way there, as 32 is in `20+10+2=32 → 40fu`."""
    kept: list[Figure] = []
    working: list[Amount] = []
    for figure in figures:
        last = kept[-1] if kept else None
        if last and not last.role:
            equals, rounds = (has_link(kind, last.end, figure.start) for kind in ("TOTAL", "ROUNDS"))
            is_alike = bool(figure.role) or last.unit == figure.unit or not (last.unit and figure.unit)
            if last.is_a_sum and is_alike and last.number == figure.number:
                figure = figure._replace(is_a_sum=not (figure.unit or figure.role))
                kept.pop()
            elif is_alike and (equals or rounds) and rounds_up_to(last.number, figure.number):
                figure = figure._replace(unit=figure.unit or last.unit)
                working.append(kept.pop().number)
            elif is_alike and "(" in text[last.end : figure.start] and rounds_up_to(figure.number, last.number):
                working.append(figure.number)
                continue
            elif last.unit == figure.unit and last.number > figure.number and has_link("CAP", last.end, len(text)):
                working.append(kept.pop().number)
            elif last.is_a_sum and not last.unit:
                if text[last.end : figure.start].strip(" ()") == "=" and not figure.is_a_sum:
                    raise conflict(tr("A sum comes to {sum}, not {result}.", sum=last.number, result=figure.number))
                working.append(kept.pop().number)
        kept.append(figure)
    return kept, working
