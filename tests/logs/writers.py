"""Write one game, given as mjai events, in each riichi format. Nothing here is shared with the readers."""

import json
from urllib.parse import quote

HONOURS = "ESWNPFC"
XML_DRAWS = {"nagashimangan": "nm", "kyushukyuhai": "yao9", "sanchaho": "ron3", "sufonrenta": "kaze4"}
XML_DRAWS |= {"suchareach": "reach4", "sukaikan": "kan4"}
JSON_DRAWS = {"nagashimangan": "流し満貫", "kyushukyuhai": "九種九牌", "sanchaho": "三家和了", "sufonrenta": "四風連打"}
JSON_DRAWS |= {"suchareach": "四家立直", "sukaikan": "四槓散了"}


def as_mjai(events):
    """The short dialect, in which a draw gives only its changes."""
    kept = ({key: each[key] for key in each if key not in ("reason", "tenpais")} for each in events)
    return "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in kept)


def _kind(name):
    return 27 + HONOURS.index(name) if name in HONOURS else 9 * "mps".index(name[1]) + int(name[0]) - 1


def _id(name):
    return 4 * _kind(name) + (not name.endswith("r"))


def _round(event):
    return 4 * HONOURS.index(event["bakaze"]) + event["kyoku"] - 1


def _joined(values):
    return ",".join(map(str, values))


def _meld_bits(event):
    kind, side = event["type"], (event.get("target", event["actor"]) - event["actor"]) % 4
    if kind == "kita":
        return 120 << 8 | 0x20
    if kind in ("ankan", "daiminkan"):
        return _id(event.get("pai") or event["consumed"][0]) << 8 | side
    called, own = _id(event["pai"]), list(map(_id, event["consumed"]))
    if kind == "chi":
        ids = sorted([called, *own])
        low = ids[0] // 4
        copies = sum(each % 4 << 3 + 2 * place for place, each in enumerate(ids))
        return (low // 9 * 7 + low % 9) * 3 + ids.index(called) << 10 | copies | 0x04 | side
    has_red = any(each % 4 == 0 for each in [called, *own])
    if kind == "kakan":
        return called // 4 * 3 << 9 | called % 4 << 5 | 0x10 | 1
    return called // 4 * 3 + (2 if called % 4 else 0) << 9 | 3 * has_red << 5 | 0x08 | side


def as_xml(events, go=0x09, owari=""):
    parts, scores = [], [0] * 4
    for event in events:
        kind, who = event["type"], event.get("actor")
        pairs = zip(scores, event.get("deltas", ()), strict=False)
        changes = f' sc="{_joined(each // 100 for pair in pairs for each in pair)}"' if "deltas" in event else ""
        if kind == "start_game":
            names = "".join(f' n{n}="{quote(name, safe="")}"' for n, name in enumerate(event.get("names", ())))
            parts.append(f'<GO type="{go}"/><UN{names}/><TAIKYOKU oya="0"/>')
        elif kind == "start_kyoku":
            scores = [*event["scores"], 0][:4]
            seed = _joined([_round(event), event["honba"], event["kyotaku"], 0, 0, _id(event["dora_marker"])])
            deals = "".join(f' hai{n}="{_joined(map(_id, own))}"' for n, own in enumerate([*event["tehais"], []][:4]))
            ten = _joined(each // 100 for each in scores)
            parts.append(f'<INIT seed="{seed}" ten="{ten}" oya="{event["oya"]}"{deals}/>')
        elif kind in ("tsumo", "dahai"):
            parts.append(f"<{('TUVW' if kind == 'tsumo' else 'DEFG')[who]}{_id(event['pai'])}/>")
        elif kind in ("reach", "reach_accepted"):
            parts.append(f'<REACH who="{who}" step="{1 if kind == "reach" else 2}"/>')
        elif kind == "dora":
            parts.append(f'<DORA hai="{_id(event["dora_marker"])}"/>')
        elif kind in ("chi", "pon", "daiminkan", "ankan", "kakan", "kita"):
            parts.append(f'<N who="{who}" m="{_meld_bits(event)}"/>')
        elif kind == "hora":
            ura = _joined(map(_id, event.get("ura_markers", ())))
            parts.append(f'<AGARI who="{who}" fromWho="{event["target"]}" doraHaiUra="{ura}"{changes}/>')
        elif kind == "ryukyoku":
            reason = f' type="{XML_DRAWS[event["reason"]]}"' if event.get("reason") in XML_DRAWS else ""
            ready = "".join(f' hai{n}="0"' for n, is_ready in enumerate(event.get("tenpais", ())) if is_ready)
            parts.append(f"<RYUUKYOKU{reason}{changes}{ready}/>")
    if owari:
        parts[-1] = f'{parts[-1][:-2]} owari="{owari}"/>'
    return f'<mjloggm ver="2.3">{"".join(parts)}</mjloggm>'


def _code(name):
    return 51 + _kind(name) // 9 if name.endswith("r") else _kind(name) // 9 * 10 + _kind(name) % 9 + 11


def _marked(letter, place, tile, others):
    codes = [str(_code(each)) for each in others]
    return "".join([*codes[:place], letter, str(_code(tile)), *codes[place:]])


def as_tenhou6(events, room="般南喰赤", **more):
    game = {"name": [], "rule": {"disp": room, "aka": 1}, "log": []}
    hand, drawn, mark = [], None, ""
    for event in events:
        kind, who, tile = event["type"], event.get("actor"), event.get("pai")
        takes, discards = hand[5 + 3 * who : 7 + 3 * who] if who is not None else ([], [])
        if kind == "start_game":
            game["name"] = event.get("names", [])
        elif kind == "start_kyoku":
            deals = [list(map(_code, own)) for own in [*event["tehais"], []][:4]]
            hand = [[_round(event), event["honba"], event["kyotaku"]], [*event["scores"], 0][:4]]
            hand += [[_code(event["dora_marker"])], [], *(each for own in deals for each in (own, [], [])), []]
            game["log"].append(hand)
        elif kind == "tsumo":
            takes.append(_code(drawn := tile))
        elif kind == "reach":
            mark = "r"
        elif kind == "dahai":
            code = 60 if tile == drawn else _code(tile)
            discards.append(f"r{code}" if mark else code)
            drawn, mark = None, ""
        elif kind in ("chi", "pon", "daiminkan"):
            place = {3: 0, 2: 1, 1: len(event["consumed"])}[(event["target"] - who) % 4]
            takes.append(_marked({"daiminkan": "m"}.get(kind, kind[0]), place, tile, event["consumed"]))
            discards += [0] * (kind == "daiminkan")
        elif kind == "ankan":
            discards.append(_marked("a", 3, event["consumed"][0], event["consumed"][1:]))
        elif kind in ("kakan", "kita"):
            discards.append("f44" if kind == "kita" else _marked("k", 1, tile, event["consumed"]))
        elif kind == "dora":
            hand[2].append(_code(event["dora_marker"]))
        elif kind == "hora":
            hand[3] = list(map(_code, event.get("ura_markers", ()))) or hand[3]
            hand[-1] = [*(hand[-1] or ["和了"]), event["deltas"], [who, event["target"], who, ""]]
        elif kind == "ryukyoku":
            word = JSON_DRAWS.get(event.get("reason"), "流局")
            hand[-1] = [word, event["deltas"]] if word.startswith("流") else [word]
    return json.dumps(game | more, ensure_ascii=False)


WRITERS = {"xml": as_xml, "tenhou6": as_tenhou6, "mjai": as_mjai}
