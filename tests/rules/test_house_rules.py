import codecs
import re
from decimal import Decimal

import pytest

import scorer
from scorer.inputs.house import MAX_BYTES, load_rules
from scorer.regions.registry import rules_named
from tests.support import HAND_RULES, ROOT, cli, deltas, patterns, refusal

every_rule_set = pytest.mark.parametrize("name", HAND_RULES)


@pytest.fixture
def house(tmp_path):
    """Saves a file, in which `;` ends a line, and gives its path."""

    def save(content):
        path = tmp_path / "club.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.replace("; ", "\n").encode())
        return str(path)

    return save


def settings(rules):
    values = {id: (each.value, each.open_value) for id, each in rules.patterns.items()}
    return rules.name, dict(rules.options), values


# fmt: off
CHANGES = [
    ('base = "harbin"; stake = 2; [values]; jia = 3', "as:jia", (-6, 36, -24, -6)),
    ('base = "harbin"; stake = 0.1', "as:plain tsumo", tuple(map(Decimal, ["-0.2", "0.6", "-0.2", "-0.2"]))),
    ('base = "harbin"; stake = 2', "as:plain stake:3", (-3, 18, -12, -3)),
    ('base = "harbin"; stake = 2', "as:plain rules:harbin", (-1, 6, -4, -1)),
    ('BASE = "哈尔滨"; Stake = 2; [values]; "夾" = 3', "as:jia", (-6, 36, -24, -6)),
    ('base = "harbin"; [values]; jia = false', "234p 666s 57s 11m [789m] +6s", (-1, 6, -4, -1)),
    ('base = "changchun"; [values]; piao = false', "222m 777p 999s 5m [333s] +5m", (0, 10, -10, 0)),
    ('base = "tongxiang"; cap = 64; [values]; baotou = 3; dice = 3', "as:baotou dice:1,1", (-9, 27, -9, -9)),
    ('base = "tongxiang"; [values]; wuhun = false', "234m 567p 11s 78s 222z +9s wild:4z", (-1, 3, -1, -1)),
    ('base = "jipinghu"; [values]; pengpeng = 4', "as:pengpeng tsumo", (-16, 48, -16, -16)),
    ('base = "jipinghu"; seven-pairs = false; [values]; qidui = 4', "2255m 1188p 3377s 1z +1z", (0, 16, -16, 0)),
    ('base = "jipinghu"; [values]; triple = 2', "as:plain triple", (0, 4, -4, 0)),
    ('base = "tuidaohu"; [values]; qidui = 6', "as:qidui,qingyise", (-6, 18, -6, -6)),
    ("kiriage = true", "4han 30fu", (0, 8000, -8000, 0)),
    ("[values]; riichi = 2", "123m456p789s34m11z+5m riichi", (0, 2600, -2600, 0)),
    ('base = "mcr"; base-points = 5', "8fan", (-5, 23, -13, -5)),
]
TURNED_OFF = [
    ('base = "harbin"; [values]; jia = false', "as:jia", "not-allowed"),
    ('base = "harbin"; [values]; mobao = false', "234p 666s 34s 11m [789m] +9p tsumo bao:9p", "not-a-win"),
    ('base = "tuidaohu"; [values]; qidui = false', "2255m 1188p 3377s 1z +1z", "not-a-win"),
    ('base = "tuidaohu"; [values]; xiaohu = false', "as:plain", "below-minimum"),
    ('base = "jipinghu"; [values]; jihu = false', "as:plain tsumo", "below-minimum"),
    ('base = "tongxiang"; [values]; pinghu = false', "as:plain dice:2,2", "below-minimum"),
    ("[values]; riichi = false", "123m456p789s34m11z+5m riichi", "no-yaku"),
]
FAULTS = [
    ('base = "harbn"', "Did you mean `harbin`"),
    ("base = 3", "`base` must be"),
    ('base = "other.toml"', "no rule set `other.toml`"),
    ("base = harbin", "not valid TOML"),
    ("format = 2", "only format 1"),
    ("format = true", "`format` must be"),
    ("values = 3", "`values` must be"),
    ('base = "harbin"; stak = 2', "no option `stak`"),
    ('base = "harbin"; red_wins = true', "Did you mean `red-wins`"),
    ('base = "harbin"; kiriage = true', "It belongs to riichi"),
    ('base = "harbin"; [valeus]; jia = 3', "`valeus`"),
    ('base = "harbin"; jia = 3', "`jia` is a pattern"),
    ('base = "harbin"; "夹" = 3', "`夹` is a pattern"),
    ('base = "harbin"; stake = 2; STAKE = 3', "`stake` is given twice"),
    ('base = "harbin"; stake = "2"', "`stake` must be a number"),
    ('base = "harbin"; stake = [2]', "`stake` must be one value"),
    ('base = "harbin"; stake = {a = 1}', "`stake` must be"),
    ('base = "harbin"; stake = 2020-01-01', "`stake` must be"),
    ('base = "harbin"; stake = true', "`stake` takes"),
    ('base = "harbin"; stake = 0', "`stake` takes"),
    ('base = "harbin"; stake = -1', "`stake` takes"),
    ('base = "harbin"; stake = nan', "`stake` takes"),
    ('base = "harbin"; stake = 0x' + "f" * 5000, "`stake` must be at most 9 digits"),
    ('base = "harbin"; red-wins = 1', "`red-wins` takes"),
    ('base = "harbin"; red-wins = "yes"', "`red-wins` must be true or false"),
    ('base = "harbin"; base-other = 1.5', "`base-other` takes"),
    ("uma = [[20], [10]]", "`uma` must be"),
    ('length = ["east"]', "`length` must be one value"),
    ('base = "harbin"; [values]; jai = 3', "no pattern `jai`"),
    ('base = "harbin"; [values]; stake = 3', "put it above [values]"),
    ('base = "harbin"; [values]; jia = 3; "夹" = 4', "`jia` is given twice"),
    ('base = "harbin"; [values]; jia = "3"', "`jia` must be"),
    ('base = "harbin"; [values]; jia = true', "`jia` must be"),
    ('base = "harbin"; [values]; jia = 1.5', "`jia` must be"),
    ('base = "harbin"; [values]; jia = -1', "`jia` must be"),
    ('base = "harbin"; [values]; jia = 1000', "`jia` must be"),
    ('base = "harbin"; [values]; jia = 0', "`jia` must be 1 or more"),
    ('base = "tongxiang"; [values]; dice = 0', "`dice` must be 1 or more"),
    ("[values]; daisangen = 14", "`daisangen` must be"),
    ("[values]; pinfu-open = 1", "no pattern `pinfu-open`"),
    ("uma = " + "[" * 5000, "not valid TOML"),
]
# fmt: on


