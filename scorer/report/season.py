"""Several games for people: a season's table, one player's games, and who pays whom."""

import os
from collections.abc import Sequence
from itertools import accumulate

from scorer.model.amounts import Amount, shown, signed, tidy
from scorer.model.phrases import later
from scorer.model.sheet import POT, Reckoning, Season, Standing
from scorer.report.document import Block, Plot, Table, Text
from scorer.text.display import shown_name
from scorer.text.language import tr, tr_n

_PLACES = (later("1st"), later("2nd"), later("3rd"), later("4th"))
_MOST_PLOTTED = 12
_MOST_POINTS = 200  # about as many as a plot is wide


def _optional(amount: Amount | None) -> str:
    return "" if amount is None else shown(amount)


def _dates(standings: Sequence[Standing]) -> dict[str, str]:
    return {game.file: game.date for each in standings for game in each.showings}


def _plot(season: Season, standings: Sequence[Standing]) -> list[Block]:
    plotted = standings[:_MOST_PLOTTED]
    dates = _dates(plotted)
    files = [file for file in season.files if file in dates]
    if len(files) < 2:
        return []
    step, series = len(files) // _MOST_POINTS + 1, {}
    drawn = slice(len(files) % step, None, step)  # which ends with the last game
    for each in plotted:
        results = {game.file: game.result for game in each.showings}
        series[shown_name(each.player)] = [0, *map(tidy, accumulate(results.get(file, 0) for file in files))][drawn]
    title = tr("Totals, game by game") if plotted == standings else tr("The leaders' totals, game by game")
    labels = ["", *(dates[file][5:] or str(number) for number, file in enumerate(files, 1))]
    return [Plot(title, labels[drawn], series)]


def _title(standings: Sequence[Standing]) -> Text:
    dates = _dates(standings)
    days = sorted(set(filter(None, dates.values())))
    title = tr_n("Standings: {n} game", "Standings: {n} games", len(dates))
    span = " – ".join(dict.fromkeys(days[:1] + days[-1:]))
    return Text([tr(", ").join(filter(None, [title, span]))], "strong")


def _totals(standings: Sequence[Standing], is_ranked: bool) -> Table:
    rows = [
        [
            *(str(rank) if is_ranked else "", shown_name(each.player), str(each.games), _optional(each.table_points)),
            *(signed(each.total), f"{each.average_place:.2f}", *map(str, each.places)),
            *(f"{count / each.hands:.0%}" if each.hands else "" for count in (each.wins, each.deal_ins)),
            "" if each.riichi_rate is None else f"{each.riichi_rate:.0%}",
            *(_optional(round(mean) if mean and mean >= 100 else mean) for mean in (each.mean_win, each.mean_deal_in)),
        ]
        for rank, each in enumerate(standings, 1)
    ]
    places = [tr(_PLACES[n]) if n < len(_PLACES) else tr("{n}th", n=n + 1) for n in range(len(standings[0].places))]
    headers = ["#", tr("Player"), tr("Games"), tr("Table points"), tr("Total"), tr("Avg place"), *places]
    headers += [tr("Wins"), tr("Deal-ins"), tr("Riichi"), tr("Mean win"), tr("Mean deal-in")]
    return Table(headers, rows, "rl" + "r" * len(headers), keys=2)


def _games(standing: Standing) -> Table:
    is_one_folder = len({os.path.dirname(game.file) for game in standing.showings}) == 1
    rows = [
        [
            os.path.basename(game.file) if is_one_folder else game.file,
            *(game.date, str(game.place), shown(game.score), signed(game.result), _optional(game.table_points)),
            *(str(count) if game.hands else "" for count in (game.wins, game.deal_ins)),
        ]
        for game in standing.showings
    ]
    headers = [tr("File"), tr("Date"), tr("Place"), tr("Score"), tr("Result"), tr("Table points")]
    return Table([*headers, tr("Wins"), tr("Deal-ins")], rows, "llrrrrrr", keys=1)


def standings(season: Season, own: Standing | None = None) -> list[Block]:
    """Everyone's, or one player's with their games."""
    below = Text(season.notes, "quiet"), Text(season.faults, "bad")
    if own:
        return [_title([own]), _totals([own], False), _games(own), *_plot(season, [own]), *below]
    if not season.standings:
        return [Text([tr("No finished game is there to count.")]), *below]
    return [_title(season.standings), _totals(season.standings, True), *_plot(season, season.standings), *below]


def settling(reckoning: Reckoning, lists_transfers: bool = True) -> list[Block]:
    totals, amounts, due = reckoning.totals, reckoning.amounts, reckoning.due
    names = {**{name: shown_name(name) for name in totals}, POT: tr("Pot")}
    has_dues = due != amounts
    rows = [
        [
            *(names[name], signed(totals[name]), signed(amounts[name]) if reckoning.has_rate else ""),
            *(signed(each) if has_dues else "" for each in (due[name] - amounts[name], due[name])),
        ]
        for name in sorted(totals, key=lambda name: -totals[name])
    ]
    if reckoning.pot:
        rows.append([names[POT], "", "", "", ""])
        rows[-1][4 if has_dues else 2 if reckoning.has_rate else 1] = signed(reckoning.pot)
    transfers = [[names[debt.from_], names[debt.to], shown(debt.amount)] for debt in reckoning.transfers]
    return [
        Table([tr("Player"), tr("Total"), tr("Money"), tr("Fees and payments"), tr("Due")], rows, "lrrrr", keys=1),
        Table([tr("Who"), tr("Pays"), tr("Amount")], transfers if lists_transfers else [], "llr"),
        Text(reckoning.notes if transfers else [tr("Nobody owes anything."), *reckoning.notes], "quiet"),
    ]
