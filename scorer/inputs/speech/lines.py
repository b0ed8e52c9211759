"""What a line tells, as notation: wins, kongs, a draw, a foul, payments or a tally."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import product

from scorer.inputs.speech import wins
from scorer.inputs.speech.lexicon import AT_A_DRAW, THE_DEALER, Kinds, Term, Terminal, Who
from scorer.inputs.speech.scene import NO_NEWS, NO_WINNER, ONE_THING, UNCOUNTED, UNNAMED, Misread, Scene, Unclear
from scorer.inputs.speech.share import TSUMO, Share
from scorer.inputs.speech.subjects import Handover
from scorer.inputs.speech.telling import Telling
from scorer.inputs.speech.wins import Lines, Rewriting, line_of, lists_of, melds_of, winner_of, wins_of
from scorer.notation.values import items
from scorer.rules.lines import ADJUST, DRAW, FALSE_WIN, NET, OWN_FEE, PAID, PENALTY
from scorer.text.language import tr

_OF_A_TRANSFER: Kinds = ("CORRECTION", "FEE", "POT", "CASH")
_EACH: set[Terminal] = {"EACH", "ALL"}


def rewritings(said: Telling, scene: Scene, earlier: Scene | None = None) -> list[Rewriting]:
    """Every notation that it may stand for. `earlier` is the table before the last line, if that line can be joined."""
    first = said.shares[0]
    if said.figures or (said.tallies and said.is_only_terms and first.terms) or (said.has("TALLY") and not said.events):
        return [Rewriting(_tally(said, scene))]
    if said.has("LAST_HAND") and not (said.handovers or said.has(*_OF_A_TRANSFER)):
        raise Unclear(tr(NO_NEWS))
    is_a_draw = any(each.word == AT_A_DRAW for each in said.rolls) and not first.has_won
    if said.events or is_a_draw:
        return list(_events(said, scene))
    if said.has("REASON"):
        raise Unclear(tr(ONE_THING))
    if len(said.handovers) == 1 and scene.seating and (each := _cost_to_each(said, scene)):
        return [found._replace(each=each) for found in rewritings(said, scene, earlier)]
    if said.handovers or said.has(*_OF_A_TRANSFER):
        return _handovers(said, scene)
    if scene.seating and said.is_only_terms and (declared := _declaration(said, scene)):
        return [Rewriting(declared)]
    if first.calls and scene.seating and scene.rules.flow.KONG_LINE and not said.tells_of_losers:
        is_known = all(call.tiles or call.kinds[0] in scene.lexicon.own_melds for call in first.calls)  # with no gloss
        if said.shares == [Share(calls=first.calls, mentions=first.mentions & {"gloss"} if is_known else set())]:
            ways = melds_of(first.calls, scene, None, is_news=True)
            return [Rewriting(line_of(*melds)) for melds in ways if melds] or wins_of(said, scene)
    if earlier and len(said.shares) == 1 and said.has("ALSO", "SEVERAL"):
        is_same_tile = TSUMO not in first.terms and all(who.name in ("", earlier.discarder) for who in said.payers)
        if is_same_tile:  # "Double ron" may as well open the next hand.
            return wins_of(said, earlier) + ([] if said.has("ALSO") or not said.payers else wins_of(said, scene))
    is_anyones = not (first.who or first.seats or first.tiles or said.payers)
    if is_anyones and first.points in scene.slang.dealers_points:
        others = [] if said.has("PAYOUT") else wins_of(said, scene)
        first.seats.append(THE_DEALER)
        return wins_of(said, scene) + others
    found = wins_of(said, scene)
    for share in said.shares:  # In 暗杠九条 带一根 the 根 may be that kong, which is counted already.
        for count, id in enumerate([id for id in share.patterns if id in scene.lexicon.kong_names]):
            kongs = sum("kan" in call.kinds[0] for call in share.calls if {None, share.who} & {*call.owners})
            if count < kongs + sum(kong.owner == winner_of(share, scene) for kong in scene.kongs):
                share.patterns.remove(id)
                found += wins_of(said, scene)
    return found


def _cost_to_each(said: Telling, scene: Scene) -> Decimal | None:
    """Takes out 每家两分, where that is only a check on the win or the kong beside it."""
    if said.shares == [Share()] or scene.knows("points") or scene.rules.flow.PLAYER_LINE or said.has(*_OF_A_TRANSFER):
        return None
    (only,) = said.handovers
    is_each = only.givers == [] or (only.givers is None and only.kinds & _EACH)
    return said.handovers.pop().amount if is_each and only.amount and only.takers != [] else None


def _tally(said: Telling, scene: Scene) -> Lines:
    """Lines that give each player a figure, such as `final` and `penalty`."""
    keywords = said.tallies - {ADJUST.keyword} or said.tallies
    if len(keywords) != 1:
        raise Unclear(tr(ONE_THING))
    keyword, terms = str(*keywords), said.shares[0].terms
    kind = next(kind for kind in scene.rules.flow.lines if kind.keyword == keyword)
    deal = "".join(term.value for term in terms if term.name == "deal")
    terms = [Term(name, value + deal if name == "round" else value) for name, value in terms if name != "deal"]
    for figure in said.figures:
        amount, is_a_loss = sum(figure.values(Decimal)), figure.holds("MINUS", "MINUS_AFTER")
        sign = "" if keyword == PENALTY.keyword else "-" if is_a_loss else "+" if figure.holds("PLUS", "GAINS") else ""
        sign = sign.lstrip("+") if kind.shape == "tally" else sign
        terms.append(Term(scene.named(scene.known_as(figure.one(Who))), f"{sign}{amount}"))
    may_be_money = keyword in (NET.keyword, OWN_FEE.keyword, ADJUST.keyword)
    is_in_money = not may_be_money and any(each.holds("MONEY") for each in said.figures)
    if said.rolls or not said.is_only_terms or not terms or is_in_money:
        raise Misread(tr(kind.advice))
    return line_of(keyword, *(f"{name}:{value}" if value else name for name, value in terms))


def _declaration(said: Telling, scene: Scene) -> Lines | None:
    """ "Ann riichi", with no more, where such a list of players is a line of its own."""
    terms = said.shares[0].terms
    keywords = {roll.word for roll in said.rolls} | {term.name for term in terms}
    kind = next((each for each in scene.rules.flow.lines if each.shape == "names" and {each.keyword} == keywords), None)
    if not kind or not all(term.value for term in terms):
        return None
    seats = lists_of(said, scene, None).get(kind.keyword, [])
    return line_of(kind.keyword, *map(scene.name, seats), *(name for term in terms for name in items(term.value)))


def _handovers(said: Telling, scene: Scene) -> list[Rewriting]:
    """ "Ann pays Ben 3900" may be a win or a correction, and "Ann gave Ben 20" a correction or money."""
    kinds = said.kinds.union(*(each.kinds for each in said.handovers))
    is_money = not kinds.isdisjoint(("FEE", "POT", "CASH", "MONEY"))
    is_a_correction = "CORRECTION" in kinds or ("REPAYS" in kinds and not is_money)
    is_alone = said.shares in ([Share()], [Share(mentions={"gloss"})]) and not said.tells_of_losers
    is_pad, found = bool(scene.rules.flow.PLAYER_LINE), []
    if is_money and "OWES" in kinds and kinds.isdisjoint(("PAYS", "REPAYS", "FEE", "CORRECTION")):
        raise Unclear(tr(PAID.advice))
    if is_alone and scene.seating and said.handovers and (is_a_correction or is_money or not is_pad):
        keywords = [] if is_money and not is_a_correction else [ADJUST.keyword]
        if not is_a_correction and (is_money or kinds.isdisjoint(("POINT", "AMOUNT"))):
            keywords.append("fee" if "FEE" in kinds and kinds.isdisjoint(("PAYS", "POT", "CASH")) else "paid")
        for keyword in keywords:
            lines = (line for each in said.handovers for line in _handed(each, keyword, scene, said.has("FEE", "POT")))
            found.append(Rewriting(tuple(lines)))
    if is_a_correction or said.has("FEE", "POT", "CASH") or (found and not (scene.knows("points") and not is_money)):
        if not found:
            raise Unclear(tr(ADJUST.advice))
        return found
    share = said.shares[0]
    for each in said.handovers:
        _as_a_win(each, said, scene)
    if not is_pad:
        return found + wins_of(said, scene)
    winner = winner_of(share, scene)
    if winner is None or said.shares[1:] or said.rolls or share.absent or share.added or share.calls or share.patterns:
        raise Unclear(tr(NO_WINNER))
    payers = ",".join(scene.named(who, winner) for who in said.payers)
    return [Rewriting(line_of(scene.name(winner), share.points, *share.terms, *([f"from:{payers}"] if payers else [])))]


def _handed(each: Handover, keyword: str, scene: Scene, is_to_the_pot: bool) -> Iterator[str]:
    if each.givers is None or (each.takers is None) != is_to_the_pot:
        raise Unclear(tr(UNNAMED))
    givers = [scene.named(who) for who in each.givers or scene.all_but(each.takers or ())]
    takers = [scene.named(who) for who in each.takers or scene.all_but(each.givers)] if not is_to_the_pot else ["table"]
    is_shared = len(givers) * len(takers) > 1 and each.kinds.isdisjoint(("EACH", "ALL", "BOTH"))
    if each.amount is None or is_shared or (is_to_the_pot and keyword == ADJUST.keyword):
        raise Unclear(tr("Give one payment a line."))
    for giver, taker in product(givers, takers):
        if keyword == ADJUST.keyword:
            yield f"{keyword} {giver}:-{each.amount} {taker}:+{each.amount}"
        else:
            yield f"fee {giver}:{each.amount}" if keyword == "fee" else f"paid {giver} {taker} {each.amount}"


def _as_a_win(each: Handover, said: Telling, scene: Scene) -> None:
    """Who pays whom, said of a win."""
    is_pad = bool(scene.rules.flow.PLAYER_LINE)
    share = next((one for one in said.shares if [one.who] == each.takers), said.shares[0])
    if each.takers is not None:
        if len(each.takers) != 1 or share.who not in (None, each.takers[0]):
            raise Unclear(tr(NO_WINNER))
        share.who = each.takers[0]
    is_each = each.givers == [] or bool(each.kinds & _EACH)
    said.payers += each.givers or []
    if each.amount is not None:
        if share.points or not (is_pad or (scene.knows("points") and "AMOUNT" in each.kinds)):
            raise Unclear(tr(UNCOUNTED))
        share.points = f"{each.amount}{'all' if is_each and not is_pad else ''}"
    if is_pad and is_each and not said.payers and TSUMO not in share.terms:
        share.terms.append(TSUMO)


def _events(said: Telling, scene: Scene) -> Iterator[Rewriting]:
    events, shares = {event for event, _ in said.events} or {Term(DRAW.keyword)}, said.shares
    if any(event.name in ("nagashi", "abort") for event in events):  # 流局 九種九牌 is the abort
        events -= {Term(DRAW.keyword), *(Term(event.name) for event in events if event.value)}
    (keyword, choice), *more = events
    kinds = scene.rules.flow.lines
    kind = next(kind for kind in kinds if kind.keyword == keyword)
    takes_names = kind.shape in ("one_name", "names") and not kind.choices
    people = [who for event, some in said.events for who in some if event.name == keyword]
    if keyword == FALSE_WIN.keyword and not more:
        yield _false_win(said, scene, people or [share.who for share in shares if share.who])
        return
    ready = next((kind.keyword for kind in kinds if kind.shape == "named_hand"), None)
    lists, before = lists_of(said, scene, None), []
    for share in [each for each in shares if ready and each.who and scene.seat(each.who) in lists.get(AT_A_DRAW, ())]:
        lists[AT_A_DRAW].remove(winner_of(share, scene) or 0)  # each ready hand has a line of its own
        before += [f"{ready} {each.lines[0]}" for each in wins.WinWriter(share, scene).lines([], [], 0)]
        shares = [each for each in shares if each is not share]
    if before and not (said.events or shares or any(lists.values())) and all(roll.is_so for roll in said.rolls):
        yield Rewriting(tuple(before))
        return
    has_a_win = any(share.has_won or share.tiles or share.patterns or share.points or share.added for share in shares)
    is_paid = any(each.amount is not None for each in said.handovers) or said.has(*_OF_A_TRANSFER)
    if more or has_a_win or is_paid or said.payers or said.liable or any(share.seats for share in shares):
        raise Unclear(tr(ONE_THING))
    names = list(dict.fromkeys(scene.named(who) for who in (*people, *(each.who for each in shares if each.who))))
    if names and not takes_names and not choice:
        raise Unclear(tr("Say what `{name}` did.", name=names[0]))
    if takes_names and not names:
        raise Unclear(tr(UNNAMED))
    written = [meld for share in shares for meld in share.melds]
    terms = wins.less_what_is_known([term for share in shares for term in wins.checked(share, scene).terms], scene)
    terms = [term for term in terms if term.name != "wall-end"]
    listed = wins.as_terms({word: seats for word, seats in lists.items() if seats or not before}, scene)
    for melds in melds_of([call for share in shares for call in share.calls], scene, None):
        line = line_of(keyword, *([choice] if choice else names), *melds, *written, *terms, *listed)
        yield Rewriting((*before, *line))


def _false_win(said: Telling, scene: Scene, people: list[Who]) -> Rewriting:
    """What was claimed, and why it was no win, cost nothing. An amount that is said must be what it costs."""
    if len(set(people)) != 1 or any(share.who not in (None, people[0]) or share.calls for share in said.shares):
        raise Unclear(tr(UNNAMED))
    line, share = line_of(FALSE_WIN.keyword, scene.named(people[0])), said.shares[0]
    amounts = [each for each in said.handovers if each.amount is not None]
    is_anothers = any(each.givers not in (None, [], people[:1]) for each in amounts)
    is_valued = share.terms and scene.rules.options.get(FALSE_WIN.keyword) is not None  # "pays a mangan"
    is_a_transfer = any(each.takers for each in said.handovers) or said.has(*_OF_A_TRANSFER)
    if amounts[1:] or share.points or share.tiles or is_anothers or is_valued or is_a_transfer:
        raise Unclear(tr(ONE_THING))
    if not amounts:
        return Rewriting(line)
    stated = line_of(*line, f"chombo:{(amounts[0].amount or 0) / Decimal(str(scene.rules.options.get('stake', 1)))}")
    return Rewriting(line_of(*stated, "chombo-to:players")) if amounts[0].kinds & _EACH else Rewriting(line, (stated,))
