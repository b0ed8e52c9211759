"""What a hand has in place of the needs that only riichi has."""

from collections.abc import Sequence

from scorer.model.phrases import later
from scorer.model.tiles import DRAGONS, EAST
from scorer.rules.reasons import Lack
from scorer.rules.view import View
from scorer.text.display import draw, draw_each
from scorer.text.language import tr, tr_n


def value_pair(view: View) -> Lack:
    kind = view.pair.bit_length() - 1
    if view.pair & DRAGONS:
        message = later("Its pair, {pair}, is of dragons")
    elif kind == EAST + view.win.seat:
        message = later("Its pair, {pair}, is of the seat wind")
    else:
        message = later("Its pair, {pair}, is of the round wind")
    return Lack(tr(message, pair=draw([kind] * 2)), 2)


def no_dora(dora: Sequence[int], indicators: Sequence[int], word: str) -> Lack:
    """`word` is the one that gives the indicators."""
    if not dora:
        return Lack.whole(
            tr("The line does not say which tile is the dora. Give its indicator, as in `{word}:3p`.", word=word)
        )
    tiles = draw_each(dict.fromkeys(dora))
    if not indicators:
        return Lack.whole(tr("The hand has no {tiles}, which the line names as dora.", tiles=tiles))
    text = tr_n(
        "The indicator {indicators} makes the next tile, {tiles}, the dora. The hand has none.",
        "The indicators {indicators} make the next tiles, {tiles}, the dora. The hand has none.",
        len(indicators),
        indicators=draw_each(indicators),
        tiles=tiles,
    )
    return Lack.whole(text)


def no_red_five(_: View) -> Lack:
    return Lack.whole(tr("The hand shows no red five. Write one as 0, as in `406p`."))


def no_north(_: View) -> Lack:
    return Lack.whole(tr("The line has no North set aside. Count them as in `kita:1`."))
