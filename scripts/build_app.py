"""Write the installable app as static files: scripts/build-app FOLDER

index.html, sw.js, manifest.webmanifest    the only names that two builds share
app-VERSION/                               the scripts, styles and icons; Pyodide; and all the Python, compiled
"""

import base64
import gzip
import hashlib
import json
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable, Iterator
from importlib import metadata, util
from pathlib import Path

from filelock import FileLock
from jinja2 import Environment, FileSystemLoader
from platformdirs import user_cache_path

from scorer.report import html
from scorer.text.language import LANGUAGES, speaking, tr

PYODIDE = "314.0.7"
PYODIDE_CHECKSUM = "sha512-0YvXxEhfEdpLfb/XkM2BFAeMROq0iMUX2bzzH9pOttyMcWkwq+HbE5uyuGD82LN7y2q+SNvi/6V5JEsOlD2R1A=="

SCRIPTS = Path(__file__).resolve().parent
ROOT = SCRIPTS.parent
PHONE = ROOT / "scorer/web/phone"
CACHE = user_cache_path("scorer", appauthor=False) / "app"
# Flask needs click. Each of these runs without its compiled parts.
LIBRARIES = "blinker chardet click flask itsdangerous jinja2 lark markupsafe platformdirs tabulate wcwidth werkzeug"
LEFT_OUT = re.compile(
    r"scorer/(cli/|web/static/|web/phone/site/|inputs/files/workbook\.py)"
    r"|scorer/(api/logs|game/imported|inputs/logs/(?!__init__|finding|records))"
    r"|werkzeug/(debug|middleware)/|lark/(tools|__pyinstaller)/|wcwidth/table_grapheme_overrides/_known"
    r"|platformdirs/(windows|macos|android)"
    r"|.*(__pycache__|__main__\.py|\.(po|so|pyd|pyi|typed|c|yaml|md)$)"
)

Files = dict[str, bytes]


class CannotBuild(Exception):
    pass


def checksum(data: bytes) -> str:
    return "sha512-" + base64.b64encode(hashlib.sha512(data).digest()).decode()


def fingerprint(files: Files) -> str:
    return hashlib.sha256(repr(sorted((name, checksum(data)) for name, data in files.items())).encode()).hexdigest()[
        :12
    ]


def run(program: str, *arguments: object, cwd: Path | None = None) -> None:
    if not (found := shutil.which(program)):
        raise CannotBuild(f"Building the app needs `{program}`, which comes with Node.js 18 or later.")
    done = subprocess.run([found, *map(str, arguments)], cwd=cwd, capture_output=True, text=True, check=False)
    if done.returncode:
        raise CannotBuild(f"`{program}` failed:\n{done.stderr[-4000:]}")


def pyodide(cache: Path) -> Files:
    """The files of its npm package."""
    package = cache / f"pyodide-{PYODIDE}.tgz"
    if not package.exists():
        run("npm", "pack", "--ignore-scripts", f"pyodide@{PYODIDE}", cwd=cache)
    if checksum(package.read_bytes()) != PYODIDE_CHECKSUM:
        package.unlink()
        raise CannotBuild(f"The copy of Pyodide {PYODIDE} had the wrong checksum, and is removed. Try again.")
    with tarfile.open(package) as archive:
        return {Path(each.name).name: archive.extractfile(each).read() for each in archive if each.isfile()}


def files_under(folder: Path, prefix: str = "") -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.rglob("*")):
        name = prefix + path.relative_to(folder).as_posix()
        if path.is_file() and not LEFT_OUT.match(name):
            yield name, path.read_bytes()


def sources() -> Files:
    """What the app's library is compiled from, beside Python's own."""
    folders = {name: Path(util.find_spec(name).origin).parent for name in LIBRARIES.split()}
    folders |= {"scorer": ROOT / "scorer", "scorer/grammar": ROOT / "grammar"}
    return dict(each for name, folder in folders.items() for each in files_under(folder, f"{name}/"))


def save(folder: Path, files: Files) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def cached(kind: str, inputs: Files, make: Callable[[], bytes]) -> bytes:
    """Compressed here, since not every host does it. The last few are kept."""
    path = CACHE / f"{kind}-{fingerprint(inputs)}.bin"
    if not path.exists():
        for old in sorted(CACHE.glob(f"{kind}-*.bin"), key=lambda each: each.stat().st_mtime)[:-4]:
            old.unlink()
        (draft := CACHE / "draft").write_bytes(gzip.compress(make(), mtime=0))
        draft.replace(path)
    return path.read_bytes()


