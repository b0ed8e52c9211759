"""The spoken forms of `resume`, `final`, `penalty` and `replace`."""

import re

from scorer.notation.characters import plain
from scorer.notation.game_lines import is_name
from scorer.notation.parser import split_field
from scorer.notation.values import player_key
from scorer.rules.lines import PENALTY, REPLACE
from scorer.speech.folding import folded
from scorer.speech.scene import Misread, Scene
from scorer.speech.sources import section
from scorer.speech.statement import Statement
from scorer.text.language import tr


def tally_line(said: Statement, scene: Scene) -> str:
    if len(said.tallies) != 1 or said.lists or not said.is_only_words:
        raise Misread(tr("A line tells of one thing: a win, a draw or a foul."))
    (keyword,) = said.tallies
    words = said.shares[0].words
    deals = [split_field(word)[1] for word in words if word.startswith("deal:")]
    words = [
        word + deals.pop(0) if word.startswith("round:") and deals else word
        for word in words
        if not word.startswith("deal:")
    ]
    is_a_loss = keyword == PENALTY.keyword  # whether or not it is said with a minus
    figures = [
        f"{scene.name(scene.seat(who))}:{amount.lstrip('-') if is_a_loss else amount}" for who, amount in said.figures
    ]
    if not (words or figures):
        raise Misread(tr(next(kind.advice for kind in scene.rules.flow.lines if kind.keyword == keyword)))
    return " ".join([keyword, *words, *figures])


def _any_of(listed: list[str]) -> str:
    longest_first = sorted(listed, key=len, reverse=True)
    return "|".join(
        rf"(?<![a-z]){re.escape(each)}(?![a-z])" if each.isascii() else re.escape(each) for each in longest_first
    )


def substitution(text: str, scene: Scene) -> str:
    """No lexicon has the newcomer's name, so it is whatever stands across the verb from a seated player's."""
    parts, seated = section("replace"), {player_key(name): name for name in scene.seating}
    before, verb, after = (_any_of([*parts[key], *parts["weak"]]) for key in ("before", "between", "after"))
    typed = plain(text).strip(" .!")
    gap, polite = "[ ,、]*", "(?:さん|くん|ちゃん)?"
    shape = f"(?:(?:{before}){gap})*(.+?){polite}(?:{gap}(?:{verb}))++{gap}(.+?){polite}(?:{gap}(?:{after}))*"
    found = re.fullmatch(shape, folded(typed))
    names = [typed[slice(*found.span(side))] for side in (1, 2)] if found else []
    leavers = [name for name in names if player_key(name) in seated]
    if not found or len(leavers) != 1 or not all(is_name(name) and name[0].isalpha() for name in names):
        return ""
    rest = folded(typed).replace(found[1], " ", 1).replace(found[2], " ", 1)
    if not re.search(_any_of([*parts["before"], *parts["between"], *parts["after"]]), rest):  # `Ann with pinfo`
        return ""
    names.remove(leavers[0])
    return f"{REPLACE.keyword} {seated[player_key(leavers[0])]} {names[0]}"