@pytest.mark.parametrize(("content", "hand", "expected"), CHANGES)
def test_a_house_changes_the_score(house, content, hand, expected):
    assert deltas(hand, house(content)) == expected


@pytest.mark.parametrize(("content", "hand", "code"), TURNED_OFF)
def test_a_pattern_turned_off(house, content, hand, code):
    assert refusal(hand, house(content)).code == code


@pytest.mark.parametrize(("content", "said"), FAULTS, ids=[content[:60] for content, _ in FAULTS])
def test_a_fault_is_refused_by_name(house, content, said):
    path = house(content)
    assert refusal("as:plain", path).message.startswith(path)
    assert said in refusal("as:plain", path).message


def test_a_faulty_or_missing_file_is_a_wrong_call(house, tmp_path):
    for path in (house("stak = 2"), tmp_path / "none.toml"):
        done = cli("3han 30fu", "--rules", path)
        assert (done.exit_code, done.stdout) == (2, "")
        assert ".toml" in done.stderr


def test_a_flag_wins_over_the_file(house):
    assert deltas("as:plain", house('base = "harbin"; stake = 2'), stake=10) == (-10, 60, -40, -10)


@pytest.mark.parametrize(
    ("values", "closed", "opened"), [("chinitsu = 8", 8, 7), ("chinitsu-open = 3", 6, 3), ("chinitsu = 0", None, None)]
)
def test_an_open_hand_keeps_its_discount(house, values, closed, opened):
    path = house(f"[values]; {values}")
    assert (patterns("234s 567s 888s 23s 66s +4s", path).get("chinitsu") or None) == closed
    assert (patterns("234s 888s 23s 66s [567s] +4s", path).get("chinitsu") or None) == opened


@every_rule_set
def test_every_pattern_takes_a_value_and_can_be_turned_off(house, name):
    ids = [pattern.id for pattern in rules_named(name).scoring.PATTERNS]
    valued = load_rules(house(f'base = "{name}"; [values]; ' + "; ".join(f"{id} = 7" for id in ids)))
    assert {id: pattern.value for id, pattern in valued.patterns.items()} == dict.fromkeys(ids, 7)
    assert load_rules(house(f'base = "{name}"; [values]; ' + "; ".join(f"{id} = false" for id in ids))).patterns == {}


