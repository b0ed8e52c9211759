"""Score a hand: take its best reading, refuse it if the rules do, and work out who pays."""

from functools import partial
from typing import NamedTuple

from scorer.amounts import Amount
from scorer.errors import FallsShort, HandError, NeedsTiles
from scorer.hand import Hand, Win
from scorer.rules.base import Rules
from scorer.rules.declarations import Transfer, Value, points_of
from scorer.scoring.checks import HAND_SIZE, checked, tile_count
from scorer.scoring.incomplete import holding_of, not_a_win
from scorer.text.language import tr

_MOST_COMPLETIONS = 40


class Scored(NamedTuple):
    rules: Rules
    value: Value
    transfers: list[Transfer]

    @property
    def win(self) -> Win:
        return self.value.view.win

    @property
    def points(self) -> Amount:
        return points_of(self.transfers)


def standing(value: Value) -> tuple[int, tuple[Amount, ...]]:
    """Orders readings: one that meets the requirements beats any that does not."""
    return -len(value.unmet), value.rank


def evaluate(rules: Rules, hand: Hand) -> Scored:
    try:
        win = checked(rules, hand)
    except NeedsTiles as short:
        short.completions = partial(_completions, rules, hand)
        raise
    values = rules.contenders(win)
    if not values:
        raise not_a_win(rules, win)
    return best_of(rules, values)


def best_of(rules: Rules, values: list[Value]) -> Scored:
    best = max(values, key=standing) if len(values) > 1 else values[0]
    win = best.view.win
    if best.unmet:
        needs = tr("; ").join(tr(requirement.text) for requirement in best.unmet)
        raise HandError("not-allowed", tr("Under {rules} a win needs: {needs}.", rules=rules.name, needs=needs))
    if win.discarder is not None:
        if "passed" in win.facts:
            raise HandError("furiten", tr("A player who let a winning tile go may only win by `tsumo` for now."))
        rules.check_furiten(win)
    if shortfall := rules.shortfall(best):
        refusal = FallsShort(shortfall.code, shortfall.message)
        refusal.attempt = Scored(rules, best, [])
        raise refusal
    return Scored(rules, best, rules.transfers(best))


def attempt(rules: Rules, hand: Hand) -> Scored | HandError:
    try:
        return evaluate(rules, hand)
    except HandError as refusal:
        return refusal


def _completions(rules: Rules, hand: Hand) -> list[tuple[tuple[int, ...], Scored | HandError]]:
    lacking = HAND_SIZE - tile_count(rules, hand)
    found = []
    for tiles in holding_of(rules, hand).completions(lacking):
        outcome = attempt(rules, hand._replace(tiles=hand.tiles + tiles))
        if isinstance(outcome, Scored) or outcome.code not in ("too-many-copies", "not-a-win"):
            found.append((tiles, outcome))
        if len(found) == _MOST_COMPLETIONS:
            break
    return found
