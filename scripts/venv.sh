# Sourced by the other scripts: `ensure_venv FOLDER [EXTRAS]` installs this checkout there, once for each pyproject.toml.
root=$(cd "$(dirname "$0")/.." && pwd)

ensure_venv() {
    venv="$root/$1"
    cmp -s "$root/pyproject.toml" "$venv/installed.toml" && return
    python=${PYTHON:-python3}
    if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
        echo "scorer needs Python 3.11 or later. Set PYTHON to one, as in PYTHON=python3.12." >&2
        exit 2
    fi
    echo "Setting up $1, which takes a moment the first time." >&2
    "$python" -m venv "$venv"
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --editable "$root${2:-}" >&2
    "$venv/bin/python" -m compileall -q "$root/scorer"
    cp "$root/pyproject.toml" "$venv/installed.toml"
}
