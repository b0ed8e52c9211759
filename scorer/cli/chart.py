import click

from scorer.api.study import Tutor
from scorer.cli.flags import Settings, shared_flags
from scorer.cli.output import Report, emit
from scorer.report import chart

_COLUMNS = ("input", "dealer", "self_draw", "fan", "fu", "limit", "points", "shares")


@click.command("chart")
@shared_flags
def command(settings: Settings) -> None:
    """Print the payment table of the rules.

    \b
    Examples:
      scorer chart
      scorer chart --rules harbin -o stake=5
    """
    tables = Tutor(settings.rules_name, settings.options).chart()
    emit(settings.format, Report(lambda: chart.blocks(tables), lambda: chart.records(tables), columns=_COLUMNS))
