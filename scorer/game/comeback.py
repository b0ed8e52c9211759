"""What each player must win to climb. Arithmetic says where to look, and every answer is then scored and paid."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate, combinations
from math import inf
from typing import NamedTuple

from scorer.game.events import parse_line
from scorer.game.sheet import sheet_of
from scorer.game.table import Game
from scorer.game.winners import at_the_table
from scorer.model.amounts import Amount
from scorer.model.errors import HandError
from scorer.model.hand import Hand, Said, Words
from scorer.model.sheet import Climb, Comeback
from scorer.notation.words import FROM, TSUMO
from scorer.rules.flow import Claim, Ladder
from scorer.rules.patterns import pattern_names
from scorer.rules.ruleset import RuleSet
from scorer.scoring.evaluate import Scored, attempt, evaluate

_MOST_PATTERNS = 3  # in one stated win
_MOST_WEIGHED = 50  # rungs; a longer ladder rises evenly
_GUESSES = 5  # after which a search goes by halves


class _Trial(NamedTuple):
    rung: int
    rank: tuple[int, bool]  # the place from 1, and whether it is shared
    scores: Sequence[Amount]
    scored: Scored | None  # a score pad has none


@lru_cache(maxsize=512)
def _said(rules: RuleSet, words: str) -> tuple[Said, ...]:
    return rules.vocabulary.say_all(words.split()).said


def _points(rules: RuleSet, words: str) -> Amount | None:
    outcome = attempt(rules, Hand((), None, (), rules.vocabulary.say_all(words.split())))
    return outcome.points if isinstance(outcome, Scored) else None


@lru_cache(maxsize=8)
def _by_patterns(rules: RuleSet, how: str) -> Ladder:
    """One way of stating each amount, with the fewest patterns."""
    ids = [pattern.id for pattern in rules.patterns.values() if not pattern.spoken]
    by_points: dict[Amount, str] = {}
    for named in (("plain",), *(each for size in range(_MOST_PATTERNS) for each in combinations(ids, size + 1))):
        if (points := _points(rules, f"as:{','.join(named)} {how}")) is not None:
            by_points.setdefault(points, f"as:{','.join(named)}")
    return Ladder(tuple(by_points[points] for points in sorted(by_points)))


def ladder_of(game: Game, discarder: str | None) -> Ladder:
    return game.flow.ladder(game.state) or _by_patterns(game.rules, "ron" if discarder else "tsumo")


@lru_cache(maxsize=8)
def _heights(rules: RuleSet, ladder: Ladder) -> Sequence[Amount]:
    """Of the rungs. Whoever wins, and from whom, the payments grow about in step with these."""
    if len(ladder.values) > _MOST_WEIGHED or not rules.scoring.SCORES_HANDS:
        return range(1, len(ladder.values) + 1)
    return list(accumulate((_points(rules, f"{ladder.form.format(each)} tsumo") or 0 for each in ladder.values), max))


class _Way:
    """One player's wins from one discarder, or self-drawn."""

    def __init__(self, game: Game, player: int, discarder: str | None) -> None:
        self._game, self._player, self._discarder = game, player, discarder
        self._name, self._how = game.players[player], f"from:{discarder}" if discarder else "tsumo"
        self._ladder = ladder_of(game, discarder)
        self._heights = _heights(game.rules, self._ladder)
        self._trials: dict[int, _Trial | None] = {}  # by rung; None where it is refused
        if game.flow.PLAYER_LINE:
            self._event = game.fields.event(parse_line(0, f"{self._name} 1 {self._how}", game.kinds), game.mark)
            return
        seating = game.fields.seating
        seat, loser = seating.index(self._name), seating.index(discarder) if discarder else None
        how = TSUMO.said(self._how, True) if loser is None else FROM.said(self._how, loser)
        step, hand = game.flow.before_win(game.state, Claim(seat, Hand((), None, (), Words([how])), loser))
        self._state, self._claim = step.state, Claim(seat, hand, loser)

    def _value(self, rung: int) -> str:
        return self._ladder.form.format(self._ladder.values[rung])

    def _paid(self, value: str) -> tuple[tuple[Amount, ...], Scored | None]:
        game = self._game
        if game.flow.PLAYER_LINE:
            return game.flow.step(game.state, self._event._replace(points=int(value))).state.scores, None
        seat, hand, discarder, _ = self._claim
        claim = Claim(seat, hand.saying(_said(game.rules, value) + hand.words.said), discarder)
        scored = evaluate(game.rules, *at_the_table(game.flow, self._state, [claim]))
        return self._state.scores_after(scored.transfers), scored

    def _trial(self, rung: int) -> _Trial | None:
        if rung not in self._trials:
            self._trials[rung] = None
            with suppress(HandError):
                scores, scored = self._paid(self._value(rung))
                places = self._game.flow.places(replace(self._game.state, scores=scores))
                own = places[self._player]
                self._trials[rung] = _Trial(rung, (own + 1, places.count(own) > 1), scores, scored)
        return self._trials[rung]

    def _least_from(self, rung: int) -> _Trial | None:
        """Some rungs are refused, as 20 fu is on a discard."""
        return next(filter(None, map(self._trial, range(rung, len(self._heights)))), None)

    def _height_for(self, place: int) -> float:
        """If each rival's lead goes on shrinking as it has between the lowest and the highest win tried."""
        now, own = self._game.state.scores, self._player
        seen = sorted((self._heights[rung], trial.scores) for rung, trial in self._trials.items() if trial)
        if not seen:
            return float(sorted(now)[-place] - now[own])
        (low, before), (high, after) = seen[0] if seen[1:] else (0, now), seen[-1]
        passed_at = []
        for rival in {*range(len(now))} - {own}:
            lead = after[rival] - after[own]
            lost = before[rival] - before[own] - lead
            passed_at.append(float(high) + float(lead * (high - low) / lost) if lost else inf)
        return sorted(passed_at)[-place]

    def _least(self, rank: tuple[int, bool], low: int) -> _Trial | None:
        """No rung below `low` is enough."""
        high, tries = len(self._heights), 0
        while low < high:
            guess = bisect_left(self._heights, self._height_for(rank[0]), low, high - 1)
            rung = guess if tries < _GUESSES else (low + high) // 2
            trial, tries = self._least_from(rung), tries + 1
            low, high = (trial.rung + 1, high) if trial and trial.rank > rank else (low, rung)
        return self._least_from(low)

    def climbs(self, now: int) -> Iterator[Climb]:
        """To each place above that one, which counts from 0."""
        low = 0
        for place in range(now, 0, -1):
            for may_share in (True, False):
                if not (trial := self._least((place, may_share), low)):
                    return
                low = trial.rung
                yield (climb := self._climb(trial, place))
                if not climb.is_shared:
                    break

    def _climb(self, trial: _Trial, place: int) -> Climb:
        value, gain = self._value(trial.rung), trial.scores[self._player] - self._game.state.scores[self._player]
        line, points, worth = f"{self._name} {value} {self._how}", gain, ""
        if win := trial.scored:
            points, worth = win.points, win.rules.wording.worth(win.value) or pattern_names(win.value.hits)
        return Climb(self._name, place, trial.rank == (place, True), self._discarder, value, line, points, gain, worth)


def needs(game: Game) -> Iterator[Climb]:
    """The leader's first, each from the nearest place up, a tie before it. A place out of reach has none."""
    places = game.flow.places(game.state)
    seated = sorted(game.state.chairs, key=places.__getitem__) if not game.state.finished else []
    for player in filter(places.__getitem__, seated):
        found: list[Climb] = []
        for discarder in (None, *(game.players[other] for other in seated if other != player)):
            with suppress(HandError):  # such as for a player who has left the hand
                found += _Way(game, player, discarder).climbs(places[player])
        yield from sorted(found, key=lambda climb: (-climb.place, not climb.is_shared))


def comeback_of(game: Game) -> Comeback:
    return Comeback(sheet_of(game, has_rows=False), tuple(needs(game)))
