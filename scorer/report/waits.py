"""Waits and helpful tiles, for a person and as plain data."""

from collections.abc import Iterator, Sequence

from scorer.amounts import for_json
from scorer.display import draw
from scorer.engine.evaluate import Scored
from scorer.errors import HandError
from scorer.language import listed, tr, tr_n
from scorer.report.breakdown import gist
from scorer.report.document import Block, Table, Text
from scorer.report.records import Record, brief
from scorer.study.waits import Outcome, Outlook
from scorer.tiles import mpsz

CSV_COLUMNS = ("discard", "shanten", "tile", "left", "ron", "tsumo")


def _outlook_record(outlook: Outlook) -> Record:
    return {
        "shanten": outlook.shanten,
        "waits": [
            {"tile": mpsz([tile]), "left": left, "ron": brief(on_discard), "tsumo": brief(self_drawn)}
            for tile, left, on_discard, self_drawn in outlook.waits
        ],
        "helpful": [{"tile": mpsz([tile]), "left": left} for tile, left in outlook.helpful],
    }


def record(outlooks: list[Outlook]) -> Record:
    """`discards` is empty for 13 tiles. For 14, the other keys are those of the best discard."""
    discards = [
        {"tile": mpsz([each.discard]), **_outlook_record(each)} for each in outlooks if each.discard is not None
    ]
    return {**_outlook_record(outlooks[0]), "discards": discards}


def csv_rows(outlooks: list[Outlook]) -> Iterator[Sequence[object]]:
    yield CSV_COLUMNS
    for outlook in outlooks:
        head = [None if outlook.discard is None else mpsz([outlook.discard]), outlook.shanten]
        for wait in outlook.waits:
            ways = (wait.on_discard, wait.self_drawn)
            yield [
                *head,
                mpsz([wait.tile]),
                wait.left,
                *(for_json(w.points) if isinstance(w, Scored) else w.code for w in ways),
            ]
        yield from ([*head, mpsz([tile]), left, None, None] for tile, left in outlook.helpful)


def _cell(outcome: Outcome) -> str:
    return tr("none left") if isinstance(outcome, HandError) and outcome.code == "too-many-copies" else gist(outcome)


def _discard(outlook: Outlook) -> str:
    return "" if outlook.discard is None else draw([outlook.discard])


def blocks(outlooks: list[Outlook]) -> list[Block]:
    best = outlooks[0]
    if best.shanten:
        title = tr_n("{n} tile from ready", "{n} tiles from ready", best.shanten)
    else:
        title = tr_n(
            "Ready, with {n} tile left that can win", "Ready, with {n} tiles left that can win", best.live_tiles
        )
    if best.discard is not None:
        title = tr("Best discard {tile}: {state}", tile=_discard(best), state=title)
    waits = [
        [
            _discard(outlook) * (not index),
            draw([wait.tile]),
            str(wait.left),
            _cell(wait.on_discard),
            _cell(wait.self_drawn),
        ]
        for outlook in outlooks
        for index, wait in enumerate(outlook.waits)
    ]
    helpful = [
        [
            _discard(each),
            str(each.shanten),
            str(each.live_tiles),
            listed(f"{draw([tile])}×{left}" for tile, left in each.helpful),
        ]
        for each in outlooks
        if each.shanten
    ]
    outcomes = [each for outlook in outlooks for wait in outlook.waits for each in (wait.on_discard, wait.self_drawn)]
    unclear = ("not-allowed", "conflict", "missing")
    reasons = dict.fromkeys(each.message for each in outcomes if isinstance(each, HandError) and each.code in unclear)
    return [
        Text([title], "strong"),
        Table([tr("Discard"), tr("Wins on"), tr("Left"), tr("On a discard"), tr("Self-drawn")], waits, "llr"),
        Text(list(reasons), "quiet"),
        Table([tr("Discard"), tr("From ready"), tr("Left"), tr("Tiles that help")], helpful, "lrr"),
    ]
