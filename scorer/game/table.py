"""A game, a line at a time. What follows from each line is up to the rule set's flow."""

from collections.abc import Sequence
from copy import copy
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple, Self

from scorer.game.bookkeeping import Bookkeeper
from scorer.game.events import ALSO, HEADER, KEYWORDS, WIN, Keywords, Line, at
from scorer.game.fields import Fields
from scorer.game.winners import Winners
from scorer.model.amounts import Amount, tidy, to_cents
from scorer.model.errors import GameError, HandError
from scorer.model.payments import Transfer
from scorer.rules.base import conflict, not_played
from scorer.rules.flow import Parties, State, Step, added
from scorer.rules.lines import END, MONEY, REPLACE, RESUME, LineKind
from scorer.rules.options import FEE, FEE_FROM
from scorer.rules.ruleset import RuleSet
from scorer.scoring.evaluate import Scored
from scorer.text.display import seated
from scorer.text.language import tr

_BETWEEN_HANDS = (RESUME, REPLACE)
_fields_at = lru_cache(maxsize=16)(Fields)  # a seating comes round again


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
    faults: Sequence[GameError]


class Game:
    def __init__(self, rules: RuleSet, players: tuple[str, ...], date: str = "", rate: Amount = 0) -> None:
        self.rules, self.date, self.rate = rules, date, rate
        self.players = players  # substitutes join at the end
        self.flow = rules.flow.for_table_of(len(players))
        self.history: list[Played] = []
        self.deals: list[list[Played]] = []  # the same less corrections, and together where a deal takes several steps
        self.read_as: dict[int, tuple[str, ...]] = {}  # the notation of each spoken line, by its number
        self.faults: list[GameError] = []  # of the lines that cannot be true, but have an amount
        self.is_of_a_log, self.damage = False, ""  # why it stops before its log does
        self.notes: list[str] = []  # where its log has other scores, and any damage
        self.deal_is_over = True
        self._marked_in_deal: frozenset[str] = frozenset()
        self.kinds = Keywords(rules.flow, players)
        self._reach(self.flow.start())

    def _reach(self, state: State) -> None:
        self._unclosed = state  # a correction after the end starts from here, since it may change the places
        self.state: State = self.flow.closed(state) if state.finished else state
        self.fields = _fields_at(self.rules, self.flow, self.players, self.seating(state), state.lent)

    @property
    def has_begun(self) -> bool:
        return any(played.line.kind not in (END, REPLACE, *MONEY) for played in self.history)

    def dues(self) -> list[Amount]:
        """By player, what changes their money beside their result: less fees, plus paid, less received."""
        dues = added([0] * len(self.players), self.state.money)
        fee, owed_by = self.flow.options[FEE], self.flow.options[FEE_FROM]
        if owed_by == "each":
            fees = [(player, -fee) for player in range(len(dues))]
        elif owed_by == "win":
            fees = [(each.before.player(seat), -fee) for each in self.history for seat in each.parties.winners]
        else:
            results = self.flow.results(self.state)
            best = [player for player, result in enumerate(results) if result == max(results)]
            share = to_cents(Decimal(fee) / len(best))
            fees = [*((player, -share) for player in best), (best[0], share * len(best) - fee)]  # the odd cent
        return [tidy(due) for due in added(dues, fees)]

    def seating(self, state: State) -> tuple[str, ...]:
        return tuple([self.players[player] for player in state.in_turn()])

    def scores(self, state: State) -> tuple[Amount, ...]:
        """Everyone's, even of those who had yet to sit down."""
        return state.scores + (self.flow.starting_score(),) * (len(self.players) - len(state.scores))

    def changes(self, played: Played) -> list[Amount]:
        return [new - old for new, old in zip(self.scores(played.after), self.scores(played.before), strict=True)]

    def after(self, lines: list[Line]) -> Self:
        """A copy that has played them, and remembers nothing before."""
        fork = copy(self)
        fork.history, fork.deals, fork.faults = [], [[]], []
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
        line, before, known = lines[0], self._unclosed, len(self.faults)
        if self.deal_is_over:
            self._marked_in_deal = frozenset()
        with seated(self.fields.seating), at(line.number, line.text):
            self._check_place(line)
            if line.kind is WIN:
                step, wins, win_lines = Winners(self.fields, before, self.mark).won(lines)
            else:
                step, wins, win_lines = self._step(line, before), [], []
        kind, faults = step.instead or line.kind, self.faults[known:]
        played = Played(
            line, kind, before, step.state, step.transfers, wins, step.notes, lines, step.parties, win_lines, faults
        )
        self.history.append(played)
        if not kind.is_a_hand:  # it has its own entry, and any hand in progress stays the last
            self.deals.insert(len(self.deals) if self.deal_is_over else -1, [played])
        elif line.kind.is_play:
            if self.deal_is_over:
                self.deals.append([])
            self.deals[-1].append(played)
            self.deal_is_over = step.ends_deal
        self._reach(step.state)

    def _step(self, line: Line, before: State) -> Step[State]:
        if line.kind in self.flow.LINES or line.kind in (END, self.flow.PLAYER_LINE, self.flow.false_win_line):
            step = self.flow.step(before, self.fields.event(line, self.mark))
            if step.fault:
                self.mark(line, step.fault)
            return step
        keeper = Bookkeeper(self.fields, before, line)
        step = keeper.step()
        if line.kind is REPLACE:
            self.players = keeper.players
            self.kinds = Keywords(self.rules.flow, [*keeper.players, *dict(step.state.lent)])
        return step

    def mark(self, line: Line, fault: HandError) -> None:
        """Once in a deal, though a later line may value the same hand again, as a draw does a ready one."""
        if line.kind in (WIN, ALSO) or fault.message not in self._marked_in_deal:
            self._marked_in_deal |= {fault.message}
            self.faults.append(GameError(fault, line.number, line.text))

    def _check_place(self, line: Line) -> None:
        if self.state.finished and not line.kind.may_follow_end:
            raise conflict(tr("The game is over. Start a new file, or take back the last line with `undo`."))
        if self.state.net and line.kind not in MONEY:
            raise conflict(tr("The results were given by `net`. Mend that line instead."))
        if line.kind.keyword in HEADER:
            raise conflict(tr("A file has one `game` line and one `players` line, at its top."))
        if line.kind in _BETWEEN_HANDS and not self.deal_is_over:
            raise conflict(tr("`{line}` comes between hands. Finish this one first.", line=line.kind))
        if line.kind is ALSO:
            raise conflict(tr("`also` must follow a win on a discard."))
        if line.kind is WIN and (keyword := line.arguments[0][0].lower()) in KEYWORDS:
            raise not_played(keyword)
