"""A report as a list of blocks, which a terminal and Markdown each lay out in their own way."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from scorer.text.safe import WIDTH, for_markdown, visible, width, wrap

Tone = Literal["plain", "strong", "good", "bad", "quiet"]
_ESCAPES = {"strong": "\x1b[1m", "good": "\x1b[32m\x1b[1m", "bad": "\x1b[31m\x1b[1m", "quiet": "\x1b[2m"}


class Text(NamedTuple):
    lines: Sequence[str]
    tone: Tone = "plain"


class Table(NamedTuple):
    headers: Sequence[str]
    rows: Sequence[Sequence[str]]
    align: str = ""  # "l" or "r" for each column; left where it runs out


class Excerpt(NamedTuple):
    """A line that the user wrote, with a caret under one column."""

    text: str
    column: int | None = None


Block = Text | Table | Excerpt


def styled(text: str, tone: Tone) -> str:
    return text if tone == "plain" else f"{_ESCAPES[tone]}{text}\x1b[0m"


def for_terminal(blocks: Iterable[Block], colour: bool = False) -> str:
    parts = []
    for block in blocks:
        if isinstance(block, Table):
            parts.append(_table(block))
        elif isinstance(block, Excerpt):
            parts.append(excerpt(block))
        else:
            lines = [part for line in block.lines if line for part in wrap(visible(line))]
            parts.append("\n".join(styled(line, block.tone) if colour else line for line in lines))
    return "\n\n".join(filter(None, parts)) + "\n"


def _without_empty_columns(table: Table) -> Table:
    kept = [index for index in range(len(table.headers)) if any(row[index] for row in table.rows)]
    align = "".join(table.align[index : index + 1] or "l" for index in kept)
    return Table(
        [table.headers[index] for index in kept], [[row[index] for index in kept] for row in table.rows], align
    )


def _table(table: Table) -> str:
    if not table.rows:
        return ""
    import tabulate

    table = _without_empty_columns(table)
    rows = [[visible(cell) for cell in row] for row in [table.headers, *table.rows]]
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    while sum(widths) + 2 * (len(widths) - 1) > WIDTH and max(widths) > 4:
        widths[widths.index(max(widths))] -= 1
    cells = [["\n".join(wrap(cell, columns)) for cell, columns in zip(row, widths, strict=True)] for row in rows]
    tabulate.MIN_PADDING = 0  # or headers would be two columns wider than measured
    colalign = ["right" if side == "r" else "left" for side in table.align]
    return tabulate.tabulate(cells[1:], cells[0], "simple", disable_numparse=True, colalign=colalign)


def excerpt(block: Excerpt) -> str:
    room = WIDTH - 2
    if block.column is None:
        return "\n".join("  " + line for line in wrap(visible(block.text), room)[:3])
    before, after = visible(block.text[: block.column - 1]), visible(block.text[block.column - 1 :])
    if width(before + after) > room:
        before = before if width(before) <= 50 else "..." + wrap(before[::-1].replace(" ", "\xa0"), 46)[0][::-1]
        left = room - width(before)
        after = after if width(after) <= left else wrap(after.replace(" ", "\xa0"), left - 3)[0] + "..."
    return f"  {before}{after}\n  {' ' * width(before)}^".replace("\xa0", " ")


def markdown_row(cells: Iterable[str]) -> str:
    return "| " + " | ".join(map(for_markdown, cells)) + " |\n"


def markdown_head(headers: Sequence[str], align: str) -> str:
    rules = ("--:" if align[index : index + 1] == "r" else "---" for index in range(len(headers)))
    return markdown_row(headers) + "|" + "|".join(rules) + "|\n"


def for_markdown_page(blocks: Iterable[Block]) -> str:
    parts = []
    for block in blocks:
        if isinstance(block, Excerpt):
            parts.append("".join(f"  {line}\n" for line in excerpt(block).split("\n")))  # an indented code block
        elif isinstance(block, Text):
            mark = "" if block.tone in ("plain", "quiet") else "**"
            parts += (f"{mark}{for_markdown(line.strip())}{mark}\n" for line in block.lines if line)
        elif block.rows:
            table = _without_empty_columns(block)
            parts.append(markdown_head(table.headers, table.align) + "".join(map(markdown_row, table.rows)))
    return "\n".join(parts)
