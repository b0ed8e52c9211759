"""Several games together: a season's standings, and settling up. Only a few numbers of each game are kept."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from scorer.game.header import likely_slips
from scorer.game.sheet import showings
from scorer.game.table import Game
from scorer.inputs.files.folders import by_name
from scorer.model.amounts import Amount, tidy, to_cents
from scorer.model.errors import FileError
from scorer.model.results import Amounts
from scorer.model.sheet import POT, Debt, Reckoning, Season, Showing, Standing
from scorer.notation.characters import plain
from scorer.notation.values import player_key
from scorer.text.language import listed, sentences, tr

MOST_EXACT = 18  # balances; the search for the fewest transfers doubles with each
_MOST_NAMED = 5  # of the files in a note


class Digest(NamedTuple):
    """All that totals need of a game."""

    path: str
    date: str
    rules: str
    is_finished: bool
    has_begun: bool
    caveat: str
    showings: tuple[Showing, ...]
    mark: int  # the same for a copy, whatever its comments, spaces and line ends
    earlier_marks: tuple[int, ...]  # those that it had after each line since its first hand


def digest_of(path: str, game: Game) -> Digest:
    rules, lines = game.rules, [line for played in game.history for line in played.lines]
    seated = [player_key(name) for name in game.players[: game.flow.players]]
    top = hash(repr((rules.name, rules.options, rules.house_values, game.date, seated)))
    words = (tuple(plain(line.text).partition("#")[0].casefold().split()) for line in lines)
    marks = tuple(accumulate(words, lambda mark, line: hash((mark, line)), initial=top))
    first_hand = next((count for count, line in enumerate(lines, 1) if line.kind.is_play), len(marks))
    caveat, own = game.flow.caveat(game.state), tuple(showings(path, game))
    return Digest(
        path, game.date, rules.name, game.state.finished, game.has_begun, caveat, own, marks[-1], marks[first_hand:-1]
    )


def _once_each(games: Iterable[Digest], notes: list[str]) -> list[Digest]:
    """Copies count once. Where one went on and another did not, only the players know which is right."""
    kept: dict[int, Digest] = {}
    for game in games:
        first = kept.setdefault(game.mark, game)
        if first is not game and first.path == game.path:
            notes.append(tr("{path} is named twice, and counts once.", path=game.path))
        elif first is not game and game.has_begun:
            notes.append(tr("{path} is a copy of {other}, and counts once.", path=game.path, other=first.path))
    for game in kept.values():
        if shorter := next((kept[mark] for mark in game.earlier_marks if mark in kept), None):
            message = tr(
                "{path} and {other} are copies of one game, but the second has more lines. Remove the wrong one.",
                path=shorter.path,
                other=game.path,
            )
            raise FileError(message)
    if len({game.rules for game in kept.values() if game.has_begun}) > 1:
        notes.append(tr("The games have different rules. Their results are added as they are."))
    return list(kept.values())


def _by_player(games: Iterable[Digest]) -> Iterator[list[Showing]]:
    found: defaultdict[str, list[Showing]] = defaultdict(list)
    for showing in (showing for game in games for showing in game.showings):
        found[player_key(showing.player)].append(showing)
    return iter(found.values())


def _sat_apart(one: Iterable[Showing], other: Iterable[Showing]) -> bool:
    return {game.file for game in one}.isdisjoint(game.file for game in other)


def season(games: Iterable[Digest], since: str = "", until: str = "", by_table_points: bool = False) -> Season:
    notes: list[str] = []
    every = list(games)
    undated = [game.path for game in every if (since or until) and not game.date]
    within = _once_each(
        (game for game in every if since <= game.date <= (until or game.date) and game.path not in undated), notes
    )
    counted = [game for game in within if game.is_finished and game.has_begun]
    # friday.txt before friday-2.txt
    in_order = sorted(counted, key=lambda game: (game.date, by_name(game.path.rpartition(".")[0] or game.path)))
    order = {game.path: place for place, game in enumerate(in_order)}
    places = range(1, max((len(game.showings) for game in counted), default=0) + 1)
    table = {
        own[0].player: Standing(
            player=own[0].player,
            games=tuple(sorted(own, key=lambda game: order[game.file])),
            places=tuple(map([game.place for game in own].count, places)),
        )
        for own in _by_player(counted)
    }
    for name, others in likely_slips(table).items():
        table[name] = replace(
            table[name], similar=tuple(each for each in others if _may_be_one(table[name], table[each]))
        )
    ranked = sorted(table.values(), key=lambda each: (-each.total, each.average_place, each.player))
    if by_table_points:
        ranked.sort(key=lambda each: -(each.table_points or 0))
    notes += [
        sentences(
            tr("{one} and {other} are counted as two players.", one=rare.player, other=other),
            tr(
                "If they are one, replace the name throughout {files}, in a text editor.",
                files=_some([game.file for game in rare.games]),
            ),
        )
        for rare in ranked
        for other in rare.similar
        if (len(rare.games), rare.player) < (len(table[other].games), other)
    ]
    if unfinished := [game.path for game in within if not game.is_finished]:
        notes.append(tr("Not counted, since not over: {files}. `end` closes a game.", files=_some(unfinished)))
    if empty := [game.path for game in within if game.is_finished and not game.has_begun]:
        notes.append(tr("Not counted, since nothing was played: {files}.", files=_some(empty)))
    if undated:
        notes.append(tr("Not counted, since the `game` line has no `date:`: {files}.", files=_some(undated)))
    return Season(tuple(ranked), tuple(order), tuple(notes), ())


def _may_be_one(one: Standing, other: Standing) -> bool:
    """Most names of two characters are like some other, so one must also be rare."""
    is_telling = min(len(one.player), len(other.player)) > 2 or min(len(one.games), len(other.games)) == 1
    return is_telling and _sat_apart(one.games, other.games)


def _some(paths: Sequence[str]) -> str:
    more = len(paths) - _MOST_NAMED
    return listed(paths) if more <= 0 else tr("{some} and {count} more", some=listed(paths[:_MOST_NAMED]), count=more)


def reckoning(games: Iterable[Digest], rate: Amount | None = None) -> Reckoning:
    notes: list[str] = []
    counted = _once_each(games, notes)
    notes += [f"{game.path}: {game.caveat}" for game in counted if game.caveat]
    played = {own[0].player: own for own in _by_player(counted)}
    notes += [
        tr("{one} and {other} are counted as two players.", one=name, other=other)
        for name, others in likely_slips(played).items()
        for other in others
        if name < other and _sat_apart(played[name], played[other])
    ]
    totals = Amounts(list(played), (sum(game.result for game in own) for own in played.values()))
    amounts = totals if rate is None else Amounts(list(totals), (to_cents(each * rate) for each in totals.values()))
    pot = tidy(-sum(amounts.values()))
    transfers, is_shortest = fewest_transfers({**amounts, POT: pot})
    if pot:
        notes.append(tr("The pot is what the totals leave over: sticks on the table, penalties or rounding."))
    if not is_shortest:
        notes.append(tr("With this many players, a shorter list of transfers may exist."))
    return Reckoning(totals, amounts, rate is not None, pot, tuple(transfers), tuple(notes))


def fewest_transfers(balances: Mapping[str, Amount]) -> tuple[list[Debt], bool]:
    """The transfers, and whether no shorter list exists. The balances sum to zero.

    A group that sums to zero settles in one transfer fewer than its size, so the aim is the most such groups.
    """
    rest = [party for party, balance in balances.items() if balance]
    groups = []
    for party in list(rest):  # two opposite balances are always a group of some best answer
        opposite = next((other for other in rest if balances[other] == -balances[party]), None)
        if party in rest and opposite is not None:
            groups.append([party, opposite])
            rest = [other for other in rest if other not in groups[-1]]
    exact = len(rest) <= MOST_EXACT
    groups += _most_groups(rest, balances) if exact else [rest]
    return [transfer for group in groups for transfer in _settle(group, balances)], exact


def _most_groups(parties: list[str], balances: Mapping[str, Amount]) -> list[list[str]]:
    sums: list[Amount] = [0]
    for party in parties:
        sums += [total + balances[party] for total in sums]
    bits = [1 << index for index in range(len(parties))]
    most = [0] * len(sums)  # by subset: the most zero-sum groups that fit in it
    for subset in range(1, len(sums)):
        most[subset] = max([most[subset ^ bit] for bit in bits if subset & bit]) + (not sums[subset])
    groups: list[list[str]] = []
    subset = len(sums) - 1
    while subset:
        if not sums[subset]:
            groups.append([])
        bit = max((bit for bit in bits if subset & bit), key=lambda bit: most[subset ^ bit])
        groups[-1].append(parties[bits.index(bit)])
        subset ^= bit
    return groups


def _settle(group: list[str], balances: Mapping[str, Amount]) -> list[Debt]:
    left = {party: balances[party] for party in group}
    transfers = []
    while any(left.values()):
        payer, payee = min(left, key=left.__getitem__), max(left, key=left.__getitem__)
        amount = min(-left[payer], left[payee])
        transfers.append(Debt(payer, payee, amount))
        left[payer] += amount
        left[payee] -= amount
    return transfers
