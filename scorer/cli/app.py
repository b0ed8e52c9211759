"""The `scorer` command: find the subcommand, and end cleanly whatever happens."""

import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any, NoReturn

import click

from scorer import __version__
from scorer.cli.output import note
from scorer.errors import FileError, SettingError
from scorer.files.reading import file_error

COMMANDS = ("score", "batch", "check", "waits", "chart", "drill", "rules", "game")
_TAKE_A_VALUE = ("--rules", "-o", "--option", "--format", "--lang", "--tiles")
WRONG_CALL, INTERRUPTED, PIPE_CLOSED = 2, 130, 141


class Commands(click.Group):
    """Imports a command only when it is run, and takes anything else for a hand."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"scorer.cli.{cmd_name}").command if cmd_name in COMMANDS else None

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args and args[0] not in ("--help", "-h", "--version"):
            args = _command_first(args)
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except (FileError, SettingError) as fault:
            note(str(fault))
            sys.exit(WRONG_CALL)
        except KeyboardInterrupt:
            _leave(INTERRUPTED)
        except BrokenPipeError:
            _leave(PIPE_CLOSED)
        except OSError as fault:
            with suppress(OSError):
                note(str(file_error(fault.filename or "<stdout>", fault)))
            _leave(WRONG_CALL)


def _leave(status: int) -> NoReturn:
    """Exit without Python trying, and failing aloud, to flush what is left."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(status)


def _command_first(args: list[str]) -> list[str]:
    """`--lang zh batch FILE` as `batch FILE --lang zh`, and `HAND` as `score HAND`."""
    index = 0
    while index < len(args) and args[index].startswith("-"):
        index += 2 if args[index] in _TAKE_A_VALUE else 1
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
