"""Tiles that are not a complete hand: what they wait on, and how far they have to go."""

from itertools import combinations
from typing import NamedTuple

from scorer.model.errors import HandError
from scorer.model.hand import Hand, Meld, Win
from scorer.model.tiles import KIND, counts, tally
from scorer.readings.distance import shanten
from scorer.readings.search import changed, possible_shapes, shapes_of
from scorer.readings.shapes import Forms
from scorer.rules.ruleset import RuleSet
from scorer.scoring.checks import concealed_tiles, own_melds
from scorer.text.display import draw, draw_each
from scorer.text.language import sentences, tr, tr_n


class Holding(NamedTuple):
    concealed: bytes  # the real tiles
    held: bytes  # the same, with the melds
    wilds: int
    melds: int
    forms: Forms
    wild: int | None

    def shanten(self) -> int:
        return shanten(self.concealed, self.held, self.wilds, self.melds, self.forms)

    def can_hold(self, kind: int) -> bool:
        return self.held[kind] + (self.wilds if kind == self.wild else 0) < 4

    def with_drawn(self, kind: int) -> "Holding":
        if kind == self.wild:
            return self._replace(wilds=self.wilds + 1)
        return self._replace(concealed=changed(self.concealed, add=[kind]), held=changed(self.held, add=[kind]))

    def completions(self, lacking: int) -> list[tuple[int, ...]]:
        """Each choice of `lacking` real tiles that would complete the hand."""
        found = possible_shapes(self.concealed, self.held, self.wilds + lacking, self.melds, self.forms)
        return sorted({added for shape in found for added in combinations(shape.stand_ins, lacking)})

    def waits(self) -> list[int]:
        return [kind for (kind,) in self.completions(1) if self.can_hold(kind)]


def holding(rules: RuleSet, tiles: tuple[int, ...], melds: tuple[Meld, ...], wild: int | None) -> Holding:
    real = tally(tile for tile in tiles if tile != wild)
    melded = tally(tile for meld in melds for tile in meld.tiles)
    return Holding(counts(real), counts(real + melded), tiles.count(wild), len(melds), rules.forms, wild)


def holding_of(rules: RuleSet, hand: Hand) -> Holding:
    return holding(rules, concealed_tiles(rules, hand), own_melds(hand), rules.scoring.wild(hand.words.facts))


def not_a_win(rules: RuleSet, win: Win) -> HandError:
    winning = KIND[win.tiles[-1]]
    before = holding(rules, win.tiles[:-1], win.melds, win.wild)
    parts = [tr("{tile} does not complete the hand.", tile=draw([winning]))]
    if steps := before.shanten():
        parts.append(
            tr_n("The other tiles are {n} tile from ready.", "The other tiles are {n} tiles from ready.", steps)
        )
    else:
        parts.append(tr("The other tiles wait on {waits}.", waits=draw_each(before.waits())))
    if wilds := before.wilds:
        parts.append(tr_n("That is with the best use of {n} wild.", "That is with the best use of {n} wilds.", wilds))
    if winning == win.wild and win.discarder is not None:
        parts.append(tr("A discarded or robbed wild is only itself."))
    if rules.size == 7 * 2 and shapes_of(
        win, rules.forms._replace(special=rules.forms.special | {"seven-pairs"}, four_alike=True)
    ):
        if "seven-pairs" in rules.forms.special:
            parts.append(tr("Four alike are not two pairs under these rules."))
        else:
            parts.append(tr("Seven pairs is not a win under these rules."))
    if rules.size == 3 + 7 * 2 and shapes_of(win, rules.forms._replace(special=frozenset(["eight-pairs"]))):
        parts.append(tr("A pung and seven pairs is not a win under these options."))
    return HandError("not-a-win", sentences(*parts))
