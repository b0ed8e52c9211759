"""Read a learner's answer, compare it with a score, and write the right one."""

import re
from contextlib import suppress
from decimal import Decimal
from functools import cache, lru_cache
from typing import Any, NamedTuple

from lark import Lark, Token, Transformer

from scorer.amounts import Amount, tidy
from scorer.engine.evaluate import Scored
from scorer.errors import HandError
from scorer.hand import Said, merge_facts
from scorer.language import sentences, tr
from scorer.notation import grammar
from scorer.notation.characters import plain
from scorer.notation.parser import parse_with
from scorer.notation.values import fold
from scorer.notation.vocabulary import nearest
from scorer.rules.base import Rules
from scorer.rules.declarations import FOR_THE_HAND
from scorer.rules.patterns import by_any_name, name_key
from scorer.rules.refusals import not_both

INVALID = "invalid"
_INVALID = frozenset([INVALID, "无效", "無効", "诈和", "诈胡", "不能和", "不能胡"])
_MOST_WORDS_IN_A_NAME = 7


class Answer(NamedTuple):
    stated: dict[str, Any]  # as the words of a stated value would put it: han, fu, fan, limit
    totals: list[Amount]
    splits: list[set[Amount]]
    patterns: set[str]
    invalid: bool


class _Parts(Transformer[Token, list[Token]]):
    def start(self, parts: list[Token]) -> list[Token]:
        return parts


@cache
def _parser() -> Lark:
    return grammar.load("answer", _Parts())


@lru_cache(maxsize=64)
def _pattern_ids(rules: Rules) -> dict[str, str]:
    return {name: pattern.id for name, pattern in by_any_name(rules.PATTERNS).items()}


def _numbers(part: str) -> list[Amount]:
    return [tidy(Decimal(number.replace(",", ""))) for number in re.findall(r"[0-9][0-9,.]*", part)]


def _stated(rules: Rules, part: str) -> tuple[Said, ...]:
    with suppress(HandError):
        words = rules.vocabulary.say(part)
        if words[0].facts[0][0] in rules.value_facts - {"as"}:
            return words
    hint = nearest(fold(part), [*rules.patterns, INVALID]) or tr("An answer looks like `3han 40fu 5200`.")
    raise HandError(
        "unknown-word", sentences(tr("`{text}` is not an answer under {rules}.", text=part, rules=rules.name), hint)
    )


def read_answer(rules: Rules, text: str) -> Answer:
    parts: list[Token] = parse_with(_parser(), plain(text))
    ids = _pattern_ids(rules)
    words: tuple[Said, ...] = ()
    answer = Answer({}, [], [], set(), False)
    while parts:
        # The longest name wins, since `Pure Straight` is two parts.
        names = ((size, ids.get(name_key("".join(parts[:size])))) for size in range(_MOST_WORDS_IN_A_NAME, 0, -1))
        size, pattern = next((each for each in names if each[1]), (1, None))
        part, parts = parts[0], parts[size:]
        if pattern:
            answer.patterns.add(pattern)
        elif part.type == "POINTS":
            answer.totals.extend(_numbers(part))
        elif part.type in ("SPLIT", "EACH"):
            answer.splits.append(set(_numbers(part)))
        elif fold(part) in map(fold, _INVALID):
            answer = answer._replace(invalid=True)
        else:
            words += _stated(rules, part)
    stated, clash = merge_facts(words)
    if clash:
        raise not_both(clash[0].text, clash[1].text)
    if not (stated or any(answer)):
        raise HandError("missing", tr("An answer looks like `3han 40fu 5200`."))
    return answer._replace(stated=stated)


def shares(scored: Scored) -> list[Amount]:
    return [transfer.amount for transfer in scored.transfers if transfer.reason in FOR_THE_HAND]


def _same_limit(answer: Answer, scored: Scored) -> bool:
    rules, value, _ = scored
    named = {key: said for key, said in answer.stated.items() if key not in ("han", "fu")}
    limit = rules.value(rules.view(scored.win._replace(facts=named), None), [], [])
    return (limit.limit, limit.base) == (value.limit, value.base)


def agrees(answer: Answer, outcome: Scored | HandError) -> bool:
    """Whether everything that the answer says is so. It need not say everything."""
    if isinstance(outcome, HandError) or answer.invalid:
        return isinstance(outcome, HandError) and answer.invalid
    value, stated = outcome.value, answer.stated
    counted = {hit.pattern.id for hit in value.hits}
    return (
        stated.get("han", stated.get("fan", value.fan)) == value.fan
        and (value.fu is None or stated.get("fu", value.fu) == value.fu)
        and ("limit" not in stated or _same_limit(answer, outcome))
        and all(total == outcome.points for total in answer.totals)
        and all(split == set(shares(outcome)) for split in answer.splits)
        # A list of patterns must be whole, but may leave out dora and flowers.
        and (not answer.patterns or counted - outcome.rules.BONUS <= answer.patterns <= counted)
    )


def paid_text(scored: Scored) -> str:
    """`5200`, or on a self-draw `1300/2600` or `4000all`."""
    paid = shares(scored)
    amounts = sorted(set(paid))
    if scored.win.discarder is not None or len(paid) < 2 or len(amounts) > 2:
        return str(tidy(scored.points))
    return "/".join(map(str, amounts)) if len(amounts) == 2 else f"{amounts[0]}all"


def answer_text(outcome: Scored | HandError) -> str:
    """The right answer, in the notation that `read_answer` reads."""
    if isinstance(outcome, HandError):
        return INVALID
    rules, value, _ = outcome
    patterns = [] if value.fan is not None else list(dict.fromkeys(hit.pattern.id for hit in value.hits))
    return " ".join([*rules.stated(value), *patterns, paid_text(outcome)])
