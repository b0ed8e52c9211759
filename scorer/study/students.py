"""Mark a class: find each of the sheet's problems in a student's file, by its number, its copy or its place."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Sequence
from functools import cache
from itertools import chain, pairwise, repeat
from typing import NamedTuple

from scorer.inputs.columns import ANSWER, meaning_of
from scorer.inputs.entries import Entry, heading_note, last_set_line, line_entries
from scorer.inputs.files.cells import Cells, NoValue, Record, Splitter
from scorer.inputs.headings import gives_defaults
from scorer.inputs.speech.numerals import numbers_at
from scorer.model.errors import FileError, HandError
from scorer.model.hand import Hand
from scorer.model.rows import Numbered, Row, place_of
from scorer.model.study import CommonSlip, Exercise, Mark, MarkedClass, MarkedLine, ProblemTally, Student
from scorer.notation.characters import is_too_long, plain
from scorer.notation.words import QUESTIONS
from scorer.rules.ruleset import RuleSet
from scorer.scoring.evaluate import FallsShort, Scored, attempt
from scorer.scoring.reader import Reader, split_label
from scorer.study.answers import is_blank
from scorer.study.homework import homework_entries, with_arrow
from scorer.study.marking import mark
from scorer.study.problems import DealtProblem, exercise
from scorer.study.solutions import UNREADABLE, answer_text, solved
from scorer.text.language import sentences, tr

_TILES = re.compile(r"(?i)(?:(?:[0-9一二三四五六七八九]+[mpsz万萬筒饼餅条條索](?![a-z])|[🀀-🀩])[][(), +]*){3}")
# The numbers of the problems, as students write them: `1.`, `Q1`, `第1题`, `①`, or a spreadsheet's `1.0`
_NUMBER = "[0-9]{1,4}(?:[a-e](?![a-z]))?|[一二三四五六七八九十]{1,3}"
_BEFORE = r"(?:q|no|nr|problem|question|exercise|ex|hand|第|问题|問題|[题題问問例№])\.? *"
_SURE = re.compile(
    rf"(?i) *(?:[-*•] +)?(?:{_BEFORE}({_NUMBER})(?![0-9,.]?[0-9]|[mpsz])[题題问問]?[.):、]?"
    rf"|[(\[] *({_NUMBER}|[a-z]) *[)\]][.:]?|({_NUMBER})(?:\.0+)?[题題问問]? ?(?:[):、]|\.(?![0-9]))"
    r"|([a-z])[.)] |([①-⒛❶-❿])[.、]?|#([0-9]{1,3})[.:]? )"
)
# `1 8000`, `1,8000` and `1.8000` may each be an answer with no number.
_DOUBTFUL = re.compile(r" *([0-9]{1,3})(?:\.0+(?=[ ,;]))?(?: *[,;.=-](?!>) *| +|(?=[=-]>|→)|$)")
_WITH_A_UNIT = re.compile(r"(?i)[0-9]+ ?(?:han|fu|faa?n|tai|[番翻飜符台臺])(?![a-z])")
_THOUSANDS = re.compile(r" *[0-9]{1,2}[, ][0-9]00(?![0-9])")
_COMMENT = re.compile("#(?![A-Z/0]+[!?]|N/A)")  # which a spreadsheet's #VALUE! is not
_BULLET = re.compile(r"^ *(?:[-*] +(?=[^ ])|[•·] *)")
_SEPARATORS = "\t,;"
_NUMBER_HEADING = re.compile(r"(?i)#|n|no\.?|number|q|question|problem|题号?|題號?|序号|序號|番号|問題?")
_WORKING_HEADING = re.compile(
    r"(?i)work(ings?)?|steps|calculation|(计算|解题|計算|解題)?[过過]程|步[骤驟]|(途中|計算)式?|计算"
)
_HEADER_WITHIN = 10


class _StudentLine(NamedTuple):
    number: int
    text: str
    label: str | None  # as `_key_of` gives it
    body: str  # after the label, less any comment


def _as_numbered_answers(lines: list[Numbered]) -> list[Numbered]:
    """Each row as `1. 5200`, where a spreadsheet's header names both columns. Any other file stays as it is."""
    for separator in _SEPARATORS if not any(isinstance(text, Row) for _, text in lines) else ():
        records = [*Splitter(separator).records(lines, is_last=True)]
        for place, header in enumerate(records[:_HEADER_WITHIN]):
            names = [plain(cell).strip() for cell in header.cells]
            label = next((at for at, name in enumerate(names) if _NUMBER_HEADING.fullmatch(name)), None)
            answers = [] if label is None else [at for at, name in enumerate(names) if meaning_of(name) == ANSWER]
            if label is not None and answers:
                # An answer in the last column may hold the separator, as in 1,5,200.
                end = answers[0] + 1 if answers[0] + 1 < len(names) else None
                parts = [slice(at, at + 1) for at, name in enumerate(names) if _WORKING_HEADING.fullmatch(name)]
                parts.append(slice(answers[0], end))
                return [_numbered_answer(row, label, parts) for row in records[place + 1 :] if any(row.cells)]
    return lines


