"""The facts of one reading, worked out once so that each pattern is a line."""

from typing import NamedTuple

from scorer.model.hand import Win
from scorer.notation.words import NAMED
from scorer.readings.shapes import PAIRED_FORMS, Form, Forms, Group, Reading, Wait, meld_group
from scorer.rules.options import Options


class Setup(NamedTuple):
    """What a pattern may know of its rule set."""

    options: Options
    forms: Forms
    in_force: frozenset[str]  # pattern ids


def _written(win: Win, forms: Forms) -> tuple[None, tuple[Group, ...], tuple[()], None, int, Wait | None]:
    """In the shape of a reading. With every set laid down, the wait can only be for the pair."""
    melds = tuple(map(meld_group, win.melds)) if NAMED in win.facts else ()
    return None, melds, (), None, 0, "pair" if len(melds) == forms.sets else None


class View:
    """Without tiles there is no reading. Beside `as:` the groups are the melds, and beside a stated value none."""

    __slots__ = (
        *("win", "reading", "options", "forms", "in_force", "facts", "closed", "self_draw", "form", "wait", "winning"),
        *("groups", "chows", "pungs", "concealed_pungs", "kongs", "present", "chow_starts", "pung_kinds", "pair"),
    )

    def __init__(self, win: Win, reading: Reading | None, setup: Setup) -> None:
        self.win = win
        self.reading = reading
        self.options, self.forms, self.in_force = setup
        self.facts = win.facts
        self.closed = win.closed
        self.self_draw = win.discarder is None
        self.form: Form | None
        self.wait: Wait | None
        self.winning: int | None
        self.form, groups, _, self.winning, place, self.wait = reading or _written(win, self.forms)
        self.groups: tuple[Group, ...] = groups
        chows: list[Group] = []
        pungs: list[Group] = []
        concealed_pungs: list[Group] = []
        kongs: list[Group] = []
        present = chow_starts = pung_kinds = pair = 0
        for group in groups:
            present |= group.mask
            if group.kind == "chow":
                chows.append(group)
                chow_starts |= 1 << group.first
            elif group.kind == "pair":
                pair = group.mask
            elif group.kind == "pung" or group.kind == "kong":
                pungs.append(group)
                pung_kinds |= group.mask
                if not group.open:
                    concealed_pungs.append(group)
                if group.kind == "kong":
                    kongs.append(group)
        if self.wait == "pung" and not self.self_draw:
            concealed_pungs.remove(groups[place])
        self.chows = chows
        self.pungs = pungs  # kongs too
        self.concealed_pungs = concealed_pungs  # less one that a discard completed
        self.kongs = kongs
        # Masks of kinds
        self.present = present
        self.chow_starts = chow_starts
        self.pung_kinds = pung_kinds
        self.pair = 0 if self.form in PAIRED_FORMS else pair

    def read_as(self, reading: Reading) -> "View":
        return View(self.win, reading, Setup(self.options, self.forms, self.in_force))

    def names(self, pattern: str) -> bool:
        """Whether `as:` names the pattern."""
        return pattern in self.facts[NAMED]
