"""Tiles and hands as SVG, each tile 60 wide and 80 high. A page holds each face once, and every tile refers to it."""

import re
from collections.abc import Iterable, Sequence
from html import escape

from scorer.model.tiles import EAST, FLOWERS, KIND, PICTURE, RED_FIVES, WHITE, mpsz
from scorer.report.document import Pictured, TileRow

BACK = -1
_RED, _GREEN, _BLUE, _INK, _IVORY = "#c8202a", "#14753f", "#1c4a96", "#16213a", "#fffdf6"
_COLOURS = {"r": _RED, "g": _GREEN, "b": _BLUE}
_BRUSH = "'Kaiti SC',STKaiti,KaiTi,'Noto Serif CJK TC','Songti TC','Yu Mincho',serif"
_Places = Sequence[tuple[float, float]]


def _grid(xs: Sequence[float], ys: Sequence[float]) -> _Places:
    return [(x, y) for y in ys for x in xs]


# By rank: the radius, each dot's colour and each dot's place
_DOTS: dict[int, tuple[float, str, _Places]] = {
    2: (13, "gb", _grid([30], [23, 53])),
    3: (10, "brg", [(16, 18), (30, 38), (44, 58)]),
    4: (10.5, "bggb", _grid([17.5, 42.5], [23, 53])),
    5: (9, "bgrgb", [(16, 18), (44, 18), (30, 38), (16, 58), (44, 58)]),
    6: (9, "ggrrrr", _grid([19.5, 40.5], [16, 42, 61])),
    7: (7.5, "gggrrrr", [(14, 13), (30, 20), (46, 27), *_grid([21, 39], [47, 64])]),
    8: (7.8, "b" * 8, _grid([20, 40], [13, 29.7, 46.3, 63])),
    9: (7.8, "bbbrrrggg", _grid([13.5, 30, 46.5], [17, 38, 59])),
}
# The same for bamboo, with each stick's length
_STICKS: dict[int, tuple[float, str, _Places]] = {
    2: (27, "gg", _grid([30], [22, 54])),
    3: (27, "ggg", [(30, 22), (17, 54), (43, 54)]),
    4: (27, "gggg", _grid([18, 42], [22, 54])),
    5: (27, "ggrgg", [(14, 22), (46, 22), (30, 38), (14, 54), (46, 54)]),
    6: (27, "g" * 6, _grid([14, 30, 46], [22, 54])),
    7: (19, "rgbggbg", [(30, 16), *_grid([14, 30, 46], [38, 60])]),
    8: (27, "g" * 8, _grid([11, 24, 36, 49], [22, 54])),
    9: (19, "grg" * 3, _grid([14, 30, 46], [16, 38, 60])),
}
_TILTS: dict[tuple[float, float], int] = {(24, 22): 27, (36, 22): -27, (24, 54): -27, (36, 54): 27}  # in the eight
_BIRD = (
    f'<g stroke="{_GREEN}" stroke-width="3" stroke-linecap="round" fill="none">'
    f'<path d="M34 44Q38 58 34 69M37 42Q46 54 44 67"/><path d="M39 39Q52 47 52 60" stroke="{_RED}"/></g>'
    f'<path d="M21 22Q11 38 22 47Q33 53 43 41Q39 29 28 22Z" fill="{_GREEN}"/>'
    f'<path d="M22 31Q34 28 40 41Q27 45 22 31Z" fill="{_BLUE}" stroke="{_IVORY}"/>'
    f'<circle cx="23" cy="19" r="7" fill="{_GREEN}"/><circle cx="21.5" cy="18" r="1.8" fill="{_IVORY}"/>'
    f'<path d="M17 17L8 21L17 23ZM22 13L24 5L27 10L33 7L29 16Z" fill="{_RED}"/>'
    f'<path d="M22 47L20 58M27 49L26 58M12 59H30" stroke="{_RED}" stroke-width="2" stroke-linecap="round"/>'
)
_WHEEL = (
    f'<circle cx="30" cy="38" r="24" fill="{_GREEN}"/>'
    f'<circle cx="30" cy="38" r="19" fill="none" stroke="{_IVORY}" stroke-width="4" stroke-dasharray="3 3"/>'
    f'<circle cx="30" cy="38" r="14" fill="{_IVORY}"/>'
)
_FRAME = (
    f'<rect x="12" y="13" width="36" height="50" rx="3" stroke-width="4" fill="none" stroke="{_BLUE}"/>'
    f'<rect x="18" y="19" width="24" height="38" fill="none" stroke="{_BLUE}"/>'
)
_BLOSSOMS = ("#e56b9a", _RED, "#e08a1e", "#5b8fd6", _RED, "#9b5cc4", _GREEN, "#e0a81e")
_RED_MARK = f'<circle cx="30" cy="5.5" r="3.2" fill="{_RED}"/>'  # which shows on a black and white print too
_BACK = '<rect x=".5" y=".5" width="59" height="79" rx="7" fill="#1f8a64" stroke="#146348"/>'
_BODY = (
    '<rect x=".5" y="3" width="59" height="76.5" rx="7" fill="#1f8a64"/>'
    f'<rect x=".5" y=".5" width="59" height="75" rx="7" fill="{_IVORY}" stroke="#b9b5a5"/>'
)