@every_rule_set
def test_every_option_can_be_changed(house, name):
    rules = rules_named(name)
    for option in rules.scoring.OPTIONS:
        value = rules.options[option.name]
        if isinstance(value, bool):
            written = str(not value).lower()
        elif isinstance(value, tuple):
            written = str([each * 2 for each in value])
        else:
            other = next((each for each in option.kind.example.split("|") if each != str(value)), "3")
            written = other if other.replace(".", "").isdigit() else f'"{other}"'
        changed = load_rules(house(f'base = "{name}"; {option.name} = {written}')).options
        assert [key for key in changed if changed[key] != rules.options[key]] == [option.name]


@every_rule_set
@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_template_changes_nothing_even_uncommented(house, name, lang):
    template = cli("rules", name, "--template", "--lang", lang).stdout
    uncommented, lines = re.subn(r"(?m)^# (?=\S+ = )", "", template)
    rules = rules_named(name)
    assert lines >= len(rules.options.keys() - {"payments"}) + len(rules.scoring.PATTERNS)
    assert settings(load_rules(house(template.encode()))) == settings(rules)
    assert settings(load_rules(house(uncommented.encode()))) == settings(rules)


@pytest.mark.parametrize("sample", ["examples/club.toml", "tests/formats/house-1.toml"])
def test_the_template_of_a_file_keeps_its_changes(house, sample):
    template = cli("rules", ROOT / sample, "--template").stdout
    assert settings(load_rules(house(template.encode()))) == settings(load_rules(str(ROOT / sample)))


def test_a_file_of_format_1_opens_whole():
    name, options, values = settings(load_rules(str(ROOT / "tests/formats/house-1.toml")))
    _, usual_options, usual_values = settings(rules_named("tenhou"))
    del usual_values["ippatsu"]
    assert name == "tenhou"
    assert options == usual_options | {
        "kiriage": True,
        "open-tanyao": False,
        "double-wind-fu": 2,
        "length": "east",
        "start": 30000,
        "uma": (30, 10),
        "chombo": 20,
    }
    assert {id: value for id, value in values.items() if value != usual_values[id]} == {
        "sankantsu": (3, usual_values["sankantsu"][1]),
        "tanyao": (1, 0),
        "chinitsu": (7, 4),
        "chanta": (2, 0),
        "chiitoitsu": (3, usual_values["chiitoitsu"][1]),
    }
    assert values.keys() == usual_values.keys()


SAVED = '# 我们的规则\nbase = "哈尔滨"\nstake = 2\n[values]\n"夹" = 3\n'


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(SAVED.encode("utf-8-sig"), id="utf-8 with a mark"),
        pytest.param(codecs.BOM_UTF16_LE + SAVED.replace("\n", "\r\n").encode("utf-16-le"), id="utf-16-le"),
        pytest.param(codecs.BOM_UTF16_BE + SAVED.encode("utf-16-be"), id="utf-16-be"),
        pytest.param(SAVED.encode("gb18030"), id="gb18030"),
        pytest.param(SAVED.replace("\n", "\r\n").encode(), id="crlf"),
        pytest.param(SAVED.replace("\n", "\r").encode(), id="cr"),
        pytest.param(SAVED.replace(" = ", "\xa0=\u3000").replace("stake", "\u200bstake").encode(), id="pasted spaces"),
        pytest.param(SAVED.encode().ljust(MAX_BYTES, b"#"), id="exactly 1 MiB"),
    ],
)
def test_a_file_opens_however_it_was_saved(house, data):
    assert scorer.score("as:jia", house(data)).points == 36


def test_a_file_over_1_mib_is_refused(house):
    assert refusal("as:jia", house(SAVED.encode().ljust(2**20 + 1, b"#"))).code == "too-large"


def test_a_binary_file_is_refused(house):
    assert "binary" in refusal("as:jia", house(b"PK\x03\x04" + bytes(100))).message


def test_curly_quotes_from_a_word_processor(tmp_path):
    (tmp_path / "club.toml").write_text("base = “harbin”\n[values]\n‘夹’ = 3 # Ann’s idea\n", encoding="utf-8")
    assert scorer.score("as:jia tsumo", tmp_path / "club.toml").points == 18


@pytest.mark.parametrize("key", ["a." * 30000 + "a", '"#".' + "a." * 30000 + "a", "[" + "a." * 30000 + "a]\nb"])
def test_an_endless_dotted_key_is_refused_before_it_is_parsed(tmp_path, key):
    (tmp_path / "club.toml").write_text(f"# {'.' * 2000}\n{key} = 1\n")
    assert refusal("mangan", tmp_path / "club.toml").code == "too-large"


def test_a_nul_in_a_path():
    assert refusal("mangan", "a\0b.toml").code == "missing"


@pytest.mark.parametrize("content", ["", "# to do", "format = 1", "[values]"])
def test_a_file_that_sets_nothing_is_refused(house, content):
    assert "sets nothing" in refusal("mangan", house(content)).message
