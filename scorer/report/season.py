"""A season's table, and one player's games."""

import os
from collections.abc import Sequence
from decimal import Decimal
from itertools import accumulate

from scorer.game.season import Showing, Standing, in_order
from scorer.model.amounts import Amount, for_json, shown, signed, tidy
from scorer.model.phrases import later
from scorer.model.records import Record
from scorer.report.document import Block, Plot, Table, Text
from scorer.text.language import tr, tr_n

_PLACES = (later("1st"), later("2nd"), later("3rd"), later("4th"))
_MOST_PLOTTED = 12


def _optional(amount: Amount | None) -> int | float | None:
    return None if amount is None else for_json(amount)


def _rate(count: int, hands: int) -> Decimal | None:
    return round(Decimal(count) / hands, 4) if hands else None


def _places(standing: Standing, most: int) -> list[int]:
    places = [game.place for game in standing.games]
    return [places.count(place + 1) for place in range(most)]


def record(standing: Standing, most_players: int) -> Record:
    hands, wins, deal_ins = standing.counts
    return {
        "player": standing.player,
        "games": len(standing.games),
        "total": for_json(standing.total),
        "average_place": for_json(round(standing.average_place, 4)),
        "places": _places(standing, most_players),
        "hands": hands,
        "wins": wins,
        "deal_ins": deal_ins,
        "win_rate": _optional(_rate(wins, hands)),
        "deal_in_rate": _optional(_rate(deal_ins, hands)),
        "table_points": _optional(standing.table_points),
        "similar": standing.similar,
    }


def game_record(player: str, game: Showing) -> Record:
    amounts = {key: _optional(getattr(game, key)) for key in ("score", "result", "table_points")}
    return {"player": player, **game._asdict(), "date": game.date or None, **amounts}


def rows(records: Sequence[Record]) -> list[Sequence[object]]:
    """With a column for each place."""
    flat = [
        {key: value for key, value in each.items() if key not in ("places", "similar")}
        | {f"place_{place}": count for place, count in enumerate(each.get("places", ()), 1)}
        for each in records
    ]
    return [list(flat[0]), *(list(each.values()) for each in flat)] if flat else []


def _plot(standings: Sequence[Standing]) -> list[Block]:
    plotted = standings[:_MOST_PLOTTED]
    games = sorted({(game.date, game.file) for each in plotted for game in each.games}, key=lambda key: in_order(*key))
    if len(games) < 2:
        return []
    series = {}
    for each in plotted:
        results = {game.file: game.result for game in each.games}
        series[each.player] = [0, *map(tidy, accumulate(results.get(file, 0) for _, file in games))]
    title = tr("Totals, game by game") if plotted == standings else tr("The leaders' totals, game by game")
    return [Plot(title, ["", *(date[5:] or str(number) for number, (date, _) in enumerate(games, 1))], series)]


def _title(standings: Sequence[Standing]) -> Text:
    dates = {game.file: game.date for each in standings for game in each.games}
    days = sorted(set(filter(None, dates.values())))
    span = " – ".join(dict.fromkeys(days[:1] + days[-1:]))
    return Text(
        [tr(", ").join(filter(None, [tr_n("Standings: {n} game", "Standings: {n} games", len(dates)), span]))], "strong"
    )


def blocks(standings: Sequence[Standing], most_players: int) -> list[Block]:
    if not standings:
        return [Text([tr("No finished game is there to count.")])]
    table = []
    for rank, each in enumerate(standings, 1):
        hands, *counts = each.counts
        table.append(
            [
                *(str(rank), each.player, str(len(each.games))),
                "" if each.table_points is None else shown(each.table_points),
                *(signed(each.total), f"{each.average_place:.2f}", *map(str, _places(each, most_players))),
                *(f"{count / hands:.0%}" if hands else "" for count in counts),
            ]
        )
    places = [*map(tr, _PLACES), *(tr("{n}th", n=n + 1) for n in range(len(_PLACES), most_players))][:most_players]
    headers = [
        "#",
        tr("Player"),
        tr("Games"),
        tr("Table points"),
        tr("Total"),
        tr("Avg place"),
        *places,
        tr("Wins"),
        tr("Deal-ins"),
    ]
    return [_title(standings), Table(headers, table, "rl" + "r" * len(headers), keys=2), *_plot(standings)]


def player_blocks(standing: Standing, most_players: int) -> list[Block]:
    is_one_folder = len({os.path.dirname(game.file) for game in standing.games}) == 1
    table = [
        [
            *(
                os.path.basename(game.file) if is_one_folder else game.file,
                game.date,
                str(game.place),
                shown(game.score),
                signed(game.result),
            ),
            "" if game.table_points is None else shown(game.table_points),
            *(str(count) * bool(game.hands) for count in (game.wins, game.deal_ins)),
        ]
        for game in standing.games
    ]
    headers = [
        tr("File"),
        tr("Date"),
        tr("Place"),
        tr("Score"),
        tr("Result"),
        tr("Table points"),
        tr("Wins"),
        tr("Deal-ins"),
    ]
    title, totals, *plot = blocks([standing], most_players)
    assert isinstance(totals, Table)
    unranked = totals._replace(rows=[["", *row[1:]] for row in totals.rows])
    return [title, unranked, Table(headers, table, "llrrrrrr", keys=1), *plot]
