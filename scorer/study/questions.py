"""Problems that ask for something other than the score: the waits, the patterns, or whether the hand may win."""

import re
from collections.abc import Sequence

from scorer.errors import HandError
from scorer.hand import Hand
from scorer.notation.characters import plain
from scorer.notation.words import ASKS_IF_IT_WINS, ASKS_PATTERNS, ASKS_WAITS
from scorer.rules.ruleset import RuleSet
from scorer.scoring.checks import tile_count
from scorer.scoring.evaluate import NeedsTiles, Scored
from scorer.scoring.incomplete import holding_of
from scorer.speech.folding import folded
from scorer.speech.tile_words import tiles_at
from scorer.study.answers import Answer
from scorer.text.display import draw_each
from scorer.text.language import later, tr
from scorer.tiles import KIND, mpsz

YES, NONE = "yes", "none"
_YES = re.compile(
    "(y|yes|valid|wins?|(it )?can( win)?|能|能和|可以和?|是|和|はい|(和了)?できる|和了可|和了れる|[○〇✓])"
)
_NO = re.compile("(n|no|不|不能|不可以?|否|いいえ|できない|[×✗x])")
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


def expected(outcome: Scored | HandError) -> str | None:
    """The answer, unless it is the usual one."""
    if (waits := asked_waits(outcome)) is not None:
        return mpsz(waits) or NONE
    if isinstance(outcome, Scored) and ASKS_IF_IT_WINS in outcome.win.facts:
        return YES
    if isinstance(outcome, Scored) and ASKS_PATTERNS in outcome.win.facts:
        return " ".join(dict.fromkeys(hit.pattern.id for hit in outcome.value.hits)) or NONE
    return None


def is_asked_otherwise(outcome: Scored | HandError) -> bool:
    return expected(outcome) is not None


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
    said, facts = folded(plain(given)).strip(" .。!"), hand.words.facts if hand else None
    if (waits := asked_waits(outcome)) is not None:
        assert isinstance(outcome, NeedsTiles)
        tiles = _tiles_in(said) - {holding_of(rules, outcome.hand).wild}  # a wild always does, so may go unsaid
        faults = {
            later("You missed {what}."): {*waits} - tiles,
            later("{what} would not complete it."): tiles - {*waits},
        }
        amiss = [tr(message, what=draw_each(sorted(some))) for message, some in faults.items() if some]
        return not amiss, amiss
    if facts and ASKS_IF_IT_WINS in facts and (_YES.fullmatch(said) or _NO.fullmatch(said)):
        return bool(_YES.fullmatch(said)) == isinstance(outcome, Scored), []
    if facts and ASKS_PATTERNS in facts and _NOTHING.fullmatch(said):
        return expected(outcome) == NONE, []
    return None


def on_the_point(readings: Sequence[Answer], hand: Hand | None) -> Sequence[Answer]:
    """Asked for the patterns, the points alone are no answer."""
    if not (hand and ASKS_PATTERNS in hand.words.facts):
        return readings
    if named := [each for each in readings if each.named or each.refusal]:
        return named
    raise HandError("missing", tr("This problem asks for the patterns. Name each one."))
