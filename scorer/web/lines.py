"""Write what a form holds as a line of notation."""

from collections.abc import Iterator

from werkzeug.datastructures import MultiDict

Fields = MultiDict[str, str]

# By the form's value: a rank, its suit, and who gave the tile
_KONGS = {"concealed": "({0}{0}{0}{0}{1})", "added": "[{0}{0}{0}{1}+{0}{1}]", "fed": "[{0}{0}{0}{0}{1}@{2}]"}


def _filled(fields: Fields, prefix: str) -> Iterator[tuple[str, list[str]]]:
    """The fields of one kind that hold something, each by the rest of its name."""
    for name, values in fields.lists():
        kind, _, rest = name.partition(".")
        if kind == prefix and (given := [value.strip() for value in values if value.strip()]):
            yield rest, given


def _plain(fields: Fields, prefix: str) -> list[str]:
    return [value for _, values in _filled(fields, prefix) for value in values]


def _kongs(fields: Fields) -> Iterator[str]:
    for row, (tile, *_) in _filled(fields, "kong-tile"):
        owner, (kind, _, feeder) = (
            fields.get(f"kong-owner.{row}", ""),
            fields.get(f"kong-kind.{row}", "").partition(":"),
        )
        yield f"{owner}:{_KONGS.get(kind, _KONGS['concealed']).format(tile[:-1], tile[-1], feeder)}"


def _own_melds(fields: Fields) -> Iterator[str]:
    """Those of a game's own, each row by the word that writes it, such as `egg.0`."""
    for row, (tiles, *_) in _filled(fields, "meld-tiles"):
        yield f"{fields.get(f'meld-owner.{row}', '')}:{row.partition('.')[0]}:{tiles}"


def keyed(fields: Fields) -> dict[str, str]:
    return {key: ",".join(values) for key, values in _filled(fields, "key")}


def line_of(fields: Fields) -> str:
    if "say" in fields:
        return fields["say"].strip()
    keys = keyed(fields)
    parts = [
        *_plain(fields, "keyword"),
        *_plain(fields, "name"),
        *_plain(fields, "hand"),
        *_kongs(fields),
        *_own_melds(fields),
        *(number + unit for unit, (number, *_) in _filled(fields, "unit")),
        *_plain(fields, "rest"),
        *_plain(fields, "value"),
        *_plain(fields, "word"),
        *(word for key, (word, *_) in _filled(fields, "else") if key not in keys),
        *(f"{key}:{value}" for key, value in keys.items()),
        *(f" # {note}" for note in _plain(fields, "note")),
    ]
    return " ".join(parts)
