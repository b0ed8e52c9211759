"""Blocks as plain text: for a terminal of any width, or as Markdown."""

from collections.abc import Iterable, Iterator, Sequence

from scorer.report.document import Block, Excerpt, Stack, Table, Text, Tone, with_columns, without_empty_columns
from scorer.text.safe import WIDTH, clipped, for_markdown, visible, width, wrap

_ESCAPES = {"strong": "\x1b[1m", "good": "\x1b[32m\x1b[1m", "bad": "\x1b[31m\x1b[1m", "quiet": "\x1b[2m"}


def styled(text: str, tone: Tone) -> str:
    return text if tone == "plain" else f"{_ESCAPES[tone]}{text}\x1b[0m"


def for_terminal(blocks: Iterable[Block], colour: bool = False, columns: int = WIDTH) -> str:
    """A table may use all the columns, but prose is kept to a width that reads well."""
    parts = []
    for block in (part for each in blocks for part in _fitted(each, columns)):
        if isinstance(block, Table):
            parts.append(_table(block, columns))
        elif isinstance(block, Excerpt):
            parts.append(excerpt(block, min(columns, WIDTH)))
        elif isinstance(block, Text):  # only a page draws a plot
            lines = [part for line in block.lines if line for part in wrap(visible(line), min(columns, WIDTH))]
            parts.append("\n".join(styled(line, block.tone) if colour else line for line in lines))
    return "\n\n".join(filter(None, parts)) + "\n"


def _widths(table: Table) -> list[int]:
    return [max(width(visible(cell)) for cell in column) for column in zip(table.headers, *table.rows, strict=True)]


def _span(widths: Sequence[int]) -> int:
    return sum(widths) + 2 * (len(widths) - 1)


def _stacked(row: Sequence[str]) -> Iterator[list[str]]:
    cells = [cell.parts if isinstance(cell, Stack) else (cell,) for cell in row]
    lines = (["".join(cell[at : at + 1]) for cell in cells] for at in range(max(map(len, cells))))
    return filter(any, lines)


def _fitted(block: Block, columns: int) -> Iterator[Block]:
    if not isinstance(block, Table):
        yield block
    elif block.rows:
        table = without_empty_columns(block)
        if _span(_widths(table)) > columns:
            table = table._replace(rows=[line for row in table.rows for line in _stacked(row)])
        widths = _widths(table)
        if table.narrow and _span(widths) > columns:
            yield table.narrow
            return
        panels = [list(range(table.keys or len(widths)))]
        for index in range(len(panels[0]), len(widths)):
            if len(panels[-1]) > table.keys and _span([widths[each] for each in (*panels[-1], index)]) > columns:
                panels.append(list(range(table.keys)))
            panels[-1].append(index)
        yield from (with_columns(table, panel) for panel in panels)


def _table(table: Table, columns: int) -> str:
    import tabulate

    rows = [[visible(cell) for cell in row] for row in [table.headers, *table.rows]]
    widths = _widths(table)
    while _span(widths) > columns and max(widths) > 4:
        widths[widths.index(max(widths))] -= 1
    cells = [["\n".join(wrap(cell, room)) for cell, room in zip(row, widths, strict=True)] for row in rows]
    tabulate.MIN_PADDING = 0  # or headers would be two columns wider than measured
    colalign = ["right" if side == "r" else "left" for side in table.align]
    return tabulate.tabulate(cells[1:], cells[0], "simple", disable_numparse=True, colalign=colalign)


def excerpt(block: Excerpt, columns: int = WIDTH) -> str:
    room, most_before = columns - 2, columns * 5 // 8
    if block.column is None:
        return "\n".join("  " + line for line in wrap(visible(block.text), room)[:3])
    before, after = visible(block.text[: block.column - 1]), visible(block.text[block.column - 1 :])
    if width(before + after) > room:
        before = clipped(before[::-1], most_before)[::-1]
        after = clipped(after, room - width(before))
    return f"  {before}{after}\n  {' ' * width(before)}^"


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
        elif isinstance(block, Table) and block.rows:
            table = without_empty_columns(block)
            parts.append(markdown_head(table.headers, table.align) + "".join(map(markdown_row, table.rows)))
    return "\n".join(parts)
