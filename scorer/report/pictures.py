"""Tiles and hands as pictures. A page holds each face once, and every tile refers to it."""

import re
from collections.abc import Iterable
from html import escape

from scorer.report.document import Pictured, TileRow
from scorer.report.tile_faces import BODY, face

BACK = -1
_BACK = '<rect x=".5" y=".5" width="59" height="79" rx="7" fill="#1f8a64" stroke="#146348"/>'


def faces(tiles: Iterable[int]) -> str:
    symbols = (
        f'<symbol id="t{tile}" viewBox="0 0 60 80">{_BACK if tile == BACK else BODY + face(tile)}</symbol>'
        for tile in tiles
    )
    return f'<svg xmlns="http://www.w3.org/2000/svg" class="faces" aria-hidden="true">{"".join(symbols)}</svg>'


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