def _numbered_answer(row: Record, label: int, parts: Sequence[slice]) -> Numbered:
    """The working, where it has a column of its own, and then the answer."""
    written = (",".join(row.cells[part]) for part in parts)
    return row.number, f"{''.join(row.cells[label : label + 1])}) {'; '.join(filter(str.strip, written))}"


def _key_of(label: str) -> str:
    """`Q05`, `⑤` and `五` are all 5."""
    if len(label) == 1 and (value := unicodedata.numeric(label, 0)):
        return f"{value:.0f}"
    found = re.search(_NUMBER, label := label.lower())
    if not found:
        return label
    return (found[0].lstrip("0") or "0") if found[0].isascii() else max(numbers_at(found[0], 0))[1]


def _line(number: int, text: str, label: str | None, body: str) -> _StudentLine:
    return _StudentLine(number, text, label and _key_of(label), _COMMENT.split(body)[0].strip(" ,;"))


def _with_sure_label(number: int, text: str, known: Collection[str]) -> _StudentLine:
    line = plain(text)
    if isinstance(text, Row) and text.label:
        return _line(number, text, text.label, line)
    if found := _SURE.match(line):
        label = next(filter(None, found.groups()))
        # `5200.` is an answer, and so is `16、8、8`.
        is_alone = found[0].endswith("、") or not line[found.end() :].strip()
        if _key_of(label) in known or not (label.isdigit() and (int(label) > 99 or is_alone)):
            return _line(number, text, label, line[found.end() :])
    return _line(number, text, None, _BULLET.sub("", line))


def _with_doubtful_labels(lines: list[_StudentLine], known: Collection[str]) -> list[_StudentLine]:
    """They are taken for labels if they rise as the sheet's do."""
    found = {
        line: start
        for line in lines
        if not line.label and (start := _DOUBTFUL.match(line.body)) and _key_of(start[1]) in known
        if not _WITH_A_UNIT.match(line.body)
    }
    labels = [line.label or _key_of(found[line][1]) for line in lines if line.label or line in found]
    numbers = [int(label) for label in labels if label.isdigit()]
    is_labelled = any(line.label for line in lines)
    has_answers = any(line.body[start.end() :] and not _THOUSANDS.match(line.body) for line, start in found.items())
    are_most = 2 * len(found) > sum(line.body[:1].isdigit() for line in lines)  # and not one `8 all` among answers
    if any(one >= other for one, other in pairwise(numbers)) or not (is_labelled or (has_answers and are_most)):
        return lines
    return [
        _line(line.number, line.text, found[line][1], line.body[found[line].end() :]) if line in found else line
        for line in lines
    ]


def _one_answer_each(line: _StudentLine, taken: Collection[str | None]) -> Iterator[_StudentLine]:
    """`1. 5200  2. 8000` is two."""
    while line.label and line.label.isdigit() and (label := str(int(line.label) + 1)) not in taken:
        found = re.search(rf"(?:^|[ ,;])\(?{label}(?:[):、]|\.(?![0-9]))", line.body)
        if not found or not line.body[found.end() :].strip():
            break
        yield line._replace(body=line.body[: found.start()].strip(" ,;"))
        line = line._replace(label=label, body=line.body[found.end() :].strip())
    yield line


def _labelled(lines: list[Numbered], known: Collection[str]) -> list[_StudentLine]:
    """The lines that say something. `known` are the sheet's labels."""
    found = [_with_sure_label(number, text, known) for number, text in lines]
    found = _with_doubtful_labels([line for line in found if line.label or line.body], known)
    taken = {line.label for line in found}
    return [each for line in found for each in _one_answer_each(line, taken)]


