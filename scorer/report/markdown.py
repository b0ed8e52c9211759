"""Blocks as Markdown."""

from collections.abc import Iterable, Sequence

from scorer.report.document import Block, Excerpt, Table, Text, without_empty_columns
from scorer.report.terminal import excerpt
from scorer.text.safe import for_markdown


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
