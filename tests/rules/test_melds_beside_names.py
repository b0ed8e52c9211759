"""What written melds and flowers earn by themselves is added to the patterns in `as:`."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import scorer
from scorer.notation.writer import write
from scorer.regions.registry import rules_named
from scorer.study.dealer import rare_plan, scored_hand
from tests.support import deltas, refusal


@pytest.mark.parametrize(
    ("line", "patterns"),
    [
        ("as:hunyise [777z] rules:jipinghu", "hunyise dragon"),
        ("as:hunyise,dragon [777z] rules:jipinghu", "hunyise dragon"),
        ("as:hunyise [111m] [222m] [444m] [333z] rules:jipinghu", "hunpeng"),
        ("as:plain [111m] [222m] [444m] [333z] rules:jipinghu", "pengpeng"),
        ("as:hunyise [111z] seat:E rules:hongkong", "hunyise seat-wind round-wind"),
        ("as:xiaosanyuan [555z] [666z] rules:hongkong", "xiaosanyuan"),
        ("as:plain [555z] [666z] [777z] rules:hongkong", "dasanyuan"),
        ("as:plain [333z] door:N rules:taiwan", "seat-wind"),
        ("as:plain (1111m) (2222m) (4444p) rules:taiwan", "sananke"),
        ("as:sianke (1111m) (2222m) (4444p) rules:taiwan", "sianke"),
        ("as:plain (1111m) (2222m) (4444p) (5555p) rules:tuidaohu", "shibaluohan"),
        ("as:plain [111m] [222m] [444p] [555p] rules:sichuan", "pengpeng jingoudiao"),
        ("as:plain [111m] [222m] [444p] egg:567z rules:changchun", "piao"),
        ("as:half-flush [555z] [666z] rules:mcr", "half-flush two-dragon-pungs"),
        ("as:half-flush (9999m) rules:mcr", "half-flush concealed-kong pung-of-terminals-or-honors"),
        ("as:half-flush [222z] rules:mcr", "half-flush seat-wind"),
        ("as:half-flush,幺九刻 [222z] rules:mcr", "half-flush seat-wind pung-of-terminals-or-honors"),
        ("as:big-three-winds [333z] [444z] rules:mcr", "big-three-winds"),
        ("as:plain [123m] [456m] [789m] rules:mcr", "pure-straight"),
        ("as:pure-straight [123m] [456m] rules:mcr", "pure-straight"),
        ("as:pure-straight [123m] [123p] rules:mcr", "pure-straight mixed-double-chow"),
        ("as:all-pungs,melded-kong [2222m] [5555p] rules:mcr", "all-pungs two-melded-kongs"),
        ("as:full-flush,seasons rules:jj", "full-flush seasons seat-flower flower-tiles"),
        ("as:plain [123m] [456m] [789m] 30fu", "ittsu"),
        ("as:honitsu [555z] [666z] yakuhai:1 30fu", "honitsu haku hatsu"),
        ("as:plain [555z] [666z] [777z] pao:N", "daisangen"),
    ],
)
def test_melds_add_what_they_prove(line, patterns):
    assert sorted(each.id for each in scorer.score(line).patterns) == sorted(patterns.split())


def test_more_may_be_named_than_the_melds_show():
    assert deltas("as:dragon,dragon [777z] rules:jipinghu") == deltas("2fan rules:jipinghu")


def test_a_named_set_of_flowers_is_paid_as_its_tiles_are():
    assert deltas("as:full-flush,seasons rules:jj") == deltas("1234f as:full-flush rules:jj")


def test_four_melds_leave_no_room_for_a_named_pung():
    assert refusal("as:seat-wind [111m] [222m] [444p] [333z] seat:S round:E rules:jipinghu").code == "conflict"


def test_a_robbed_kong_is_not_paid_beside_names():
    line = "as:qidui chankan from:W rules:tuidaohu"
    assert deltas(f"{line} W:[555s+5s]") == deltas(line) != deltas(f"{line} N:[555s+5s]")
    assert deltas("as:qidui chankan W:[555s+5s] rules:tuidaohu") == deltas(line)


OF_PUNGS = {"dragon", "seat-wind", "round-wind", "haku", "hatsu", "chun", "dasanyuan", "dasixi", "daisangen"}
OF_PUNGS |= {"shibaluohan", "pengpeng", "toitoi", "sankantsu", "sanshoku-doukou", "jingoudiao"}
# These point out their sets, but say something of the pair or the wait too.
OF_THE_WHOLE = {"all-chows", "pure-terminal-chows", "three-suited-terminal-chows"}


def is_in_the_melds(hit, view):
    if hit.sets:
        return all(group.melded for group in hit.sets) and hit.pattern.id not in OF_THE_WHOLE
    return hit.pattern.id in OF_PUNGS and all(pung.melded for pung in view.pungs)


@given(
    st.sampled_from(["riichi", "mcr", "jj", "hongkong", "taiwan", "jipinghu", "tuidaohu", "sichuan", "changchun"]),
    st.integers(),
)
def test_melds_and_the_names_of_the_rest_pay_as_the_tiles_do(name, seed):
    rules, rng = rules_named(name), Random(seed)
    for hand, scored in filter(None, (scored_hand(rng, rules, rare_plan(rng, rules)) for _ in range(6))):
        value, win = scored.value, scored.win
        has_dora = name == "riichi" and any(hit.pattern.id in rules.scoring.BONUS for hit in value.hits)
        if not win.melds or win.wilds_held or has_dora:  # which only tiles can show
            continue
        words = [said for said in hand.words if said.word.name not in ("ind", "uraind", "bao", "wild")]
        flowers = tuple(tile for tile in hand.tiles if tile in rules.scoring.SET_ASIDE)
        rest = write(hand.saying(words)._replace(tiles=flowers, winning=None))
        if value.fu:
            rest += f" {value.fu}fu {'menzen' if win.closed else 'open'}"
        concealed = {hit.pattern.id for hit in value.hits if not is_in_the_melds(hit, value.view)}
        for named in (concealed, rules.patterns):
            hits = [hit for hit in value.hits if hit.pattern.id in named]
            ids = [
                hit.pattern.id
                for hit in hits
                for _ in range(hit.value // hit.pattern.value if hit.pattern.most > 1 else 1)
            ]
            line = f"{rest} as:{','.join(ids) or 'plain'}"
            assert deltas(f"{line} rules:{name}") == deltas(f"{write(hand)} rules:{name}"), line
