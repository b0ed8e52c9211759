"""Read a learner's answer."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache

from scorer.amounts import Amount, tidy
from scorer.errors import HandError
from scorer.facts import Facts
from scorer.hand import Said, Words
from scorer.notation.characters import check_length, plain
from scorer.notation.parser import parse_answer
from scorer.notation.values import fold
from scorer.notation.vocabulary import nearest
from scorer.notation.words import NAMED
from scorer.rules.naming import by_any_name, name_key
from scorer.rules.refusals import conflict
from scorer.rules.ruleset import RuleSet
from scorer.scoring.checks import agreed_facts
from scorer.text.language import sentences, tr

INVALID = "invalid"
# Ways to say that a hand cannot win, by the code of the refusal that each claims
_REFUSALS = {
    INVALID: "无效 無効 诈和 不能和",
    "no-yaku": "无役 役なし",
    "furiten": "振听 フリテン",
    "below-minimum": "不够番",
    "not-allowed": "",
    "not-a-win": "",
}
_MOST_WORDS_IN_A_NAME = 7
_MOST_LOOSE_COUNT = 7  # in `dora 2` the number is a count, and in `dora 2600` the points

_Part = tuple[str, str]  # its terminal in answer.lark, and its text


@dataclass
class Answer:
    stated: Facts = field(default_factory=Facts)  # by the words of a stated value
    total: Amount | None = None
    splits: list[list[Amount]] = field(default_factory=list)  # `4000all` is a split of one number
    patterns: dict[str, int | None] = field(default_factory=dict)  # with the value, where one is given
    refusal: str | None = None  # `invalid`, or a code


def is_blank(text: str) -> bool:
    """Whether a sheet has only left room for an answer, as in `=> ____` or `=> ?`."""
    return not plain(text).strip(" ,;_?.-()")


@lru_cache(maxsize=64)
def _names(rules: RuleSet) -> dict[str, str]:
    """Pattern ids and refusals, by each way of writing them."""
    refusals = {name_key(name): code for code, names in _REFUSALS.items() for name in [code, *names.split()]}
    return refusals | {name_key(name): pattern.id for name, pattern in by_any_name(rules.scoring.PATTERNS).items()}


def _numbers(part: str) -> list[Amount]:
    numbers = [number.replace(",", "") for number in re.findall(r"[0-9][0-9,.]*", part)]
    # No amount has three decimals, so this may well be 5.200 for 5,200.
    if unclear := [number for number in numbers if re.search(r"\.[0-9]{3}", number)]:
        raise HandError("syntax", tr("`{text}` is unclear. Write thousands as in 5200 or 5,200.", text=unclear[0]))
    return [tidy(Decimal(number)) for number in numbers]


def _stated(rules: RuleSet, part: str) -> tuple[Said, ...]:
    with suppress(HandError):
        words = rules.vocabulary.say(part)
        if words[0].word.role == "value" and words[0].facts[0][0] is not NAMED:
            return words
    # `tsumo` is too short to be near `menzen-tsumo`.
    longer = [id for id in rules.patterns if fold(part) in id.split("-")]
    limits = [word.name for word in rules.words if word.role == "value" and not word.kind]
    hint = nearest(longer[0], longer) if longer else nearest(fold(part), [*rules.patterns, *limits, INVALID])
    message = tr("`{text}` is not an answer under {rules}.", text=part, rules=rules.name)
    raise HandError("unknown-word", sentences(message, hint or tr(rules.teaching.how_to_answer)))


def _take_name(rules: RuleSet, parts: list[_Part]) -> str | None:
    """The longest name that the parts start with, since `Pure Straight` is two of them."""
    for size in range(min(_MOST_WORDS_IN_A_NAME, len(parts)), 0, -1):
        if name := _names(rules).get(name_key("".join(text for _, text in parts[:size]))):
            del parts[:size]
            return name
    return None


def _take_count(parts: list[_Part]) -> int | None:
    if parts and parts[0][0] == "POINTS" and parts[0][1].isdigit() and int(parts[0][1]) <= _MOST_LOOSE_COUNT:
        return int(parts.pop(0)[1])
    return None


def read_answer(rules: RuleSet, text: str) -> Answer:
    check_length(text)
    parts: list[_Part] = parse_answer(plain(text))
    words: tuple[Said, ...] = ()
    answer = Answer()
    while parts:
        if (name := _take_name(rules, parts)) in _REFUSALS:
            answer.refusal = answer.refusal if answer.refusal and name == INVALID else name
        elif name:
            answer.patterns[name] = _take_count(parts) if name in rules.scoring.BONUS else None
        elif (part := parts.pop(0))[0] in ("SPLIT", "EACH"):
            answer.splits.append(_numbers(part[1]))
        elif part[0] == "POINTS":
            (total,) = _numbers(part[1])
            if answer.total not in (None, total):
                raise conflict(tr("The answer has two totals. Write shares as in `1300/2600`, and fu as in `40fu`."))
            answer.total = total
        else:
            words += _stated(rules, part[1])
    answer.stated = agreed_facts(Words(words))
    if answer.refusal and (answer.total or answer.splits):
        raise conflict(tr("A hand that cannot win is paid nothing. Give either `invalid` or the points."))
    if answer == Answer():
        raise HandError("missing", tr(rules.teaching.how_to_answer))
    return answer
