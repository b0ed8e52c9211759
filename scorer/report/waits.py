"""Waits and helpful tiles, for a person and as rows."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import groupby

from scorer.model.amounts import for_json, shown
from scorer.model.errors import HandError
from scorer.report.breakdown import gist
from scorer.report.document import Block, Table, Text
from scorer.report.laying import pictured
from scorer.scoring.wait_results import Discard, Waits, outlooks_of
from scorer.scoring.waits import Outcome, Outlook, Wait, most_valuable, widest
from scorer.text.display import draw
from scorer.text.language import listed, tr, tr_n, with_aside

CSV_COLUMNS = ("discard", "shanten", "tile", "left", "ron", "tsumo")
_EXACT_BELOW = 100
_MOST_ROWS = 9  # beyond which waits of the same value share a row


def csv_rows(waits: Waits) -> Iterator[Sequence[object]]:
    yield CSV_COLUMNS
    for each in waits.discards or [Discard("", waits.shanten, waits.waits, waits.helpful)]:
        for wait in each.waits:
            ways = (
                for_json(way.points) if way.ok else None if waits.partial else way.error.code
                for way in (wait.ron, wait.tsumo)
            )
            yield [each.tile, each.shanten, wait.tile, wait.left, *ways]
        yield from ([each.tile, each.shanten, helpful.tile, helpful.left, None, None] for helpful in each.helpful)


def _cell(outcome: Outcome) -> str:
    return tr("none left") if isinstance(outcome, HandError) and outcome.code == "too-many-copies" else gist(outcome)


def _discards(outlooks: Iterable[Outlook]) -> str:
    return tr(" or ").join(draw([each.discard]) for each in outlooks if each.discard is not None)


def _discard(outlook: Outlook) -> str:
    return "" if outlook.discard is None else pictured([outlook.discard])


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
        tiles, values = (
            pictured(*(list(suit) for _, suit in suits)),
            ["", ""] if outlook.is_part else [on_discard, self_drawn],
        )
        yield ["" if index else _discard(outlook), tiles, str(sum(wait.left for wait in waits)), *values]


def _state(best: Outlook) -> str:
    if best.shanten:
        state = tr_n("{n} tile from ready", "{n} tiles from ready", best.shanten)
    elif best.live_tiles:
        state = tr_n(
            "Ready, with {n} tile left that can win", "Ready, with {n} tiles left that can win", best.live_tiles
        )
    else:
        state = tr("Ready in shape, but no tile that is left can win")
    return state


def _mean(outlook: Outlook) -> str:
    mean = outlook.mean_points or 0
    return shown(mean if mean < _EXACT_BELOW else int(mean + Decimal("0.5")))


def _advice(outlooks: list[Outlook]) -> Iterator[str]:
    best, wide, rich = outlooks[0], widest(outlooks), most_valuable(outlooks)
    if best.discard is None:
        yield _state(best)
        return
    if any(each.is_barred for each in outlooks) and not rich:
        yield tr("No discard leaves a wait that can win, so the hand must change.")
    if wide:
        tiles = with_aside(_discards(wide), tr("a tie") * (len(wide) > 1))
        yield tr("Best by tiles left, {tile}: {state}", tile=tiles, state=_state(best))
    if rich and sum(bool(each.chances) for each in outlooks) > 1:
        tiles = with_aside(_discards(rich), tr("a tie") * (len(rich) > 1))
        yield tr("Best by value, {tile}: {points} on average", tile=tiles, points=_mean(rich[0]))


def _comparison(outlooks: list[Outlook]) -> Table:
    """Width beside value, for the discards that leave a wait."""
    ready = [each for each in outlooks if each.discard is not None and each.chances]
    rows = [
        [
            _discard(each),
            pictured(*([wait.tile] for wait in each.waits)),
            str(each.live_tiles),
            " – ".join(dict.fromkeys(map(shown, (min(each.chances), max(each.chances))))),
            _mean(each),
        ]
        for each in ready
    ]
    return Table([tr("Discard"), tr("Wins on"), tr("Left"), tr("Points"), tr("Mean")], rows * (len(rows) > 1), "llrrr")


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
        Text(list(_advice(outlooks)), "strong"),
        Text([tr("This is part of a hand: its other sets are taken as made.")] * found.partial, "quiet"),
        _comparison(outlooks),
        Table([tr("Discard"), tr("Wins on"), tr("Left"), tr("On a discard"), tr("Self-drawn")], waits, "llr"),
        Text(list(reasons), "quiet"),
        Table([tr("Discard"), tr("From ready"), tr("Left"), tr("Tiles that help")], helpful, "lrr"),
    ]
