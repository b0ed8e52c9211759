"""Waits and helpful tiles, for a person and as rows."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from scorer.amounts import for_json
from scorer.errors import HandError
from scorer.report.breakdown import gist
from scorer.report.document import Block, Table, Text
from scorer.scoring.waits import Outcome, Outlook, Wait
from scorer.text.display import draw
from scorer.text.language import listed, tr, tr_n
from scorer.wait_results import Discard, Waits, outlooks_of

CSV_COLUMNS = ("discard", "shanten", "tile", "left", "ron", "tsumo")
_MOST_ROWS = 9  # beyond which waits of the same value share a row


def csv_rows(waits: Waits) -> Iterator[Sequence[object]]:
    yield CSV_COLUMNS
    for each in waits.discards or [Discard("", waits.shanten, waits.waits, waits.helpful)]:
        for wait in each.waits:
            ways = (for_json(way.points) if way.ok else way.error.code for way in (wait.ron, wait.tsumo))
            yield [each.tile, each.shanten, wait.tile, wait.left, *ways]
        yield from ([each.tile, each.shanten, helpful.tile, helpful.left, None, None] for helpful in each.helpful)


def _cell(outcome: Outcome) -> str:
    return tr("none left") if isinstance(outcome, HandError) and outcome.code == "too-many-copies" else gist(outcome)


def _discard(outlook: Outlook) -> str:
    return "" if outlook.discard is None else draw([outlook.discard])


def _copies(tiles: Iterable[tuple[int, int]]) -> str:
    return listed(f"{draw([tile])}×{left}" for tile, left in tiles)


def _wait_rows(outlook: Outlook) -> Iterator[list[str]]:
    rows: dict[tuple[str, str, int | None], list[Wait]] = {}
    is_long = len(outlook.waits) > _MOST_ROWS
    for wait in outlook.waits:
        key = (_cell(wait.on_discard), _cell(wait.self_drawn), None if is_long else wait.tile)
        rows.setdefault(key, []).append(wait)
    for index, ((on_discard, self_drawn, _), waits) in enumerate(rows.items()):
        suits = groupby((wait.tile for wait in waits), lambda tile: tile // 9)
        tiles = " ".join(draw(suit) for _, suit in suits)
        yield [_discard(outlook) * (not index), tiles, str(sum(wait.left for wait in waits)), on_discard, self_drawn]


def _title(best: Outlook) -> str:
    if best.shanten:
        state = tr_n("{n} tile from ready", "{n} tiles from ready", best.shanten)
    elif best.live_tiles:
        state = tr_n(
            "Ready, with {n} tile left that can win", "Ready, with {n} tiles left that can win", best.live_tiles
        )
    else:
        state = tr("Ready in shape, but no tile that is left can win")
    return state if best.discard is None else tr("Best discard {tile}: {state}", tile=_discard(best), state=state)


def blocks(found: Waits) -> list[Block]:
    outlooks = outlooks_of(found)
    waits = [row for outlook in outlooks for row in _wait_rows(outlook)]
    helpful = [
        [_discard(each), str(each.shanten), str(each.live_tiles), _copies(each.helpful)]
        for each in outlooks
        if each.shanten
    ]
    outcomes = [each for outlook in outlooks for wait in outlook.waits for each in (wait.on_discard, wait.self_drawn)]
    unclear = ("not-allowed", "conflict", "missing")
    reasons = dict.fromkeys(each.message for each in outcomes if isinstance(each, HandError) and each.code in unclear)
    return [
        Text([tr("These tiles are complete already. `scorer score` values them.")] * found.complete, "good"),
        Text([_title(outlooks[0])], "strong"),
        Table([tr("Discard"), tr("Wins on"), tr("Left"), tr("On a discard"), tr("Self-drawn")], waits, "llr"),
        Text(list(reasons), "quiet"),
        Table([tr("Discard"), tr("From ready"), tr("Left"), tr("Tiles that help")], helpful, "lrr"),
    ]
