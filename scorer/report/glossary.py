"""One pattern: its entry in the glossary, and why a hand has it or lacks it."""

from scorer.report.breakdown import headline, pattern_list
from scorer.report.document import Block, Excerpt, Text
from scorer.report.laying import reading
from scorer.rules.options import SOURCES
from scorer.rules.patterns import Pattern, glossed
from scorer.rules.ruleset import RuleSet
from scorer.scoring.outcomes import result_of
from scorer.study.glossary import example, meaning
from scorer.text.language import language, listed, local_name, name_in, tr, with_detail


def _value(rules: RuleSet, pattern: Pattern) -> str:
    if pattern.id not in rules.patterns and pattern not in rules.teaching.families:
        return tr("{name} is turned off under these rules.", name=local_name(pattern.names))
    value = with_detail(tr(rules.wording.unit), f"{pattern.value}{pattern.source}")
    if pattern.open_value is None:
        return value
    return tr("; ").join(
        [value, tr("{value} if open", value=pattern.open_value) if pattern.open_value else tr("closed hands only")]
    )


def entry(rules: RuleSet, pattern: Pattern) -> list[Block]:
    pattern = rules.patterns.get(pattern.id, pattern)
    foreign = [name_in(pattern.names, code) for code in ("en", "zh", "ja") if code != language.get()[:2]]
    names = dict.fromkeys([glossed(pattern), *(each for each in foreign if each != local_name(pattern.names))])
    excludes = [each for each in rules.patterns.values() if each.id in pattern.excluded]
    excluders = [each for each in rules.patterns.values() if pattern.id in each.excluded]
    facts = [
        _value(rules, pattern),
        tr("Not counted beside it: {names}", names=listed(local_name(each.names) for each in excludes))
        * bool(excludes),
        tr("It gives way to: {names}", names=listed(local_name(each.names) for each in excluders)) * bool(excluders),
    ]
    blocks: list[Block] = [
        Text([with_detail(local_name(rules.preset.names), "  ".join(names))], "strong"),
        Text([meaning(rules, pattern)]),
        Text(facts),
    ]
    if found := example(rules, pattern):
        line, result = found[0], result_of(found[1])
        blocks += [
            Excerpt(line),
            Text([reading(result), f"{headline(result)}  {pattern_list(result)}"]),
        ]
    return [*blocks, Text([f"{pattern.source} {tr(SOURCES[pattern.source])}"] if pattern.source else [], "quiet")]
