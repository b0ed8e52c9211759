import os
import sys
from collections.abc import Sequence

import click

from scorer.api.hands import attempted, nearest
from scorer.cli.app import COMMANDS
from scorer.cli.flags import Settings, shared_flags
from scorer.cli.output import Report, emit, note
from scorer.model.errors import HandError
from scorer.model.results import ROW_KEYS, OtherReading, Record, Refusal, Result, csv_row
from scorer.report import breakdown
from scorer.report.document import Block
from scorer.text.language import tr


@click.command("score")
@click.argument("hand", nargs=-1, required=True)
@click.option("--all", "every_reading", is_flag=True, help="Also show the other readings, and why they lost.")
@shared_flags
def command(settings: Settings, hand: tuple[str, ...], every_reading: bool) -> None:
    """Score one hand and print its breakdown.

    \b
    Examples:
      scorer score "123m456p789s34m11z+5m ron riichi"
      scorer score 234m55p67s pon:777z@W ankan:9999p +8s tsumo ind:4p
      scorer score --all "123m5p777888999s +5p ron riichi"
    """
    text, scorer = " ".join(hand), settings.scorer()
    outcome = attempted(scorer.score, text)
    emit(settings.format, report(outcome, scorer.other_readings(text) if every_reading and outcome.ok else None))
    if not outcome.ok:
        _hint_at_a_command(hand[0], outcome.error)
        sys.exit(1)


def report(outcome: Result | Refusal, others: Sequence[OtherReading] | None = None) -> Report:
    def blocks() -> list[Block]:
        if not outcome.ok:
            return breakdown.refusal(outcome)
        return breakdown.breakdown(outcome) + ([] if others is None else breakdown.other_readings(others))

    def data() -> Record:
        return outcome.to_dict() | ({} if others is None else {"other_readings": [each.to_dict() for each in others]})

    return Report(blocks, data, lambda: [ROW_KEYS, csv_row(outcome)])


def _hint_at_a_command(first: str, refusal: HandError) -> None:
    if refusal.code not in ("syntax", "unknown-word"):
        return
    if os.path.isfile(first):
        note(tr("To score the hands in a file, run `scorer batch {path}`.", path=first))
    elif refusal.column == 1 and first.isalpha() and (hint := nearest(first, COMMANDS)):
        note(hint)
