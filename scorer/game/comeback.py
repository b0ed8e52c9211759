"""What each player must win to climb. Every answer is found by playing it on a copy of the game."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations

from scorer.game.events import parse_line
from scorer.game.table import Game
from scorer.model.amounts import Amount
from scorer.model.errors import GameError
from scorer.model.hand import Hand
from scorer.model.sheet import Climb
from scorer.rules.flow import Ladder
from scorer.rules.patterns import pattern_names
from scorer.rules.ruleset import RuleSet
from scorer.scoring.evaluate import Scored, attempt

_MOST_PATTERNS = 3  # in one stated win


@lru_cache(maxsize=8)
def _by_patterns(rules: RuleSet, how: str) -> Ladder:
    """One way of stating each amount, with the fewest patterns."""
    ids = [pattern.id for pattern in rules.patterns.values() if not pattern.spoken]
    by_points: dict[Amount, str] = {}
    for named in (("plain",), *(each for size in range(_MOST_PATTERNS) for each in combinations(ids, size + 1))):
        value = f"as:{','.join(named)}"
        outcome = attempt(rules, Hand((), None, (), rules.vocabulary.say_all([value, how])))
        if isinstance(outcome, Scored):
            by_points.setdefault(outcome.points, value)
    return Ladder([by_points[points] for points in sorted(by_points)])


def ladder_of(game: Game, discarder: str | None) -> Ladder:
    return game.flow.ladder(game.state) or _by_patterns(game.rules, "ron" if discarder else "tsumo")


def _played(game: Game, player: int, discarder: str | None, value: str) -> Climb | None:
    name = game.players[player]
    line = f"{name} {value} {f'from:{discarder}' if discarder else 'tsumo'}"
    try:
        after = game.after([parse_line(0, line, game.kinds)])
    except GameError:
        return None
    if after.faults:
        return None
    (played,), places = after.history, game.flow.places(after.state)
    is_shared, gain = places.count(places[player]) > 1, game.changes(played)[player]
    points, worth = gain, ""
    for win in played.wins:
        points, worth = win.points, win.rules.wording.worth(win.value) or pattern_names(win.value.hits)
    return Climb(name, places[player] + 1, is_shared, discarder, value, line, points, gain, worth)


def _climb(game: Game, player: int, discarder: str | None) -> Iterator[Climb]:
    values, form = ladder_of(game, discarder)

    @cache
    def least_from(rung: int) -> Climb | None:
        """Some rungs are refused, as 20 fu is on a discard."""
        tried = (_played(game, player, discarder, form.format(value)) for value in values[rung:])
        return next(filter(None, tried), None)

    def least(place: int, may_share: bool) -> Climb | None:
        def is_enough(rung: int) -> bool:
            return (need := least_from(rung)) is None or (need.place, need.is_shared) <= (place, may_share)

        need = least_from(bisect_left(range(len(values)), True, key=is_enough))
        return need and need._replace(place=place, is_shared=need.is_shared and need.place == place)

    for place in range(game.flow.places(game.state)[player], 0, -1):
        if need := least(place, may_share=True):
            yield need
            if need.is_shared and (outright := least(place, may_share=False)):
                yield outright


def needs(game: Game) -> list[Climb]:
    """The leader's first, each from the nearest place up, a tie before it. A place out of reach has none."""
    places = game.flow.places(game.state)
    seated = sorted(game.state.chairs, key=places.__getitem__) if not game.state.finished else []
    found = [
        need
        for player in seated
        for discarder in (None, *(game.players[other] for other in seated if other != player))
        for need in _climb(game, player, discarder)
    ]
    order = [game.players[player] for player in seated]
    return sorted(found, key=lambda need: (order.index(need.player), -need.place, not need.is_shared))