def packed(runtime: Files) -> bytes:
    """Bytecode suits only the Python that made it, so Pyodide does the packing, under Node."""
    inputs = {f"pyodide/{name}": data for name, data in runtime.items()}
    inputs |= {f"sources/{name}": data for name, data in sources().items()}
    inputs |= {name: (SCRIPTS / name).read_bytes() for name in ("pack_app.mjs", "pack_app.py")}

    def make() -> bytes:
        (bytecode := CACHE / f"bytecode-{PYODIDE}").mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory() as scratch:
            save(Path(scratch), inputs)
            run("node", "pack_app.mjs", bytecode, cwd=Path(scratch))
            return Path(scratch, "pack").read_bytes()

    return cached("library", inputs, make)


def licences() -> bytes:
    parts = [
        (ROOT / "LICENSE").read_text("utf-8"),
        f"Pyodide {PYODIDE} is under the Mozilla Public License 2.0, and holds CPython, under the PSF License.\n"
        "Its source and those licences: https://github.com/pyodide/pyodide\n",
    ]
    for each in map(metadata.distribution, LIBRARIES.split()):
        texts = (file.read_text("utf-8") for file in each.files if file.name.upper().startswith("LICEN"))
        parts.append("\n\n".join([f"{each.name} {each.version}", *texts]))
    return "\n----\n\n".join(parts).encode()


def parts() -> Files:
    """All that goes into a version's own folder."""
    for folder in (CACHE.parent, CACHE):
        folder.mkdir(0o700, parents=True, exist_ok=True)
    with FileLock(CACHE / "lock"):
        runtime = pyodide(CACHE)
        wasm = runtime["pyodide.asm.wasm"]
        files = {"python.bin": cached("python", {"": wasm}, lambda: wasm), "library.bin": packed(runtime)}
    # Many hosts do not know that .mjs is JavaScript.
    files |= {"pyodide.js": runtime["pyodide.mjs"], "pyodide.asm.js": runtime["pyodide.asm.mjs"]}
    files |= dict(files_under(ROOT / "scorer/web/static", "static/")) | dict(files_under(PHONE / "site"))
    files |= dict(files_under(SCRIPTS / "icons"))
    return files | {"page.css": html.STYLE.read_bytes(), "licences.txt": licences()}


def site(own: Files) -> Files:
    """The service worker holds the first page and the checksum of every other file, so it installs all or nothing."""
    own = dict(own)
    frame = {name: own.pop(name) for name in ("index.html", "sw.js", "manifest.webmanifest")}
    folder = f"app-{fingerprint(own | frame)}"
    templates = Environment(loader=FileSystemLoader(PHONE), autoescape=True, trim_blocks=True, lstrip_blocks=True)

    def in_each_language(message: str) -> Iterator[tuple[str, str]]:
        for code in LANGUAGES:
            with speaking(code):
                text = tr(message)
            yield code, text

    size = len(own["python.bin"]) + len(own["library.bin"])
    page = templates.from_string(frame["index.html"].decode()).render(folder=folder, size=size, tr=in_each_language)
    files = {f"{folder}/{name}": data for name, data in own.items()}
    checksums = {name: checksum(data) for name, data in files.items()}
    build = json.dumps({"version": folder, "page": page, "files": checksums}, indent=1)
    return files | {
        "manifest.webmanifest": frame["manifest.webmanifest"].replace(b"FOLDER", folder.encode()),
        "index.html": page.encode(),
        "sw.js": f"const BUILD = {build};\n\n".encode() + frame["sw.js"],
    }


def write(folder: Path, files: Files) -> None:
    """An earlier build there is replaced. Any other file stays."""
    earlier = [each for each in folder.glob("app-" + "[0-9a-f]" * 12) if (each / "library.bin").exists()]
    if not earlier and (taken := [name for name in files if (folder / name).exists()]):
        raise CannotBuild(f"{folder / taken[0]} is not from an earlier build, and is left as it is. Use a new folder.")
    save(folder, files)
    for each in earlier:
        if f"{each.name}/library.bin" not in files:
            shutil.rmtree(each)


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    try:
        write(Path(sys.argv[1]), built := site(parts()))
    except (CannotBuild, OSError) as fault:
        sys.exit(str(fault))
    print(f"Wrote {len(built)} files, {sum(map(len, built.values())) / 1e6:.1f} MB, to {sys.argv[1]}")
