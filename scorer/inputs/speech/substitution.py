"""The spoken forms of `replace`. No lexicon has the newcomer's name, so the rest of the line must be a known shape."""

import re
from collections.abc import Callable, Iterable, Iterator

from scorer.inputs.speech.folding import folded
from scorer.inputs.speech.scene import Scene
from scorer.inputs.speech.sources import section
from scorer.notation.characters import plain
from scorer.notation.game_lines import is_name
from scorer.rules.lines import REPLACE

_GAP, _POLITE = "[ ,、]*", "(?:さん|くん|ちゃん)?"
_A_NUMBER = re.compile("[^ ]*[0-9]|[一二两三四五六七八九十几][张个下把局圈]")


def _any_of(listed: Iterable[str]) -> str:
    spelt = (
        rf"(?<![a-z]){re.escape(each)}(?![a-z])" if each[0].isascii() and each[0].isalpha() else re.escape(each)
        for each in sorted(listed, key=len, reverse=True)
    )
    return f"(?:{_GAP}(?:{'|'.join(spelt)}){_GAP})"


def _shapes(old: str, new: str) -> Iterator[str]:
    parts = section("replace")
    now, before, between, leaves, after, arrives, tail = (
        _any_of(parts[key]) for key in ("now", "before", "between", "leaves", "after", "arrives", "tail")
    )
    spaced = _any_of(filter(str.isascii, parts["link"]))
    link = f"(?:{spaced}+|{_any_of(parts['link'])})"  # one particle at most, or まことに would lose its と
    ending = f"(?:{link}?{after}{tail}?)"
    yield f"{now}*{before}?{new}{_any_of(parts['relieves'])}{old}(?:{after}|{arrives})?{tail}?"
    yield f"{now}*{old}{link}?{leaves}++{now}?{spaced}*{new}{link}?(?:{after}|{arrives}){tail}?"
    for one, other in ((old, new), (new, old)):
        yield f"{now}*{before}?{one}{link}?{between}++{spaced}*{other}{ending}*"
        yield f"{now}*{before}?{one}{link}{other}{ending}+"
        yield f"{now}*{before}{one}(?:{link}|[ ,、]+){other}"


def substitution(text: str, scene: Scene, is_known: Callable[[str], bool]) -> str:
    """`is_known` says whether a text means something at the table, as `tsumo` does in "Ann is replaced by tsumo"."""
    typed = plain(text).strip(" .!")
    said, seated = folded(typed), {folded(plain(name)): name for name in scene.seating}
    old, new = f"(?P<old>{'|'.join(map(re.escape, seated))}){_POLITE}", f"(?P<new>[^ ,、]+?){_POLITE}"
    matches = (re.fullmatch(shape, said) for shape in _shapes(old, new))
    if len(seated) < len(scene.seating) or not (found := next(filter(None, matches), None)):
        return ""
    name = typed[slice(*found.span("new"))]
    may_end_in_a_verb = found.end("new") == len(said) and said.endswith(tuple(_unspaced(section("replace")["arrives"])))
    has_a_player = any(each in found["new"] for each in _unspaced(seated)) or found["new"] in seated
    if may_end_in_a_verb or has_a_player or _A_NUMBER.match(found["new"]) or not is_name(name) or is_known(name):
        return ""
    return f"{REPLACE.keyword} {seated[found['old']]} {name}" if name[0].isalpha() else ""


def _unspaced(words: Iterable[str]) -> Iterator[str]:
    return (word for word in words if not word.isascii())
