"""Cut, damaged and hostile logs."""

import gzip
import json
import sys
from random import Random

import pytest

from scorer.model.errors import FileError
from tests.logs.fuzz import try_a_mutant
from tests.logs.support import THREE_HANDS, imported_from, logs_of, saved
from tests.logs.writers import WRITERS, as_mjai, as_tenhou6, as_xml
from tests.support import process, sample_size

XML, TENHOU6, MJAI = as_xml(THREE_HANDS), as_tenhou6(THREE_HANDS), as_mjai(THREE_HANDS)
AFTER_TWO = (22200, 27800, 26500, 23500)
MEMORY_CAP = 400 << 20


def with_last(text, old, new):
    return new.join(text.rsplit(old, 1))


@pytest.mark.parametrize(
    ("data", "damage"),
    [
        (XML[:-150], "line 1, column 2"),
        (TENHOU6[:-150], "line 1: The log is cut short or garbled here."),
        (json.dumps(json.loads(TENHOU6), indent=1)[:-150], "The log is cut short or garbled here."),
        (MJAI[:-150], "line 188: The log is cut short or garbled here."),
        (with_last(XML, "<D65/>", "<D1/>"), "The player does not hold 1m."),
        (with_last(XML, "<D65/>", "<D999/>"), "This move cannot follow the one before it."),
        (with_last(XML, 'who="3"', 'who="7"'), "A value is missing here, or is not what the format allows."),
        (with_last(TENHOU6, "[60]", "[]"), "line 1: hand 3: The players' draws and discards fit no order of play."),
        (with_last(TENHOU6, "[60]", "[60}"), "The log is cut short or garbled here."),
        (with_last(MJAI, '"8p"', '"8x"'), "line 187: A value is missing here, or is not what the format allows."),
        (with_last(MJAI, "\n", "")[:-250] + "\0" * 99, "The log is cut short or garbled here."),
    ],
    ids=range(11),
)
def test_damage_in_the_last_hand_leaves_the_others_and_names_its_place(data, damage):
    found = imported_from(data)
    assert damage in found.game.damage
    assert found.game.damage.startswith("line ")
    assert (found.game.state.scores, found.game.players) == (AFTER_TWO, tuple("ABCD"))
    assert found.text.endswith(f"# {found.game.damage}\n")


@pytest.mark.parametrize("format", WRITERS)
def test_a_log_cut_anywhere_gives_its_first_hands_or_is_refused(format):
    data = WRITERS[format](THREE_HANDS).encode()
    whole = logs_of(data)[0].deals
    for cut_from in (data, gzip.compress(data)):
        counts = []
        for end in range(0, len(cut_from) - 1, max(len(cut_from) // 150, 1)):
            try:
                (log,) = logs_of(cut_from[:end])
            except FileError:
                counts.append(0)
            else:
                finished = [deal for deal in log.deals if deal.is_over]
                assert finished == whole[: len(finished)]
                assert log.damage or cut_from[:end].endswith((b"\n", b"}"))
                counts.append(len(finished))
        assert {0, 1, 2} <= set(counts)


def test_a_gzip_file_that_fails_its_check_says_so():
    packed = gzip.compress(XML.encode())
    (log,) = logs_of(packed[:-8] + bytes(4) + packed[-4:])
    assert "gzip data is damaged" in log.damage


def test_a_log_that_stops_in_mid_hand_is_noted():
    found = imported_from("".join(MJAI.splitlines(True)[:-4]))
    assert (found.game.damage, found.game.notes) == (
        "",
        ["E2-1: The log stops in the middle of this hand, which is left out."],
    )


def test_seeded_mutants_are_read_or_refused():
    random = Random(1)
    outcomes = {try_a_mutant(random) for _ in range(sample_size(400))}
    assert outcomes == {"read", "damaged", "refused"}


def repeated(start, piece, megabytes=1024):
    return gzip.compress(start) + gzip.compress(piece * ((1 << 20) // len(piece))) * megabytes


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
HOSTILE = {
    "zeros": (lambda: repeated(b"", b"\0"), ""),
    "xml spaces": (lambda: repeated(b"<mjloggm>", b" "), "over 4 MB"),
    "xml attribute": (lambda: repeated(b'<mjloggm ver="', b"x"), "over 4 MB"),
    "xml nesting": (lambda: repeated(b"<mjloggm>", b"<a>"), "nested more than 32 deep"),
    "xml entities": (
        lambda: f'<!DOCTYPE m [<!ENTITY e0 "ha">{LAUGHS}]><mjloggm ver="&e12;"/>'.encode(),
        "XML entities",
    ),
    "xml outside entity": (
        lambda: b'<!DOCTYPE m [<!ENTITY e SYSTEM "game.log">]><mjloggm>&e;</mjloggm>',
        "XML entities",
    ),
    "json nesting": (lambda: b'{"log":' + b"[" * 10**6, "nested more than 32 deep"),
    "json whole nesting": (lambda: b'{"log":' + b"[" * 40 + b"]" * 40 + b"}", "not what the format allows"),
    "json string": (lambda: repeated(b'{"type":"start_game","names":"', b"x"), "over 4 MB"),
    "json lists": (lambda: repeated(b'{"log":[', b"[],"), ""),
    "json number": (lambda: b'{"log":[[[' + b"9" * 10**6 + b"}", "garbled"),
    "json blank lines": (lambda: repeated(b'{"type":"start_game"}', b"\n"), "unpacks to more than 64 MB"),
    "json events": (lambda: repeated(b"", b'{"type":"start_game"}\n'), "No hand ends in 10,000 events"),
    "json empty lists": (lambda: repeated(b'{"type":"none"}', b"[]"), ""),
    "botzone line": (lambda: repeated(b"Match 1\nWind 0\n", b"x"), "over 4 MB"),
    "botzone blank lines": (lambda: repeated(b"Match 1\nWind 0\n", b"\n"), "unpacks to more than 64 MB"),
    "botzone matches": (lambda: repeated(b"", b"Match 1\nWind 0\n"), "cut short"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap is Linux's")
def test_a_hostile_file_is_refused_under_a_memory_cap_and_the_next_file_is_read(tmp_path):
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))

    for name, (make, _) in HOSTILE.items():
        (tmp_path / name).write_bytes(make())
        saved(tmp_path, "xml", name=f"after {name}")
    files = [each for name in HOSTILE for each in (name, f"after {name}")]
    done = process("batch", "--format", "jsonl", "--jobs", 1, *files, cwd=tmp_path, preexec_fn=cap)
    notes = done.stderr.decode()
    scored = [json.loads(line)["file"] for line in done.stdout.splitlines()]
    assert (done.returncode, scored) == (2, [f"after {name}" for name in HOSTILE for _ in range(2)]), notes
    assert "Traceback" not in notes
    for name, (_, message) in HOSTILE.items():
        assert any(note.startswith(f"{name}: ") and message in note for note in notes.splitlines()), name
