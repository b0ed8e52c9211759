import click

from scorer.cli.flags import Settings, complete_rules, shared_flags
from scorer.cli.output import Report, emit, write
from scorer.model.errors import SettingError
from scorer.regions.registry import NAMES, all_rules
from scorer.report import glossary, rule_sheet
from scorer.report.template import house_rules_template
from scorer.rules.patterns import Pattern
from scorer.rules.ruleset import RuleSet
from scorer.study.glossary import find_pattern, pattern_named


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
        records = [rule_sheet.overview_record(rules) for rules in all_rules()]
        table = [list(records[0]), *(list(each.values()) for each in records)]
        emit(settings.format, Report(lambda: rule_sheet.overview(all_rules()), lambda: records, lambda: table))
        return
    rules, found = _looked_up(settings, name, " ".join(pattern))
    if found:
        entry = {"rules": rules.name} | rule_sheet.pattern_record(rules, found)
        cells = [" ".join(each) if isinstance(each, list) else each for each in entry.values()]
        emit(settings.format, Report(lambda: glossary.entry(rules, found), lambda: entry, lambda: [list(entry), cells]))
        return
    if template:
        write(house_rules_template(rules))
        return
    record = rule_sheet.sheet_record(rules)
    rows = [
        ["kind", "id", "value", "description", "source"],
        *(["pattern", each["id"], each["value"], each["name"], each["source"]] for each in record["patterns"]),
        *(["word", each["name"], each["example"], each["help"], ""] for each in record["words"]),
        *(["option", each["name"], each["value"], each["help"], each["source"]] for each in record["options"]),
    ]
    emit(settings.format, Report(lambda: rule_sheet.sheet(rules), lambda: record, lambda: rows))


def _looked_up(settings: Settings, name: str | None, pattern: str) -> tuple[RuleSet, Pattern | None]:
    """A name that is no rule set's is a pattern: of the rules in force, or else of the first that have it."""
    try:
        rules = settings._replace(rules_name=name or settings.rules_name).reader().rules
    except SettingError:
        if not name or name.lower().endswith(".toml") or name in NAMES:
            raise
        for rules in (settings.reader().rules, *([] if settings.names_rules else all_rules())):
            if found := find_pattern(rules, f"{name} {pattern}".strip()):
                return rules, found
        raise
    return rules, pattern_named(rules, pattern) if pattern else None
