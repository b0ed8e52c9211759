"""Problems that ask for something other than the score: the waits, the patterns, or whether the hand may win."""

import re
from collections.abc import Sequence
from contextlib import suppress

from scorer.inputs.speech.folding import folded
from scorer.inputs.speech.tile_words import tiles_at
from scorer.model.errors import HandError
from scorer.model.facts import Facts
from scorer.model.hand import Hand
from scorer.model.phrases import later
from scorer.model.tiles import KIND, mpsz
from scorer.notation.characters import plain
from scorer.notation.words import ASKS_IF_IT_WINS, ASKS_PATTERNS, ASKS_PAYMENT, ASKS_WAITS
from scorer.rules.ruleset import RuleSet
from scorer.rules.teaching import Topic
from scorer.scoring.checks import tile_count
from scorer.scoring.evaluate import NeedsTiles, Scored
from scorer.scoring.incomplete import holding_of
from scorer.study.answer_reader import read_answer
from scorer.study.answers import Answer
from scorer.study.yes_or_no import with_reason, yes_or_no
from scorer.text.display import draw_each
from scorer.text.language import tr

YES, NO, NONE = "yes", "no", "none"
_REASONS = ("not-a-win", "not-allowed", "furiten", "no-yaku", "below-minimum")
_NOTHING = re.compile("(none|nothing|noten|无|没有|没听|なし|ノーテン)")
_BETWEEN_TILES = re.compile("(?<![a-z])(and|or|waits?|on)(?![a-z])|待ち|[-,、・/&.。;和或听とか ]")


def asked_waits(outcome: Scored | HandError) -> list[int] | None:
    """By shape: whether a win on each would count is another question."""
    if not (isinstance(outcome, NeedsTiles) and ASKS_WAITS in outcome.hand.words.facts):
        return None
    is_one_short = tile_count(outcome.rules, outcome.hand) == outcome.rules.size - 1
    held = holding_of(outcome.rules, outcome.hand)
    return [tile for tile in held.waits() if tile != held.wild] if is_one_short else None


def is_refused(outcome: Scored | HandError) -> bool:
    return isinstance(outcome, HandError) and asked_waits(outcome) is None


def _topic_asked(rules: RuleSet, facts: Facts) -> Topic | None:
    return next((topic for topic in rules.teaching.topics if topic.word in facts), None)


def expected(outcome: Scored | HandError, hand: Hand | None = None) -> str | None:
    """The answer, unless it is the usual one. A refusal does not know what was asked, but its hand does."""
    if (waits := asked_waits(outcome)) is not None:
        return mpsz(waits) or NONE
    if isinstance(outcome, HandError):
        is_asked = hand and ASKS_IF_IT_WINS in hand.words.facts
        return f"{NO}, {outcome.code}" if is_asked and outcome.code in _REASONS else None
    if ASKS_IF_IT_WINS in outcome.win.facts:
        return YES
    if (topic := _topic_asked(outcome.rules, outcome.win.facts)) and (number := topic.answer(outcome.value)):
        return f"{number}{topic.name}"
    if ASKS_PATTERNS in outcome.win.facts:
        return " ".join(dict.fromkeys(hit.pattern.id for hit in outcome.value.hits)) or NONE
    return None


def is_asked_otherwise(outcome: Scored | HandError, hand: Hand | None = None) -> bool:
    return expected(outcome, hand) is not None


def _folded(given: str) -> str:
    return folded(plain(given)).strip(" .。!")


def _tiles_in(said: str) -> set[int]:
    """As in `1-4-7m`, `3p 6p and east` or `二五条`."""
    text = re.sub("(?<=[0-9一二三四五六七八九]) +", "", _BETWEEN_TILES.sub(" ", said)).strip()
    found, place = set[int](), 0
    while place < len(text) and not _NOTHING.fullmatch(text):
        end, tiles = max(tiles_at(text, text, place, False), default=(0, ()))
        if not tiles:
            raise HandError("syntax", tr("Answer with the tiles, as in `25m 7z`."))
        found.update(KIND[tile] for tile in tiles)
        place = len(text) - len(text[end:].lstrip())
    return found


def answered(
    rules: RuleSet, outcome: Scored | HandError, given: str, hand: Hand | None
) -> tuple[bool, list[str]] | None:
    """Whether it is right, and what is amiss. None for an answer of the usual kind."""
    said, facts = _folded(given), hand.words.facts if hand else None
    if (waits := asked_waits(outcome)) is not None:
        assert isinstance(outcome, NeedsTiles)
        tiles = _tiles_in(said) - {holding_of(rules, outcome.hand).wild}  # a wild always does, so may go unsaid
        faults = {
            later("You missed {what}."): {*waits} - tiles,
            later("{what} would not complete it."): tiles - {*waits},
        }
        amiss = [tr(message, what=draw_each(sorted(some))) for message, some in faults.items() if some]
        return not amiss, amiss
    if facts and ASKS_IF_IT_WINS in facts and (vote := yes_or_no(said)) and not vote[1].strip("() "):
        return vote[0] == isinstance(outcome, Scored), []
    if facts and ASKS_PATTERNS in facts and _NOTHING.fullmatch(said):
        return expected(outcome) == NONE, []
    return None


def readings_for(rules: RuleSet, given: str, hand: Hand | None) -> Sequence[Answer]:
    """Those that give what the problem asks for."""
    facts = hand.words.facts if hand else Facts()
    if ASKS_IF_IT_WINS in facts and (found := yes_or_no(_folded(given))):
        return with_reason(rules, *found)
    readings = read_answer(rules, given)
    if ASKS_PATTERNS in facts and not (readings := [each for each in readings if each.named or each.refusal]):
        raise HandError("missing", tr("This problem asks for the patterns. Name each one."))
    if ASKS_PAYMENT in facts and not (readings := [each for each in readings if each.gives_points or each.refusal]):
        raise HandError("missing", tr("This problem asks for the payment. Give the total or the shares."))
    topic = _topic_asked(rules, facts)
    return _giving(topic, rules, given, readings) if topic else readings


def _giving(topic: Topic, rules: RuleSet, given: str, readings: Sequence[Answer]) -> Sequence[Answer]:
    """Asked for fu, a bare number can only mean fu."""

    def fitting(some: Sequence[Answer]) -> list[Answer]:
        return [
            each for each in some if each.refusal or any(fact.name == topic.name for fact, _ in each.stated.items())
        ]

    if not (found := fitting(readings)) and (bare := plain(given).strip(" .。!"))[-1:].isnumeric():
        with suppress(HandError):
            found = fitting(read_answer(rules, bare + topic.name))
    if not found:
        raise HandError("missing", tr(topic.question))
    return found


def only_repeats(answer: Answer, hand: Hand | None) -> bool:
    """Whether it only gives back the value that the problem states."""
    if (
        not hand
        or hand.tiles
        or answer.gives_points
        or answer.refusal
        or any(not each.is_aside for each in answer.named)
    ):
        return False
    stated = dict(hand.words.facts.items())
    return all(stated.get(fact) == value for fact, value in answer.stated.items())
