"""Find, name and choose among the patterns of any rule set."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from scorer.errors import HandError
from scorer.hand import Facts
from scorer.notation.values import Kind, Seats, fold, items
from scorer.notation.vocabulary import nearest
from scorer.notation.words import Word
from scorer.rules.declarations import Dropped, Hit, Pattern
from scorer.rules.view import View
from scorer.text.language import later, listed, local_name, sentences, tr


def check_exclusions(patterns: Sequence[Pattern]) -> None:
    """Run at import, so that a misspelt id cannot quietly exclude nothing."""
    ids = [pattern.id for pattern in patterns]
    unknown = {other for pattern in patterns for other in excluded_by(pattern)} - set(ids)
    if unknown or len(set(ids)) < len(ids):
        raise ValueError(f"unknown or repeated pattern ids: {unknown or [id for id in ids if ids.count(id) > 1]}")


@cache
def _ids(excludes: str) -> frozenset[str]:
    return frozenset(excludes.split())


def excluded_by(pattern: Pattern) -> frozenset[str]:
    return _ids(pattern.excludes)


def hits_of(pattern: Pattern, outcome: object) -> list[Hit]:
    if not outcome:
        return []
    if isinstance(outcome, list):
        return [Hit(pattern, pattern.value, sets) for sets in outcome]
    assert isinstance(outcome, int)
    return [Hit(pattern, pattern.value * outcome)]


def named_hits(view: View, patterns: Mapping[str, Pattern]) -> list[Hit]:
    """What `as:` names, and what the other words add to it."""
    if "as" not in view.facts:
        return []
    if turned_off := [id for id in view.facts["as"] if id not in patterns]:
        raise HandError("not-allowed", tr("{name} is turned off under these rules.", name=turned_off[0]))
    hits = []
    for pattern in patterns.values():
        spoken = hits_of(pattern, pattern.holds(view)) if pattern.spoken else []
        hits += spoken or [Hit(pattern, pattern.value)] * view.facts["as"].count(pattern.id)
    return hits


def without_excluded(held: list[Hit]) -> tuple[list[Hit], list[Dropped]]:
    excluders = [hit.pattern for hit in held if hit.pattern.excludes]
    if not excluders:
        return held, []
    hits, dropped = [], []
    for hit in held:
        for excluder in excluders:
            if hit.pattern.id in _ids(excluder.excludes):
                dropped.append(Dropped(hit, excluder))
                break
        else:
            hits.append(hit)
    return hits, dropped


def only_highest(held: list[Hit]) -> tuple[list[Hit], list[Dropped]]:
    """Of equals, the later in its table."""
    if not held:
        return [], []
    best = max(reversed(held), key=lambda hit: hit.value)
    return [best], [Dropped(hit, best.pattern) for hit in held if hit is not best]


def pattern_names(hits: Sequence[Hit]) -> str:
    return listed(dict.fromkeys(local_name(hit.pattern.names) for hit in hits))


def name_key(name: str) -> str:
    return "".join(filter(str.isalnum, fold(name)))


def by_any_name(patterns: Iterable[Pattern]) -> dict[str, Pattern]:
    """Patterns by the `name_key` of their id, and of their name in each language."""
    patterns = list(patterns)
    by_name = {name_key(name): pattern for pattern in patterns for name in pattern.names}
    return by_name | {name_key(pattern.id): pattern for pattern in patterns}


def as_word(rules: str, patterns: Sequence[Pattern]) -> Word:
    by_id = {pattern.id: pattern for pattern in patterns}

    @cache
    def by_name() -> dict[str, Pattern]:
        return by_any_name(patterns)

    def find(name: str) -> str:
        # 和 and 胡 are the same word in the name of a hand.
        for spelling in (name, name.replace("胡", "和"), name.replace("和", "胡")):
            if pattern := by_name().get(name_key(spelling)):
                return pattern.id
        hint = nearest(fold(name), [*by_id, *(pattern.names[1] for pattern in patterns)])
        message = tr("{rules} has no pattern `{name}`. `scorer rules {rules}` lists them.", rules=rules, name=name)
        raise HandError("unknown-word", sentences(message, hint))

    def read(text: str, _: Seats) -> tuple[str, ...]:
        ids = sorted(find(name) for name in items(text) if fold(name) not in ("plain", "无"))
        for id in ids:
            if ids.count(id) > by_id[id].most:
                raise HandError("conflict", tr("`as:` names {name} more often than it can count.", name=id))
        return tuple(ids)

    def implied(ids: tuple[str, ...]) -> Facts:
        return tuple(fact for id in ids for fact in by_id[id].implies)

    kind = Kind("plain", later("patterns, such as {example}"), read)
    help = later("in place of the tiles: the patterns that they would show")
    return Word("as", help, "牌型", kind, derive=implied, role="value")
