"""The command line: a small file a command."""

import gc

# Start-up and a chunk of a batch each make fewer, and leave almost no cycles to collect.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


def main() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    from scorer.cli.app import app
    from scorer.cli.output import prepare_streams

    prepare_streams()
    try:
        app(prog_name="scorer")
    finally:
        gc.freeze()  # spares the interpreter a last collection on its way out
