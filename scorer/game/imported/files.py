"""The games of one log file, each with a name."""

from collections.abc import Iterator

from scorer.game.imported.settings import Options
from scorer.game.imported.transcript import Imported, imported
from scorer.inputs.files.reading import display_name
from scorer.inputs.logs.finding import Peeked
from scorer.inputs.logs.reading import logs_in
from scorer.model.errors import FileError, LogError
from scorer.text.language import tr


def games_in(
    path: str, file: Peeked, encoding: str | None, preset: str | None = None, chosen: Options | None = None
) -> Iterator[tuple[str, Imported | LogError]]:
    """The second game of a file is called `FILE#2`."""
    shown = display_name(path)
    try:
        if file.format == "botzone":
            raise LogError(tr("{path}: Botzone's hands make no game. Score them with `scorer batch`.", path=shown))
        for count, log in enumerate(logs_in(shown, file, encoding), 1):
            name = path if count == 1 else f"{path}#{count}"
            try:
                yield name, imported(display_name(name), log, preset, chosen)
            except LogError as fault:
                yield name, fault
    except FileError as fault:
        yield path, LogError(str(fault))
