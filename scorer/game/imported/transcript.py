"""Write a log as a game file, playing each line as it is written."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from scorer.game.events import ALSO, WIN, Line, at, parse_line
from scorer.game.header import KEYWORDS
from scorer.game.imported import settings
from scorer.game.imported.names import player_names
from scorer.game.imported.settings import Options
from scorer.game.sheet import round_id
from scorer.game.table import Game
from scorer.inputs.logs import comparing
from scorer.inputs.logs.comparing import by_name, differs
from scorer.inputs.logs.lines import game_lines
from scorer.inputs.logs.records import STICK, Deal, Log, Start
from scorer.model.amounts import Amount, shown
from scorer.model.errors import GameError, HandError, LogError
from scorer.notation.characters import plain
from scorer.notation.parser import parse
from scorer.regions.registry import rules_named
from scorer.rules.lines import RESUME, LineKind
from scorer.rules.ruleset import RuleSet
from scorer.text.language import tr, with_detail
from scorer.text.safe import visible

T = TypeVar("T")


class Imported(NamedTuple):
    text: str
    game: Game
    notes: list[str]  # each is a comment in the text too
    damage: str  # why the game stops before the log does; the last of the notes


def imported(path: str, log: Log, preset: str | None = None, chosen: Options | None = None) -> Imported:
    """`preset` and the `chosen` options are the user's, and beat the log's."""
    if not log.deals:
        raise LogError(f"{path}: {log.damage}")
    rules, chosen = rules_named(preset or comparing.preset_of(log)), chosen or {}
    if "uma" not in rules.options or log.deals[0].start.players not in rules.table_sizes:
        raise LogError(tr("{path}: this game was not played under {rules}.", path=path, rules=rules.name))
    try:
        options = comparing.options_of(log) | settings.start_options(log, rules)
        options |= settings.result_options(log, settings.with_options(rules, options))
        best = _Transcript(log, rules, options | chosen)
        for longer in settings.LONGER_GAMES if best.fault else ():
            if (other := _Transcript(log, rules, options | longer | chosen)).played > best.played:
                best = other
            if not best.fault:
                break
    except HandError as fault:
        raise LogError(f"{path}: {fault.message}") from None
    return best.result()


def _parsed(number: int, text: str, kinds: Mapping[str, LineKind]) -> Line:
    """As `parse_line` would give it. Our names are sound, so most lines can take the quicker parser of a lone hand."""
    first, _, rest = (line := plain(text)).partition(" ")
    kind = kinds[first] if first in KEYWORDS or first == RESUME.keyword else WIN
    if kind is ALSO:
        name, _, rest = rest.partition(" ")
        fields = [(name, len(first) + 1)]
    elif kind.shape == "win":
        fields = [(first, 0)] * (kind is WIN)
    else:
        return parse_line(number, text, kinds)
    with at(number, text):
        return Line(number, text, kind, fields, parse(rest.rjust(len(line))))


class _Transcript:
    def __init__(self, log: Log, rules: RuleSet, options: Options) -> None:
        first = log.deals[0].start
        self._log, self._names = log, player_names(log, first.players)
        self._first = (first.dealer - first.number) % first.players  # who dealt first, and so is named first
        words = "".join(f" {name}:{value}" for name, value in options.items())
        self._lines = [f"game rules:{rules.name}{words}", f"players {' '.join(self._seated(self._names))}"]
        self._game = Game(settings.with_options(rules, options), tuple(self._seated(self._names)))
        self._lines += [
            "# " + visible(tr("{name} is {given} in the log.", name=name, given=log.name(player)[:200]))
            for player, name in enumerate(self._names)
            if name != log.name(player)
        ]
        self._notes: list[str] = []
        self._gap: list[Amount] = [0] * first.players  # the log's scores less ours, as far as that is noted
        self.played, self.fault = 0, ""
        for deal in log.deals:
            try:
                self._take_up(deal.start)
                self._hand(deal)
            except GameError as error:
                self.fault = with_detail(deal.start.label, error.message)
                break
            self.played += 1

    def result(self) -> Imported:
        log, damage = self._log, self.fault or self._log.damage
        self._note("", damage or comparing.unfinished(log))
        if log.is_over and not self.fault:
            self._end()
        return Imported("\n".join(self._lines) + "\n", self._game, self._notes, damage)

    def _seated(self, by_player: Sequence[T]) -> list[T]:
        return [*by_player[self._first :], *by_player[: self._first]]

    def _unseated(self, values: Sequence[T]) -> list[T]:
        return [values[player - self._first] for player in range(len(values))]

    @property
    def _scores(self) -> list[Amount]:
        return self._unseated(self._game.state.scores)

    def _play(self, texts: Iterable[str], comment: str = "") -> None:
        numbered = list(enumerate(texts, len(self._lines) + 1))
        self._game.play([_parsed(*each, self._game.kinds) for each in numbered])
        self._lines += [f"{text}  # {comment}" if comment else text for _, text in numbered]

    def _note(self, place: str, note: str) -> None:
        if note:
            self._notes.append(with_detail(place, note))
            self._lines.append(f"# {visible(self._notes[-1])}")

    def _unexplained(self, recorded: Sequence[int] | None) -> int:
        """How many of the log's scores are neither ours, nor ours with the differences that were noted."""
        apart = [theirs - ours for theirs, ours in zip(recorded or (), self._scores, strict=False)]
        return min(sum(map(bool, apart)), sum(one != gap for one, gap in zip(apart, self._gap, strict=False)))

    def _take_up(self, start: Start) -> None:
        """Scores come from the log only where it lacks the hands that led to them."""
        game, is_off = self._game, self._unexplained(start.scores) > 0
        honba, sticks = game.flow.counters(game.state)[:2]
        is_next = not game.state.finished and (round_id(game, game.state), honba) == (start.round, start.honba)
        if is_next and (self.played or not is_off):
            if is_off and start.scores:
                self._note(start.label, self._scores_differ(start.scores))
                self._gap = [theirs - ours for theirs, ours in zip(start.scores, self._scores, strict=True)]
            return
        words = [f"round:{start.round}", f"honba:{start.honba}"]
        if start.scores and (is_off or sticks != start.sticks):
            pairs = zip(self._names, start.scores, strict=True)
            words += [f"sticks:{start.sticks}", *self._seated([f"{name}:{score}" for name, score in pairs])]
            self._gap = [0] * start.players
        self._play([f"resume {' '.join(words)}"])
        if self.played:
            self._note(start.label, tr("The log goes on here, and not where the last hand leads."))

    def _scores_differ(self, recorded: Sequence[int]) -> str:
        return differs(by_name(self._names, recorded, shown), by_name(self._names, self._scores, shown))

    def _hand(self, deal: Deal) -> None:
        if not deal.is_over:
            return
        before = self._scores
        self._play(game_lines(deal, self._names.__getitem__), deal.start.label)
        played = self._game.history[-1]
        after = self._unseated(played.after.scores)
        ours = [after[each] - before[each] + STICK * (each in deal.declared) for each in range(len(after))]
        parts = [each.recorded.changes for each in (*deal.wins, deal.draw) if each]
        theirs = [sum(column) for column in zip(*filter(None, parts), strict=True)] if all(parts) else None
        if (note := comparing.changes_differ(deal, self._names, theirs, ours)) and theirs:
            self._note(deal.start.label, note)
            self._gap = [gap + one - other for gap, one, other in zip(self._gap, theirs, ours, strict=True)]
            return
        for win, scored in zip(deal.wins, played.wins, strict=False):
            self._note(deal.start.label, comparing.points_differ(win, scored.points))

    def _end(self) -> None:
        log, game = self._log, self._game
        # One player's score may be off by the sticks left over. More means that these are not the game's last hands.
        if not game.state.finished and self._unexplained(log.scores) <= 1:
            self._play(["end"])
        results = self._unseated(game.flow.results(game.state))
        if log.scores and list(log.scores) != self._scores:
            self._note(tr("End"), self._scores_differ(log.scores))
        elif log.results and list(log.results) != results:
            self._note(tr("Result"), differs(by_name(self._names, log.results), by_name(self._names, results)))
