"""A rule set as `scorer rules` tells it: its patterns, words and options, in the reader's language."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass

from scorer.model.phrases import later
from scorer.model.results import Record, Result

MARKS = {
    "†": later("from game implementations, not from a published rule text"),
    "‡": later("our own choice, where no source says"),
}


@dataclass(frozen=True, kw_only=True)
class Title:
    name: str
    title: str
    chinese: str
    players: int
    table_sizes: str  # such as 2-4

    def to_dict(self) -> Record:
        return {"name": self.name, "title": self.title, "players": self.players}


@dataclass(frozen=True, kw_only=True)
class PatternEntry:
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
class WordEntry:
    name: str
    example: str
    aliases: list[str]
    help: str
    local_aliases: tuple[str, ...]  # in the reader's script

    def to_dict(self) -> Record:
        return {"name": self.name, "example": self.example, "aliases": self.aliases, "help": self.help}


@dataclass(frozen=True)
class OptionEntry:
    name: str
    value: str
    help: str
    source: str


@dataclass(frozen=True)
class Rulebook:
    game: Title
    patterns: tuple[PatternEntry, ...]
    requirements: Mapping[str, str]  # what a win needs, each with its mark
    words: tuple[WordEntry, ...]
    options: tuple[OptionEntry, ...]

    def to_dict(self) -> Record:
        return {
            **self.game.to_dict(),
            "patterns": [each.to_dict() for each in self.patterns],
            "requirements": list(self.requirements),
            "words": [each.to_dict() for each in self.words],
            "options": [asdict(each) for each in self.options],
        }
