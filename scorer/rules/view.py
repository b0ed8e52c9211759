"""The facts of one reading, worked out once so that each pattern is a line."""

from typing import TYPE_CHECKING

from scorer.hand import Win
from scorer.readings.shapes import Group, Reading

if TYPE_CHECKING:
    from scorer.rules.base import Rules


class View:
    """With a stated value or `as:` there is no reading, and the facts of the tiles are empty."""

    __slots__ = (
        "chow_starts",
        "chows",
        "closed",
        "concealed_pungs",
        "facts",
        "form",
        "groups",
        "kongs",
        "options",
        "pair",
        "present",
        "pung_kinds",
        "pungs",
        "reading",
        "rules",
        "self_draw",
        "wait",
        "win",
    )

    def __init__(self, win: Win, reading: Reading | None, rules: "Rules") -> None:
        self.win = win
        self.reading = reading
        self.rules = rules
        self.options = rules.options
        self.facts = win.facts
        self.closed = win.closed
        self.self_draw = win.discarder is None
        groups: tuple[Group, ...] = ()
        form = wait = None
        if reading:
            form, groups, _, _, place, wait = reading
        self.form = form
        self.wait = wait
        self.groups = groups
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
        if wait == "pung" and not self.self_draw:
            concealed_pungs.remove(groups[place])
        self.chows = chows
        self.pungs = pungs  # kongs too
        self.concealed_pungs = concealed_pungs  # less one that a discard completed
        self.kongs = kongs
        # Masks of kinds
        self.present = present
        self.chow_starts = chow_starts
        self.pung_kinds = pung_kinds
        self.pair = pair if self.form != "seven-pairs" else 0

    def names(self, pattern: str) -> bool:
        """Whether `as:` names the pattern."""
        return pattern in self.facts.get("as", ())
