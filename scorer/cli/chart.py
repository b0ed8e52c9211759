import click

from scorer.cli.flags import Settings, shared_flags
from scorer.cli.output import Report, emit
from scorer.report import chart


@click.command("chart")
@shared_flags
def command(settings: Settings) -> None:
    """Print the payment table of the rules.

    \b
    Examples:
      scorer chart
      scorer chart --rules harbin -o stake=5
    """
    rules = settings.reader().rules
    report = Report(
        lambda: chart.blocks(rules),
        lambda: chart.records(rules),
        lambda: [chart.CSV_COLUMNS, *map(chart.csv_row, chart.records(rules))],
    )
    emit(settings.format, report)
