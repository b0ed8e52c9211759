"""Refusals that the common checks and the regions word alike."""

from scorer.model.errors import HandError, Impossible
from scorer.model.hand import Meld
from scorer.notation.writer import write_meld
from scorer.text.display import draw
from scorer.text.language import sentences, tr


def conflict(message: str) -> HandError:
    return HandError("conflict", message)


def impossible(message: str) -> Impossible:
    return Impossible("conflict", message)


def not_both(one: object, other: object) -> HandError:
    return conflict(tr("`{one}` and `{other}` cannot both be true. Take one out.", one=one, other=other))


def not_played(line: object) -> HandError:
    return conflict(tr("This game's rules have no `{line}`.", line=line))


def bad_meld(meld: Meld, fault: str) -> HandError:
    return HandError("bad-meld", sentences(tr("{meld} is not a legal meld.", meld=write_meld(meld, draw)), fault))
