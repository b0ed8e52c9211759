"""The games of a log file, each written as a game file, and played by the very lines that are written."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count, product
from typing import NamedTuple

from scorer.game.events import parse_line
from scorer.game.header import RESERVED
from scorer.game.replay import replay
from scorer.game.sheet import round_id
from scorer.game.stores import path_on_the_game_line
from scorer.game.table import Game
from scorer.inputs.files.reading import display_name
from scorer.inputs.house import load_rules
from scorer.inputs.logs import wins
from scorer.inputs.logs.finding import Peeked, logs_in
from scorer.inputs.logs.records import STICK, DealStart, Log, LoggedDeal, with_sticks
from scorer.model.amounts import Amount, shown
from scorer.model.errors import FileError, GameError, HandError, LogError
from scorer.model.results import UNSAFE
from scorer.notation.characters import MAX_DIGITS, plain, with_joiners
from scorer.notation.values import player_key
from scorer.rules.ruleset import RuleSet
from scorer.scoring.reader import read_options
from scorer.text.language import tr, with_detail
from scorer.text.safe import visible

_Words = Mapping[str, str]  # of the `game` line

# Each lets a game go on where the usual rules end it. A log that names no rules, or a private room, may need some.
_LONGER = {"busting": "off", "dealer-stop": "off", "length": "hanchan", "target": "999000"}
_USUAL_UMA = ("20,10", "15,5", "10,5", "30,10", "30,15", "20,5", "30,20", "0,0")
_LONGEST = 40
_NOT_IN_A_NAME = re.compile(rf'(?:[ ,、:=@#+\[\]()";\ufffd]|{UNSAFE})+')
_DIGIT_TOO_MANY = re.compile(f"([0-9]{{{MAX_DIGITS}}})(?=[0-9])")
_OF_RESUME = ("resume", "round", "honba", "sticks")  # a player would take these from the `resume` line


class Imported(NamedTuple):
    text: str  # with each of the game's notes as a comment
    game: Game


def games_in(
    path: str,
    file: Peeked,
    encoding: str | None,
    preset: str | None = None,
    chosen: _Words | None = None,
    folder: str | None = None,
) -> Iterator[tuple[str, Imported | LogError]]:
    """The second game of a file is called `FILE#2`. `folder` is where the texts will be saved, if that is known."""
    shown = display_name(path)
    try:
        if file.format == "botzone":
            raise LogError(tr("{path}: Botzone's hands make no game. Score them with `scorer batch`.", path=shown))
        for number, log in enumerate(logs_in(shown, file, encoding), 1):
            name = path if number == 1 else f"{path}#{number}"
            try:
                yield name, imported(display_name(name), log, preset, chosen, folder)
            except LogError as fault:
                yield name, fault
    except FileError as fault:
        yield path, LogError(str(fault))


def imported(
    path: str, log: Log, preset: str | None = None, chosen: _Words | None = None, folder: str | None = None
) -> Imported:
    """`preset`, a name or a house-rules file, and the `chosen` options are the user's, and beat the log's."""
    if not log.deals:
        raise LogError(f"{path}: {log.damage}")
    rules, chosen = load_rules(preset := preset or wins.preset_of(log)), chosen or {}
    if "uma" not in rules.options or log.deals[0].start.players not in rules.table_sizes:
        raise LogError(tr("{path}: this game was not played under {rules}.", path=path, rules=rules))
    is_house = preset.lower().endswith(".toml")
    try:
        words = wins.options_of(log, rules) | _start_words(log, rules)
        if not is_house and rules.name in log.presets:  # any other rules come with the uma that the user wants
            words |= _result_words(log, rules.variant(read_options(rules, words)))
        words = {"rules": (path_on_the_game_line(preset, folder) or "house.toml") if is_house else rules.name, **words}
        best = _Transcript(log, rules, {**words, **chosen})
        for longer in [*({name: value} for name, value in _LONGER.items()), _LONGER]:
            if best.fault and (other := _Transcript(log, rules, {**words, **longer, **chosen})).played > best.played:
                best = other
    except HandError as fault:
        raise LogError(f"{path}: {fault.message}") from None
    return best.result()


def _starting_score(start: DealStart) -> int | None:
    return (sum(start.scores) + STICK * start.sticks) // start.players if start.scores else None


def _start_words(log: Log, rules: RuleSet) -> dict[str, str]:
    start = _starting_score(log.deals[0].start)
    if start is None or start == rules.options["start"] or wins.is_changed(rules, "start"):
        return {}
    has_oka = int(str(rules.options["return"])) > max(start, int(str(rules.options["start"])))
    return {"start": str(start)} if has_oka else {"start": str(start), "return": str(start)}


def _result_words(log: Log, rules: RuleSet) -> dict[str, str]:
    """No log names its uma. These are settings that lead from its final scores to its results, if any do."""
    if not (log.scores and log.results):
        return {}
    is_rounded = all(result % 1 == 0 for result in log.results) and any(score % 1000 for score in log.scores)
    known = {"round-results": "on"} if is_rounded else {}
    start = int(str(rules.options["start"]))
    # Below first place, a result is the score less the return, plus that place's uma.
    ranked = sorted(zip(log.results, log.scores, strict=True), reverse=True)
    _, *middle, last = (float(result) - score / 1000 for result, score in ranked)
    back = -round(sum(middle) / len(middle))
    worked_out = back * 1000, f"{round(-last - back)},{round(middle[0] + back)}"
    tries = product([*product((start + 5000, start), _USUAL_UMA), worked_out], ({}, {"ties": "shared"}))
    for words in [known, *(known | {"return": str(score), "uma": uma} | ties for (score, uma), ties in tries)]:
        with suppress(HandError):  # what was worked out may be no uma at all
            flow = rules.variant(read_options(rules, words)).flow
            if tuple(flow.results(replace(flow.start(), scores=log.scores, finished=True))) == log.results:
                return words
    return known


def _player_names(log: Log, players: int) -> list[str]:
    """A name that needs no mending is kept, whoever comes before it."""
    given = [log.name(player) for player in range(players)]
    mended = [_mended(name) or "ABCD"[player] for player, name in enumerate(given)]
    taken, wanted = {*RESERVED, *_OF_RESUME}, set(map(player_key, mended))
    for player in sorted(range(players), key=lambda player: mended[player] != given[player]):
        if player_key(mended[player]) in taken:
            numbered = (f"{mended[player]}-{number}" for number in count(2))
            mended[player] = next(name for name in numbered if player_key(name) not in taken | wanted)
        taken.add(player_key(mended[player]))
    return mended


def _mended(name: str) -> str:
    bare = plain(name := name[:_LONGEST])
    mended = "_".join(filter(None, _NOT_IN_A_NAME.split(bare)))
    mended = re.sub("^>", "_>", _DIGIT_TOO_MANY.sub(r"\1_", mended))  # `from:>` is no word
    is_sound = bare and mended == bare and not name.isascii()
    return with_joiners(name, 0, len(bare)) if is_sound else mended  # which keeps an emoji whole


class _Transcript:
    def __init__(self, log: Log, rules: RuleSet, words: _Words) -> None:
        first = log.deals[0].start
        self._log, self._names = log, _player_names(log, first.players)
        self._first = (first.dealer - first.number) % first.players  # who dealt first, and so is named first
        settings = " ".join(f"{name}:{value}" for name, value in words.items())
        players = " ".join(self._names[self._first :] + self._names[: self._first])
        self._lines = [f"game {settings}", f"players {players}"]
        self._game = replay("\n".join(self._lines), lambda _: rules)
        self._lines += [
            "# " + visible(tr("{name} is {given} in the log.", name=name, given=log.name(player)[:200]))
            for player, name in enumerate(self._names)
            if name != log.name(player)
        ]
        start = self._game.flow.starting_score()
        self._their_start = _starting_score(first) or start
        self._lead = self._their_start - start  # not 0 where the user gives another start
        self._gap: list[Amount] = [self._lead] * first.players  # the log's scores less ours, as far as that is noted
        self.played, self.fault = 0, ""
        for last, deal in zip([None, *log.deals], log.deals, strict=False):
            if self._game.state.finished:
                self.fault = with_detail(deal.start.label, tr("Under these rules the game is over before this hand."))
                break
            try:
                self._take_up(deal.start, last)
                self._hand(deal)
            except GameError as error:
                self.fault = with_detail(deal.start.label, error.message)
                break
            self.played += 1

    def result(self) -> Imported:
        log, game = self._log, self._game
        game.is_of_a_log, game.damage = True, self.fault or log.damage
        self._note("", game.damage)
        if log.is_over and not self.fault and any(deal.is_over for deal in log.deals):
            self._end()
        return Imported("\n".join(self._lines) + "\n", game)

    def _unseated(self, values: Sequence[Amount]) -> list[Amount]:
        return [values[player - self._first] for player in range(len(values))]

    @property
    def _scores(self) -> list[Amount]:
        return self._unseated(self._game.state.scores)

    def _play(self, texts: Iterable[str], comment: str = "") -> None:
        if lines := [f"{text}  # {comment}" if comment else text for text in texts]:
            self._game.play([parse_line(*each, self._game.kinds) for each in enumerate(lines, len(self._lines) + 1)])
            self._lines += lines

    def _note(self, place: str, note: str) -> None:
        if note:
            self._game.notes.append(with_detail(place, note))
            self._lines.append(f"# {visible(self._game.notes[-1])}")

    def _unexplained(self, recorded: Sequence[int] | None) -> int:
        """How many of the log's scores are neither ours, nor ours with the differences that were noted."""
        apart = [theirs - ours for theirs, ours in zip(recorded or (), self._scores, strict=False)]
        return min(sum(map(bool, apart)), sum(one != gap for one, gap in zip(apart, self._gap, strict=False)))

    def _take_up(self, start: DealStart, last: LoggedDeal | None) -> None:
        """Scores come from the log only where it lacks the hands that led to them, or the sticks of a broken hand."""
        game, is_off = self._game, self._unexplained(start.scores) > 0
        honba, sticks = game.flow.counters(game.state)[:2]
        is_next = (round_id(game, game.state), honba) == (start.round, start.honba)
        was_played = last and last.was_played_out
        words = [f"round:{start.round}", f"honba:{start.honba}"]
        # After a penalty, one site goes on with scores that do not add up.
        is_unsound = last and last.draw and not was_played and _starting_score(start) != self._their_start
        if start.scores and (is_off or sticks != start.sticks) and not (is_unsound or (is_next and was_played)):
            scores = [f"{name}:{score - self._lead}" for name, score in zip(self._names, start.scores, strict=True)]
            self._play([" ".join(["resume", *words, f"sticks:{start.sticks}", *scores])])
            self._gap = [self._lead] * start.players
        else:
            self._play([] if is_next else [" ".join(["resume", *words])])
            if is_off and start.scores:
                self._compare(start.label, start.scores)
        if was_played and not is_next:
            self._note(start.label, tr("The log goes on here, and not where the last hand leads."))

    def _compare(self, place: str, recorded: Sequence[int]) -> None:
        self._note(place, wins.differs(self._names, recorded, self._scores, shown))
        self._gap = [theirs - ours for theirs, ours in zip(recorded, self._scores, strict=True)]

    def _hand(self, deal: LoggedDeal) -> None:
        before = self._scores
        self._play(wins.game_lines(wins.played_under(deal, self._game.rules), self._names), deal.start.label)
        if not deal.is_over and not (self._log.damage and deal is self._log.deals[-1]):
            self._note("", wins.unfinished(deal))
        if not deal.was_played_out:
            return
        played = self._game.history[-1]
        after = self._unseated(played.after.scores)
        ours = with_sticks([new - old for new, old in zip(after, before, strict=True)], deal.declared)
        parts = [each.changes for each in (*deal.wins, deal.draw) if each]
        theirs = [sum(column) for column in zip(*filter(None, parts), strict=True)] if all(parts) else None
        if (note := wins.changes_differ(deal, self._names, theirs, ours)) and theirs:
            self._note(deal.start.label, note)
            self._gap = [gap + one - other for gap, one, other in zip(self._gap, theirs, ours, strict=True)]
            return
        for win, scored in zip(deal.wins, played.wins, strict=False):
            self._note(deal.start.label, wins.points_differ(win, scored.points))

    def _end(self) -> None:
        log, game = self._log, self._game
        # One player's score may be off by the sticks left over. More means that these are not the game's last hands.
        if not game.state.finished and self._unexplained(log.scores) <= 1:
            self._play(["end"])
        results = self._unseated(game.flow.results(game.state))
        if log.scores and list(log.scores) != self._scores:
            self._compare(tr("End"), log.scores)
        elif log.results and list(log.results) != results:
            self._note(tr("Result"), wins.differs(self._names, log.results, results))