def _essence(hand: Hand, outcome: Scored | HandError) -> Hashable:
    """What a copy must share with its problem. It may be spelt otherwise, and leave out what changes nothing."""
    tiles = sorted(hand.tiles if hand.winning is None else (*hand.tiles, hand.winning))
    scored = outcome.attempt if isinstance(outcome, FallsShort) else outcome
    hits = sorted((hit.pattern.id, hit.value) for hit in scored.value.hits) if isinstance(scored, Scored) else []
    result = outcome.code if isinstance(outcome, HandError) else (answer_text(outcome), outcome.points)
    return tuple(tiles), tuple(sorted(tuple(sorted(meld.tiles)) for meld in hand.melds)), tuple(hits), result


class SheetProblem:
    """It is solved once for the class, and each different answer is marked once."""

    def __init__(self, reader: Reader, entry: Entry, place: int, set_line: Numbered | None) -> None:
        if isinstance(entry.content, HandError):
            raise entry.content
        assert entry.content
        self._reader, self._set_line = reader, set_line
        self.label = entry.label or str(place)
        self.answer = (entry.answer or "").strip(" ,_?")  # that stands on the sheet, as in one saved half done
        self.key = _key_of(self.label)
        self.rules, self.hand = entry.content
        self.outcome = attempt(self.rules, self.hand)
        if isinstance(self.outcome, HandError) and self.outcome.code in UNREADABLE:
            raise self.outcome
        self.text = split_label(with_arrow(entry.text))[1].partition("#")[0].partition("=>")[0].strip(" ,;")
        self.solved = solved(self.outcome, self.hand, self.text, entry.number, self.label)
        self._essence = _essence(self.hand, self.outcome)
        self._marks: dict[str, Mark] = {}
        self.is_copied_in = cache(self._is_copied_in)
        self.attempt = cache(self._attempt)

    def marked(self, given: str) -> Mark:
        if (given := given.strip(" ,")) not in self._marks:
            self._marks[given] = Mark("blank") if is_blank(given) else mark(self.rules, self.outcome, given, self.hand)
        return self._marks[given]

    def _as_a_hand(self, text: str) -> tuple[RuleSet, Hand] | None:
        """Under the sheet's own `set` line, whether or not that was copied."""
        found = next(line_entries(self._reader, [(0, text)], self._set_line, skips_headings=False), None)
        return found.content if found and isinstance(found.content, tuple) else None

    def _is_copied_in(self, text: str) -> bool:
        if text.lower().split() == self.text.lower().split():
            return True
        if not (copy := self._as_a_hand(text)):
            return False
        rules, hand = copy
        unasked = [said for said in self.hand.words if said.word in QUESTIONS and said.word not in hand.words.facts]
        return _essence(hand, attempt(rules, hand.saying([*hand.words, *unasked]))) == self._essence

    def _attempt(self, body: str) -> Mark:
        """`body` is an answer, a copy of the problem, or both."""
        if is_too_long(body):
            return self.marked(body)
        before, arrow, after = (part.strip(" ,") for part in with_arrow(body).partition("=>"))
        if not before or ((arrow or before.split() == self.text.split()) and self.is_copied_in(before)):
            return self.marked(after)
        whole = self.marked(body)
        is_an_answer = whole.verdict == "right" or (not arrow and whole.verdict != "unreadable")
        if is_an_answer and not _TILES.match(before.lstrip("[(")):  # working does not start with a whole hand
            return whole
        if not arrow and body.startswith(self.text + " "):
            return self.marked(body.removeprefix(self.text).lstrip(" =:"))
        if not arrow and self.is_copied_in(before):
            return self.marked("")
        # Before an arrow, `3han 30fu` is working under a problem of tiles, and a miscopy under one without.
        if _has_tiles(before) or (arrow and not self.hand.tiles and self._as_a_hand(before)):
            fault = HandError("conflict", tr("The problem is miscopied. The sheet has: {problem}", problem=self.text))
            return Mark("miscopied", after, fault=fault)
        return whole


def _has_tiles(text: str) -> bool:
    return bool(_TILES.search(plain(text)))


