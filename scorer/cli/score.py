import os
import sys
from collections.abc import Callable
from typing import TypeVar

import click

from scorer.cli.app import COMMANDS
from scorer.cli.flags import Settings, shared_flags
from scorer.cli.output import Report, emit, note
from scorer.inputs.entries import label_in
from scorer.model.amounts import for_json
from scorer.model.errors import HandError, SettingError
from scorer.model.results import ROW_KEYS, Record, Refusal, Result
from scorer.notation.vocabulary import nearest
from scorer.report import breakdown
from scorer.report.document import Block
from scorer.scoring.evaluate import Scored
from scorer.scoring.outcomes import csv_row, refusal_of, source_of, value_record
from scorer.text.language import tr

T = TypeVar("T")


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
    text = " ".join(hand)
    outcome = attempted(settings.scorer().score, text)
    emit(settings.format, report(outcome, every_reading))
    if not outcome.ok:
        _hint_at_a_command(hand[0], outcome.error)
        sys.exit(1)


def attempted(call: Callable[[str], T], text: str) -> T | Refusal:
    try:
        return call(text)
    except SettingError:
        raise
    except HandError as error:
        return refusal_of(error, text, 1, label_in(text))


def report(outcome: Result | Refusal, every_reading: bool = False) -> Report:
    found = source_of(outcome)

    def blocks() -> list[Block]:
        if isinstance(found, HandError):
            return breakdown.refusal(outcome.input, found)
        return breakdown.breakdown(found) + (breakdown.other_readings(found) if every_reading else [])

    def data() -> Record:
        record = outcome.to_dict()
        if every_reading and isinstance(found, Scored):
            record["other_readings"] = [
                {**value_record(other), "points": for_json(other.points), "why": why}
                for other, why in breakdown.losing_readings(found)
            ]
        return record

    return Report(blocks, data, lambda: [ROW_KEYS, csv_row(outcome)])


def _hint_at_a_command(first: str, refusal: HandError) -> None:
    if refusal.code not in ("syntax", "unknown-word"):
        return
    if os.path.isfile(first):
        note(tr("To score the hands in a file, run `scorer batch {path}`.", path=first))
    elif refusal.column == 1 and first.isalpha() and (hint := nearest(first, COMMANDS)):
        note(hint)
