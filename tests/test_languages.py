import ast
import gettext
import re
from functools import cache
from string import Formatter

import pytest

from scorer.notation.values import fold
from scorer.notation.writer import write
from scorer.regions.registry import rules_named
from scorer.study.problems import problems
from scorer.text.language import LOCALES, language_of
from scripts.update_translations import PACKAGE, in_line_with_the_code, po_path, stored, untranslated
from tests.support import HAND_RULES, cli, cli_records

every_locale = pytest.mark.parametrize("locale", LOCALES.values())
HAND = "234m55p67s [777z] (9999p) +8s tsumo"


def fields(text):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None}


@cache
def entries(locale):
    """Each English text, in the plural where it has one, with its translation."""
    messages = [message for message in stored(locale) if message.id]
    return [(each.id, each.string[0]) if each.pluralizable else ((each.id,), each.string) for each in messages]


@every_locale
def test_no_message_lacks_a_translation(locale):
    assert untranslated(in_line_with_the_code(stored(locale))) == []


@every_locale
def test_a_translation_keeps_its_fields(locale):
    assert [ids for ids, text in entries(locale) if fields(ids[-1]) != fields(text)] == []


@every_locale
def test_the_compiled_catalogue_is_current(locale):
    with po_path(locale).with_suffix(".mo").open("rb") as stream:
        compiled = gettext.GNUTranslations(stream)
    for ids, text in entries(locale):
        assert (compiled.ngettext(*ids, 2) if len(ids) > 1 else compiled.gettext(*ids)) == text


def test_no_message_is_built_where_extraction_cannot_see_it():
    for path in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("tr", "tr_n", "later", "phrase"):
                assert not isinstance(node.args[0], ast.JoinedStr | ast.IfExp | ast.BinOp), f"{path}:{node.lineno}"


@pytest.mark.parametrize("lang", ["zh", "zh-hant"])
@pytest.mark.parametrize("name", HAND_RULES)
def test_a_chinese_breakdown_has_no_english(name, lang):
    for problem, _ in zip(problems(rules_named(name), 9), range(15), strict=False):
        printed = cli("--all", write(problem.hand), "--rules", name, "--lang", lang).stdout
        assert re.findall(r"[A-Za-z]{2,}", re.sub(r"`[^`]*`|--format json", "", printed)) == [], printed


def test_every_riichi_yaku_has_a_japanese_name():
    assert [pattern.id for pattern in rules_named("sanma").scoring.PATTERNS if len(pattern.names) < 3] == []


@pytest.mark.parametrize(("lang", "name"), [("en", "Red dragon"), ("zh", "役牌中"), ("ja", "役牌 中")])
def test_only_names_change_in_json(lang, name):
    def without_names(value):
        if isinstance(value, dict):
            return {key: without_names(each) for key, each in value.items() if key != "name"}
        return list(map(without_names, value)) if isinstance(value, list) else value

    (result,) = cli_records(HAND, "--lang", lang)
    assert result["patterns"][0]["name"] == name
    assert without_names(result) == without_names(cli_records(HAND)[0])


@pytest.mark.parametrize(
    ("locale", "lang"),
    [
        ("zh_CN.UTF-8", "zh"),
        ("zh_TW.UTF-8", "zh-hant"),
        ("zh-Hans-HK", "zh"),
        ("ja_JP", "ja"),
        ("de_DE", "en"),
        ("", "en"),
    ],
)
def test_locales(locale, lang):
    assert language_of(locale) == lang


def test_the_flag_beats_the_variable_which_beats_the_locale():
    def printed(*flags, **env):
        return cli(HAND, *flags, env={"LC_ALL": "zh_TW.UTF-8", **env}).stdout

    assert "暗槓" in printed()
    assert "暗杠" in printed(SCORER_LANG="zh")
    assert "Concealed kong" in printed("--lang", "en", SCORER_LANG="zh")


@pytest.mark.parametrize(
    ("flags", "drawn"),
    [
        ([], "[777z]"),
        (["--tiles", "hanzi"], "234万"),
        (["--tiles", "unicode"], "🀈🀉🀊"),
        (["--lang", "zh-hant"], "234萬"),
    ],
)
def test_tile_styles(flags, drawn):
    assert drawn in cli(HAND, *flags).stdout


@pytest.mark.parametrize(
    ("traditional", "simple"),
    [
        ("槓上開花", "杠上开花"),
        ("嶺上開花", "岭上开花"),
        ("點炮", "点炮"),
        ("放衝", "放冲"),
        ("閒", "闲"),
        ("裡寶", "里宝"),
        ("懸賞牌", "悬赏牌"),
        ("一炮三響", "一炮三响"),
        ("絕張", "绝张"),
        ("買馬", "买马"),
        ("財神", "财神"),
        ("籌碼", "筹码"),
        ("振聽", "振听"),
        ("斷么九", "断幺九"),
    ],
)
def test_either_script_may_be_typed(traditional, simple):
    assert fold(traditional) == simple