class _Pairing:
    """Takes a file's lines in order, and gives each to its problem."""

    def __init__(self, problems: Sequence[SheetProblem], has_labels: bool) -> None:
        self._problems, self._has_labels = problems, has_labels
        self.lines: list[list[_StudentLine]] = [[] for _ in problems]
        self.left_out: list[_StudentLine] = []
        self.in_order: set[int | None] = set()  # the places that were given by order alone
        self._last = -1
        self._end = 0  # the line at which its answer has ended so far

    def _copied(self, line: _StudentLine, places: Sequence[int]) -> int | None:
        before, arrow, _ = with_arrow(line.body).partition("=>")
        if before.strip() and (_has_tiles(before) or not (line.label or self._has_labels)):
            for place in places:
                problem = self._problems[place]
                is_sure = arrow or _has_tiles(before) or line.body == problem.text
                if is_sure and problem.is_copied_in(before.strip(" ,")):
                    return place
        return None

    def _is_an_answer(self, line: _StudentLine, place: int) -> bool:
        problem = self._problems[min(place, len(self._problems) - 1)]
        return problem.attempt(line.body).verdict != "unreadable"

    def take(self, line: _StudentLine) -> None:
        # From the next problem on, since a sheet's numbers may start again in each part
        order = [*range(self._last + 1, len(self._problems)), *range(self._last + 1)]
        numbered = [place for place in order if self._problems[place].key == line.label]
        place = self._copied(line, numbered + [each for each in order if not self.lines[each]])
        place = numbered[0] if place is None and numbered else place
        if place is None and not line.label:
            if self._continues(line):
                return
            if not self._has_labels and (line.body[0].isdigit() or self._is_an_answer(line, self._last + 1)):
                place = self._last + 1 if self._last + 1 < len(self._problems) else None
                self.in_order.add(place)
        if place is not None:
            self.lines[place].append(line)
            self._last, self._end = place, line.number
        elif not is_blank(line.body) and (
            line.label or self._is_an_answer(line, max(self._last, 0)) or (self._end and re.search(r"\d", line.body))
        ):
            self.left_out.append(line)

    def _continues(self, line: _StudentLine) -> bool:
        """An answer may stand under its problem, or run on to the next line."""
        if self._last < 0 or _has_tiles(line.body) or is_blank(line.body):
            return False
        problem, above = self._problems[self._last], self.lines[self._last][-1]
        so_far = problem.attempt(above.body)
        is_open = not so_far.answer and (self._has_labels or not is_blank(above.body))
        runs_on = self._has_labels and line.number == self._end + 1
        if not ((is_open or runs_on) and (line.body.startswith("=>") or self._is_an_answer(line, self._last))):
            return False
        start, arrow, answer = with_arrow(f"_ {line.body}").partition("=>")
        answer = answer if arrow and start == "_ " else line.body  # less `=>` or `Answer:`
        joint = ", " if so_far.answer else " " if "=>" in with_arrow(above.body) or not above.body else " => "
        self.lines[self._last][-1] = above._replace(body=(above.body.rstrip(" _?") + joint + answer).strip())
        self._end = line.number
        return True


def _final_mark(
    problem: SheetProblem, lines: list[_StudentLine], is_misplaced: bool
) -> tuple[_StudentLine | None, Mark]:
    """With the line that it is for."""
    tried = [(line, problem.attempt(line.body)) for line in lines]
    tried = [(line, found) for line, found in tried if found.verdict != "blank"] or tried
    if not tried:
        return None, Mark("blank")
    line, found = tried[-1]
    fault = line.text.fault if isinstance(line.text, Row) else None
    if len({each.verdict for _, each in tried}) > 1:
        numbers = tr(", ").join(str(each.number) for each, _ in tried)
        fault = HandError("conflict", tr("It is answered more than once, on lines {lines}. Keep one.", lines=numbers))
    elif is_misplaced and found.verdict == "wrong":
        fault = HandError("missing", tr("This may be the answer to another problem. Number the answers."))
    return line, Mark("unreadable", found.answer, fault=fault) if fault else found


