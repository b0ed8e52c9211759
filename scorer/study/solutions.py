"""What a problem asks, and its right answer: in ids, and in the reader's words and tiles."""

import re
from dataclasses import replace

from scorer.model.amounts import Amount, tidy
from scorer.model.errors import REFUSALS, HandError
from scorer.model.facts import TILE_ROLES, Facts
from scorer.model.hand import SEAT_LETTERS, Hand, Said
from scorer.model.phrases import Names
from scorer.model.study import Problem
from scorer.model.tiles import mpsz
from scorer.notation.parser import few_tiles, split_field
from scorer.notation.words import ASKS_IF_IT_WINS, ASKS_PATTERNS, ASKS_WAITS, NAMED, Word, local_spelling
from scorer.notation.writer import write
from scorer.rules.region import Topic
from scorer.rules.ruleset import RuleSet
from scorer.scoring.checks import tile_count
from scorer.scoring.evaluate import NeedsTiles, Scored, holding_of
from scorer.scoring.outcomes import outcome_of
from scorer.study.answers import INVALID
from scorer.text.display import WIND_NAMES, draw
from scorer.text.language import is_chinese, language, local_name, tr

# Faults of the line, which say nothing of whether the hand may win
UNREADABLE = ("too-large", "syntax", "unknown-word", "missing")
REASONS = ("no-yaku", "below-minimum", "not-allowed", "furiten", "not-a-win")  # why a sound line may not win
YES, NO, NONE = "yes", "no", "none"
_PLAIN_ANSWERS: dict[str, Names] = {
    YES: (YES, "能和", "和了できる"),
    NO: (NO, "不能和", "和了できない"),
    NONE: (NONE, "无", "なし"),
    INVALID: (INVALID, "无效"),
}


def asked_waits(outcome: Scored | HandError) -> list[int] | None:
    """By shape: whether a win on each would count is another question."""
    if not (isinstance(outcome, NeedsTiles) and ASKS_WAITS in outcome.hand.words.facts):
        return None
    is_one_short = tile_count(outcome.rules, outcome.hand) == outcome.rules.size - 1
    held = holding_of(outcome.rules, outcome.hand)
    return [tile for tile in held.waits() if tile != held.wild] if is_one_short else None


def topic_asked(rules: RuleSet, facts: Facts) -> Topic | None:
    return next((topic for topic in rules.teaching.topics if topic.word in facts), None)


def asked_answer(outcome: Scored | HandError, hand: Hand | None = None) -> str | None:
    """The answer, unless it is the usual one. A refusal does not know what was asked, but its hand does."""
    if (waits := asked_waits(outcome)) is not None:
        return mpsz(waits) or NONE
    if isinstance(outcome, HandError):
        is_asked = hand and ASKS_IF_IT_WINS in hand.words.facts
        return f"{NO}, {outcome.code}" if is_asked and outcome.code in REASONS else None
    if ASKS_IF_IT_WINS in outcome.win.facts:
        return YES
    if (topic := topic_asked(outcome.rules, outcome.win.facts)) and (number := topic.answer(outcome.value)):
        return f"{number}{topic.name}"
    if ASKS_PATTERNS in outcome.win.facts:
        return " ".join(dict.fromkeys(hit.pattern.id for hit in outcome.value.hits)) or NONE
    return None


def paid_by_payer(scored: Scored) -> dict[int | None, Amount]:
    by_payer: dict[int | None, Amount] = {}
    for transfer in scored.transfers:
        if transfer.reason.for_the_hand:
            by_payer[transfer.payer] = by_payer.get(transfer.payer, 0) + transfer.amount
    return by_payer


def payments(scored: Scored) -> list[Amount]:
    """What each payer pays for the hand itself, least first."""
    return sorted(map(tidy, paid_by_payer(scored).values()))


def _split_text(scored: Scored) -> str:
    """`1300/2600` or `4000all`, for a self-draw that several pay. Otherwise empty."""
    paid = payments(scored)
    amounts = sorted(set(paid))
    if scored.win.discarder is not None or len(paid) < 2:
        return ""
    return "/".join(map(str, amounts)) if len(amounts) > 1 else f"{amounts[0]}all"


