"""A rule set as `scorer rules` tells it: its patterns, words and options, in the reader's language."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from scorer.model.phrases import later
from scorer.model.results import Record, Recorded, Result

MARKS = {
    "†": later("from game implementations, not from a published rule text"),
    "‡": later("our own choice, where no source says"),
}


@dataclass(frozen=True, kw_only=True)
class Title(Recorded):
    name: str
    title: str
    players: int
    chinese: str = field(repr=False)
    table_sizes: str = field(repr=False)  # such as 2-4


@dataclass(frozen=True, kw_only=True)
class PatternEntry(Recorded):
    game: Title
    id: str
    name: str
    gloss: str
    chinese: str
    other_names: tuple[str, ...]  # in the other languages
    unit: str
    value: int
    open_value: int | None  # where an open hand gets less; 0 for nothing
    is_off: bool
    excludes: Mapping[str, str]  # names by id
    gives_way_to: tuple[str, ...]
    source: str  # one of `MARKS`
    meaning: str
    example: Result | None

    @property
    def when_open(self) -> int:
        return self.value if self.open_value is None else self.open_value

    def to_dict(self) -> Record:
        return {
            "id": self.id,
            "name": self.name,
            "value": self.value,
            "open_value": self.when_open,
            "excludes": list(self.excludes),
            "source": self.source,
            "meaning": self.meaning,
            "example": self.example and self.example.input,
        }


@dataclass(frozen=True)
class WordEntry(Recorded):
    name: str
    example: str
    aliases: list[str]
    help: str
    local_aliases: tuple[str, ...] = field(repr=False)  # in the reader's script


@dataclass(frozen=True)
class OptionEntry(Recorded):
    name: str
    value: str
    help: str
    source: str


@dataclass(frozen=True)
class Rulebook(Recorded):
    game: Title = field(repr=False)
    patterns: tuple[PatternEntry, ...]
    requirements: Mapping[str, str]  # what a win needs, each with its mark
    words: tuple[WordEntry, ...]
    options: tuple[OptionEntry, ...]

    def to_dict(self) -> Record:
        return self.game.to_dict() | super().to_dict() | {"requirements": list(self.requirements)}
