"""Patterns by name, and the words that name them: `as:` in place of the tiles, and `has:` beside them."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from scorer.model.errors import HandError
from scorer.model.facts import Settings
from scorer.model.phrases import later
from scorer.notation.spelling import in_readers_script
from scorer.notation.values import Kind, Seats, fold, items
from scorer.notation.vocabulary import nearest
from scorer.notation.words import CLAIMED, NAMED, Word
from scorer.rules.patterns import Hit, Pattern
from scorer.rules.view import View
from scorer.text.language import sentences, tr


def name_key(name: str) -> str:
    """和, 胡 and 糊 are the same word in the name of a hand."""
    return "".join(filter(str.isalnum, fold(name))).replace("胡", "和").replace("糊", "和")


def by_any_name(patterns: Iterable[Pattern]) -> dict[str, Pattern]:
    """Patterns by the `name_key` of their id, their name in each language, and their aliases."""
    patterns = list(patterns)
    by_alias = {name_key(name): pattern for pattern in patterns for name in pattern.aliases.split(",") if name}
    by_name = {name_key(name): pattern for pattern in patterns for name in pattern.names}
    return by_alias | by_name | {name_key(pattern.id): pattern for pattern in patterns}


def naming_words(
    rules: object, patterns: Sequence[Pattern], compounds: Mapping[str, str]
) -> list[Word[tuple[str, ...]]]:
    by_id = {pattern.id: pattern for pattern in patterns}
    parts_of = {name_key(name): ids.split() for name, ids in compounds.items()}

    @cache
    def by_name() -> dict[str, Pattern]:
        return by_any_name(patterns)

    def find(name: str) -> str:
        if pattern := by_name().get(name_key(name)):
            return pattern.id
        hint = nearest(fold(name), [*by_id, *(fold(each.names[1]) for each in patterns)], in_readers_script)
        message = tr("{rules} has no pattern `{name}`. `scorer rules {rules}` lists them.", rules=rules, name=name)
        raise HandError("unknown-word", sentences(message, hint))

    def read(text: str, _: Seats) -> tuple[str, ...]:
        names = (part for name in items(text) for part in parts_of.get(name_key(name), [name]))
        ids = sorted(find(name) for name in names if fold(name) not in ("plain", "无"))
        for id in ids:
            if ids.count(id) > by_id[id].most:
                raise HandError("conflict", tr("`as:` names {name} more often than it can count.", name=by_id[id]))
        return tuple(ids)

    def implied(ids: tuple[str, ...]) -> Settings:
        alone = by_id[ids[0]].implies_alone if len(ids) == 1 else ()
        return tuple(fact for id in ids for fact in by_id[id].implies) + alone

    kind = Kind("plain", later("patterns, such as {example}"), read)
    help = later("in place of the tiles: the patterns that they would show")
    claims = later("patterns that the hand is said to have; they are checked, and add nothing")
    return [
        Word("as", help, "牌型", kind, (), "value", derive=implied, sets=NAMED),
        Word("has", claims, "含有", kind, (), derive=implied, sets=CLAIMED),
    ]


def named_hits(view: View, patterns: Mapping[str, Pattern], declared: Iterable[Pattern]) -> list[Hit]:
    """What `as:` names, and what the words and the melds add. What is both named and shown counts once."""
    if NAMED not in view.facts:
        return []
    if turned_off := [each for each in declared if each.id not in patterns and view.names(each.id)]:
        raise HandError("not-allowed", tr("{name} is turned off under these rules.", name=turned_off[0]))
    hits = []
    for pattern in patterns.values():
        hit = Hit(pattern, pattern.value)
        given, named = hit.times(pattern.given(view)), view.facts[NAMED].count(pattern.id)
        # The words give a whole count, but concealed tiles may hold more than the melds.
        hits += given if given and pattern.spoken else given + [hit for _ in range(named - len(given))]
    return hits