def paid_text(scored: Scored) -> str:
    return _split_text(scored) or str(tidy(scored.points))


def answer_text(outcome: Scored | HandError, hand: Hand | None = None) -> str:
    """In the notation that `read_answer` reads."""
    if (asked := asked_answer(outcome, hand)) is not None:
        return asked
    if isinstance(outcome, HandError):
        return INVALID
    rules, value = outcome.rules, outcome.value
    patterns = [] if value.fan is not None else list(dict.fromkeys(hit.pattern.id for hit in value.hits))
    return " ".join([*rules.stated(value), *patterns, paid_text(outcome)])


def solved(
    outcome: Scored | HandError, hand: Hand | None, text: str, line: int = 1, label: str | None = None
) -> Problem:
    """There is no `hand` where the line could not be read as one."""
    rules = outcome.rules if isinstance(outcome, Scored) else None
    is_unread = hand is None or (isinstance(outcome, HandError) and outcome.code in UNREADABLE)
    answer = answer_text(outcome, hand)
    return Problem(
        outcome_of(outcome, text, line, label),
        expected=None if is_unread else answer,
        solution=answer_line(rules, answer),
        shares=answer_line(rules, _split_text(outcome)) if isinstance(outcome, Scored) else "",
        asks_score=asked_answer(outcome, hand) is None,
        is_refused=isinstance(outcome, HandError) and asked_waits(outcome) is None,
        read_as=hand.read_as if hand else None,
    )


def _in_chinese(rules: RuleSet, said: Said) -> str:
    key, written = split_field(said.text)
    fact, value = said.facts[0]
    is_keyed = bool(written) or key[0].isdigit()
    name = local_spelling(said.word) if isinstance(said.word, Word) else key
    if not written:
        return f"{value}{name}" if is_keyed else name
    if written in SEAT_LETTERS:
        written = local_name(WIND_NAMES[SEAT_LETTERS.index(written)])
    elif said.word.role in TILE_ROLES and isinstance(value, tuple):
        written = draw(value)
    elif fact is NAMED and isinstance(value, tuple):
        written = ",".join(local_name(rules.patterns[id].names) for id in value) or local_name(("plain", "无"))
    return f"{name}:{written}"


def _word(rules: RuleSet, said: Said) -> str:
    if is_chinese():
        return _in_chinese(rules, said)
    tiles = said.value
    if said.word.role in TILE_ROLES and isinstance(tiles, tuple):
        return f"{said.word}:{draw(tiles)}"
    return said.text


def problem_line(rules: RuleSet, hand: Hand) -> str:
    return write(hand.saying(replace(said, text=_word(rules, said)) for said in hand.words), draw)


def _answer_word(rules: RuleSet, word: str) -> str:
    if word in rules.patterns:
        return local_name(rules.patterns[word].names)
    if word.endswith("all"):
        return "各" + word.removesuffix("all")
    return word if word[0].isdigit() and word[-1].isdigit() else _in_chinese(rules, rules.vocabulary.say(word)[0])


def answer_line(rules: RuleSet | None, answer: str) -> str:
    """What `answer_text` wrote, in words that `check` reads too. `invalid` needs no rules."""
    if answer in _PLAIN_ANSWERS:
        return local_name(_PLAIN_ANSWERS[answer])
    if answer.startswith(f"{NO}, "):
        return local_name(_PLAIN_ANSWERS[NO]) + tr(", ") + tr(REFUSALS[answer.removeprefix(f"{NO}, ")])
    if re.fullmatch("([1-9]+[mpsz])+", answer):
        return draw(few_tiles(answer))
    if language.get() == "ja":
        units = {"all": "オール", **(rules.wording.japanese if rules else {})}
        return re.sub(r"(?<=[0-9])[a-z]+", lambda unit: units.get(unit[0], unit[0]), answer)
    return " ".join(_answer_word(rules, word) for word in answer.split()) if rules and is_chinese() else answer
