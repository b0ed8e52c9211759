"""A problem as a line of notation, in the reader's words and tiles."""

from scorer.display import WIND_NAMES, draw
from scorer.hand import SEAT_LETTERS, Hand, Said
from scorer.language import language, local_name
from scorer.notation.parser import split_field
from scorer.notation.writer import write
from scorer.rules.base import Rules


def _in_chinese(rules: Rules, said: Said) -> str:
    key, written = split_field(said.text)
    value = said.facts[0][1]
    is_keyed = bool(written) or key[0].isdigit()
    word = next(word for word in reversed(rules.words) if word.name == said.name and bool(word.value) == is_keyed)
    alias = next((alias for alias in word.aliases.split() if "一" <= alias[0] <= "鿿"), None)
    name = local_name((word.name, alias or word.name))
    if not written:
        return f"{value}{name}" if is_keyed else name
    if written in SEAT_LETTERS:
        written = local_name(WIND_NAMES[SEAT_LETTERS.index(written)])
    elif said.name in (*rules.tile_facts, *rules.visible_facts) and isinstance(value, tuple):
        written = draw(value)
    elif said.name == "as":
        written = ",".join(local_name(rules.patterns[id].names) for id in value) or local_name(("plain", "无"))
    return f"{name}:{written}"


def problem_line(rules: Rules, hand: Hand) -> str:
    if language.get().startswith("zh"):
        hand = hand._replace(words=tuple(said._replace(text=_in_chinese(rules, said)) for said in hand.words))
    return write(hand, draw)
