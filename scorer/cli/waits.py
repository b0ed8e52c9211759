import sys

import click

from scorer.cli.flags import Settings, shared_flags
from scorer.cli.output import Report, emit
from scorer.cli.score import report as score_report
from scorer.errors import HandError, SettingError
from scorer.report import waits
from scorer.report.records import Origin
from scorer.scoring.waits import is_complete, outlooks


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
    text = " ".join(hand)
    reader = settings.reader()
    try:
        _, rules, parsed = reader.read(text)
        found = outlooks(rules, parsed)
    except SettingError:
        raise
    except HandError as refusal:
        emit(settings.format, score_report(Origin(1, None, text), refusal))
        sys.exit(1)
    head = {"ok": True, "input": text, "rules": rules.name}
    complete = is_complete(rules, parsed)
    report = Report(
        lambda: waits.blocks(found, complete),
        lambda: head | waits.record(found, complete),
        lambda: waits.csv_rows(found),
    )
    emit(settings.format, report)
