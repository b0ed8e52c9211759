"""Score a hand: take its best reading, refuse it if the rules do, and work out who pays."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from scorer.model.amounts import Amount
from scorer.model.errors import HandError, WorthTooLittle
from scorer.model.hand import Hand, Meld, Win
from scorer.model.payments import Transfer, points_of
from scorer.model.phrases import Phrase
from scorer.model.tiles import KIND, counts, tally
from scorer.notation.words import CLAIMED, PASSED
from scorer.readings.distance import Holding
from scorer.readings.search import shapes_of
from scorer.rules.base import Value
from scorer.rules.ruleset import RuleSet
from scorer.scoring.checks import checked, concealed_tiles, own_melds, tile_count
from scorer.scoring.claims import check_claimed
from scorer.text.display import draw, draw_each, how_read
from scorer.text.language import sentences, tr, tr_n

_MOST_COMPLETIONS = 40


class Scored(NamedTuple):
    rules: RuleSet
    value: Value
    transfers: tuple[Transfer, ...] = ()
    working: tuple[Phrase, ...] = ()

    @property
    def win(self) -> Win:
        return self.value.view.win

    @property
    def points(self) -> Amount:
        return points_of(self.transfers)

    def notes(self) -> tuple[str, ...]:
        win = self.value.view.win
        own = (*win.notes, *self.rules.wording.notes(self.value))
        if win.others and not self.rules.scoring.PAYS_KONGS:
            return (*own, tr("Kongs are not paid under these rules."))
        return own


class FallsShort(HandError):
    """A complete hand that is worth too little. `attempt` is what it did score."""

    def __init__(self, shortfall: HandError, attempt: Scored, hand: Hand | None = None) -> None:
        super().__init__(shortfall.code, shortfall.message)
        self.attempt, self.hand = attempt, hand
        self.hint = shortfall.hint if isinstance(shortfall, WorthTooLittle) else ""

    def beside_ways_out(self) -> str:
        """The message, less what they repeat. Only a hand with tiles has any."""
        if not (self.hint and self.hand and self.attempt.value.view.reading):
            return self.message
        return sentences(*map(str.strip, self.message.split(self.hint)))


class NeedsTiles(HandError):
    """A hand one or two tiles short."""

    def __init__(self, message: str, rules: RuleSet, hand: Hand) -> None:
        super().__init__("tile-count", message)
        self.rules, self.hand = rules, hand

    @cached_property
    def completions(self) -> list[tuple[tuple[int, ...], Scored | HandError]]:
        """Scoring every one is slow, so it waits until someone asks."""
        rules, hand, found = self.rules, self.hand, []
        for tiles in holding_of(rules, hand).completions(rules.size - tile_count(rules, hand)):
            outcome = attempt(rules, hand._replace(tiles=hand.tiles + tiles))
            if isinstance(outcome, Scored) or outcome.code not in ("too-many-copies", "not-a-win"):
                found.append((tiles, outcome))
            if len(found) == _MOST_COMPLETIONS:
                break
        return found


def standing(value: Value) -> tuple[int, tuple[Amount, ...]]:
    """Orders readings: one that meets the requirements beats any that does not."""
    return -len(value.unmet), value.rank


def every_value(rules: RuleSet, win: Win) -> list[Value]:
    """The value of each reading, the best first."""
    readings = rules.scoring.readings(win) if win.tiles else [None]
    return sorted((rules.scoring.judge(win, reading) for reading in readings), key=standing, reverse=True)


def contenders(rules: RuleSet, win: Win) -> list[Value]:
    return rules.scoring.contenders(win) if win.tiles else [rules.scoring.judge(win, None)]


def evaluate(rules: RuleSet, hand: Hand) -> Scored:
    try:
        return scored_win(rules, checked(rules, hand), hand)
    except HandError as fault:
        raise _explained(fault, rules, hand) from None


def _explained(fault: HandError, rules: RuleSet, hand: Hand) -> HandError:
    if hand.read_as:
        fault.reword(sentences(fault.message, how_read(hand.read_as)))
    if fault.code == "tile-count" and rules.size - tile_count(rules, hand) in (1, 2):
        return NeedsTiles(fault.message, rules, hand._replace(read_as=None))
    return fault


def scored_win(rules: RuleSet, win: Win, hand: Hand) -> Scored:
    return best_of(rules, _valued(rules, win), hand)


def _valued(rules: RuleSet, win: Win) -> list[Value]:
    if not (values := contenders(rules, win)):
        raise not_a_win(rules, win)
    if CLAIMED in win.facts:
        check_claimed(rules, every_value(rules, win))
    return values


def best_of(rules: RuleSet, values: list[Value], hand: Hand | None = None) -> Scored:
    """With `hand`, a refusal can be asked for its ways out."""
    best = max(values, key=standing) if len(values) > 1 else values[0]
    win = best.view.win
    if best.unmet:
        needs = tr("; ").join(tr(requirement.text) for requirement in best.unmet)
        raise HandError("not-allowed", tr("Under {rules} a win needs: {needs}.", rules=rules, needs=needs))
    if PASSED in win.facts and rules.scoring.PASSING_BARS_SELF_DRAW:
        raise HandError("furiten", tr("A player who let a winning tile go may not win for now, even by `tsumo`."))
    if win.discarder is not None:
        if PASSED in win.facts:
            raise HandError("furiten", tr("A player who let a winning tile go may only win by `tsumo` for now."))
        rules.scoring.check_furiten(win)
    if shortfall := rules.scoring.shortfall(best):
        raise FallsShort(shortfall, Scored(rules, best), hand)
    return paid(rules, best)


def paid(rules: RuleSet, value: Value) -> Scored:
    return Scored(rules, value, *rules.scoring.pay(value))


def attempt(rules: RuleSet, hand: Hand) -> Scored | HandError:
    try:
        return evaluate(rules, hand)
    except HandError as refusal:
        return refusal


def attempts(hands: Sequence[tuple[RuleSet, Hand]]) -> Iterator[Scored | HandError]:
    """`attempt` for each, but a step at a time over them all: that keeps the processor's caches warm."""
    steps: tuple[Callable[[RuleSet, Hand, Any], object], ...] = (
        lambda rules, hand, _: checked(rules, hand),
        lambda rules, _, win: _valued(rules, win),
        lambda rules, hand, values: best_of(rules, values, hand),
    )
    so_far: list[Any] = [None] * len(hands)
    for step in steps:
        for at, (rules, hand) in enumerate(hands):
            try:
                if not isinstance(so_far[at], HandError):
                    so_far[at] = step(rules, hand, so_far[at])
            except HandError as fault:
                so_far[at] = _explained(fault, rules, hand)
    return iter(so_far)


