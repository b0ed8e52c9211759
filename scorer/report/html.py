"""Blocks as HTML: a fragment, or a page in one file that asks for nothing else."""

from collections.abc import Callable, Iterable, Sequence
from contextvars import ContextVar
from html import escape
from itertools import repeat
from pathlib import Path

from scorer.report import document
from scorer.report.document import Block, Excerpt, PatternName, Pictured, Plot, Stack, Table, Text
from scorer.report.pictures import faces_for, pictures
from scorer.report.plot import plot_svg
from scorer.text.language import language
from scorer.text.safe import visible

STYLE = Path(__file__).with_name("page.css")
LANGUAGE_TAGS = {"en": "en", "zh": "zh-Hans", "zh-hant": "zh-Hant", "ja": "ja"}
_SIDES = {"l": "", "r": ' class="number"'}
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
# Where a term is explained. A page that stands alone has nowhere.
address_of: ContextVar[Callable[[PatternName], str] | None] = ContextVar("address_of", default=None)


def as_text(text: str) -> str:
    return escape(visible(text))


def prose(text: str) -> str:
    """What a message puts in backticks is something to type."""
    if isinstance(text, Pictured):
        return pictures(text)
    parts = as_text(text).split("`")
    if len(parts) % 2 == 0:
        return "`".join(parts)
    return "".join(f"<code>{part}</code>" if at % 2 else part for at, part in enumerate(parts))


def _cell(cell: str) -> str:
    if isinstance(cell, PatternName) and (address := address_of.get()):
        return f'<button type="button" class="term" data-opens="{escape(address(cell))}">{as_text(cell)}</button>'
    if isinstance(cell, Stack):
        first, *below = map(as_text, cell.parts)
        return (first or "&nbsp;") + "".join(f"<small>{part}</small>" for part in below)
    return pictures(cell) if isinstance(cell, Pictured) else as_text(cell)


def html_row(cells: Iterable[str], tag: str = "td", attributes: Iterable[str] = repeat("")) -> str:
    written = (f"<{tag}{own}>{_cell(cell)}</{tag}>" for cell, own in zip(cells, attributes, strict=False))
    return f"<tr>{''.join(written)}</tr>\n"


def _table(table: Table) -> str:
    # On a phone, a table that has a narrow form puts each row's words above its numbers.
    words = table.align.rfind("l") + 1 if table.narrow else 0
    sides = [' class="words"' if at < words else _SIDES[side] for at, side in enumerate(table.align)]
    head = html_row(table.headers, "th", (f' scope="col"{side}' for side in sides))
    body = "".join(html_row(row, "td", sides) for row in table.rows)
    whole = f"<table><thead>{head}</thead><tbody>{body}</tbody></table>"
    return f'<div class="{"scrolls reflows" if words else "scrolls"}" tabindex="0">{whole}</div>'


def _block(block: Block) -> str:
    if isinstance(block, Table):
        return _table(document.without_empty_columns(block)) if block.rows else ""
    if isinstance(block, Plot):
        return f"<figure><figcaption>{as_text(block.title)}</figcaption>{plot_svg(block)}</figure>"
    if isinstance(block, Excerpt):
        at = len(block.text) if block.column is None else block.column - 1
        before, marked, after = map(as_text, (block.text[:at], block.text[at : at + 1], block.text[at + 1 :]))
        return f"<pre>{before}<mark>{marked}</mark>{after}</pre>" if marked else f"<pre>{before}</pre>"
    lines = "".join(f'<span class="line">{prose(line)}</span>' for line in block.lines if line)
    return lines and f'<p class="{block.tone}">{lines}</p>'


def fragment(blocks: Iterable[Block]) -> str:
    return "\n".join(filter(None, map(_block, blocks)))


def page(title: str, body: str, more_style: str = "") -> str:
    return f"""<!doctype html>
<html lang="{LANGUAGE_TAGS[language.get()]}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<title>{as_text(title)}</title>
<style>
{STYLE.read_text("utf-8")}{more_style}</style>
<main class="report">
{body}
</main>
{faces_for(body)}
</html>
"""


def title_of(blocks: Sequence[Block]) -> str:
    return next((line for block in blocks[:1] if isinstance(block, Text) for line in block.lines), "scorer")


def for_html_page(blocks: Iterable[Block]) -> str:
    blocks = list(blocks)
    return page(title_of(blocks), fragment(blocks))


def frame(title: str) -> tuple[str, str]:
    """A page before and after its body, for one that is written as it comes."""
    before, _, after = page(title, "\0").partition("\0")
    return before, after
