import sys

import click

from scorer.cli.flags import Settings, shared_flags
from scorer.cli.output import Report, emit
from scorer.cli.score import attempted, report
from scorer.report import waits
from scorer.report.breakdown import read_as


@click.command("waits")
@click.argument("hand", nargs=-1, required=True)
@shared_flags
def command(settings: Settings, hand: tuple[str, ...]) -> None:
    """Show what 13 tiles win on, or compare the discards from 14.

    \b
    Examples:
      scorer waits "123m456p789s34m11z riichi"
      scorer waits "123m456p789s346m11z"
    """
    found = attempted(settings.scorer().waits, " ".join(hand))
    if not found.ok:
        emit(settings.format, report(found))
        sys.exit(1)
    emit(
        settings.format,
        Report(lambda: [*read_as(found.read_as), *waits.blocks(found)], found.to_dict, lambda: waits.csv_rows(found)),
    )