def holding(rules: RuleSet, tiles: tuple[int, ...], melds: tuple[Meld, ...], wild: int | None) -> Holding:
    real = tally(tile for tile in tiles if tile != wild)
    melded = tally(tile for meld in melds for tile in meld.tiles)
    return Holding(counts(real), counts(real + melded), tiles.count(wild), len(melds), rules.forms, wild)


def holding_of(rules: RuleSet, hand: Hand) -> Holding:
    return holding(rules, concealed_tiles(rules, hand), own_melds(hand), rules.scoring.wild(hand.words.facts))


def not_a_win(rules: RuleSet, win: Win) -> HandError:
    winning, forms = KIND[win.tiles[-1]], rules.forms
    before = holding(rules, win.tiles[:-1], win.melds, win.wild)
    if steps := before.shanten():
        state = tr_n("The other tiles are {n} tile from ready.", "The other tiles are {n} tiles from ready.", steps)
    else:
        state = tr("The other tiles wait on {waits}.", waits=draw_each(before.waits()))
    parts = [tr("{tile} does not complete the hand.", tile=draw([winning])), state]
    if wilds := before.wilds:
        parts.append(tr_n("That is with the best use of {n} wild.", "That is with the best use of {n} wilds.", wilds))
    if winning == win.wild and win.discarder is not None:
        parts.append(tr("A discarded or robbed wild is only itself."))
    if rules.size == 7 * 2 and shapes_of(win, forms._replace(special=forms.special | {"seven-pairs"}, four_alike=True)):
        if "seven-pairs" in forms.special:
            parts.append(tr("Four alike are not two pairs under these rules."))
        else:
            parts.append(tr("Seven pairs is not a win under these rules."))
    if rules.size == 3 + 7 * 2 and shapes_of(win, forms._replace(special=frozenset(["eight-pairs"]))):
        parts.append(tr("A pung and seven pairs is not a win under these options."))
    return HandError("not-a-win", sentences(*parts))
