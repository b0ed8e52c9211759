"""Runs in Pyodide, for build_app.py: compile the app where it will lie, fill its caches, and pack those files.

The pack is a line of JSON, with each file's path and size, and then their bytes.
"""

import hashlib
import json
import marshal
import re
import sys
import zipfile
from importlib import import_module, invalidate_caches, util
from pathlib import Path

LIBRARY = Path("/library")  # worker.js names it too
UNUSED = re.compile(
    r"(__phello__|_pyrepl|compression/zstd|concurrent/interpreters|ctypes|multiprocessing|sqlite3|unittest"
    r"|xml|xmlrpc|zoneinfo|email/mime)/"
    r"|(_pydatetime|_pyio|_pydecimal|antigravity|bdb|cProfile|cmd|compileall|doctest|ftplib|imaplib|mailbox"
    r"|modulefinder|optparse|pdb|pickletools|plistlib|poplib|profile|pstats|pyclbr|pydoc|shelve|smtplib|symtable"
    r"|tabnanny|tarfile|this|timeit|trace|tracemalloc|wave|zipapp)\.py"
)


def install(path: Path, data: bytes) -> None:
    if path.suffix == ".py":
        # Pyodide's own modules read their docstrings.
        level = 0 if "pyodide" in str(path) else 2
        known = Path("/bytecode", hashlib.sha256(f"{path} {level} ".encode() + data).hexdigest())
        if not known.exists():
            code = compile(data, str(path), "exec", dont_inherit=True, optimize=level)
            (draft := known.with_name("draft")).write_bytes(util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
            draft.replace(known)
        path, data = path.with_suffix(".pyc"), known.read_bytes()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


with zipfile.ZipFile("/build/pyodide/python_stdlib.zip") as standard:
    for name in standard.namelist():
        if not name.endswith("/") and not UNUSED.match(name):
            install(LIBRARY / name, standard.read(name))
for source in Path("/build/sources").rglob("*"):
    if source.is_file():
        install(LIBRARY / source.relative_to("/build/sources"), source.read_bytes())

# From here on only what is shipped can be imported, so a module that needs more fails the build and not a game.
sys.path[:] = [str(LIBRARY)]
invalidate_caches()
for module in sorted((LIBRARY / "scorer").rglob("*.pyc")):
    import_module(".".join(module.relative_to(LIBRARY).with_suffix("").parts).removesuffix(".__init__"))
for _ in import_module("scorer.web.phone.answering").Phone(str(Path.home())).warm_up():
    pass

shipped = sorted(path for top in (LIBRARY, Path.home()) for path in top.rglob("*") if path.is_file())
index = json.dumps({str(path): path.stat().st_size for path in shipped})
Path("/build/pack").write_bytes(b"".join([index.encode(), b"\n", *(path.read_bytes() for path in shipped)]))
