"""Several games together: a season's standings, and settling up. Only a few numbers of each game are kept."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from scorer.game.copies import Likeness, cut_short, drifted, likeness_of
from scorer.game.header import likely_slips
from scorer.game.replay import Stopped
from scorer.game.sheet import showings
from scorer.game.table import Game
from scorer.inputs.files.folders import by_name
from scorer.model.amounts import Amount, tidy, to_cents
from scorer.model.errors import FileError, GameError
from scorer.model.payments import debts
from scorer.model.phrases import later
from scorer.model.results import Amounts
from scorer.model.sheet import POT, Debt, Reckoning, Season, Showing, Standing
from scorer.notation.values import player_key
from scorer.text.display import shown_name
from scorer.text.language import listed, sentences, tr

MOST_EXACT = 18  # balances; the search for the fewest transfers doubles with each
_MOST_NAMED = 5  # of the files in a note
_CUT_SHORT = later("{path} and {other} are copies of one game, but the second has more lines. Remove the wrong one.")
_DRIFTED = later("{path} and {other} are copies of one game, but their lines or rules differ. Remove the wrong one.")


class Digest(NamedTuple):
    """All that totals need of a game."""

    path: str
    date: str
    rules: str
    rate: Amount  # that its `game` line states, or 0
    is_finished: bool
    has_begun: bool
    caveat: str
    showings: tuple[Showing, ...]
    dues: tuple[Amount, ...]  # by player
    is_a_log: bool
    damage: str  # of a log
    likeness: Likeness


class Unsound(NamedTuple):
    """A game that cannot count."""

    path: str
    fault: GameError | FileError
    date: str = ""  # if that much is known

    def __str__(self) -> str:
        return f"{self.path}:{self.fault.line}: {self.fault}" if isinstance(self.fault, GameError) else str(self.fault)


class Unsettled(GameError):
    """The fault of one game among several, which keeps them all from being settled or changed."""

    def __init__(self, path: str, error: GameError) -> None:
        super().__init__(error.fault, error.line, error.text)
        self.path = path


def digest_of(path: str, game: Game | GameError | FileError) -> Digest | Unsound:
    if not isinstance(game, Game):
        return Unsound(path, game, game.game.date if isinstance(game, Stopped) else "")
    if game.faults:
        return Unsound(path, game.faults[0], game.date)
    return Digest(
        path=path,
        date=game.date,
        rules=game.rules.name,
        rate=game.rate,
        is_finished=game.state.finished,
        has_begun=game.has_begun,
        caveat=game.flow.caveat(game.state),
        showings=tuple(showings(path, game)),
        dues=tuple(game.dues()),
        is_a_log=game.is_of_a_log,
        damage=game.damage,
        likeness=likeness_of(game),
    )


def _is_within(day: str, since: str, until: str) -> bool:
    return since <= day <= (until or day) and bool(day or not until)


def _undated(games: Iterable[Digest], since: str, until: str) -> list[str]:
    paths = [game.path for game in games if (since or until) and not game.date]
    return [tr("Not counted, since the `game` line has no `date:`: {files}.", files=_some(paths))] if paths else []


def _once_each(games: Iterable[Digest], notes: list[str]) -> list[Digest]:
    """Copies count once. Where two have drifted apart, only the players know which is right."""
    kept: dict[Likeness, Digest] = {}
    for game in games:
        first = kept.setdefault(game.likeness, game)
        if first is not game and first.path == game.path:
            notes.append(tr("{path} is named twice, and counts once.", path=game.path))
        elif first is not game and game.has_begun:
            notes.append(tr("{path} is a copy of {other}, and counts once.", path=game.path, other=first.path))
    paths = {likeness: game.path for likeness, game in kept.items()}
    for one, other in cut_short(paths):
        raise FileError(tr(_CUT_SHORT, path=one, other=other))
    for one, other in drifted(paths, (game.path for game in kept.values() if game.is_a_log)):
        raise FileError(tr(_DRIFTED, path=one, other=other))
    return list(kept.values())


def _mixed_rules(counted: Iterable[Digest]) -> list[str]:
    are_mixed = len({game.rules for game in counted if game.has_begun}) > 1
    return [tr("The games have different rules. Their results are added as they are.")] if are_mixed else []


def _by_player(games: Iterable[Digest]) -> Iterator[list[Showing]]:
    found: defaultdict[str, list[Showing]] = defaultdict(list)
    for showing in (showing for game in games for showing in game.showings):
        found[player_key(showing.player)].append(showing)
    return iter(found.values())


def _sat_apart(one: Iterable[Showing], other: Iterable[Showing]) -> bool:
    return {game.file for game in one}.isdisjoint(game.file for game in other)


def _standing(player: str, own: Sequence[Showing], places: range) -> Standing:
    hands, wins, deal_ins = map(sum, zip(*((each.hands, each.wins, each.deal_ins) for each in own), strict=True))
    points = [each.table_points for each in own if each.table_points is not None]
    with_sticks = [each for each in own if each.riichis is not None]
    won, dealt_in = sum(each.won for each in own), sum(each.dealt_in for each in own)
    return Standing(
        player=player,
        showings=tuple(own),
        games=len(own),
        total=tidy(sum(each.result for each in own)),
        average_place=round(Decimal(sum(each.place for each in own)) / len(own), 4),
        places=tuple(map([each.place for each in own].count, places)),
        hands=hands,
        wins=wins,
        deal_ins=deal_ins,
        win_rate=_share(wins, hands),
        deal_in_rate=_share(deal_ins, hands),
        table_points=tidy(sum(points)) if points else None,
        riichi_rate=_share(sum(each.riichis or 0 for each in own), sum(each.hands for each in with_sticks)),
        mean_win=to_cents(Decimal(won) / wins) if won else None,
        mean_deal_in=to_cents(Decimal(dealt_in) / deal_ins) if dealt_in else None,
    )


def _share(count: int, of: int) -> Decimal | None:
    return round(Decimal(count) / of, 4) if of else None


def season(
    games: Iterable[Digest | Unsound], since: str = "", until: str = "", by_table_points: bool = False
) -> Season:
    notes: list[str] = []
    found = list(games)
    every = [game for game in found if isinstance(game, Digest)]
    faults = tuple(tr("Not counted: {fault}", fault=game) for game in found if isinstance(game, Unsound))
    within = _once_each((game for game in every if _is_within(game.date, since, until)), notes)
    counted = [game for game in within if game.is_finished and game.has_begun]
    notes += _mixed_rules(counted)
    # friday.txt before friday-2.txt
    in_order = sorted(counted, key=lambda game: (game.date, by_name(game.path.rpartition(".")[0] or game.path)))
    order = {game.path: place for place, game in enumerate(in_order)}
    places = range(1, max((len(game.showings) for game in counted), default=0) + 1)
    by_player = {own[0].player: sorted(own, key=lambda game: order[game.file]) for own in _by_player(counted)}
    table = {name: _standing(name, own, places) for name, own in by_player.items()}
    for name, others in likely_slips(table).items():
        similar = tuple(each for each in others if _may_be_one(table[name], table[each]))
        table[name] = replace(table[name], similar=similar)
    ranked = sorted(table.values(), key=lambda each: (-each.total, each.average_place, each.player))
    if by_table_points:
        ranked.sort(key=lambda each: -(each.table_points or 0))
    for rare, other in ((each, other) for each in ranked for other in each.similar):
        if (rare.games, rare.player) < (table[other].games, other):
            advice = later("If they are one, use `scorer game rename {old} {new}` on {files}.")
            files = _some([game.file for game in rare.showings])
            notes.append(sentences(_as_two(rare.player, other), tr(advice, old=rare.player, new=other, files=files)))
    if unfinished := [game.path for game in within if not game.is_finished]:
        notes.append(tr("Not counted, since not over: {files}. `end` closes a game.", files=_some(unfinished)))
    if empty := [game.path for game in within if game.is_finished and not game.has_begun]:
        notes.append(tr("Not counted, since nothing was played: {files}.", files=_some(empty)))
    return Season(tuple(ranked), tuple(order), (*notes, *_undated(every, since, until)), faults)


def _may_be_one(one: Standing, other: Standing) -> bool:
    """Most names of two characters are like some other, so one must also be rare."""
    is_telling = min(len(one.player), len(other.player)) > 2 or min(one.games, other.games) == 1
    return is_telling and _sat_apart(one.showings, other.showings)


def _as_two(one: str, other: str) -> str:
    return tr("{one} and {other} are counted as two players.", one=shown_name(one), other=shown_name(other))


def _some(paths: Sequence[str]) -> str:
    more = len(paths) - _MOST_NAMED
    return listed(paths) if more <= 0 else tr("{some} and {count} more", some=listed(paths[:_MOST_NAMED]), count=more)


def _stated_rate(games: Iterable[Digest], notes: list[str]) -> Amount | None:
    paths = {game.rate: game.path for game in games if game.rate}
    if len(paths) > 1:
        message = later("{files} state different rates. Settle them apart, or give one rate for all.")
        raise FileError(tr(message, files=_some([*paths.values()])))
    notes += [tr("The rate is {rate}, as {path} states.", rate=rate, path=path) for rate, path in paths.items()]
    return next(iter(paths), None)


def reckoning(
    games: Iterable[Digest | Unsound], rate: Amount | None = None, since: str = "", until: str = ""
) -> Reckoning:
    """No money moves while any game that may count has a fault: that raises `Unsettled` or `FileError`."""
    every = []
    for game in games:
        if game.date and not _is_within(game.date, since, until):
            continue
        if isinstance(game, Unsound):
            raise Unsettled(game.path, game.fault) if isinstance(game.fault, GameError) else game.fault
        if game.damage:
            advice = tr("Nothing is settled on a damaged log. Import it, and finish its game file by hand.")
            raise FileError(sentences(f"{game.path}: {game.damage}", advice))
        every.append(game)
    notes = _undated(every, since, until)
    counted = _once_each((game for game in every if _is_within(game.date, since, until)), notes)
    notes += _mixed_rules(counted)
    notes += [f"{game.path}: {game.caveat}" for game in counted if game.caveat]
    rate = rate or _stated_rate(counted, notes)
    if rate is None and any(any(game.dues) for game in counted):
        notes.append(tr("Fees and payments are money. No rate is given, so a point counts as 1 beside them."))
    played = {own[0].player: own for own in _by_player(counted)}
    for name, others in likely_slips(played).items():
        notes += [_as_two(name, other) for other in others if name < other and _sat_apart(played[name], played[other])]
    totals = Amounts(list(played), (sum(game.result for game in own) for own in played.values()))
    amounts = totals if rate is None else Amounts(list(totals), (to_cents(each * rate) for each in totals.values()))
    owed = {player_key(name): amount for name, amount in amounts.items()}
    for game in counted:
        for showing, change in zip(game.showings, game.dues, strict=True):
            owed[player_key(showing.player)] += change
    due, pot = Amounts(list(amounts), owed.values()), tidy(-sum(owed.values()))
    transfers, is_shortest = fewest_transfers({**due, POT: pot})
    if pot:
        notes.append(tr("The pot is what is left over: fees, sticks on the table, penalties or rounding."))
    if not is_shortest:
        notes.append(tr("With this many players, a shorter list of transfers may exist."))
    return Reckoning(
        totals=totals,
        amounts=amounts,
        due=due,
        pot=pot,
        transfers=tuple(transfers),
        notes=tuple(notes),
        has_rate=rate is not None,
    )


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
    owed = debts(balances[party] for party in group)
    return [Debt(group[payer], group[payee], tidy(amount)) for payer, payee, amount in owed]
