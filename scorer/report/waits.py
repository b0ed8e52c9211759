"""Waits and helpful tiles, for a person and as rows."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import groupby

from scorer.model.advice import Discard, Wait, Waits
from scorer.model.amounts import Amount, for_json, shown
from scorer.model.results import Refusal, Result
from scorer.report.breakdown import drawn, gist
from scorer.report.document import Block, Table, Text
from scorer.text.language import listed, tr, tr_n, with_aside

CSV_COLUMNS = ("discard", "shanten", "tile", "left", "ron", "tsumo")
_EXACT_BELOW = 100
_MOST_ROWS = 9  # beyond which waits of the same value share a row


def _outlooks(found: Waits) -> Sequence[Discard]:
    return found.discards or [Discard("", found.shanten, found.waits, found.helpful, found.left, None, False)]


def csv_rows(waits: Waits) -> Iterator[Sequence[object]]:
    yield CSV_COLUMNS
    for each in _outlooks(waits):
        for wait in each.waits:
            ways = [for_json(way.points) if way.ok else way.error.code for way in (wait.ron, wait.tsumo)]
            yield [each.tile, each.shanten, wait.tile, wait.left, *([None, None] if waits.partial else ways)]
        yield from ([each.tile, each.shanten, helpful.tile, helpful.left, None, None] for helpful in each.helpful)


def _cell(outcome: Result | Refusal) -> str:
    return tr("none left") if not outcome.ok and outcome.error.code == "too-many-copies" else gist(outcome)


def _wait_rows(outlook: Discard, is_part: bool) -> Iterator[list[str]]:
    rows: dict[tuple[str, str, str], list[Wait]] = {}
    is_long = len(outlook.waits) > _MOST_ROWS
    for wait in outlook.waits:
        rows.setdefault((_cell(wait.ron), _cell(wait.tsumo), "" if is_long else wait.tile), []).append(wait)
    for index, ((ron, tsumo, _), waits) in enumerate(rows.items()):
        suits = groupby((wait.tile for wait in waits), lambda tile: tile[-1])
        tiles, values = drawn(*("".join(suit) for _, suit in suits)), ["", ""] if is_part else [ron, tsumo]
        yield ["" if index else _discard(outlook), tiles, str(sum(wait.left for wait in waits)), *values]


def _discard(outlook: Discard) -> str:
    return drawn(outlook.tile) if outlook.tile else ""


def _state(found: Waits) -> str:
    if found.shanten:
        return tr_n("{n} tile from ready", "{n} tiles from ready", found.shanten)
    if found.left:
        return tr_n("Ready, with {n} tile left that can win", "Ready, with {n} tiles left that can win", found.left)
    return tr("Ready in shape, but no tile that is left can win")


def _mean(mean: Amount) -> str:
    return shown(mean if mean < _EXACT_BELOW else int(mean + Decimal("0.5")))


def _either(tiles: Sequence[str]) -> str:
    return with_aside(tr(" or ").join(map(drawn, tiles)), tr("a tie") if len(tiles) > 1 else "")


def _advice(found: Waits) -> Iterator[str]:
    if not found.discards:
        yield _state(found)
    if any(each.is_barred for each in found.discards) and not found.most_valuable:
        yield tr("No discard leaves a wait that can win, so the hand must change.")
    if found.widest:
        yield tr("Best by tiles left, {tile}: {state}", tile=_either(found.widest), state=_state(found))
    if len(means := [each.mean_points for each in found.discards if each.mean_points is not None]) > 1:
        tiles = _either(found.most_valuable)
        yield tr("Best by value, {tile}: {points} on average", tile=tiles, points=_mean(max(means)))


def _comparison(found: Waits) -> Table:
    """Width beside value, where several discards leave a wait."""
    rows = []
    for each in found.discards:
        if each.mean_points is not None:
            points = [points for wait in each.waits if wait.left for points in wait.points]
            span = " – ".join(dict.fromkeys(map(shown, (min(points), max(points)))))
            waits = drawn(*(wait.tile for wait in each.waits))
            rows.append([drawn(each.tile), waits, str(each.left), span, _mean(each.mean_points)])
    headers = [tr("Discard"), tr("Wins on"), tr("Left"), tr("Points"), tr("Mean")]
    return Table(headers, rows if len(rows) > 1 else [], "llrrr")


def _helpful_row(outlook: Discard) -> list[str]:
    tiles = listed(f"{drawn(each.tile)}×{each.left}" for each in outlook.helpful)
    return [_discard(outlook), str(outlook.shanten), str(outlook.left), tiles]


def blocks(found: Waits) -> list[Block]:
    outlooks = _outlooks(found)
    waits = [row for outlook in outlooks for row in _wait_rows(outlook, found.partial)]
    helpful = [_helpful_row(each) for each in outlooks if each.shanten]
    errors = [way.error for each in outlooks for wait in each.waits for way in (wait.ron, wait.tsumo) if not way.ok]
    reasons = dict.fromkeys(each.message for each in errors if each.code in ("not-allowed", "conflict", "missing"))
    return [
        Text([tr("These tiles are complete already. `scorer score` values them.")] if found.complete else [], "good"),
        Text(list(_advice(found)), "strong"),
        Text([tr("This is part of a hand: its other sets are taken as made.")] if found.partial else [], "quiet"),
        _comparison(found),
        Table([tr("Discard"), tr("Wins on"), tr("Left"), tr("On a discard"), tr("Self-drawn")], waits, "llr"),
        Text(list(reasons), "quiet"),
        Table([tr("Discard"), tr("From ready"), tr("Left"), tr("Tiles that help")], helpful, "lrr"),
    ]
