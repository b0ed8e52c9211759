import click

from scorer.api import rules
from scorer.cli.flags import Settings, complete_rules, shared_flags
from scorer.cli.output import Report, emit, write
from scorer.model.rulebook import Rulebook
from scorer.report import rulebook


@click.command("rules")
@click.argument("name", required=False, shell_complete=complete_rules)
@click.argument("pattern", nargs=-1)
@click.option("--template", is_flag=True, help="Print a house-rules file to start from.")
@shared_flags
def command(settings: Settings, name: str | None, pattern: tuple[str, ...], template: bool) -> None:
    """List the rule sets, or one's patterns, words and options, or say what a pattern means.

    \b
    Examples:
      scorer rules
      scorer rules sanma
      scorer rules pinfu
      scorer rules mcr 清龙
      scorer rules tenhou --template > club.toml
    """
    if not (name or template or settings.names_rules):
        games = rules.titles()
        emit(settings.format, Report(lambda: rulebook.overview(games), lambda: [each.to_dict() for each in games]))
        return
    name = name or settings.rules_name
    found = rules.look_up(name, " ".join(pattern), settings.rules_name, settings.options, not settings.names_rules)
    if not isinstance(found, Rulebook):
        emit(
            settings.format, Report(lambda: rulebook.entry(found), lambda: {"rules": found.game.name} | found.to_dict())
        )
    elif template:
        write(rules.house_rules(rules.rules_with(name, settings.options)))
    else:
        emit(settings.format, Report(lambda: rulebook.sheet(found), found.to_dict, lambda: rulebook.sheet_rows(found)))
