"""`--help` in the reader's language. The help texts are in the catalogues, a paragraph each."""

import inspect
from collections.abc import Iterable, Iterator
from itertools import zip_longest

import click

from scorer.model.phrases import later
from scorer.text.language import language, tr
from scorer.text.safe import pad, width, wrap

# What click itself writes
_OWN = (later("Usage:"), later("Options"), later("Commands"), later("Show this message and exit."))


def _paragraphs(command: click.Command) -> list[str]:
    return inspect.cleandoc(command.help or "").split("\n\n")


def _message(paragraph: str) -> str:
    """Of a block of examples, only its heading."""
    return paragraph.split("\n")[1] if paragraph.startswith("\b") else " ".join(paragraph.split())


def help_texts(command: click.Command) -> Iterator[str]:
    yield from map(_message, _paragraphs(command))
    yield from (each.help for each in command.params if isinstance(each, click.Option) and each.help)
    if isinstance(command, click.Group):
        context = click.Context(command)
        for each in filter(None, (command.get_command(context, name) for name in command.list_commands(context))):
            yield from help_texts(each)


class _Formatter(click.HelpFormatter):
    """Click's own breaks lines at spaces, and counts a wide character as one column."""

    def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
        self.write(f"{tr(_OWN[0])} {prog} {args}\n")

    def write_heading(self, heading: str) -> None:
        super().write_heading(tr(heading))

    def write_text(self, text: str) -> None:
        written = []
        for paragraph in text.split("\n\n"):
            said = tr(_message(paragraph))
            lines = [said, *paragraph.split("\n")[2:]] if paragraph.startswith("\b") else wrap(said, self.width - 2)
            written.append("".join(f"  {line}\n" for line in lines))
        self.write("\n".join(written))

    def write_dl(self, rows: Iterable[tuple[str, str]], col_max: int = 30, col_spacing: int = 2) -> None:
        rows = list(rows)
        room = min(max(width(term) for term, _ in rows), col_max) + col_spacing
        for term, meaning in rows:
            text, bracket, more = meaning.partition("  [")
            lines = wrap(f"{tr(text)}{bracket}{more}", self.width - room - 2)
            if width(term) >= room:
                lines.insert(0, "")
            for left, line in zip_longest([term], lines, fillvalue=""):
                self.write(f"  {pad(left, room)}{line}".rstrip() + "\n")


class HelpContext(click.Context):
    def make_formatter(self) -> click.HelpFormatter:
        return super().make_formatter() if language.get() == "en" else _Formatter(width=80)


def in_any_language(command: click.Command) -> click.Command:
    command.context_class = HelpContext
    command.short_help = _message(_paragraphs(command)[0])  # whole, since a cut one has no translation
    for each in command.commands.values() if isinstance(command, click.Group) else ():
        in_any_language(each)
    return command
