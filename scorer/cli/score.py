import os
import sys

import click

from scorer.amounts import for_json
from scorer.cli.app import COMMANDS
from scorer.cli.flags import Settings, shared_flags
from scorer.cli.output import Report, emit, note
from scorer.errors import HandError, SettingError
from scorer.notation.vocabulary import nearest
from scorer.report import breakdown
from scorer.report.document import Block
from scorer.report.records import CSV_COLUMNS, Origin, Record, csv_row, record, value_record
from scorer.scoring.evaluate import Scored, evaluate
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
    text = " ".join(hand)
    reader = settings.reader()
    label = None
    outcome: Scored | HandError
    try:
        line, rules, parsed = reader.read(text)
        label = line.label
        outcome = evaluate(rules, parsed)
    except SettingError:
        raise
    except HandError as refusal:
        outcome = refusal
    emit(settings.format, report(Origin(1, label, text), outcome, every_reading))
    if isinstance(outcome, HandError):
        _hint_at_a_command(hand[0], outcome)
        sys.exit(1)


def report(origin: Origin, outcome: Scored | HandError, every_reading: bool = False) -> Report:
    def blocks() -> list[Block]:
        if isinstance(outcome, HandError):
            return breakdown.refusal(origin.text, outcome)
        return breakdown.breakdown(outcome) + (breakdown.other_readings(outcome) if every_reading else [])

    def data() -> Record:
        result = record(origin, outcome)
        if every_reading and isinstance(outcome, Scored):
            result["other_readings"] = [
                {**value_record(other.value), "points": for_json(other.points), "why": why}
                for other, why in breakdown.losing_readings(outcome)
            ]
        return result

    return Report(blocks, data, lambda: [CSV_COLUMNS, csv_row(data())])


def _hint_at_a_command(first: str, refusal: HandError) -> None:
    if refusal.code not in ("syntax", "unknown-word"):
        return
    if os.path.isfile(first):
        note(tr("To score the hands in a file, run `scorer batch {path}`.", path=first))
    elif refusal.column == 1 and first.isalpha() and (hint := nearest(first, COMMANDS)):
        note(hint)
