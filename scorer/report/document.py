"""A report as a list of blocks, which a terminal, Markdown and HTML each lay out in their own way."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, Self

from scorer.model.amounts import Amount

Tone = Literal["plain", "strong", "good", "bad", "quiet"]


class Text(NamedTuple):
    lines: Sequence[str]
    tone: Tone = "plain"


class Stack(str):
    """A cell whose parts go one above the other where there is no room for them side by side."""

    parts: tuple[str, ...]

    def __new__(cls, *parts: str, joined: str | None = None) -> Self:
        stack = super().__new__(cls, " ".join(filter(None, parts)) if joined is None else joined)
        stack.parts = parts
        return stack


class PatternName(str):
    """A cell that names a pattern, whose meaning a page can open."""

    rules: str
    id: str

    def __new__(cls, text: str, rules: str, id: str) -> Self:
        term = super().__new__(cls, text)
        term.rules, term.id = rules, id
        return term


class TileRow(NamedTuple):
    """Tiles that lie together."""

    tiles: Sequence[int]
    turned: int | None = None  # the place of one that lies on its side
    is_face_down: bool = False  # at both ends, as a concealed kong is
    winning: int | None = None  # the place of the winning tile


class Pictured(str):
    """A line or a cell of tiles, which HTML draws."""

    rows: Sequence[TileRow]

    def __new__(cls, text: str, rows: Sequence[TileRow]) -> Self:
        pictured = super().__new__(cls, text)
        pictured.rows = rows
        return pictured


class Table(NamedTuple):
    headers: Sequence[str]
    rows: Sequence[Sequence[str]]
    align: str = ""  # "l" or "r" for each column; left where it runs out
    keys: int = 0  # if it is too wide it is cut into several, and each repeats so many columns
    narrow: Text | None = None  # or this is shown in its place


class Excerpt(NamedTuple):
    """A line that the user wrote, with a caret under one column."""

    text: str
    column: int | None = None


class Plot(NamedTuple):
    """Amounts over time, a line for each name. All have a point for each label."""

    title: str
    labels: Sequence[str]
    series: Mapping[str, Sequence[Amount]]


Block = Text | Table | Excerpt | Plot


def with_columns(table: Table, kept: Sequence[int]) -> Table:
    return table._replace(
        headers=[table.headers[index] for index in kept],
        rows=[[row[index] for index in kept] for row in table.rows],
        align="".join(table.align[index : index + 1] or "l" for index in kept),
    )


def without_empty_columns(table: Table) -> Table:
    kept = [index for index in range(len(table.headers)) if any(row[index] for row in table.rows)]
    return with_columns(table, kept)._replace(keys=sum(index < table.keys for index in kept))
