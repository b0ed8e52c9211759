"""Turn a failure of the parser into a message that says what to mend."""

import re

from lark import UnexpectedInput, UnexpectedToken

from scorer.model.errors import HandError, NoHand
from scorer.model.phrases import later
from scorer.text.language import tr

_RANK = "[0-9一二三四五六七八九]"
_HONOUR = "[东東南西北白发發中]"
# The first slip found in the field at fault is the one reported. Group 1 is where the caret goes.
_SLIPS = (
    (r"([089])[0-9]*z", later("Honours run from 1z to 7z: East, South, West, North, white, green, red.")),
    (r"([09])[0-9]*f(?![a-z])", later("Flowers run from 1f to 8f.")),
    (r"^\+ *[0-9](?:[mpsz])?([0-9])", later("Only one tile follows +: the winning tile, as in +5m.")),
    (r"[0-9]([^0-9a-z一二三四五六七八九万萬筒饼餅条條索]|[^mpszf0-9\W](?<=[a-z])|$)",
     later("Digits need a suit after them: m, p, s or z, as in 123m.")),
    (rf"(?:{_RANK}[mpszf万萬筒饼餅条條索]|^\+ *{_HONOUR})(?!{_RANK}|{_HONOUR})(\w)",
     later("Put a space between the tiles and the words.")),
    (r"^(\+)(?! *[0-9][mpsz])", later("Only one tile follows +: the winning tile, as in +5m.")),
    (r"([:=])", later("Write a key and its value together, as in seat:E.")),
)  # fmt: skip


def syntax_error(text: str, fault: UnexpectedInput) -> HandError:
    if isinstance(fault, UnexpectedToken):
        at_end = fault.token.type == "$END"
        position = len(text.partition("#")[0].rstrip()) if at_end else fault.token.start_pos or 0
        return HandError("syntax", _out_of_place(text[:position], fault), position + 1)
    position = fault.pos_in_stream or 0
    field = re.split(r"(?<=[^+ ]) ", text[position:], maxsplit=1)[0]
    return malformed(field, position)


def malformed(field: str, position: int) -> HandError:
    for pattern, message in _SLIPS:
        if slip := re.search(pattern, field, re.IGNORECASE):
            return HandError("syntax", tr(message), position + slip.start(1) + 1)
    return NoHand("syntax", tr("Cannot read `{text}`.", text=field), position + 1)


def _out_of_place(before: str, fault: UnexpectedToken) -> str:
    token = fault.token
    for name, bracket in (("RSQB", "]"), ("RPAR", ")")):
        if name in fault.expected:
            return tr("A meld is not closed. Add {bracket} after its tiles.", bracket=bracket)
    if before.rstrip().endswith(("[", "(")):
        return tr("A meld holds tiles, as in [123m] or (1111p).")
    if token.type == "$END":
        return tr("The line ends too soon. Something should follow here.")
    if (token.type == "WINNING" and "+" in before) or (token.type == "TILES" and re.search(r"\+ *\S+ *$", before)):
        return tr("Only one tile follows +: the winning tile, as in +5m.")
    if token.type in ("TILES", "WINNING"):
        return tr(
            "Tiles come first, with the winning tile last, but these follow `{word}`. A value has no spaces in it.",
            word=before.split()[-1] if before.split() else "",
        )
    if token.type == "FEEDER":
        return tr("The feeder goes inside the meld, as in [555z{feeder}].", feeder=token)
    return tr("`{text}` does not belong here. Take it out.", text=token.strip())
