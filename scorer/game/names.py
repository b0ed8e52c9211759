"""Names that may be one name, mistyped. They are pointed out, and never merged."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from scorer.notation.values import fold


def _bare(name: str) -> str:
    """Without case, accents, punctuation or the difference between the two Chinese scripts."""
    return "".join(each for each in unicodedata.normalize("NFKD", fold(name)) if each.isalnum()) or name


def _variants(name: str) -> set[str]:
    """Two names share one if a character was added, dropped, changed or moved."""
    bare = _bare(name)
    shortest = 3 if bare.isascii() else 2  # of which one character may be lost and still leave a likeness
    return {bare, *(bare[:at] + bare[at + 1 :] for at in range(len(bare)) if len(bare) >= shortest)}


def likely_slips(names: Iterable[str]) -> dict[str, list[str]]:
    """For each name that has any, those that are like it."""
    sharing: defaultdict[str, list[str]] = defaultdict(list)
    for name in names:
        for variant in _variants(name):
            sharing[variant].append(name)
    alike: defaultdict[str, set[str]] = defaultdict(set)
    for group in sharing.values():
        for name in group if len(group) > 1 else ():
            alike[name].update(group)
    return {name: sorted(others - {name}) for name, others in alike.items()}
