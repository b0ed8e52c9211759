"""A commented house-rules file to start from."""

from scorer.report.rule_sheet import option_text
from scorer.rules.options import SOURCES
from scorer.rules.ruleset import RuleSet
from scorer.text.language import local_name, tr


def _toml(rules: RuleSet, name: str) -> str:
    value = rules.options[name]
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, tuple):
        return str(list(value))
    return f'"{option_text(rules, name)}"' if value is None or isinstance(value, str) else str(value)


def _entry(key: str, value: object, comment: str, changed: bool) -> str:
    setting = f"{'' if changed else '# '}{key} = {value}"
    return f"{setting:<36} # {comment}".rstrip()


def house_rules_template(rules: RuleSet) -> str:
    """What already differs from the preset is written out, and the rest commented."""
    preset = {option.name: option.default for option in rules.scoring.OPTIONS} | dict(rules.preset.options)
    lines = [
        "# " + tr("House rules. To change a line, take the # from its start and edit its value."),
        "# " + tr("Use this file with --rules FILE.toml."),
        *(f"# {mark} {tr(meaning)}" for mark, meaning in SOURCES.items()),
        "",
        f'base = "{rules.name}"',
        "",
    ]
    for option in rules.scoring.OPTIONS:
        name, help, source = option.name, option.help, rules.source_of(option)
        lines.append(_entry(name, _toml(rules, name), f"{tr(help)} {source}", rules.options[name] != preset[name]))
    lines += [
        "",
        "# " + tr("Each pattern's value. false turns a pattern off."),
        "# " + tr("A value here wins over any option above, so uncomment only those that you change."),
        "[values]",
    ]
    for declared in rules.scoring.PATTERNS:
        id, name = declared.id, f"{local_name(declared.names)} {declared.source}"
        pattern = rules.patterns.get(id)
        lines.append(_entry(id, pattern.value if pattern else "false", name, id in rules.house_values))
        if pattern and declared.open_value:
            key = f"{id}-open"
            lines.append(_entry(key, pattern.open_value, tr("If open"), key in rules.house_values))
    return "\n".join(lines) + "\n"
