"""An example line of a game's help, in the reader's words and tiles."""

import re

from scorer.game.events import ALSO
from scorer.notation.spelling import local_spelling
from scorer.notation.tile_text import few_tiles
from scorer.rules.ruleset import RuleSet
from scorer.text.display import draw
from scorer.text.language import is_chinese, language, local_name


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
