"""The least that a script must do to split our lines for another scorer: no checks, and only the generated forms."""

import re

FIRST = {"m": 0, "p": 9, "s": 18, "z": 27}
WINDS = "ESWN"
GROUP = re.compile(r"(\d+)([mpsz])")


def tile_ids(text, used):
    """Tiles numbered 0-135, where the first copy of a five is the red one. `used` counts the copies given out."""
    ids = []
    for digits, suit in GROUP.findall(text):
        for digit in digits:
            if digit == "0":
                ids.append((FIRST[suit] + 4) * 4)
            else:
                kind = FIRST[suit] + int(digit) - 1
                used[kind] += 1
                ids.append(kind * 4 + used[kind] % 4)
    return ids


def split(line):
    """The concealed tiles, the winning tile, the melds as (kind, tiles), and the words."""
    used = [0] * 34
    fields = line.split()
    tiles, winning, melds, words = tile_ids(fields[0], used), None, [], {}
    for field in fields[1:]:
        if field[0] == "+":
            (winning,) = tile_ids(field, used)
        elif field[0] in "[(":
            ids = tile_ids(field, used)
            kind = (
                "ankan"
                if field[0] == "("
                else "kan"
                if len(ids) == 4
                else "pon"
                if ids[0] // 4 == ids[2] // 4
                else "chi"
            )
            melds.append((kind, ids))
        else:
            key, _, value = field.partition(":")
            words[key] = tile_ids(value, used) if key in ("ind", "uraind") else value
    return tiles, winning, melds, words
