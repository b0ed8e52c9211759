"""Look a pattern up: by any of its names, what it means, and a hand that scores it."""

from contextlib import suppress

from scorer.model.errors import HandError, SettingError
from scorer.notation.values import fold
from scorer.notation.vocabulary import nearest
from scorer.notation.words import in_readers_script
from scorer.rules.patterns import Pattern, by_any_name, name_key
from scorer.rules.ruleset import RuleSet
from scorer.scoring.evaluate import Scored, evaluate
from scorer.scoring.reader import Reader
from scorer.scoring.reasons import has
from scorer.text.language import sentences, tr


def find_pattern(rules: RuleSet, name: str) -> Pattern | None:
    """Among all that the game declares, since one that is turned off can still be asked about."""
    patterns = rules.scoring.PATTERNS
    if found := by_any_name([*rules.teaching.families, *patterns]).get(name_key(name)):
        return found
    from scorer.inputs.speech.lexicon import lexicon_of

    said = lexicon_of(rules, False).stands_for(name)
    by_id = [each for each in patterns if each.id in said]
    by_word = [each for each in patterns if each.spoken and _first_word(each) in said]
    counted = [each for each in by_word if each.id in rules.scoring.BONUS]  # `flowers` is not eight flowers
    return next(iter(by_id + counted + by_word), None)


def _first_word(pattern: Pattern) -> str:
    """`tsumo` is menzen tsumo, and `aka` the red fives."""
    words = (*(key for key, _ in pattern.implies), *(key for need in pattern.needs for key in (need.word, *need.reads)))
    return next((word.name for word in words if word), "")


def pattern_named(rules: RuleSet, name: str) -> Pattern:
    if found := find_pattern(rules, name):
        return found
    known = (spelling for each in rules.scoring.PATTERNS for spelling in (each.id, fold(each.names[1])))
    message = tr(
        "{rules} has no pattern `{name}`. `scorer rules {id}` lists them.", rules=rules, id=rules.name, name=name
    )
    raise SettingError("unknown-word", sentences(message, nearest(fold(name), known, in_readers_script)))


def meaning(rules: RuleSet, pattern: Pattern) -> str:
    if pattern.meaning:
        return tr(pattern.meaning)
    return tr("It needs {needs}.", needs=tr("; ").join(map(str, pattern.needs)))


def example(rules: RuleSet, pattern: Pattern) -> tuple[str, Scored] | None:
    """The first of its lines that scores it under these rules, which a house may have changed."""
    for line in pattern.examples:
        with suppress(HandError):
            if has((scored := evaluate(*Reader(rules).read(line)[1:])).value, pattern):
                return line, scored
    return None
