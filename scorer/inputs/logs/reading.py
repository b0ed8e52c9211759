"""The games in a file, whichever format it is in."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from scorer.inputs.logs import botzone, mjai, mjlog, tenhou6
from scorer.inputs.logs.damage import Damage, NotALog, at_line, located
from scorer.inputs.logs.finding import Peeked
from scorer.inputs.logs.json_values import Broken, Values
from scorer.inputs.logs.records import Log
from scorer.inputs.logs.source import text_of
from scorer.model.errors import LogError
from scorer.text.language import sentences, tr


def _unknown(path: str) -> LogError:
    return LogError(
        tr("{path}: this is no log in a known format: mjlog XML, tenhou.net/6, mjai or Botzone.", path=path)
    )


def logs_in(path: str, file: Peeked, encoding: str | None = None) -> Iterator[Log]:
    """Each game, with any damage that ended it. A file that gives nothing at all is a `LogError`."""
    read = {"xml": mjlog.read, "json": _read_json, "botzone": botzone.read}.get(file.format or "")
    if not read:
        raise _unknown(path)
    log, count = Log(), 0
    try:
        for begun in read(text_of(file.blocks, encoding)):  # a reader gives a game first, and then fills it
            if log.deals or log.damage:
                count += 1
                yield log
            log = begun
    except NotALog:
        raise _unknown(path) from None
    except Damage as damage:
        log.damage = sentences(log.damage, str(damage))
    if not count and not (log.finished if log.damage else log.deals):
        raise LogError(f"{path}: {log.damage or tr('The log holds no hand.')}")
    if log.deals or log.damage:
        yield log


def _read_json(text: Iterator[str]) -> Iterator[Log]:
    values = Values(text)
    with located(lambda: at_line(values.line)):
        objects = _with_salvage(values)
        first = next(objects, None)
        if not isinstance(first, dict) or not {"log", "type"} & first.keys():
            raise NotALog
        yield from (tenhou6.read if "log" in first else mjai.read)(chain([first], objects))


def _with_salvage(values: Values) -> Iterator[Any]:
    try:
        yield from values
    except Broken as broken:
        if (game := tenhou6.salvaged(broken.text))["log"]:
            yield game
        raise
