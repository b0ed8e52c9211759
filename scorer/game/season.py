"""A season: what each game gave each player, and their totals."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from scorer.game.names import likely_slips
from scorer.game.table import Game
from scorer.inputs.files.folders import by_name
from scorer.model.amounts import Amount, tidy
from scorer.notation.values import player_key
from scorer.text.language import listed, sentences, tr

_MOST_NAMED = 5  # of the files in a note


class Showing(NamedTuple):
    """One player in one game."""

    date: str
    file: str
    place: int  # from 1
    score: Amount
    result: Amount
    table_points: Amount | None
    hands: int
    wins: int
    deal_ins: int


def showings(path: str, game: Game) -> Iterator[Showing]:
    """By player. Of a game that is not over, how they stand."""
    hands, wins, deal_ins = Counter[int](), Counter[int](), Counter[int]()
    for steps in game.deals:
        hands.update(steps[0].before.chairs * steps[-1].kind.is_a_hand)
        for played in steps:
            wins.update(map(played.before.player, played.parties.winners))
            deal_ins.update(map(played.before.player, played.parties.discarders))
    state = game.state
    places, results = game.flow.places(state), game.flow.results(state)
    points = game.flow.table_points(state) if state.finished else None
    for n, score in enumerate(state.scores):
        own = points[n] if points else None
        yield Showing(game.date, path, places[n] + 1, score, results[n], own, hands[n], wins[n], deal_ins[n])


@dataclass
class Standing:
    player: str
    games: list[Showing] = field(default_factory=list)
    similar: list[str] = field(default_factory=list)

    @property
    def total(self) -> Amount:
        return tidy(sum(each.result for each in self.games))

    @property
    def table_points(self) -> Amount | None:
        points = [each.table_points for each in self.games if each.table_points is not None]
        return tidy(sum(points)) if points else None

    @property
    def average_place(self) -> Decimal:
        return Decimal(sum(each.place for each in self.games)) / len(self.games)

    @property
    def counts(self) -> tuple[int, int, int]:
        """Hands, wins and deal-ins."""
        hands, wins, deal_ins = map(
            sum, zip(*((each.hands, each.wins, each.deal_ins) for each in self.games), strict=True)
        )
        return hands, wins, deal_ins


def in_order(date: str, path: str) -> tuple[str, list[str | int]]:
    return date, by_name(path.rpartition(".")[0] or path)  # friday.txt before friday-2.txt


class Season:
    """Keeps a few numbers of each game, and not the game."""

    def __init__(self, since: str = "", until: str = "") -> None:
        self._since, self._until = since, until
        self._standings: dict[str, Standing] = {}
        self._rules: set[str] = set()
        self._unfinished: list[str] = []
        self._undated: list[str] = []
        self.most_players = 0

    def add(self, path: str, game: Game) -> None:
        if (self._since or self._until) and not game.date:
            self._undated.append(path)
        elif not self._since <= game.date <= (self._until or game.date):
            return
        elif not game.state.finished:
            self._unfinished.append(path)
        else:
            self._rules.add(game.rules.name)
            self.most_players = max(self.most_players, len(game.players))
            for name, showing in zip(game.players, showings(path, game), strict=True):
                self._standings.setdefault(player_key(name), Standing(name)).games.append(showing)

    def standings(self, by_table_points: bool = False) -> list[Standing]:
        """The best first, each with their games in order."""
        by_player = {each.player: each for each in self._standings.values()}
        for each in by_player.values():
            each.games.sort(key=lambda game: in_order(game.date, game.file))
        for name, others in likely_slips(by_player).items():
            by_player[name].similar = [other for other in others if _may_be_one(by_player[name], by_player[other])]
        return sorted(
            by_player.values(),
            key=lambda each: (
                -(each.table_points or 0) * by_table_points,
                -each.total,
                each.average_place,
                each.player,
            ),
        )

    def notes(self, standings: Sequence[Standing]) -> list[str]:
        notes = [
            sentences(
                tr("{one} and {other} are counted as two players.", one=rare.player, other=other),
                tr(
                    "If they are one, replace the name throughout {files}, in a text editor.",
                    files=_some([game.file for game in rare.games]),
                ),
            )
            for rare in standings
            for other in rare.similar
            if (len(rare.games), rare.player) < (len(self._standings[player_key(other)].games), other)
        ]
        if self._unfinished:
            notes.append(
                tr("Not counted, since not over: {files}. `end` closes a game.", files=_some(self._unfinished))
            )
        if self._undated:
            notes.append(tr("Not counted, since the `game` line has no `date:`: {files}.", files=_some(self._undated)))
        if len(self._rules) > 1:
            notes.append(tr("The games have different rules. Their results are added as they are."))
        return notes


def _may_be_one(one: Standing, other: Standing) -> bool:
    """Not if they have sat together. Most names of two characters are like some other, so one must also be rare."""
    is_telling = min(len(one.player), len(other.player)) > 2 or min(len(one.games), len(other.games)) == 1
    return is_telling and {game.file for game in one.games}.isdisjoint(game.file for game in other.games)


def _some(paths: Sequence[str]) -> str:
    more = len(paths) - _MOST_NAMED
    return listed(paths) if more <= 0 else tr("{some} and {count} more", some=listed(paths[:_MOST_NAMED]), count=more)
