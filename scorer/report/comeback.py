"""What each player needs to climb."""

from collections.abc import Sequence
from itertools import groupby

from scorer.game.comeback import Need
from scorer.game.table import Game
from scorer.model.amounts import for_json, shown
from scorer.model.records import Record
from scorer.report.document import Block, Stack, Table, Text
from scorer.report.game import scores_line, status
from scorer.rules.patterns import pattern_names
from scorer.text.language import tr, with_detail

CSV_COLUMNS = ("player", "place", "shared", "from", "value", "points", "gain", "line")


def record(need: Need) -> Record:
    points = need.win.points if need.win else need.gain
    values = (
        need.player,
        need.place,
        need.is_shared,
        need.discarder,
        need.value,
        for_json(points),
        for_json(need.gain),
        need.line,
    )
    return dict(zip(CSV_COLUMNS, values, strict=True))


def _cell(need: Need) -> Stack:
    if need.win:
        worth = need.win.rules.wording.worth(need.win.value) or pattern_names(need.win.value.hits)
        parts = shown(need.win.points), worth
    else:
        parts = need.value, ""
    return Stack(*parts, joined=with_detail(parts[1], parts[0]))


def _way(discarder: str | None) -> str:
    return tr("From {name}", name=discarder) if discarder else tr("Self-drawn")


def blocks(game: Game, needs: Sequence[Need]) -> list[Block]:
    head = [Text([status(game)], "strong"), Text([scores_line(game)])]
    if not needs:
        return [*head, Text([] if game.state.finished else [tr("No one win would lift anyone to a higher place.")])]
    places = game.flow.places(game.state)
    ways = [None, *(game.players[player] for player in sorted(game.state.chairs, key=places.__getitem__))]
    rows = []
    narrow: list[str] = []
    for (player, place, is_shared), group in groupby(needs, lambda need: (need.player, need.place, need.is_shared)):
        cells = {need.discarder: _cell(need) for need in group}
        aim = Stack(
            player, tr("to share place {place}", place=place) if is_shared else tr("to place {place}", place=place)
        )
        rows.append([aim, *(cells.get(way, "" if way == player else "-") for way in ways)])
        narrow.append(aim)
        narrow += [f"  {_way(way)}  {cell}" for way, cell in cells.items()]
    note = tr("Each is the least such win that reaches the place, with whatever lies on the table counted in.")
    table = Table([tr("Player"), *map(_way, ways)], rows, "l" + "r" * len(ways), narrow=Text(narrow))
    return [*head, table, Text([note], "quiet")]
