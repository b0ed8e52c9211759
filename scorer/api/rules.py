"""Look up a rule set or a pattern, from the declarations that score. Or write its house rules, to start from."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from unicodedata import normalize

from scorer.inputs.house import load_rules
from scorer.model.errors import SettingError
from scorer.model.rulebook import MARKS, OptionEntry, PatternEntry, Rulebook, Title, WordEntry
from scorer.notation.words import AnyWord, in_readers_script
from scorer.regions.registry import NAMES, all_rules
from scorer.rules.options import PAYMENTS, AnyOption
from scorer.rules.patterns import Pattern, name_key
from scorer.rules.ruleset import RuleSet
from scorer.scoring.outcomes import result_of
from scorer.scoring.reader import Reader, as_text
from scorer.study.glossary import example, find_pattern, meaning, pattern_named
from scorer.text.language import language, local_name, name_in, tr


def rules_with(name: str, options: Mapping[str, object]) -> RuleSet:
    return Reader(load_rules(name), options).rules


def titles() -> list[Title]:
    return list(map(_title, all_rules()))


def rulebook(rules: RuleSet) -> Rulebook:
    return Rulebook(
        _title(rules),
        tuple(_entry(rules, pattern) for pattern in rules.patterns.values()),
        {tr(each.text): each.source for each in rules.scoring.REQUIREMENTS},
        tuple(map(_word, rules.words)),
        option_entries(rules),
    )


def option_entries(rules: RuleSet) -> tuple[OptionEntry, ...]:
    return tuple(
        OptionEntry(each.name, option_text(rules, each.name), tr(each.help), rules.source_of(each))
        for each in rules.scoring.OPTIONS
    )


def look_up(
    name: str, pattern: str, in_force: str, options: Mapping[str, object], or_any: bool
) -> Rulebook | PatternEntry:
    """A name that is no rule set's is a pattern: of the rules in force, `or_any` that have it."""
    try:
        rules = rules_with(name, options)
    except SettingError:
        if name.lower().endswith(".toml") or name in NAMES:
            raise
        for rules in [rules_with(in_force, options), *(all_rules() if or_any else [])]:
            if found := find_pattern(rules, f"{name} {pattern}".strip()):
                return _entry(rules, found)
        raise
    return entry_for(rules, pattern) if pattern else rulebook(rules)


def entry_for(rules: RuleSet, pattern: str) -> PatternEntry:
    return _entry(rules, pattern_named(rules, pattern))


def glossary(rules: RuleSet, wanted: str = "") -> list[PatternEntry]:
    """With no examples. A search is by any name, or failing that by meaning, and finds what is turned off too."""
    key, patterns = name_key(wanted), rules.scoring.PATTERNS
    if not key:
        return [_entry(rules, each, has_example=False) for each in rules.patterns.values()]
    found = [
        each
        for each in patterns
        if any(key in name_key(name) for name in (each.id, each.gloss, *each.names, *each.aliases.split(",")))
    ]
    if named := find_pattern(rules, normalize("NFKC", wanted).strip()):
        found = [named, *(each for each in found if each.id != named.id)]
    found = found or [each for each in patterns if key in name_key(meaning(rules, each))]
    return [_entry(rules, each, has_example=False) for each in found]


def _title(rules: RuleSet) -> Title:
    names, players = rules.preset.names, rules.scoring.PLAYERS
    return Title(
        name=rules.name, title=local_name(names), chinese=names[1], players=players, table_sizes=rules.table_size_text
    )


def _entry(rules: RuleSet, pattern: Pattern, has_example: bool = True) -> PatternEntry:
    pattern, found = rules.patterns.get(pattern.id, pattern), example(rules, pattern) if has_example else None
    name, others = local_name(pattern.names), rules.patterns.values()
    foreign = dict.fromkeys(name_in(pattern.names, code) for code in ("en", "zh", "ja") if code != language.get()[:2])
    return PatternEntry(
        game=_title(rules),
        id=pattern.id,
        name=name,
        gloss=pattern.gloss_in(language.get()),
        chinese=pattern.names[1],
        other_names=tuple(each for each in foreign if each != name),
        unit=tr(rules.wording.unit),
        value=pattern.value,
        open_value=pattern.open_value,
        is_off=pattern.id not in rules.patterns and pattern not in rules.teaching.families,
        excludes={each.id: local_name(each.names) for each in others if each.id in pattern.excluded},
        gives_way_to=tuple(local_name(each.names) for each in others if pattern.id in each.excluded),
        source=pattern.source,
        meaning=meaning(rules, pattern),
        example=result_of(found[1], found[0]) if found else None,
    )


def _word(word: AnyWord) -> WordEntry:
    spelling = f"{word.name}:{word.kind.example}" if word.kind else word.name
    return WordEntry(word.name, spelling, [*word.aliases], tr(word.help), tuple(map(in_readers_script, word.aliases)))


def option_text(rules: RuleSet, name: str) -> str:
    value = rules.options[name]
    if value is None:  # the word that stands for no number, as in `chombo:mangan`
        return next(option.kind.example for option in rules.scoring.OPTIONS if option.name == name).rpartition("|")[2]
    return as_text(value)


def _as_toml(rules: RuleSet, option: AnyOption) -> str:
    value = rules.options[option.name]
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, tuple):
        return str(list(value))
    return str(value) if isinstance(value, int | Decimal) else f'"{option_text(rules, option.name)}"'


def _line(key: str, value: object, comment: str, is_changed: bool) -> str:
    setting = f"{key} = {value}" if is_changed else f"# {key} = {value}"
    return f"{setting:<36} # {comment}".rstrip()


def _template(rules: RuleSet) -> Iterator[str]:
    yield "# " + tr("House rules. To change a line, take the # from its start and edit its value.")
    yield "# " + tr("Use this file with --rules FILE.toml.")
    yield from (f"# {mark} {tr(meaning)}" for mark, meaning in MARKS.items())
    yield f'\nbase = "{rules.name}"\n'
    for option in (each for each in rules.scoring.OPTIONS if each is not PAYMENTS):
        is_changed = rules.options[option.name] != rules.preset.options.get(option.name, option.default)
        yield _line(option.name, _as_toml(rules, option), f"{tr(option.help)} {rules.source_of(option)}", is_changed)
    if PAYMENTS in rules.scoring.options:
        yield f"\n# {tr(PAYMENTS.help)}"
        yield "# " + tr("Write them under the next line, as in 3 = 32 or 3 = [32, 20].")
        yield f"[{PAYMENTS.name}]"
        for price in rules.scoring.options[PAYMENTS] or ():
            yield f"{price.value} = [{', '.join(map(as_text, price.amounts))}]"
    yield "\n# " + tr("Each pattern's value. false turns a pattern off.")
    yield "# " + tr("A value here wins over any option above, so uncomment only those that you change.")
    yield "[values]"
    for declared in rules.scoring.PATTERNS:
        id, pattern = declared.id, rules.patterns.get(declared.id)
        name = f"{local_name(declared.names)} {declared.source}"
        yield _line(id, pattern.value if pattern else "false", name, id in rules.house_values)
        if pattern and declared.open_value:
            yield _line(f"{id}-open", pattern.open_value, tr("If open"), f"{id}-open" in rules.house_values)


def house_rules(rules: RuleSet) -> str:
    """A file in which what already differs from the preset is written out, and the rest is commented."""
    return "".join(line + "\n" for line in _template(rules))
