"""Tiles as text that also knows how they lie, so that HTML can draw them."""

from collections.abc import Iterable

from scorer.model.hand import Hand, Meld
from scorer.model.results import Result
from scorer.model.tiles import BY_NAME, KIND, from_mpsz, in_order
from scorer.report.document import Pictured, TileRow
from scorer.text.display import draw, draw_sets


def meld_row(meld: Meld, seat: int, players: int) -> TileRow:
    """The called tile lies on its side, towards whoever gave it."""
    away = players - 1 if meld.feeder is None else (meld.feeder - seat) % players
    turned = 0 if away == players - 1 else len(meld.tiles) - 1 if away == 1 else 1
    return TileRow(meld.tiles, turned if meld.is_open else None, meld.kind == "concealed-kong")


def hand_rows(hand: Hand, seat: int, players: int) -> list[TileRow]:
    """As it lies on the table, and not split into sets."""
    melds = (meld_row(meld, seat, players) for meld in hand.melds if meld.owner is None)
    winning = [] if hand.winning is None else [TileRow((hand.winning,), winning=0)]
    return [TileRow(in_order(hand.tiles)), *melds, *winning]


def pictured(*groups: Iterable[int]) -> Pictured:
    rows = [TileRow(tuple(group)) for group in groups]
    return Pictured(" ".join(draw(row.tiles) for row in rows), rows)


def drawn(*groups: str) -> Pictured:
    """Tiles as a result names them."""
    return pictured(*map(from_mpsz, groups))


def reading(result: Result) -> Pictured:
    account, rows = result.account, []
    melds = iter(account.melds)
    for each in result.reading:
        if each.is_meld:
            rows.append(meld_row(next(melds), account.winner, account.players))
        else:
            tiles = from_mpsz(each.tiles)
            kinds = [KIND[tile] for tile in tiles]
            rows.append(TileRow(tiles, winning=kinds.index(KIND[BY_NAME[each.winning]]) if each.winning else None))
    return Pictured(draw_sets(result.reading), rows)
