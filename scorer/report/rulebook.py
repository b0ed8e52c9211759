"""The rule sets, one's patterns, words and options, and a pattern's entry in the glossary."""

from collections.abc import Iterable, Iterator, Sequence

from scorer.model.rulebook import MARKS, PatternEntry, Rulebook, Title
from scorer.report.breakdown import headline, pattern_list, reading
from scorer.report.document import Block, Excerpt, Table, Text
from scorer.text.display import turned_off
from scorer.text.language import language, listed, tr, with_aside, with_detail


def _chinese(name: str) -> str:
    """For a column that only an English reader needs."""
    return name if language.get() == "en" else ""


def _marks(used: Iterable[str]) -> Text:
    text = "".join(used)
    return Text([f"{mark} {tr(meaning)}" for mark, meaning in MARKS.items() if mark in text], "quiet")


def overview(games: Sequence[Title]) -> list[Block]:
    rows = [[each.name, each.title, _chinese(each.chinese), each.table_sizes] for each in games]
    return [
        Table([tr("Rules"), tr("Game"), tr("Chinese"), tr("Players")], rows, "lllr"),
        Text([tr("`scorer rules NAME` lists a rule set's patterns, words and options.")], "quiet"),
    ]


def pattern_table(patterns: Sequence[PatternEntry]) -> Table:
    has_open_values = any(each.open_value is not None for each in patterns)
    rows = [
        [
            each.id,
            with_aside(each.name, each.gloss),
            _chinese(each.chinese),
            f"{each.value}{each.source}",
            str(each.when_open or "-") if has_open_values else "",
        ]
        for each in patterns
    ]
    return Table([tr("Id"), tr("Pattern"), tr("Chinese"), patterns[0].unit, tr("If open")], rows, "lllrr")


def sheet(book: Rulebook) -> Iterator[Block]:
    yield Text([f"{book.game.name}: {book.game.title}"], "strong")
    if book.patterns:
        yield pattern_table(book.patterns)
        yield Text([tr("`scorer rules {rules} PATTERN` says what one means.", rules=book.game.name)], "quiet")
    yield Table([tr("A win needs")], [[text + mark] for text, mark in book.requirements.items()])
    words = [[each.example, listed(each.local_aliases), each.help] for each in book.words]
    yield Table([tr("Word"), tr("Also"), tr("Meaning")], words)
    options = [[each.name, each.value + each.source, each.help] for each in book.options]
    yield Table([tr("Option"), tr("Setting"), tr("Meaning")], options)
    yield _marks([*(each.source for each in book.patterns), *(cell for row in words + options for cell in row)])


def sheet_rows(book: Rulebook) -> Iterator[Sequence[object]]:
    yield "kind", "id", "value", "description", "source"
    yield from (("pattern", each.id, each.value, each.name, each.source) for each in book.patterns)
    yield from (("word", each.name, each.example, each.help, "") for each in book.words)
    yield from (("option", each.name, each.value, each.help, each.source) for each in book.options)


def worth(pattern: PatternEntry) -> str:
    value = with_detail(pattern.unit, f"{pattern.value}{pattern.source}")
    if pattern.is_off:
        return turned_off(pattern.name)
    if pattern.open_value is None:
        return value
    if pattern.open_value:
        return value + tr("; ") + tr("{value} if open", value=pattern.open_value)
    return value + tr("; ") + tr("closed hands only")


def _facts(pattern: PatternEntry) -> Iterator[str]:
    yield worth(pattern)
    if pattern.excludes:
        yield tr("Not counted beside it: {names}", names=listed(pattern.excludes.values()))
    if pattern.gives_way_to:
        yield tr("It gives way to: {names}", names=listed(pattern.gives_way_to))


def entry(pattern: PatternEntry) -> Iterator[Block]:
    names = "  ".join([with_aside(pattern.name, pattern.gloss), *pattern.other_names])
    yield Text([with_detail(pattern.game.title, names)], "strong")
    yield Text([pattern.meaning])
    yield Text(list(_facts(pattern)))
    if example := pattern.example:
        yield Excerpt(example.input)
        yield Text([reading(example), f"{headline(example)}  {pattern_list(example)}"])
    yield _marks(pattern.source)
