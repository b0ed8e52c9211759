"""A workbook's zip, whose parts are measured before anything is built from them."""

import io
import zipfile
from collections import defaultdict
from contextlib import suppress
from typing import IO, Any
from xml.parsers import expat

from scorer.text.language import tr

MAX_PACKED = 64 << 20
MAX_UNPACKED = 256 << 20
MAX_PARTS = 10_000
MAX_DEPTH = 64

_MAX_RATIO, _ANY_RATIO_BELOW = 200, 16 << 20  # a real sheet packs to about a tenth
_MAX_TEXT = 1 << 20  # bytes between two tags
# Rows and shared strings are read one at a time. All other elements and attributes are in memory together.
_STREAMED = ("row", "si")
_MAX_STREAMED, _MAX_NODES_IN_ONE, _MAX_NODES_KEPT = 3_000_000, 100_000, 1_000_000
_BLOCK = 1 << 16


class PastLimit(Exception):
    """The text is for the user."""


def too_large() -> PastLimit:
    return PastLimit(tr("this workbook holds more than can be read safely. Save the sheet as CSV."))


class _Survey:
    """One pass over an XML part, which keeps nothing but its merged ranges."""

    def __init__(self, is_streamed: bool) -> None:
        self.merged: list[str] = []
        self._units = _STREAMED if is_streamed else ()
        self._depth = self._unit_depth = self._streamed = self._in_unit = self._kept = self._since_tag = 0

    def read(self, stream: IO[bytes]) -> None:
        parser = expat.ParserCreate()
        parser.StartDoctypeDeclHandler = self._doctype
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        with suppress(expat.ExpatError):  # the reader will stop at the same place, after the rows before it
            while block := stream.read(_BLOCK):
                self._since_tag += len(block)
                parser.Parse(block)
                if self._since_tag > _MAX_TEXT:
                    raise too_large()
        while stream.read(_BLOCK):  # a part that lies about its size fails its checksum at the end
            pass

    def _doctype(self, *_: object) -> None:
        raise PastLimit(tr("this workbook declares XML entities, which no spreadsheet does, so it is not read."))

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        self._since_tag = 0
        if self._unit_depth:
            self._in_unit += 1 + len(attributes)
        elif (tag := name.rpartition(":")[2]) in self._units:
            self._unit_depth, self._in_unit = self._depth, len(attributes)
            self._streamed += 1
        else:
            self._kept += 1 + len(attributes)
            if tag == "mergeCell":
                self.merged.append(attributes.get("ref", ""))
        if (
            self._depth > MAX_DEPTH
            or self._in_unit > _MAX_NODES_IN_ONE
            or self._kept > _MAX_NODES_KEPT
            or self._streamed > _MAX_STREAMED
        ):
            raise too_large()

    def _end(self, _: str) -> None:
        if self._depth == self._unit_depth:
            self._unit_depth = 0
        self._depth -= 1


class Archive(zipfile.ZipFile):
    def __init__(self, data: bytes) -> None:
        if len(data) > MAX_PACKED or data.count(b"PK\x01\x02") > MAX_PARTS:
            raise too_large()
        super().__init__(io.BytesIO(data))
        parts = self.infolist()
        if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts):
            raise zipfile.BadZipFile  # the other methods cannot be unpacked a block at a time
        if sum(part.file_size for part in parts) > min(MAX_UNPACKED, max(_ANY_RATIO_BELOW, len(data) * _MAX_RATIO)):
            raise too_large()
        self.merged: dict[str, list[str]] = defaultdict(list)  # by part
        self._surveyed: set[str] = set()

    def _survey(self, part: str | zipfile.ZipInfo, is_streamed: bool) -> None:
        name = part if isinstance(part, str) else part.filename
        if name not in self._surveyed or not is_streamed:
            with super().open(name) as stream:
                (survey := _Survey(is_streamed)).read(stream)
            self._surveyed.add(name)
            self.merged[name] = survey.merged

    def open(self, name: str | zipfile.ZipInfo, *args: Any, **more: Any) -> IO[bytes]:
        self._survey(name, is_streamed=True)
        return super().open(name, *args, **more)

    def read(self, name: str | zipfile.ZipInfo, pwd: bytes | None = None) -> bytes:
        self._survey(name, is_streamed=False)
        return super().read(name, pwd)
