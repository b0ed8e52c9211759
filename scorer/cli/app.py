"""The `scorer` command: find the subcommand, and end cleanly whatever happens."""

import errno
import os
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from itertools import pairwise
from typing import Any, NoReturn

import click
from click.shell_completion import CompletionItem

from scorer import __version__
from scorer.api.hands import file_error
from scorer.cli.flags import locale_language
from scorer.cli.help import HelpContext, in_any_language
from scorer.cli.output import drop_output, note
from scorer.model.errors import FileError, SettingError
from scorer.model.phrases import later
from scorer.text.language import LANGUAGES, speaking

_BY_USE = {
    later("At the table"): ("score", "game", "serve"),
    later("Learning and teaching"): ("check", "why", "waits", "drill", "chart", "rules"),
    later("Files of hands"): ("batch", "import"),
}
COMMANDS = tuple(name for names in _BY_USE.values() for name in names)
_TAKE_A_VALUE = ("--rules", "-o", "--option", "--format", "--lang", "--tiles")
WRONG_CALL, INTERRUPTED, PIPE_CLOSED = 2, 130, 141


class Commands(click.Group):
    """Imports a command only when it is run, and takes anything else for a hand."""

    context_class = HelpContext

    def main(self, args: Sequence[str] | None = None, *more: Any, **named: Any) -> Any:
        if args is None and sys.platform == "win32":
            args = [each for arg in sys.argv[1:] for each in _expanded(arg)]
        return super().main(args, *more, **named)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return in_any_language(import_module(f"scorer.cli.{cmd_name}").command) if cmd_name in COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        room = max(map(len, COMMANDS))
        for use, names in _BY_USE.items():
            commands = ((name, self.get_command(ctx, name)) for name in names)
            with formatter.section(use):
                formatter.write_dl([(name.ljust(room), each.short_help or "") for name, each in commands if each])

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.with_resource(speaking(_language_asked_for(args)))  # for --help, which is shown before any flag is read
        if ctx.resilient_parsing and _flags_before(args) >= len(args):  # completing, with no command yet
            ctx.meta["flags"] = args
            return []
        if {"--help", "-h"} & {*args}:  # the other flags change nothing more
            flags = {place for place, arg in enumerate(args) if arg.startswith("-")}
            values = {place + 1 for place in flags if args[place] in _TAKE_A_VALUE}
            names = [arg for place, arg in enumerate(args) if place not in flags | values]
            args = [*(_command_first(names) if names else ()), "--help"]
        elif args and args[0] != "--version":
            args = _command_first(args)
        return super().parse_args(ctx, args)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        """The flags of `score` may come before any command."""
        score = self.get_command(ctx, "score")
        assert score
        last = ctx.meta.get("flags", [])[-1:]
        for flag in score.params:
            if last and last[0] in flag.opts and last[0] in _TAKE_A_VALUE:
                return flag.shell_complete(ctx, incomplete)
        return super().shell_complete(ctx, incomplete) + [
            each for each in score.shell_complete(ctx, incomplete) if each.value not in ctx.help_option_names
        ]

    def invoke(self, ctx: click.Context) -> Any:
        try:
            try:
                with warnings.catch_warnings():
                    warnings.simplefilter("default", UserWarning)
                    warnings.showwarning = lambda message, *_, **__: note(str(message))
                    return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except (FileError, SettingError) as fault:
            note(str(fault))
            sys.exit(WRONG_CALL)
        except KeyboardInterrupt:
            _leave(INTERRUPTED)
        except OSError as fault:
            # Windows reports a closed pipe as an invalid argument.
            if fault.errno == errno.EPIPE or (fault.errno == errno.EINVAL and not fault.filename):
                _leave(PIPE_CLOSED)
            with suppress(OSError):
                note(str(file_error(fault.filename or "<stdout>", fault)))
            _leave(WRONG_CALL)


def _expanded(arg: str) -> list[str]:
    """Windows leaves wildcards to the program. Click would also take hands[1].txt for hands1.txt, and [777z] for z."""
    import glob

    path = os.path.expanduser(arg) if arg.startswith(("~/", "~\\")) else arg
    found = glob.glob(path.replace("[", "[[]"), recursive=True) if {"*", "?"} & {*path} else []
    return sorted(found) or [path]


def _leave(status: int) -> NoReturn:
    drop_output()
    sys.exit(status)


def _language_asked_for(args: list[str]) -> str:
    given = [
        *(arg.removeprefix("--lang=") for arg in args if arg.startswith("--lang=")),
        *(value for flag, value in pairwise(args) if flag == "--lang"),
    ]
    code = (given[-1] if given else os.environ.get("SCORER_LANG", "")).lower()
    return code if code in LANGUAGES else locale_language()


def _flags_before(args: list[str]) -> int:
    """How many of the arguments come before the command or the hand."""
    index = 0
    while index < len(args) and args[index].startswith("-"):
        index += 2 if args[index] in _TAKE_A_VALUE else 1
    return index


def _command_first(args: list[str]) -> list[str]:
    """`--lang zh batch FILE` as `batch FILE --lang zh`, and `HAND` as `score HAND`."""
    index = _flags_before(args)
    if index >= len(args) or args[index] not in COMMANDS:
        return ["score", *args]
    rest = args[index:]
    end = rest.index("--") if "--" in rest else len(rest)
    return [*rest[:end], *args[:index], *rest[end:]]


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 80})
@click.version_option(__version__, prog_name="scorer")
def app() -> None:
    """Score mahjong hands: riichi, Chinese Official and Chinese regional games.

    A hand needs no command. It is its tiles, then words in any order.

    \b
    Examples:
      scorer "123m456p789s34m11z+5m ron riichi"
      scorer 3han 40fu tsumo dealer
      scorer --lang zh "123万 456筒 789条 34万 东东 +5万 荣和 立直"
    """