def _character(text: str, x: float, y: float, size: int, colour: str) -> str:
    font = f'font-family="{_BRUSH}" font-size="{size}" font-weight="900"'
    return f'<text x="{x}" y="{y}" {font} text-anchor="middle" fill="{colour}">{text}</text>'


def _index(text: str, colour: str = _RED) -> str:
    """In the corner, for those who do not read the character."""
    return f'<text x="4" y="13" font-family="sans-serif" font-size="11" font-weight="700" fill="{colour}">{text}</text>'


def _dot(radius: float, colour: str, x: float, y: float) -> str:
    rings = ((1, colour), (0.68, _IVORY), (0.46, colour))
    return "".join(f'<circle cx="{x}" cy="{y}" r="{radius * share:.1f}" fill="{fill}"/>' for share, fill in rings)


def _stick(length: float, colour: str, x: float, y: float) -> str:
    half, tilt = length / 2 - 1.5, _TILTS.get((x, y), 0)
    return (
        f'<g transform="translate({x} {y}) rotate({tilt})" stroke="{colour}" stroke-linecap="round">'
        f'<path d="M0 {-half}V{half}" stroke-width="6.5" stroke-linecap="butt"/>'
        f'<path d="M-3 {-half}h6M-3 0h6M-3 {half}h6" stroke-width="3.2"/>'
        f'<path d="M0 {2.5 - half}V-2.5M0 2.5V{half - 2.5}" stroke="{_IVORY}" stroke-width="1.2"/></g>'
    )


def _suited(suit: str, rank: int, only: str = "") -> str:
    """`only` is the one colour of a red five."""
    if suit == "m":
        numeral = _character("一二三四伍六七八九"[rank - 1], 31, 33, 28, only or _INK)
        return numeral + _character("萬", 30, 67, 34, _RED) + _index(str(rank), only or _BLUE)
    if rank == 1:
        return _BIRD if suit == "s" else _WHEEL + _dot(12, _RED, 30, 38)
    draw, (size, colours, places) = (_stick, _STICKS[rank]) if suit == "s" else (_dot, _DOTS[rank])
    return "".join(draw(size, only or _COLOURS[each], x, y) for each, (x, y) in zip(colours, places, strict=True))


def _flower(tile: int) -> str:
    number = PICTURE[tile] - FLOWERS.start
    petals = "".join(f'<ellipse cy="-7.5" rx="4.6" ry="7" transform="rotate({turn})"/>' for turn in range(0, 360, 72))
    colour = _RED if number < 4 else _BLUE
    stem = "M25 50Q30 63 42 70M33 63Q41 50 53 53Q47 63 33 63"
    return (
        f'<path d="{stem}" fill="{_GREEN}" stroke="{_GREEN}" stroke-width="1.5"/>'
        f'<g transform="translate(23 48)" fill="{_BLOSSOMS[number]}">{petals}<circle r="3.5" fill="#ffe27a"/></g>'
        + _character("春夏秋冬梅蘭竹菊"[number], 39, 28, 26, colour)
        + _index(str((int(mpsz([tile])[0]) - 1) % 4 + 1), colour)
    )


def _face(tile: int) -> str:
    kind = KIND[tile]
    if kind < EAST:
        suit, rank = "mps"[kind // 9], kind % 9 + 1
        return _suited(suit, rank, _RED) + _RED_MARK if tile in RED_FIVES else _suited(suit, rank)
    if kind < WHITE:
        return _character("東南西北"[kind - EAST], 30, 56, 44, _INK) + _index("ESWN"[kind - EAST])
    if kind < FLOWERS.start:
        return (_FRAME, _character("發", 30, 56, 44, _GREEN), _character("中", 30, 56, 44, _RED))[kind - WHITE]
    return _flower(tile)


def faces(tiles: Iterable[int]) -> str:
    drawn = {tile: _BACK if tile == BACK else _BODY + _face(tile) for tile in tiles}
    symbols = "".join(f'<symbol id="t{tile}" viewBox="0 0 60 80">{face}</symbol>' for tile, face in drawn.items())
    return f'<svg xmlns="http://www.w3.org/2000/svg" class="faces" aria-hidden="true">{symbols}</svg>'


def faces_for(html: str) -> str:
    used = sorted({int(tile) for tile in re.findall('<use href="#t(-?[0-9]+)"', html)})
    return faces(used) if used else ""


def picture(tile: int, is_turned: bool = False) -> str:
    turn = ' transform="translate(0 60) rotate(-90)"' if is_turned else ""
    box = 'class="tile turned" viewBox="0 0 80 60"' if is_turned else 'class="tile" viewBox="0 0 60 80"'
    return f'<svg {box} aria-hidden="true"><use href="#t{tile}" width="60" height="80"{turn}/></svg>'


def _row(row: TileRow) -> str:
    tiles = [BACK, *row.tiles[1:-1], BACK] if row.is_face_down else row.tiles
    pictures = [picture(tile, at == row.turned) for at, tile in enumerate(tiles)]
    if row.winning is not None:
        pictures[row.winning] = f'<span class="winning">{pictures[row.winning]}</span>'
    return f'<span class="set">{"".join(pictures)}</span>'


def pictures(text: Pictured) -> str:
    return f'<span class="tiles" role="img" aria-label="{escape(text)}">{"".join(map(_row, text.rows))}</span>'
