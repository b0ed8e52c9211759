import click

from scorer.cli.flags import Settings, complete_rules, shared_flags
from scorer.cli.output import Report, emit, write
from scorer.regions.registry import all_rules
from scorer.report import rule_sheet
from scorer.report.template import house_rules_template


@click.command("rules")
@click.argument("name", required=False, shell_complete=complete_rules)
@click.option("--template", is_flag=True, help="Print a house-rules file to start from.")
@shared_flags
def command(settings: Settings, name: str | None, template: bool) -> None:
    """List the rule sets, or one's patterns, words and options.

    \b
    Examples:
      scorer rules
      scorer rules sanma
      scorer rules tenhou --template > club.toml
    """
    if not (name or template or settings.names_rules):
        records = [rule_sheet.overview_record(rules) for rules in all_rules()]
        table = [list(records[0]), *(list(each.values()) for each in records)]
        emit(settings.format, Report(lambda: rule_sheet.overview(all_rules()), lambda: records, lambda: table))
        return
    rules = settings._replace(rules_name=name or settings.rules_name).reader().rules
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
