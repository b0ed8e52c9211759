"""Set a form's controls as a line has them, so that correcting it starts from what was entered."""

from scorer.notation.characters import plain
from scorer.notation.parser import split_field
from scorer.text.language import tr
from scorer.web.controls import Control
from scorer.web.hand_forms import Form


def _refilled(control: Control, words: list[str]) -> Control:
    kind, _, rest = control.name.partition(".")
    if control.type == "flag":
        return control._replace(is_on=control.value in words)
    if kind == "key" and control.type in ("one", "some", "count", "number", "text"):
        found = [value for key, value in map(split_field, words) if key == rest]
        if control.type == "some" and rest in words[1:]:  # with no names, it speaks of the winner
            found.append(words[words[0] == "also"])
    elif kind == "unit":
        found = [number for word in words if word.endswith(rest) and (number := word.removesuffix(rest)).isdecimal()]
    elif kind in ("name", "word", "value"):
        found = [word for word in words if word in (choice.value for choice in control.choices)]
    else:
        found = []
    return (
        control._replace(value=",".join(filter(None, found)) if control.type == "some" else found[0])
        if found
        else control
    )


def refilled(form: Form, line: str) -> Form:
    """Tiles are tapped again."""
    notation, _, note = line.partition("#")
    words = plain(notation).split()
    keys = {split_field(word)[0] for word in words}
    has_tiles = any(word[0].isdecimal() and word[-1] in "mpsz" for word in words[1:])
    mode = "tiles" if has_tiles else "patterns" if "as" in keys else "points" if "points" in keys else ""
    first = [
        each._replace(value=mode) if each.name == "mode" and mode else _refilled(each, words) for each in form.first
    ]
    more = [_refilled(each, words) for each in form.more]
    changed = [new for new, old in zip(more, form.more, strict=True) if new != old]
    notes = [Control("text", "note", tr("Note"), value=note.strip())] * bool(note.strip())
    return Form([*first, *changed, *notes], [each for each in more if each not in changed])
