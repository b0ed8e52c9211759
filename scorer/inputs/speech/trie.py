"""Spellings, found at a place in a line."""

from collections.abc import Iterator
from typing import Generic, TypeVar

from scorer.inputs.speech.folding import is_letter

T = TypeVar("T")
_JOINTS = " -"


def key_of(spelling: str) -> str:
    return "".join(each for each in spelling if each.isalnum() or each in "'+[]") or spelling


class Trie(Generic[T]):
    def __init__(self) -> None:
        self.meanings: dict[str, list[T]] = {}
        self._beginnings: set[str] = set()
        self._joints: set[str] = set()  # the beginnings that a space or a hyphen may follow

    def add(self, spelling: str, meaning: T) -> None:
        key = key_of(spelling)
        if meaning not in (known := self.meanings.setdefault(key, [])):
            known.append(meaning)
        self._beginnings.update(key[:end] for end in range(1, len(key) + 1))
        self._joints.update(key_of(spelling[:end]) for end, each in enumerate(spelling) if end and each in " -,")

    def at(self, text: str, start: int) -> Iterator[tuple[int, list[T]]]:
        """Each spelling's end and meanings. A word in Latin letters ends where its letters do."""
        key = ""
        for end in range(start, len(text)):
            character = text[end]
            if character in _JOINTS + "," and key in self._joints and (character != "," or key.isascii()):
                continue
            key += character
            if key not in self._beginnings:
                return
            following = text[end + 1 : end + 2]
            is_cut = (is_letter(character) and is_letter(following)) or (
                character.isdecimal() and following.isdecimal()
            )
            if key in self.meanings and not is_cut:
                yield end + 1, self.meanings[key]
