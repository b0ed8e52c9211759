"""The prompt that stays open on the table, and what each thing typed at it does."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from scorer.api import games
from scorer.api.games import LINE_END, LineRefused, OpenGame, Snapshot, fold, is_event, plain, player_key
from scorer.api.hands import NAMES
from scorer.cli.flags import Settings
from scorer.cli.output import already_saved, note, show, write
from scorer.cli.prompt import Prompt
from scorer.model.errors import FileError, GameChanged, GameError, SettingError
from scorer.model.phrases import later
from scorer.model.sheet import Sheet
from scorer.report import game as telling
from scorer.report import score_sheet, season
from scorer.report.breakdown import read_as
from scorer.report.document import Block, Table, Text
from scorer.text.language import is_chinese, listed, local_name, tr
from scorer.text.safe import width

# Each command's other spellings, the first being Chinese, and what it does
COMMANDS = {
    "undo": ("撤销 撤回 取消 取り消し 戻す", later("take back the last line or correction; with a number, that many")),
    "redo": ("重做 恢复 やり直し 再実行", later("put back what was last taken back")),
    "edit": ("修改 编辑 改 編集 修正", later("with a line's number, change that line")),
    "insert": ("插入 补记 挿入", later("with a line's number and a line, put it before that one")),
    "rename": ("改名 名前変更", later("with an old name and a new one, rename a player")),
    "show": ("记分 表示", later("print the score sheet")),
    "needs": ("条件 逆转 逆转条件 逆転 逆転条件", later("what each player needs to climb")),
    "why": ("明细 詳細 details", later("show the full working of the last line")),
    "next": ("下一场 再来一场 次 次の対局 次戦", later("start the next game, in a new file")),
    "settle": ("结账 算账 结算 精算", later("who pays whom; with a number, at that much a point")),
    "help": ("帮助 ヘルプ ?", later("print this help")),
    "quit": ("退出 終了 exit q", later("leave; everything is already saved")),
}
_COMMAND_OF = {fold(each): name for name, (others, _) in COMMANDS.items() for each in (name, *others.split())}
_NUMBERED = re.compile(r"([^0-9 ]+?) ?第?([0-9]{1,5})行?(?: +(.*))?")
_WITH_WORDS = re.compile(r"([^0-9 ]+)(?: +|(?=[0-9]))(.+)")


class _Change(NamedTuple):
    """Made at this prompt, and so able to be undone for as long as the file is as `after`."""

    before: Snapshot
    after: Snapshot
    told: Sequence[str]  # the lines that it added, or else the command that made it
    adds: bool


class Scorekeeper:
    """Phones may change the game too, so it tells what they did, and changes only a version that it has told of."""

    def __init__(self, file: OpenGame, encoding: str | None = None) -> None:
        self._editing: tuple[int, str] | None = None  # the line that was offered for editing, and what it said
        self._evening: list[str] = []  # the games kept at this prompt
        self._encoding = encoding
        self._open(file)

    def _open(self, file: OpenGame) -> None:
        self.file = file
        self._evening.append(file.path)
        self._done: list[_Change] = []
        self._taken_back: list[list[_Change]] = []  # by each `undo`, the earliest first
        self._version: str | None = None
        self._lines = Counter[str]()
        self._news()

    def _see(self, now: Snapshot) -> None:
        self._version, self._lines = now.version, Counter(filter(is_event, now.lines))

    def _news(self) -> list[str]:
        """The lines that have come and gone since it last looked."""
        old = self._lines
        with suppress(GameError, FileError):
            self._see(self.file.snapshot())
        return [
            *(tr("Taken out elsewhere: {line}", line=line) for line in (old - self._lines).elements()),
            *(tr("Added elsewhere: {line}", line=line) for line in (self._lines - old).elements()),
        ]

    def _tell_news(self) -> bool:
        if news := self._news():
            show([Text(news, "strong")])
        return bool(news)

    def _change(self, edit: Callable[[Snapshot], Snapshot], correction: str = "") -> Sheet:
        old, new = self.file.save(edit, self._version)
        self._see(new)
        told = [correction] if correction else [line for _, line in new.events()[len(old.events()) :]]
        self._done.append(_Change(old, new, told, not correction))
        return new.sheet_after(old)

    def _go_to(self, wanted: Snapshot) -> None:
        self.file.save(lambda _: wanted, self._version)
        self._see(wanted)

    def show_state(self) -> None:
        write("\n")
        self._tell_news()
        try:
            sheet = self.file.sheet()
            show([telling.marks(sheet.faults), Text([telling.status(sheet), telling.scores_line(sheet)], "strong")])
        except GameError as error:
            advice = tr("Mend it with `edit N`, or in an editor and then press Enter. `undo` takes out the last line.")
            show([*score_sheet.up_to_the_fault(games.stop_of(self.file.path, error)), Text([advice])])
        except FileError as fault:
            show(_refusal(str(fault)))

    def choices(self, before: str) -> Iterable[str]:
        with suppress(GameError, FileError):
            return [*games.completions(self.file, before), *(() if before.strip() else COMMANDS)]
        return []

    def _parsed(self, line: str) -> tuple[str | None, int | None, str]:
        """The command, its number and the rest."""
        text = plain(line)
        if (found := _NUMBERED.fullmatch(text)) and not self._is_a_player(found[1]):  # who may be called Edit
            name, rest = _COMMAND_OF.get(fold(found[1])), line[found.start(3) :] if found[3] else ""
            if name in ("edit", "insert") or (name in ("undo", "redo") and not rest):
                return name, int(found[2]), rest
        if (found := _WITH_WORDS.fullmatch(text)) and not self._is_a_player(found[1]):
            name = _COMMAND_OF.get(fold(found[1]))
            if name in ("insert", "rename", "settle"):
                return name, None, line[found.start(2) :]
        return _COMMAND_OF.get(fold(text.strip())), None, ""

    def _is_a_player(self, name: str) -> bool:
        with suppress(GameError, FileError):
            return fold(name) in _COMMAND_OF and player_key(name) in map(player_key, self.file.sheet().players)
        return False

    def command_of(self, line: str) -> str | None:
        return self._parsed(line)[0]

    def do(self, line: str) -> tuple[list[Block], str]:
        """What to show, and what to leave at the prompt."""
        command, number, rest = self._parsed(line)
        if self._tell_news() and command == "undo":
            return _refusal(tr("The sheet had changed, so nothing was taken back. This is how it stands now.")), ""
        if command == "edit":
            return self._edit(number, rest, line)
        if command == "undo" and number == 0:
            return _refusal(tr("Give how many lines to take back, as in `undo 2`.")), ""
        if command == "redo" and number is not None:
            return _refusal(tr("`redo` takes no number: it puts back all that the last `undo` took.")), ""
        actions: dict[str, Callable[[], list[Block]]] = {
            "undo": lambda: self._undo(number or 1),
            "redo": self._redo,
            "insert": lambda: self._insert(number, rest, line),
            "rename": lambda: self._rename(rest, line),
            "show": lambda: score_sheet.whole(self.file.path, self.file.sheet()),
            "needs": lambda: telling.climbs(self.file.comeback()),
            "why": self._why,
            "next": self._next,
            "settle": lambda: self._settle(rest),
            "help": self._help,
        }
        if command:
            return actions[command](), ""
        return self._add(line) if is_event(line) else [], ""

    def _add(self, line: str) -> list[Block]:
        sheet = self._change(lambda now: now.added(line))
        blocks = [*read_as(sheet.read_as), *telling.in_brief(sheet.book.happenings[-1], sheet.read_as)]
        if not sheet.ending:
            return blocks
        return [*blocks, *score_sheet.standings(sheet), Text([tr("`settle` says who pays whom.")], "quiet")]

    def _insert(self, number: int | None, line: str, typed: str) -> list[Block]:
        if number is None or not line:
            return _refusal(tr("Give a line's number and the line to put before it, as in `insert 5 draw`."))
        sheet = self._change(lambda now: now.inserted(number, line), typed)
        return score_sheet.inserted(self.file.path, sheet, number)

    def _rename(self, names: str, typed: str) -> list[Block]:
        words, players = re.findall('[^\\s,，、"“”]+', names), set(map(player_key, self.file.sheet().players))
        if len(words) < 2:
            return _refusal(tr("Give the old name and the new one, as in `rename Anne Ann`."))
        cut = max((at for at in range(1, len(words)) if player_key(" ".join(words[:at])) in players), default=1)
        old, new = " ".join(words[:cut]), " ".join(words[cut:])
        try:
            self._change(lambda now: now.renamed(old, new), typed)
        except LineRefused as refusal:
            return _refusal(refusal.message)
        return [Text([score_sheet.renamed(old, new)])]

    def _settle(self, rate: str) -> list[Block]:
        try:
            money = games.rate_in(rate) if rate else None
        except ValueError:
            return _refusal(tr("Give the money for one point, as in `settle 0.5`."))
        try:
            reckoning = games.GameFiles(self._evening, self._encoding).settle(money)
        except games.Unsettled as error:
            return telling.refused(games.stop_of(error.path, error))
        return [Text([listed(self._evening)], "strong"), *season.settling(reckoning)]

    def _undo(self, count: int) -> list[Block]:
        now = was = self.file.to_change(self._version)
        done, undone, lines = [*self._done], list[_Change](), len(was.events())
        if count > lines + sum(not each.adds for each in done):
            was.without_last()  # which says if there is nothing at all
            message = later("`undo` counts back from the end, and there are only {count}. `edit N` changes line N.")
            return _refusal(tr(message, count=lines))
        for _ in range(count):
            if done and done[-1].after.version == now.version:
                undone.insert(0, done.pop())
            elif undone and not now.events():
                break
            else:  # from before this prompt, or from a phone
                undone.insert(0, _Change(now.without_last(), now, [now.events()[-1][1]], adds=True))
            now = undone[0].before
        self._go_to(now)
        self._done = done
        self._taken_back.append(undone)
        notes = [telling.reopened()] if was.is_over and not now.is_over else []
        told = (line for each in undone for line in each.told)
        return [*telling.taken_back(*told), Text([*notes, tr("`redo` puts it back.")], "quiet")]

    def _why(self) -> list[Block]:
        return [block for row in self.file.sheet().book.happenings[-1:] for block in telling.in_full(row)]

    def _edit(self, number: int | None, line: str, typed: str) -> tuple[list[Block], str]:
        if number is None:
            return _refusal(tr("Give the line's number, as in `edit 5`. `show` has the numbers.")), ""
        try:
            old = self.file.snapshot().line(number)
        except LineRefused as refusal:
            return _refusal(refusal.message), ""
        if not line:
            self._editing = number, old
            advice = tr("Change the line and press Enter. `edit {number} -` removes it.", number=number)
            return [Text([advice], "quiet")], f"edit {number} {old}"
        editing, self._editing = self._editing, None
        if editing and editing[0] == number and editing[1] != old:
            message = later("{path} has changed, so nothing was saved. Read its sheet again.")
            raise GameChanged(tr(message, path=self.file.path))
        sheet = self._change(lambda now: now.edited(number, line), typed)
        return score_sheet.edited(self.file.path, sheet, number, old), ""

    def _redo(self) -> list[Block]:
        if not self._taken_back:
            return _refusal(tr("Nothing has been taken back."))
        changes = self._taken_back[-1]
        told = [line for each in changes for line in each.told]
        if self._version == changes[0].before.version:
            self._go_to(changes[-1].after)
            self._done += changes
        elif not all(each.adds for each in changes):
            return _refusal(tr("The sheet has changed since. Make the correction again."))
        else:
            try:
                self._change(lambda now: now.added(*told))
            except LineRefused as refusal:
                message = later("Nothing was put back, since `{line}` would then fail: {why}")
                return _refusal(tr(message, line=refusal.text, why=refusal.message))
        self._taken_back.pop()
        return [Text([tr("Put back: {line}", line=line) for line in told])]

    def _next(self) -> list[Block]:
        notes = [] if self.file.sheet().finished else [telling.not_over(self.file.path)]
        path, sheet = games.next_game(self.file)
        self._open(OpenGame.existing(path))
        return [Text(notes, "quiet"), telling.title(path, sheet)]

    def _help(self) -> list[Block]:
        rows, advice = games.examples(self.file)
        for name, (others, help) in COMMANDS.items():
            rows.append([local_name((name, others.split()[0])) if is_chinese() else name, tr(help)])
        return [Table([tr("Type"), tr("Meaning")], rows), Text(advice)]


def run(path: str, encoding: str | None, names: Sequence[str], settings: Settings) -> None:
    prompt = Prompt()
    if os.path.lexists(path):
        if names or settings.options or settings.names_rules:
            note(tr("{path} exists, so its own rules and players are used.", path=path))
    elif not _start(prompt, path, names, settings):
        return
    keeper = Scorekeeper(OpenGame.existing(path, encoding), encoding)
    with suppress(GameError):
        sheet = keeper.file.sheet()
        earlier = [line.text for row in sheet.book.happenings for line in row.lines]
        prompt.remember(earlier)
        show([telling.title(path, sheet), Text([tr("Last line: {line}", line=line) for line in earlier[-1:]])])
    show([Text([tr("Type `help` for examples. Tab completes names and words. Ctrl-D leaves.")], "quiet")])
    keeper.show_state()
    unsaved, cursor = "", None
    while (typed := prompt.ask("> ", unsaved, keeper.choices, cursor)) is not None:
        unsaved, cursor = "", None
        lines = [line.strip() for line in LINE_END.split(typed)]  # several, if they were pasted
        for index, line in enumerate(lines):
            if keeper.command_of(line) == "quit":
                return
            try:
                blocks, unsaved = keeper.do(line)
                with already_saved(tr("Everything is saved, but the screen could not be written to.")):
                    if blocks:
                        show(blocks)
            except (GameError, FileError, SettingError) as error:
                show(_why_not(keeper.file, error))
                is_kept = keeper.command_of(line) in (None, "edit", "insert")
                unsaved = "\n".join(lines[index if is_kept else index + 1 :]).strip()
                if isinstance(error, LineRefused) and error.text and line.endswith(error.text):
                    start = len(line) - len(error.text)
                    if error.offer and prompt.is_terminal:
                        advice = tr("This much was understood. Mend it, or press Up for what you typed.")
                        show([Text([advice], "quiet")])
                        unsaved, cursor = line[:start] + error.offer + unsaved[len(line) :], start + len(error.offer)
                    elif error.fault.column:
                        cursor = start + _end_of_field(error.text, error.fault.column)
                break
        keeper.show_state()


def _refusal(message: str) -> list[Block]:
    return [Text([message], "bad")]


def _why_not(file: OpenGame, error: GameError | FileError | SettingError) -> list[Block]:
    if not isinstance(error, GameError):
        return _refusal(str(error))
    if isinstance(error, LineRefused):
        return telling.refused(games.stop_of(file.path, error))
    return _refusal(tr("Nothing was changed."))  # the file's own fault is shown with the next prompt


def _end_of_field(line: str, column: int) -> int:
    """Where the cursor waits, so that Backspace or Ctrl-W takes out the word at fault."""
    return column - 1 + len(re.split(r"\s", line[column - 1 :])[0])


def _names_in(text: str) -> list[str]:
    """Between commas a name may have spaces, as in `Ann Lee, Ben, Cho`, but not in Chinese or Japanese."""
    has_commas = text.count(",") > 1 and width(text) == len(text)
    return [name for name in re.split("," if has_commas else "[ ,、]", text) if name.strip()]


def _start(prompt: Prompt, path: str, names: Sequence[str], settings: Settings) -> bool:
    if names:
        games.new_game(path, names, settings.rules_name, settings.options)
        return True
    show([Text([tr("{path} is a new game.", path=path)], "strong")])
    if settings.names_rules or not prompt.is_terminal:
        players = games.table_size(settings.rules_name, settings.options)
    else:
        choices, usual = list(map(games.rules_in_words, NAMES)), games.rules_in_words(settings.rules_name)
        show([Text([tr("The rule sets are {names}.", names=listed(choices))], "quiet")])
        while True:
            answer = prompt.ask(tr("Rules (Enter for {rules}): ", rules=usual), choices=lambda _: [*choices, *NAMES])
            if answer is None:
                return False
            try:
                chosen = settings._replace(rules_name=plain(answer).strip() or settings.rules_name)
                players, settings = games.table_size(chosen.rules_name, chosen.options), chosen
                break
            except SettingError as fault:
                show(_refusal(fault.message))
    question = tr("The {count} players in turn order, first dealer first: ", count=players)
    typed: str | None = ""
    while (typed := prompt.ask(question, typed or "")) is not None:
        try:
            games.new_game(path, _names_in(plain(typed)), settings.rules_name, settings.options)
            return True
        except SettingError as fault:
            show(_refusal(fault.message))
    return False
