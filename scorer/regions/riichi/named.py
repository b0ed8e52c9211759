"""A win stated by its yaku. What the tiles would show must follow from them, or be said."""

from collections.abc import Iterator, Mapping

from scorer.model.errors import HandError
from scorer.notation.words import NAMED
from scorer.regions.riichi.words import DORA, FU, IND, IS_CLOSED, URA, URA_IND, YAKUHAI
from scorer.regions.riichi.yaku import YAKUHAI as VALUE_HONOURS
from scorer.rules.naming import named_hits
from scorer.rules.patterns import Hit, Pattern
from scorer.rules.refusals import conflict
from scorer.rules.view import View
from scorer.text.language import listed, local_name, tr

_MOST_YAKUHAI = 5
_SHOUSANGEN_DRAGONS = 2
_DRAGONS = ("haku", "hatsu", "chun")
# The first has none of the others. Their tests on tiles say so, but not in a form that can be checked without tiles.
_WITH_HONOUR_PUNG = "haku hatsu chun seat-wind round-wind yakuhai shousangen"
_WITH_THREE_PUNGS = "toitoi sanankou sankantsu sanshoku-doukou honroutou"
_APART = {
    "chanta": "tanyao ittsu chiitoitsu",
    "junchan": "tanyao ittsu chiitoitsu",
    "yakuhai": "tanyao pinfu chiitoitsu chinitsu junchan",
    "iipeikou": f"chiitoitsu {_WITH_THREE_PUNGS}",
    "ryanpeikou": f"chiitoitsu ittsu sanshoku-doujun {_WITH_THREE_PUNGS} {_WITH_HONOUR_PUNG}",
    "ittsu": "chiitoitsu tanyao sanshoku-doujun",
    "sanshoku-doujun": "chiitoitsu honitsu chinitsu",
    "sanshoku-doukou": "honitsu chinitsu",
}


def ways_held(view: View, patterns: Mapping[str, Pattern]) -> Iterator[list[Hit]]:
    """The yaku of a closed hand and of an open one, as far as the line leaves both possible."""
    facts = view.facts
    if not all(isinstance(facts[each], int) for each in (DORA, URA)) or IND in facts or URA_IND in facts:
        raise conflict(tr("With no tiles, give the dora as a count, as in `dora:2`."))
    hits = named_hits(view, patterns)
    if unnamed := _unnamed_yakuhai(view, [hit.pattern.id for hit in hits]):
        hits.append(Hit(VALUE_HONOURS, unnamed))
    by_id = {hit.pattern.id: hit.pattern for hit in hits}
    for one, others in _APART.items():
        for other in others.split():
            if one in by_id and other in by_id:
                names = listed(local_name(by_id[id].names) for id in (one, other))
                raise conflict(tr("No hand has these together: {names}. Take one out.", names=names))
    # `tsumo` alone does not say that the hand is closed.
    needs_closed = [
        each
        for id, each in by_id.items()
        if not each.worth(closed=False) and (id != "menzen-tsumo" or id in facts[NAMED])
    ]
    said = facts.get(IS_CLOSED, None if view.closed else False)
    if needs_closed and said is False:
        raise conflict(tr("{name} needs a hand with no open meld.", name=local_name(needs_closed[0].names)))
    for closed in [True] if needs_closed else [True, False] if said is None else [said]:
        worths = ((hit, hit.pattern.worth(closed)) for hit in hits)
        yield [hit if worth == hit.pattern.value else Hit(hit.pattern, worth) for hit, worth in worths if worth]


def _unnamed_yakuhai(view: View, held: list[str]) -> int:
    """What `yakuhai:` counts beyond the pungs that the melds show."""
    count = view.facts[YAKUHAI]
    if count > _MOST_YAKUHAI:
        raise conflict(tr("Value honours give at most {most} han.", most=_MOST_YAKUHAI))
    count -= sum(id in held and not view.names(id) for id in (*_DRAGONS, "seat-wind", "round-wind"))
    # The two dragon pungs of shousangen count too, whether or not they are said.
    return max(count, _SHOUSANGEN_DRAGONS - sum(map(held.count, _DRAGONS)) if "shousangen" in held else 0, 0)


def fu_of(view: View) -> int | None:
    named, said = view.facts[NAMED], view.facts[FU]
    implied = (20 if view.self_draw else 30) if "pinfu" in named else 25 if "chiitoitsu" in named else None
    if implied and said not in (None, implied):
        raise conflict(tr("These yaku make it {fu} fu. Take out `{said}fu`.", fu=implied, said=said))
    if not implied and said in (20, 25):
        raise conflict(tr("20 fu needs pinfu, and 25 fu needs seven pairs. Name that yaku too."))
    return implied or said


def fu_wanted(han: int) -> HandError:
    return HandError("missing", tr("These yaku make {han} han, so the fu matter. Add them, as in `30fu`.", han=han))


def open_or_closed() -> HandError:
    return HandError("missing", tr("These yaku pay less in an open hand. Add `open` or `menzen`."))
