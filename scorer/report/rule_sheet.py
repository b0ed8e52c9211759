"""A rule set's patterns, words and options, from the declarations that score."""

from scorer.model.records import Record
from scorer.notation.spelling import in_readers_script
from scorer.notation.words import AnyWord
from scorer.report.document import Block, Table, Text
from scorer.rules.options import SOURCES, Source
from scorer.rules.patterns import Pattern, glossed
from scorer.rules.ruleset import RuleSet
from scorer.scoring.settings import as_text
from scorer.study.glossary import example, meaning
from scorer.text.language import language, listed, local_name, name_in, tr

_MARKS: tuple[Source, ...] = ("†", "‡")


def overview_record(rules: RuleSet) -> Record:
    return {"name": rules.name, "title": local_name(rules.preset.names), "players": rules.scoring.PLAYERS}


def overview(rule_sets: list[RuleSet]) -> list[Block]:
    rows = [
        [rules.name, local_name(rules.preset.names), _chinese(rules.preset.names[1]), rules.table_size_text]
        for rules in rule_sets
    ]
    return [
        Table([tr("Rules"), tr("Game"), tr("Chinese"), tr("Players")], rows, "lllr"),
        Text([tr("`scorer rules NAME` lists a rule set's patterns, words and options.")], "quiet"),
    ]


def _chinese(name: str) -> str:
    """For a column that only an English reader needs."""
    return name if language.get() == "en" else ""


def _spelling(word: AnyWord) -> str:
    return f"{word.name}:{word.kind.example}" if word.kind else word.name


def _excludes(rules: RuleSet, pattern: Pattern) -> list[Pattern]:
    return [other for other in rules.patterns.values() if other.id in pattern.excluded]


def pattern_record(rules: RuleSet, pattern: Pattern) -> Record:
    pattern, found = rules.patterns.get(pattern.id, pattern), example(rules, pattern)
    return {
        "id": pattern.id,
        "name": local_name(pattern.names),
        "value": pattern.value,
        "open_value": pattern.worth(closed=False),
        "excludes": [other.id for other in _excludes(rules, pattern)],
        "source": pattern.source,
        "meaning": meaning(rules, pattern),
        "example": found and found[0],
    }


def sheet_record(rules: RuleSet) -> Record:
    return {
        **overview_record(rules),
        "patterns": [pattern_record(rules, pattern) for pattern in rules.patterns.values()],
        "requirements": [tr(requirement.text) for requirement in rules.scoring.REQUIREMENTS],
        "words": [
            {"name": word.name, "example": _spelling(word), "aliases": word.aliases, "help": tr(word.help)}
            for word in rules.words
        ],
        "options": [
            {
                "name": option.name,
                "value": option_text(rules, option.name),
                "help": tr(option.help),
                "source": rules.source_of(option),
            }
            for option in rules.scoring.OPTIONS
        ],
    }


def option_text(rules: RuleSet, name: str) -> str:
    value = rules.options[name]
    if value is None:  # the word that stands for no number, as in `chombo:mangan`
        return next(option.kind.example for option in rules.scoring.OPTIONS if option.name == name).rpartition("|")[2]
    return as_text(value)


def pattern_table(rules: RuleSet) -> Table:
    has_open_values = any(pattern.open_value is not None for pattern in rules.patterns.values())
    rows = []
    for pattern in rules.patterns.values():
        when_open = pattern.worth(closed=False)
        rows.append(
            [
                pattern.id,
                glossed(pattern),
                _chinese(name_in(pattern.names, "zh")),
                f"{pattern.value}{pattern.source}",
                str(when_open or "-") if has_open_values else "",
            ]
        )
    return Table([tr("Id"), tr("Pattern"), tr("Chinese"), tr(rules.wording.unit), tr("If open")], rows, "lllrr")


def sheet(rules: RuleSet) -> list[Block]:
    words = [[_spelling(word), listed(map(in_readers_script, word.aliases)), tr(word.help)] for word in rules.words]
    options = [
        [each.name, option_text(rules, each.name) + rules.source_of(each), tr(each.help)]
        for each in rules.scoring.OPTIONS
    ]
    marks = {pattern.source for pattern in rules.patterns.values()} | {*map(rules.source_of, rules.scoring.OPTIONS)}
    helps = (*(word.help for word in rules.words), *(option.help for option in rules.scoring.OPTIONS))
    marks |= {mark for mark in _MARKS for help in helps if mark in help}
    return [
        Text([f"{rules.name}: {local_name(rules.preset.names)}"], "strong"),
        pattern_table(rules),
        Text(
            [tr("`scorer rules {rules} PATTERN` says what one means.", rules=rules.name)] * bool(rules.patterns),
            "quiet",
        ),
        Table(
            [tr("A win needs")],
            [[tr(requirement.text) + requirement.source] for requirement in rules.scoring.REQUIREMENTS],
        ),
        Table([tr("Word"), tr("Also"), tr("Meaning")], words),
        Table([tr("Option"), tr("Setting"), tr("Meaning")], options),
        Text([f"{mark} {tr(meaning)}" for mark, meaning in SOURCES.items() if mark in marks], "quiet"),
    ]
