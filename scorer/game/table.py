"""A game, a line at a time. What follows from each line is up to the rule set's flow."""

from collections.abc import Container, Sequence
from copy import copy
from typing import NamedTuple, Self

from scorer.game.bookkeeping import Bookkeeper
from scorer.game.events import ALSO, BY_A_KONG, BY_A_PLAYER, GAME, PLAYERS, WIN, Line, at
from scorer.game.fields import Fields
from scorer.game.header import KEYWORDS
from scorer.game.winners import Winners
from scorer.model.amounts import Amount
from scorer.model.errors import HandError
from scorer.model.payments import Transfer
from scorer.notation.values import player_key
from scorer.rules.flow import AnyFlow
from scorer.rules.lines import ADJUST, END, PENALTY, REPLACE, RESUME, LineKind
from scorer.rules.refusals import conflict, not_played
from scorer.rules.ruleset import RuleSet
from scorer.rules.steps import Parties, State, Step
from scorer.scoring.evaluate import Scored
from scorer.text.display import seated
from scorer.text.language import tr

_AFTER_THE_END = (ADJUST, PENALTY)
_BETWEEN_HANDS = (RESUME, REPLACE)


class Played(NamedTuple):
    """What a line did. Its transfers and wins are by seat, as `before` seats the players."""

    line: Line
    kind: LineKind
    before: State
    after: State
    transfers: Sequence[Transfer]
    wins: list[Scored]
    notes: tuple[str, ...]
    lines: Sequence[Line]  # several with `also`
    parties: Parties
    win_lines: Sequence[Line]  # one for each of `wins`


class Game:
    def __init__(self, rules: RuleSet, players: tuple[str, ...], date: str = "", new: Container[int] = ()) -> None:
        """`new` numbers the lines being added. The others were stored, so a newer check only notes them."""
        self._new = new
        self._doubts: list[str] = []
        self.rules, self.date = rules, date
        self.players = players  # substitutes join at the end
        self.flow = rules.flow.for_table_of(len(players))
        self.history: list[Played] = []
        self.deals: list[list[Played]] = []  # the same less corrections, and together where a deal takes several steps
        self.read_as: dict[int, tuple[str, ...]] = {}  # the notation of each spoken line, by its number
        self.deal_is_over = True
        self.kinds = _kinds(self.flow, players)
        self._reach(self.flow.start())

    def _reach(self, state: State) -> None:
        self._unclosed = state  # a correction after the end starts from here, since it may change the places
        self.state: State = self.flow.closed(state) if state.finished else state
        self.fields = Fields(self.rules, self.flow, self.players, self.seating(state))

    def seating(self, state: State) -> tuple[str, ...]:
        return tuple([self.players[state.player(seat)] for seat in range(self.flow.players)])

    def scores(self, state: State) -> tuple[Amount, ...]:
        """Everyone's, even of those who had yet to sit down."""
        return state.scores + (self.flow.starting_score(),) * (len(self.players) - len(state.scores))

    def changes(self, played: Played) -> list[Amount]:
        return [new - old for new, old in zip(self.scores(played.after), self.scores(played.before), strict=True)]

    def after(self, lines: list[Line]) -> Self:
        """A copy that has played them, and remembers nothing before."""
        fork = copy(self)
        fork.history, fork.deals = [], [[]]
        if lines:
            fork.play(lines)
        return fork

    def before(self, played: Played) -> Self:
        """A copy as it stood then, which remembers nothing."""
        fork = self.after([])
        fork.players = self.players[: len(played.before.scores)]  # less those who had yet to sit down
        fork._reach(played.before)
        return fork

    def play(self, lines: list[Line]) -> None:
        """One line, with any `also` lines that follow it."""
        line, before = lines[0], self._unclosed
        self._doubts = []
        with seated(self.fields.seating), at(line.number, line.text):
            self._check_place(line)
            if line.kind is WIN:
                step, wins, win_lines = Winners(self.fields, before, self._mark).won(lines)
            else:
                step, wins, win_lines = self._step(line, before), [], []
        notes = (*self._doubts, *step.notes)
        kind = step.instead or line.kind
        played = Played(line, kind, before, step.state, step.transfers, wins, notes, lines, step.parties, win_lines)
        self.history.append(played)
        if line.kind.is_play:
            self.deals += [[]] * self.deal_is_over
            self.deals[-1].append(played)
            self.deal_is_over = step.ends_deal
        self._reach(step.state)

    def _step(self, line: Line, before: State) -> Step[State]:
        if line.kind in self.flow.LINES or line.kind in (END, self.flow.PLAYER_LINE):
            return self.flow.step(before, self.fields.event(line))
        keeper = Bookkeeper(self.fields, before, line)
        step = keeper.step()
        if keeper.players != self.players:
            self.players, self.kinds = keeper.players, _kinds(self.flow, keeper.players)
        return step

    def _mark(self, line: Line, fault: HandError) -> None:
        if line.number in self._new:
            with at(line.number, line.text):
                raise fault
        if fault.message not in self._doubts:
            self._doubts.append(fault.message)

    def _check_place(self, line: Line) -> None:
        if self.state.finished and line.kind not in _AFTER_THE_END:
            raise conflict(tr("The game is over. Start a new file, or take back the last line with `undo`."))
        if line.kind in (GAME, PLAYERS):
            raise conflict(tr("A file has one `game` line and one `players` line, at its top."))
        if line.kind in _BETWEEN_HANDS and not self.deal_is_over:
            raise conflict(tr("`{line}` comes between hands. Finish this one first.", line=line.kind.keyword))
        if line.kind is ALSO:
            raise conflict(tr("`also` must follow a win on a discard."))
        if line.kind is WIN and (keyword := line.arguments[0][0].lower()) in KEYWORDS:
            raise not_played(keyword)


def _kinds(flow: AnyFlow, players: Sequence[str]) -> dict[str, LineKind]:
    """By keyword. One of other rules is read as a win, whose check then says that these rules lack it."""
    taken = set(map(player_key, players))
    kinds = dict.fromkeys(KEYWORDS, WIN) | {
        keyword: kind
        for kind in (GAME, PLAYERS, ALSO, *flow.lines)
        for keyword in (kind.keyword, *kind.aliases.split())
        if keyword not in taken
    }
    return kinds | {BY_A_PLAYER: flow.PLAYER_LINE or WIN} | ({BY_A_KONG: flow.KONG_LINE} if flow.KONG_LINE else {})
