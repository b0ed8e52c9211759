"""Bring the catalogues into line with the code, compile them, and list what still needs translating."""

import io
import sys
from functools import cache
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from scorer.cli.app import app
from scorer.cli.help import help_texts
from scorer.text.language import LOCALE_FOLDER, LOCALES

PACKAGE = Path(LOCALE_FOLDER).parent.parent
KEYWORDS = {"tr": None, "later": None, "phrase": None, "tr_n": (1, 2)}
SOURCES = [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract")]


def po_path(locale: str) -> Path:
    return Path(LOCALE_FOLDER, locale, "LC_MESSAGES", "scorer.po")


def stored(locale: str) -> Catalog:
    with po_path(locale).open("rb") as stream:
        return read_po(stream)


@cache
def messages_in_the_code() -> list[tuple[str, str | tuple[str, ...]]]:
    found = [(file, id) for file, _, id, _, _ in extract_from_dir(str(PACKAGE), SOURCES, keywords=KEYWORDS)]
    return found + [("cli/help.py", text) for text in help_texts(app)]


def in_line_with_the_code(old: Catalog) -> Catalog:
    new = Catalog(old.locale, header_comment="", project="scorer", version="1", fuzzy=False)
    new.creation_date = new.revision_date = old.creation_date  # so that an unchanged catalogue gives the same bytes
    new.msgid_bugs_address = new.last_translator = new.language_team = "scorer"
    for file, id in messages_in_the_code():
        known = old.get(id)
        new.add(id, known.string if known else None, [(file, None)])
    return new


def untranslated(catalog: Catalog) -> list[str]:
    strings = ((message.id, message.string) for message in catalog if message.id)
    return [str(id) for id, string in strings if not (string if isinstance(string, str | None) else all(string))]


def compiled(catalog: Catalog) -> bytes:
    stream = io.BytesIO()
    write_mo(stream, catalog)
    return stream.getvalue()


if __name__ == "__main__":
    missing = []
    for locale in LOCALES.values():
        with io.BytesIO() as stream:
            write_po(stream, in_line_with_the_code(stored(locale)), width=120, include_lineno=False)
            po_path(locale).write_bytes(stream.getvalue())
        po_path(locale).with_suffix(".mo").write_bytes(compiled(stored(locale)))
        missing += [f"{locale}: {id}" for id in untranslated(stored(locale))]
    sys.exit("\n".join(missing) or 0)
