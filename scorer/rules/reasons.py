"""What a hand has in place of a need, and the words for its tiles."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from scorer.model.tiles import KINDS
from scorer.readings.shapes import Group
from scorer.text.display import draw, draw_each
from scorer.text.language import tr


class Lack(NamedTuple):
    """What a hand has in place of a need, said with its own tiles: "4m 6m waits on the middle tile"."""

    text: str
    distance: int = 1  # about how many tiles would have to differ
    is_whole: bool = False  # whole sentences, after which the need goes without saying

    @classmethod
    def whole(cls, text: str, distance: int = 1) -> "Lack":
        return cls(text, distance, is_whole=True)


def sets_text(groups: Iterable[Group]) -> str:
    """Melds keep their brackets."""
    return " ".join(
        ("[{}]" if each.open else "({})" if each.melded else "{}").format(draw(each.tiles)) for each in groups
    )


def kinds_text(kinds: int) -> str:
    """A few are listed, so that 5z, 6z, 7z do not look like a chow."""
    each = [kind for kind in KINDS if kinds >> kind & 1]
    if len(each) <= 4:
        return draw_each(each)
    return " ".join(draw(suit) for _, suit in groupby(each, lambda kind: kind // 9))


def lacking(kinds: int) -> Lack:
    return Lack(tr("It lacks {tiles}", tiles=kinds_text(kinds)), kinds.bit_count())
