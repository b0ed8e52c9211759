"""Mark lines through the command."""

from tests.support import cli_records


def marked(line, *flags):
    (record,) = cli_records("check", "-", *flags, stdin=line + "\n")
    return record


def slip_ids(line, *flags):
    record = marked(line, *flags)
    assert record["verdict"] == "wrong"
    return [slip["id"] for slip in record["slips"]]
