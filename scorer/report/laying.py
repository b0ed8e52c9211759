"""Tiles as text that also knows how they lie, so that HTML can draw them."""

from collections.abc import Iterable

from scorer.model.hand import Hand, Meld
from scorer.model.tiles import KIND, in_order
from scorer.report.document import Pictured, Row
from scorer.rules.base import Value
from scorer.scoring.layout import laid_out, sets_line
from scorer.text.display import draw


def meld_row(meld: Meld, seat: int, players: int) -> Row:
    """The called tile lies on its side, towards whoever gave it."""
    away = players - 1 if meld.feeder is None else (meld.feeder - seat) % players
    turned = 0 if away == players - 1 else len(meld.tiles) - 1 if away == 1 else 1
    return Row(meld.tiles, turned if meld.is_open else None, meld.kind == "concealed-kong")


def hand_rows(hand: Hand, seat: int, players: int) -> list[Row]:
    """As it lies on the table, and not split into sets."""
    melds = (meld_row(meld, seat, players) for meld in hand.melds if meld.owner is None)
    winning = [] if hand.winning is None else [Row((hand.winning,), winning=0)]
    return [Row(in_order(hand.tiles)), *melds, *winning]


def pictured(*groups: Iterable[int]) -> Pictured:
    rows = [Row(tuple(group)) for group in groups]
    return Pictured(" ".join(draw(row.tiles) for row in rows), rows)


def reading(value: Value) -> Pictured:
    win, rows = value.view.win, []
    melds = iter(win.melds)
    for laid in laid_out(value.view):
        if laid.group.melded:
            rows.append(meld_row(next(melds), win.seat, max(win.seat, *win.losers, 2) + 1))
        else:
            kinds = [KIND[tile] for tile in laid.tiles]
            rows.append(Row(laid.tiles, winning=None if laid.winning is None else kinds.index(KIND[laid.winning])))
    return Pictured(sets_line(value), rows)