class ProblemSheet:
    def __init__(self, reader: Reader, file: str, lines: list[Numbered], advice: str = "") -> None:
        """A fault in the sheet would cost every student a mark, so it stops the marking, with the `advice`."""
        self.problems: list[SheetProblem] = []
        self._notes: list[str] = []
        self._other_lines = {number: text.strip() for number, text in lines}  # which a student may have kept
        for entry in homework_entries(reader, lines):
            if entry.content is None:
                self._notes.append(heading_note(file, entry.number, entry.text))
                continue
            where = place_of(file, entry.number, entry.text)
            try:
                set_line = last_set_line([each for each in lines if each[0] < entry.number])
                self.problems.append(problem := SheetProblem(reader, entry, len(self.problems) + 1, set_line))
            except HandError as fault:
                raise FileError(sentences(f"{where}: {fault}", advice)) from None
            del self._other_lines[entry.number]
            if problem.marked(entry.answer or "").verdict == "wrong":
                message = tr("the sheet's own answer is wrong, and is not used. `scorer check` says why.")
                self._notes.append(f"{where}: {message}")
        if not self.problems:
            raise FileError(tr("{file}: the sheet has no problems.", file=file))

    def exercises(self) -> list[Exercise]:
        dealt = (DealtProblem(each.hand, each.outcome, each.solved.expected or "") for each in self.problems)
        return [
            exercise(each.rules, 0, problem)._replace(problem=each.solved)
            for each, problem in zip(self.problems, dealt, strict=True)
        ]

    def marks(self, answers: Sequence[str]) -> list[Mark]:
        """The answers are in the sheet's order. Those left off the end are blank."""
        return [problem.marked(answer) for problem, answer in self._beside(answers)]

    def handed_in(self, answers: Sequence[str]) -> str:
        """The text of a student's file. It has the sheet's `set` lines, to open again under the same rules."""
        lines = {number: text for number, text in self._other_lines.items() if gives_defaults(text)}
        for each, answer in self._beside(answers):
            lines[each.solved.outcome.line] = f"{each.label}. {each.text} => {answer}".strip()
        return "".join(lines[number] + "\n" for number in sorted(lines))

    def _beside(self, answers: Sequence[str]) -> Iterator[tuple[SheetProblem, str]]:
        on_one_line = (", ".join(filter(None, map(str.strip, each.splitlines()))).replace("#", " ") for each in answers)
        return zip(self.problems, chain(on_one_line, repeat("")), strict=False)

    def student(self, name: str, file: str, lines: list[Numbered]) -> Student:
        kept, known = set(self._other_lines.values()), {problem.key for problem in self.problems}
        own = [
            (number, text)
            for number, text in _as_numbered_answers(lines)
            if text.strip() not in kept and not (text.is_title if isinstance(text, Row) else gives_defaults(text))
        ]
        said = _labelled(own, known)
        lost = {number for number, text in lines if isinstance(text, Cells) and NoValue in map(type, text.cells)}
        pairing = _Pairing(self.problems, any(line.label in known for line in said))
        for line in said:
            pairing.take(line)
        notes = [
            f"{file}:{line.number}: " + tr("not marked, as it is under no problem: {text}", text=line.text.strip()[:60])
            for line in pairing.left_out
        ]
        is_uneven = sum(map(len, pairing.lines)) + len(pairing.left_out) != len(self.problems)
        if pairing.in_order and is_uneven:
            notes.append(
                tr("{file}: the answers have no numbers, and are not one for each problem. Taken in order.", file=file)
            )
        marks = []
        for place, problem in enumerate(self.problems):
            last, found = _final_mark(problem, pairing.lines[place], is_uneven and place in pairing.in_order)
            if last and last.number in lost and found.verdict != "right":
                message = tr("A cell of this row holds an error, or a formula that was never run. Type the answer.")
                found = Mark("unreadable", found.answer, fault=HandError("syntax", message))
            where = place_of(file, last.number, last.text) if last else file
            marks.append(MarkedLine(file, last.number if last else None, where, problem.solved, found))
        return Student(name, file, len(marks), marks, notes)

    def marked_class(self, students: Sequence[Student]) -> MarkedClass:
        """A file that could not be read counts for nothing. A wrong answer counts once, for its likeliest slip."""
        tallies = [ProblemTally(problem.solved, Counter(), Counter()) for problem in self.problems]
        made: dict[tuple[str, str], list[tuple[str, int]]] = {}
        for student in students:
            for place, found in enumerate(each.mark for each in student.marks):
                tallies[place].verdicts[found.verdict] += 1
                if found.verdict == "wrong":
                    tallies[place].wrong_answers[found.answer] += 1
                for cause in found.causes[:1]:
                    made.setdefault((cause.id, cause.message), []).append((student.name, place))
        labels, slips = [problem.label for problem in self.problems], []
        for (id, message), times in sorted(made.items(), key=lambda each: -len(each[1])):
            names, places = zip(*times, strict=True)
            where = [labels[place] for place in sorted(set(places))]
            slips.append(CommonSlip(id, message, len(times), [*dict.fromkeys(names)], where))
        tallies.sort(key=lambda tally: tally.verdicts["right"])
        return MarkedClass(labels, students, tallies, slips, self._notes)
