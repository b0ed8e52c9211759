"""A hand to show to someone who wrote none: one that wins under the rules in force, in their language."""

from dataclasses import replace

from scorer.model.errors import HandError
from scorer.notation.parser import parse, split_field
from scorer.notation.spelling import local_spelling
from scorer.notation.words import Word
from scorer.notation.writer import write
from scorer.rules.ruleset import RuleSet
from scorer.scoring.evaluate import Scored, attempt
from scorer.text.display import draw
from scorer.text.language import tr

# The first that scores is shown.
_CANDIDATES = (
    "123m456p789s34m11z+5m ron riichi",
    "123456789p23s55s+4s tsumo",
    "123m456p78s99s [111p] +9s ron",
    "111m456p23s55s [789p] +4s tsumo",
    "123456789p23s55s+4s tsumo wild:1z",
    "123456789p23455p+5p tsumo",
    "123456789p123s23s55s+4s tsumo",
)


def example_hand(rules: RuleSet) -> str:
    for text in _CANDIDATES:
        try:
            hand = rules.vocabulary.hand(parse(text))
        except HandError:
            continue
        if isinstance(attempt(rules, hand), Scored):
            words = (
                (said, local_spelling(said.word), split_field(said.text)[1])
                for said in hand.words
                if isinstance(said.word, Word)
            )
            local = hand.saying(replace(said, text=f"{name}:{value}" if value else name) for said, name, value in words)
            return tr("A hand looks like `{hand}`.", hand=write(local, draw))
    return ""
