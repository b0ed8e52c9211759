import sys
from functools import partial

import click

from scorer.api.hands import attempted
from scorer.cli.flags import Settings, shared_flags
from scorer.cli.output import Report, emit
from scorer.cli.score import report
from scorer.report import breakdown


@click.command("why")
@click.argument("pattern")
@click.argument("hand", nargs=-1, required=True)
@shared_flags
def command(settings: Settings, pattern: str, hand: tuple[str, ...]) -> None:
    """Say whether a hand has a pattern, and if not, why not.

    \b
    Examples:
      scorer why pinfu "123m456p789s46m99p+5m ron riichi"
      scorer why --rules mcr "mixed straight" "123m456p678s234s9m+9m"
    """
    found = attempted(partial(settings.scorer().why, pattern), " ".join(hand))
    if not found.ok:
        emit(settings.format, report(found))
        sys.exit(1)
    rows = [["pattern", "holds", "reason"]]
    rows += ([found.pattern, str(found.holds).lower(), each] for each in found.reasons or [""])
    emit(settings.format, Report(lambda: breakdown.verdict(found), found.to_dict, lambda: rows))
