"""The flags that commands share."""

import os
import sys
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, NamedTuple

import click
from click.core import ParameterSource
from click.shell_completion import CompletionItem

from scorer.api.hands import DEFAULT, NAMES, STDIN, Scorer, checked_encoding, options_in
from scorer.cli.output import FORMATS
from scorer.model.errors import SettingError
from scorer.text.display import TILE_STYLES, tile_style
from scorer.text.language import LANGUAGES, language, language_of, speaking, tr, using

Command = Callable[..., None]


class Settings(NamedTuple):
    rules_name: str
    names_rules: bool  # on the command line
    options: dict[str, str]
    format: str

    def scorer(self) -> Scorer:
        return Scorer(self.rules_name, lang=language.get(), options=self.options)


def locale_language() -> str:
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if locale.partition(".")[0] not in ("C", "POSIX"):
        locale = os.environ.get("LANGUAGE", "").partition(":")[0] or locale
    return language_of(locale)


def complete_rules(_: click.Context, __: click.Parameter, typed: str) -> list[CompletionItem]:
    names = [CompletionItem(name) for name in NAMES if name.startswith(typed)]
    return names or [CompletionItem(typed, type="file")]


def _options(pairs: tuple[str, ...]) -> dict[str, str]:
    options = options_in(pairs)
    if not all(options.values()):
        raise click.UsageError(tr("-o takes NAME=VALUE. `scorer rules NAME` lists the options."))
    return options


def _check_encoding(_: click.Context, __: click.Parameter, name: str | None) -> str | None:
    try:
        return checked_encoding(name or None)
    except SettingError as fault:
        raise click.BadParameter(fault.message) from None


def _or_the_pipe(context: click.Context, argument: click.Parameter, files: tuple[str, ...]) -> tuple[str, ...]:
    if not (files or context.resilient_parsing) and (sys.stdin is None or sys.stdin.isatty()):
        raise click.MissingParameter(ctx=context, param=argument)
    return files or (STDIN,)


files_or_pipe = click.argument(
    "files", nargs=-1, type=click.Path(readable=False, allow_dash=True), callback=_or_the_pipe
)
encoding_flag = click.option(
    "--encoding", metavar="NAME", callback=_check_encoding, help="The files' encoding, if it is not recognised."
)


def _one_of(choices: Sequence[str]) -> click.Choice[str]:
    return click.Choice(choices, case_sensitive=False)


def output_flags(command: Command) -> Command:
    """Adds the flags, and calls the command with their `Settings` first, in the language chosen."""

    @click.option("--format", type=_one_of(FORMATS), default="table", help="How to print.")
    @click.option(
        "--lang", type=_one_of(LANGUAGES), envvar="SCORER_LANG", help="The language. The default is the locale's."
    )
    @click.option(
        "--tiles", type=_one_of(TILE_STYLES), help="How to draw tiles. The default is hanzi in Chinese, else mpsz."
    )
    @wraps(command)
    def run(format: str, lang: str | None, tiles: str | None, **own: Any) -> None:
        names_rules = click.get_current_context().get_parameter_source("rules_name") == ParameterSource.COMMANDLINE
        rules_name, pairs = own.pop("rules_name", DEFAULT), own.pop("pairs", ())
        with speaking(lang or locale_language()), using(tile_style, tiles):
            command(Settings(rules_name, names_rules, _options(pairs), format), **own)

    return run


def shared_flags(command: Command) -> Command:
    """The output flags, and those that choose the rules. A game file has its own rules."""
    rules = click.option(
        "--rules",
        "rules_name",
        default=DEFAULT,
        envvar="SCORER_RULES",
        metavar="NAME|FILE.toml",
        shell_complete=complete_rules,
        help="The rule set, or a house-rules file. The default is riichi.",
    )
    pairs = click.option(
        "-o", "--option", "pairs", multiple=True, metavar="NAME=VALUE", help="Set an option of the rules."
    )
    return rules(pairs(output_flags(command)))
