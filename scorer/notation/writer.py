"""Write a hand back as notation."""

from collections.abc import Callable, Iterable

from scorer.model.facts import Key
from scorer.model.hand import Hand, Meld
from scorer.model.tiles import mpsz
from scorer.text.display import seat_word

Drawing = Callable[[Iterable[int]], str]


def write_meld(meld: Meld, draw: Drawing = mpsz) -> str:
    owner = "" if meld.owner is None else seat_word(meld.owner) + ":"
    feeder = "" if meld.feeder is None else "@" + seat_word(meld.feeder)
    if isinstance(meld.kind, Key):
        return f"{owner}{meld.kind.name}:{draw(meld.tiles)}{feeder}"
    if meld.kind == "concealed-kong":
        return f"{owner}({draw(meld.tiles)}{feeder})"
    if meld.kind == "added-kong":
        return f"{owner}[{draw(meld.tiles[:-1])}+{draw(meld.tiles[-1:])}{feeder}]"
    return f"{owner}[{draw(meld.tiles)}{feeder}]"


def write(hand: Hand, draw: Drawing = mpsz) -> str:
    fields = [
        draw(hand.tiles),
        *(write_meld(meld, draw) for meld in hand.melds),
        "" if hand.winning is None else "+" + draw([hand.winning]),
        *(said.text for said in hand.words),
    ]
    return " ".join(filter(None, fields))
