"""A file of problems, with the answers that are written beside them: mark it, or fill in its key."""

import re
from collections.abc import Iterator
from contextlib import suppress

from scorer.inputs.entries import Entry, heading_note, line_entries
from scorer.inputs.headings import is_heading
from scorer.inputs.house import defaults_of
from scorer.model.errors import FileError, HandError, SettingError
from scorer.model.hand import Hand
from scorer.model.rows import Numbered, Row, columns_of, place_of
from scorer.model.study import Homework, Mark, MarkedLine
from scorer.notation.characters import MAX_LINE_BYTES, column_in, plain
from scorer.regions.registry import is_known_word, rules_named
from scorer.rules.ruleset import RuleSet
from scorer.scoring.evaluate import attempt
from scorer.scoring.reader import Reader, as_text
from scorer.study.marking import mark
from scorer.study.solutions import solved
from scorer.text.language import tr
from scorer.text.safe import visible

# What people write for `=>`. An equals sign may also join a word to its value, so a whole value must follow one.
_OTHER_ARROW = re.compile(
    r"(?i)-{1,3}>|= >|[→⇒➡⟶]|(?:\banswer|\bans|答案?|答え|解答) ?:"
    r"|(?<= )=(?= +(?:[0-9,]{3}|[0-9]+ ?(?:[hf]an|fu|[番翻符台])))"
)


def house_words(rules: RuleSet) -> list[str]:
    """What must follow `set rules:NAME` to give these very rules."""
    usual = rules_named(rules.name)
    words = [f"{name}:{as_text(value)}" for name, value in rules.options.items() if value != usual.options[name]]
    if rules.house_values:
        words.append("values:" + ",".join(f"{id}={as_text(value)}" for id, value in rules.house_values.items()))
    with suppress(HandError):
        read = defaults_of(Reader(usual), " ".join(["set", f"rules:{rules.name}", *words])).rules
        if (read.options, read.house_values) == (rules.options, rules.house_values):
            return words
    raise SettingError("not-allowed", tr("A sheet cannot state these house rules, so none was written."))


def with_arrow(text: str) -> str:
    """The line with `=>` in place of `->` or the like."""
    body = plain(text).partition("#")[0]
    found = None if "=>" in body or isinstance(text, Row) else _OTHER_ARROW.search(body)
    before = body[: found.start()].split() if found else []
    if not (found and before) or (found[0] == "=" and before[-1].isalpha() and is_known_word(before[-1] + ":")):
        return text
    return f"{text[: column_in(text, found.start() + 1) - 1]}=>{text[column_in(text, found.end() + 1) - 1 :]}"


def homework_entries(reader: Reader, lines: list[Numbered]) -> Iterator[Entry]:
    """Each keeps its text as it was typed."""
    typed = dict(lines)
    for entry in line_entries(reader, [(number, with_arrow(text)) for number, text in lines]):
        text = typed[entry.number]
        if with_arrow(text) == text:
            yield entry
        elif isinstance(entry.content, HandError) and is_heading(entry.text.partition("=>")[0]) and is_heading(text):
            yield Entry(entry.number, text, None, None, None)  # Week 3 -> Friday
        else:
            yield entry._replace(text=text)


def _marked(file: str, entry: Entry, content: tuple[RuleSet, Hand] | HandError) -> MarkedLine:
    line = entry.text, entry.number, entry.label
    if isinstance(content, HandError):
        problem, found = solved(content, None, *line), Mark("unreadable")
    else:
        (rules, hand), outcome = content, attempt(*content)
        problem, found = solved(outcome, hand, *line), mark(rules, outcome, (entry.answer or "").strip(" ,"), hand)
    filled = _with_answer(entry.text, problem.solution) if found.verdict == "solved" else ""
    place = place_of(file, entry.number, entry.text)
    return MarkedLine(file, entry.number, place, problem, found, filled, columns_of(entry.text))


def marked_line(reader: Reader, text: str, answer: str | None) -> MarkedLine:
    entry = next(line_entries(reader, [(1, with_arrow(text))], skips_headings=False), None)
    if entry is None or entry.content is None:
        raise HandError("tile-count", tr("There are no tiles and no stated value."))
    return _marked("", entry if answer is None else entry._replace(answer=plain(answer)), entry.content)


def marked_homework(reader: Reader, file: str, lines: list[Numbered]) -> Homework:
    marks, notes = [], []
    for entry in homework_entries(reader, lines):
        if entry.content is None:
            notes.append(heading_note(file, entry.number, entry.text))
        else:
            marks.append(_marked(file, entry, entry.content))
    if not marks:
        notes.append(f"{file}: " + tr("There was nothing to mark."))
    return Homework(file, lines, marks, notes)


def _with_answer(text: str, answer: str) -> str:
    """A line that has no answer, with this one put in before any comment, closing quote or spare commas."""
    text = with_arrow(text)
    hand, arrow, room = plain(text).partition("#")[0].partition("=>")
    start = len(hand) + len(arrow) if arrow else len(hand.rstrip(" ,;"))
    end = start + len(room.rstrip(" ,;"))
    before, after = text[: column_in(text, start + 1) - 1], text[column_in(text, end + 1) - 1 :]
    gap = " " if after.startswith(("#", "＃")) else ""
    return f"{before}{'' if arrow else ' =>'} {answer}{gap}{after}"


def answer_key(homework: Homework) -> str:
    """The file as typed, with the missing answers. One that was not read whole is refused: text would be lost."""
    filled = {each.line: each.filled for each in homework.marks}
    key = []
    for number, line in homework.lines:
        if "\ufffd" in line:
            problem = tr("This line is in no encoding that is recognised. Name its encoding with --encoding.")
            raise FileError(f"{homework.file}:{number}: {problem}")
        if len(line) > MAX_LINE_BYTES:
            problem = tr("The line is longer than {limit:,} bytes. Write one hand a line.", limit=MAX_LINE_BYTES)
            raise FileError(f"{homework.file}:{number}: {problem}")
        if isinstance(line, Row) and (line.fault or line.is_title):  # whose cells must not be read as notation
            line = f"# {line}"
        # Control characters are spelt out, but for those that only lay out a page.
        key.append(re.sub(r"[^\t\f]+", lambda run: visible(run[0]), filled.get(number) or line) + "\n")
    return "".join(key)
