"""Problems and answers as notation, in the reader's words and tiles."""

import re
from dataclasses import replace

from scorer.game.events import ALSO
from scorer.model.errors import REFUSALS
from scorer.model.facts import TILE_ROLES
from scorer.model.hand import SEAT_LETTERS, Hand, Said
from scorer.notation.parser import split_field
from scorer.notation.spelling import local_spelling
from scorer.notation.tile_text import few_tiles
from scorer.notation.words import NAMED, Word
from scorer.notation.writer import write
from scorer.rules.ruleset import RuleSet
from scorer.study.answers import INVALID
from scorer.study.questions import NO, NONE, YES
from scorer.text.display import WIND_NAMES, draw
from scorer.text.language import is_chinese, language, local_name, tr

_PLAIN_ANSWERS = {YES: (YES, "能和", "和了できる"), NONE: (NONE, "无", "なし")}
_NO = (NO, "不能和", "和了できない")


def example_line(rules: RuleSet, line: str) -> str:
    """A line of a game's help. Its players are still fields, so only keys, flags and patterns change."""
    if language.get() == "en":
        return line
    words = (*rules.flow.WORDS, *reversed(rules.words))
    names = {(word.name, bool(word.kind)): local_spelling(word) for word in reversed(words)}
    names |= {(unit, True): name for unit, name in rules.wording.japanese.items() if not is_chinese()}
    names |= {
        (id, False): local_name(pattern.names)
        for id, pattern in rules.patterns.items()
        if f"as:{id}" in line and is_chinese()
    }
    keywords = [(kind.keyword, kind.aliases.split()[0]) for kind in (ALSO, *rules.flow.lines) if kind.aliases]
    names |= {(en, False): local_name((en, zh)) for en, zh in [("plain", "无"), *keywords]}
    line = re.sub(r"\b[1-9]+[mps]\b", lambda found: draw(few_tiles(found[0])), line)
    return re.sub(r"[a-z][a-z-]+", lambda found: names.get((found[0], _takes_value(line, found)), found[0]), line)


def _takes_value(line: str, word: re.Match[str]) -> bool:
    return line[word.end() :].startswith(":") or line[: word.start()][-1:].isdigit()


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
    return word if word[-1].isdigit() else _in_chinese(rules, rules.vocabulary.say(word)[0])


def answer_line(rules: RuleSet | None, answer: str) -> str:
    """What `answer_text` wrote, in words that `check` reads too. `invalid` needs no rules."""
    if answer in _PLAIN_ANSWERS:
        return local_name(_PLAIN_ANSWERS[answer])
    if answer.startswith(f"{NO}, "):
        return local_name(_NO) + tr(", ") + tr(REFUSALS[answer.removeprefix(f"{NO}, ")])
    if re.fullmatch("([1-9]+[mpsz])+", answer):
        return draw(few_tiles(answer))
    if language.get() == "ja":
        units = {"all": "オール", **(rules.wording.japanese if rules else {})}
        return re.sub(r"(?<=[0-9])[a-z]+", lambda unit: units.get(unit[0], unit[0]), answer)
    if not is_chinese():
        return answer
    if rules is None or answer == INVALID:
        return local_name((INVALID, "无效"))
    return " ".join(_answer_word(rules, word) for word in answer.split())
