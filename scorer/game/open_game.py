"""A game in a store: start it, read it, and save each change."""

import os
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from typing import Self

from scorer.game.comeback import comeback_of
from scorer.game.editing import Snapshot
from scorer.game.header import DATE, checked_name, is_a_game, settings_but
from scorer.game.replay import replay
from scorer.game.sheet import sheet_of
from scorer.game.stores import FileStore, Store, cannot_name, is_nameable
from scorer.inputs.arguments import checked_text
from scorer.inputs.files.reading import Decoded
from scorer.model.errors import FileError, GameChanged, HandError, SettingError
from scorer.model.sheet import Comeback, Sheet
from scorer.text.language import language, speaking, tr

Edit = Callable[[Snapshot], Snapshot]


class OpenGame:
    """Keeps nothing but its store, so the prompt, an editor and other programs may have the game open too.

    A change is safe by the time it returns. Its `expect` is the version of a sheet that must still be true.
    """

    def __init__(self, store: Store) -> None:
        self._store, self._lang = store, language.get()
        self.path = store.name

    @classmethod
    def existing(cls, path: str, encoding: str | None = None) -> Self:
        if not os.path.lexists(path):
            raise FileError(tr("{path}: there is no such file. Start it with `scorer game new`.", path=path))
        return cls(FileStore(path, encoding))

    def sheet(self) -> Sheet:
        with speaking(self._lang):
            now = self.snapshot()
            return sheet_of(now.game(), now.version)

    def add(self, line: str, *, expect: str | None = None) -> Sheet:
        return self.change(lambda now: now.added(line), expect)

    def edit(self, number: int, line: str | None = None, *, expect: str | None = None) -> Sheet:
        """Replaces that line, but for its comment, or with no `line` removes it. Every later line must still hold."""
        return self.change(lambda now: now.edited(number, line), expect)

    def insert(self, number: int, line: str, expect: str | None = None) -> Sheet:
        """Puts the line before the one with that number. Every later line must still hold."""
        return self.change(lambda now: now.inserted(number, line), expect)

    def rename(self, old: str, new: str, expect: str | None = None) -> Sheet:
        """Wherever the file means that player. Comments stay as they are."""
        return self.change(lambda now: now.renamed(old, new), expect)

    def text(self) -> str:
        with speaking(self._lang):
            return self.snapshot().content.text

    def restore(self, text: str, expect: str | None) -> Sheet:
        """Puts back a whole earlier `text()`, with any fault that it had, and so undoes any changes since."""
        return self.change(lambda now: now.restored(text), expect)

    def undo(self, *, expect: str | None = None) -> str:
        """Takes out the last line that is not a comment, even a faulty one, and returns it."""
        return self.save(Snapshot.without_last, expect)[0].events()[-1][1]

    # The rest is for the commands and the page, and no part of the library's promise.

    def snapshot(self) -> Snapshot:
        return Snapshot(self._store, self._store.read())

    def comeback(self) -> Comeback:
        return comeback_of(self.snapshot().game())

    def to_change(self, expect: str | None = None) -> Snapshot:
        old = Snapshot(self._store, self._store.read(to_change=True))
        if expect is not None and checked_text(expect, "expect") != old.version:
            raise GameChanged(tr("{path} has changed, so nothing was saved. Read its sheet again.", path=self.path))
        if not is_a_game(old.lines):
            old.game()  # any other text is left alone
        return old

    def save(self, edit: Edit, expect: str | None = None) -> tuple[Snapshot, Snapshot]:
        """The game before and after."""
        with speaking(self._lang):
            while True:
                new = edit(old := self.to_change(expect))
                if new is old or self._store.replace(old.data, new.data):
                    return old, new

    def change(self, edit: Edit, expect: str | None = None) -> Sheet:
        with speaking(self._lang):
            old, new = self.save(edit, expect)
            return new.sheet_after(old)

    def setup(self, at_start: bool = False) -> tuple[list[str], list[str]]:
        """The words of the `game` line but its date, and those at the table."""
        now = self.snapshot()
        game, words = now.game(), settings_but(DATE, now.opening().game)
        chairs = range(game.flow.players) if at_start or game.flow.length() else game.state.chairs
        return words, [game.players[player] for player in chairs]


def game_words(rules: str, options: Mapping[str, str]) -> list[str]:
    if not is_nameable(rules):
        raise cannot_name(rules)
    return [f"rules:{rules}", *(f"{name}:{value}" for name, value in options.items())]


def start(store: Store, words: Sequence[str], players: Sequence[str], day: str = "") -> Sheet:
    """It is dated today, unless `day` says otherwise."""
    try:
        settings, names = " ".join([*words, f"date:{day or date.today()}"]), " ".join(map(checked_name, players))
        text = f"game {settings}\nplayers {names}\n"
        game = replay(text, store.rules)
        if game.faults:
            raise game.faults[0]
    except HandError as refusal:
        raise SettingError(refusal.code, refusal.message) from None
    store.create(text.encode())
    return sheet_of(game, Snapshot(store, text.encode(), Decoded(text, "utf-8", b"")).version)
