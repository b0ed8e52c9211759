"""What a hand that is ready would be worth, for games that pay it when the wall runs out."""

from scorer.model.errors import HandError
from scorer.model.hand import Hand, Said
from scorer.model.tiles import counts, tally
from scorer.notation.words import RON
from scorer.readings.search import waits_by_shape
from scorer.rules.base import Value, conflict
from scorer.rules.ruleset import RuleSet
from scorer.scoring.checks import checked, own_melds, tile_count
from scorer.scoring.evaluate import best_of, contenders, evaluate
from scorer.scoring.tile_checks import check_tiles
from scorer.text.language import tr


def worth_when_ready(rules: RuleSet, hand: Hand) -> Value:
    """Its best win on a discard. A wait may be a fifth copy, unless the other four are all concealed."""
    hand = hand.saying([*hand.words, Said("", RON, RON.true)])
    if hand.winning is not None:
        raise conflict(tr("A ready hand has no winning tile. Take out the + and its tile."))
    if hand.words.states_value:
        return evaluate(rules, hand).value
    tallied, count = check_tiles(rules, hand)[0], tile_count(rules, hand)
    if count != rules.size - 1:
        message = tr(
            "A ready hand has {ready} tiles, with each meld as three, not {count}. Mend them, or state its value.",
            ready=rules.size - 1,
            count=count,
        )
        raise HandError("tile-count", message)
    concealed = counts(tallied)
    values = [
        value
        for tile in sorted(waits_by_shape(concealed, len(own_melds(hand)), rules.forms) & rules.forms.kinds)
        if concealed[tile] < 4
        for value in contenders(rules, checked(rules, hand._replace(winning=tile), tallied + tally([tile])))
    ]
    if not values:
        raise HandError("not-a-win", tr("No tile would complete this hand, so it is not ready. Leave the line out."))
    return best_of(rules, values).value
