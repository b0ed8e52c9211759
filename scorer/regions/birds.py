"""Tiles turned up after a hand, which count round the seats: the winner's birds (抓马, 扎鸟)."""

from collections.abc import Iterable, Iterator
from typing import Literal

from scorer.model.amounts import Amount, shown
from scorer.model.hand import Win
from scorer.model.payments import Reason, Transfer
from scorer.model.phrases import later
from scorer.model.tiles import EAST, RED, WHITE, ranks
from scorer.notation.values import AMOUNT, COUNT, TILES, Kind, Seats, choice, fold
from scorer.notation.words import Word
from scorer.regions import chinese
from scorer.rules.base import Value, conflict
from scorer.rules.options import Option, Options, staked
from scorer.text.display import draw
from scorer.text.language import phrase, tr

HitPays = Literal["again", "double"] | Amount
_WAYS: dict[str, HitPays] = {"again": "again", "double": "double", "加倍": "again", "翻倍": "double"}
_FOR_A_BIRD = Reason("bird", later("birds that hit"))
_LUCKY = ranks("159") | 1 << RED


def _hit_pays(text: str, seats: Seats) -> HitPays:
    return _WAYS.get(fold(text)) or AMOUNT.read(text, seats)


# fmt: off
BIRDS = Word[tuple[int, ...]]("birds", later("the tiles that the winner turned up†"), "抓马 奖马 扎鸟 抓鸟", TILES, (),
                              "visible tiles")
HITS = Word("hits", later("how many of the winner's birds hit†"), "中马 中鸟", COUNT, 0, adds_up=True)
BIRDS_HIT = Option("birds-hit", "seat", choice("seat", "159", aliases={"座位": "seat"}),
                   later("a bird hits on the winner's seat, or on any 1, 5, 9 or red dragon"), "†", "中马方式")
HIT_PAYS = Option[HitPays]("hit-pays", "again", Kind("again|double|1", later("one of {example}"), _hit_pays),
                           later("each hit pays the hand again, doubles it, or adds this to each share"), "†", "每马")
# fmt: on
WORDS, OPTIONS = (BIRDS, HITS), (BIRDS_HIT, HIT_PAYS)
SAYINGS = {
    "birds": "抓马, 奖马, 摸马, 翻马, 开马, 扎鸟, 抓鸟, 扎马, 鸟, 码, 抓码, 扎码, bird",
    "hits": "中, 中马, 中鸟, 中码, 买中, 抓中, 扎中, 命中, hit, horses hit, birds hit, horse hit, bird hit",
}


def seat_counted(tile: int, players: int) -> int:
    """From the dealer. East and red are 1, South and green 2, West and white 3, and North 4."""
    return (tile % 9 if tile < EAST else tile - EAST if tile < WHITE else RED - tile) % players


def hits_of(win: Win, options: Options) -> int:
    if BIRDS not in win.facts:
        return win.facts[HITS]
    if options[BIRDS_HIT] == "seat":
        hits = sum(seat_counted(bird, len(win.losers) + 1) == win.seat for bird in win.facts[BIRDS])
    else:
        hits = sum(_LUCKY >> bird & 1 for bird in win.facts[BIRDS])
    if win.facts.get(HITS, hits) != hits:
        message = later("Of the birds that are named, {hits} hit, not {said}. Give only one of `birds:` and `hits:`.")
        raise conflict(tr(message, hits=hits, said=win.facts[HITS]))
    return hits


def for_hits(shares: Iterable[Transfer], win: Win, options: Options) -> list[Transfer]:
    """What they add to each share of the hand, from whoever pays that."""
    hits, way, paid = hits_of(win, options), options[HIT_PAYS], []
    for share in shares if hits else ():
        if isinstance(way, str):
            times = hits if way == "again" else chinese.doubled(hits) - 1
            why = phrase("Hits: {hits}, so {times} × {amount} more", hits=hits, times=times, amount=shown(share.amount))
            paid.append(Transfer(share.payer, share.payee, share.amount * times, _FOR_A_BIRD, why))
        elif share.payer is not None:
            why = phrase("Hits: {hits}, so {times} × {amount} more", hits=hits, times=hits, amount=shown(way))
            paid.append(staked(share.payer, share.payee, way * hits, options, why, _FOR_A_BIRD))
    return paid


def notes(value: Value) -> Iterator[str]:
    if BIRDS in value.view.facts and not hits_of(value.view.win, value.view.options):
        yield tr("None of the birds hit: {tiles}.", tiles=draw(value.view.facts[BIRDS]))
