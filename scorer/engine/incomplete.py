"""What to tell someone whose tiles are not a complete hand."""

from itertools import combinations

from scorer.display import draw, draw_each
from scorer.errors import HandError
from scorer.hand import Hand, Meld, Win, merge_facts
from scorer.language import sentences, tr, tr_n
from scorer.readings.distance import shanten
from scorer.readings.search import changed, possible_shapes, real_tiles, shapes_of
from scorer.rules.base import Rules
from scorer.tiles import KIND, counts, tally


def not_a_win(rules: Rules, win: Win) -> HandError:
    winning = KIND[win.tiles[-1]]
    before = win._replace(
        tiles=win.tiles[:-1],
        discarder=None,
        concealed=changed(win.concealed, remove=[winning]),
        held=changed(win.held, remove=[winning]),
    )
    concealed, held, wilds = real_tiles(before)
    melds = len(win.melds)
    waits = [
        kind
        for kind in sorted(rules.forms.kinds)
        if before.held[kind] < 4
        and possible_shapes(changed(concealed, add=[kind]), changed(held, add=[kind]), wilds, melds, rules.forms)
    ]
    parts = [tr("{tile} does not complete the hand.", tile=draw([winning]))]
    if waits:
        parts.append(tr("The other tiles wait on {waits}.", waits=draw_each(waits)))
    else:
        steps = max(shanten(concealed, held, wilds, melds, rules.forms), 1)
        parts.append(
            tr_n("The other tiles are {n} tile from ready.", "The other tiles are {n} tiles from ready.", steps)
        )
    if wilds:
        parts.append(tr_n("That is with the best use of {n} wild.", "That is with the best use of {n} wilds.", wilds))
    if winning == win.wild and win.discarder is not None:
        parts.append(tr("A discarded or robbed wild is only itself."))
    if shapes_of(win, rules.forms._replace(seven_pairs=True, four_alike=True)):
        if rules.forms.seven_pairs:
            parts.append(tr("Four alike are not two pairs under these rules."))
        else:
            parts.append(tr("Seven pairs is not a win under these rules."))
    return HandError("not-a-win", sentences(*parts))


def completing_tiles(
    rules: Rules, hand: Hand, tiles: tuple[int, ...], melds: tuple[Meld, ...], lacking: int
) -> list[tuple[int, ...]]:
    """The real tiles that would complete a hand that is `lacking` short."""
    wild = rules.wild(merge_facts(hand.words)[0])
    real = [tile for tile in tiles if tile != wild]
    concealed = counts(tally(real))
    held = counts(tally([*real, *(tile for meld in melds for tile in meld.tiles)]))
    found = possible_shapes(concealed, held, len(tiles) - len(real) + lacking, len(melds), rules.forms)
    return sorted({added for shape in found for added in combinations(shape.stand_ins, lacking)})
