"""Make a game's sheet, complete, from what its replay found."""

from collections.abc import Iterable, Iterator, Sequence

from scorer.game.table import Game, Played
from scorer.model.amounts import Amount, tidy
from scorer.model.errors import GameError
from scorer.model.hand import DEALER, SEAT_LETTERS
from scorer.model.payments import points_of
from scorer.model.results import Amounts
from scorer.model.sheet import Chair, Fault, FileLine, Happening, Moment, Round, Scorebook, Sheet, Showing
from scorer.rules.flow import State
from scorer.rules.lines import END, MONEY, REPLACE
from scorer.scoring.outcomes import result_of
from scorer.text.display import seated, shown_name, with_spaced_names
from scorer.text.language import listed, sentences, tr, with_detail

_FOR_A_STICK = "sticks"


def sheet_of(game: Game, version: str = "", stop: GameError | None = None, has_rows: bool = True) -> Sheet:
    """`stop` is the line that it could not get past. A list of games has no need of the rows, which cost the most."""
    state, book = game.state, _book(game, tuple(_happenings(game)) if has_rows else ())
    has_results = state.finished and game.has_begun
    table_points = game.flow.table_points(state) if has_results else None
    chips = game.flow.chips(state)
    return Sheet(
        ok=stop is None,
        players=game.players,
        rules=game.rules.name,
        rounds=tuple(_round(game, steps) for steps in game.deals),
        scores=Amounts(game.players, state.scores),
        sticks=game.flow.counters(state).sticks,
        finished=state.finished,
        results=Amounts(game.players, game.flow.results(state)) if has_results else None,
        faults=_faults([*game.faults, stop] if stop else game.faults),
        version=version,
        wins=book.happenings[-1].wins if book.happenings else (),
        book=book,
        date=game.date or None,
        table_points=Amounts(game.players, table_points) if table_points else None,
        chips=None if chips is None else Amounts(game.players, chips),
        notes=tuple(game.notes) if game.is_of_a_log else None,
        damage=game.damage or None,
    )


def _faults(errors: Sequence[GameError]) -> tuple[Fault, ...]:
    return tuple(dict.fromkeys(Fault(each.line, each.code, each.message) for each in errors))


def round_id(game: Game, state: State) -> str:
    wind, deal = game.flow.round(state)
    return f"{SEAT_LETTERS[wind]}{deal}"


def moment_of(game: Game, state: State) -> Moment:
    name, seating = game.flow.round_name(state), game.seating(state)
    return Moment(round_id(game, state), name, game.flow.counters(state).honba, seating[DEALER], seating)


def _round(game: Game, steps: Sequence[Played]) -> Round:
    before, after = steps[0].before, steps[-1].after
    # Step by step, since a correction may stand between two of them.
    changes = map(sum, zip(*(game.changes(step) for step in steps), strict=True))
    return Round(
        round=round_id(game, before),
        honba=game.flow.counters(before).honba,
        streak=game.flow.counters(before).streak,
        dealer=game.players[before.player(DEALER)],
        scores=Amounts(game.players, game.scores(after)),
        changes=Amounts(game.players, changes),
        line=steps[0].line.number,
        kind=steps[-1].kind.keyword,
        winners=tuple(game.players[before.player(seat)] for played in steps for seat in played.parties.winners),
        notes=tuple(note for played in steps for note in (*(each.message for each in played.faults), *played.notes)),
    )


def _for_people(game: Game, notes: Iterable[str]) -> tuple[str, ...]:
    return tuple(with_spaced_names(note, game.players) for note in notes)


def _outcome(game: Game, played: Played, seating: Sequence[str]) -> str:
    if played.kind in MONEY:  # whose notes say it all
        return sentences(*_for_people(game, played.notes))
    if played.line.kind is game.flow.KONG_LINE and played.line.bare and not played.line.hand.melds:
        return listed(with_detail(tr(kong.form.title), shown_name(kong.owner[0])) for kong in played.line.bare)
    winners, discarders, others = (listed(shown_name(seating[seat]) for seat in seats) for seats in played.parties)
    if played.kind is REPLACE:
        others += f" → {shown_name(game.seating(played.after)[played.parties.others[0]])}"
    if not winners:
        return with_detail(tr(played.kind.title), others)
    if not discarders:
        return tr("{winner} self-drew", winner=winners)
    return tr("{winner} from {loser}", winner=winners, loser=discarders)


def _happenings(game: Game) -> Iterator[Happening]:
    starts = {steps[0].line.number: steps for steps in game.deals}
    for played in game.history:
        before, steps = moment_of(game, played.before), starts.get(played.line.number, [])
        with seated(before.seating):
            pairs = zip(played.wins, played.win_lines, strict=False)
            wins = tuple(result_of(scored, line.text, line.number) for scored, line in pairs)
        yield Happening(
            lines=tuple(FileLine(line.number, line.text, line.kind.keyword) for line in played.lines),
            kind=played.kind.keyword,
            outcome=_outcome(game, played, before.seating),
            before=before,
            starts_hand=bool(steps) and steps[0] is played,
            is_whole_hand=len(steps) == 1 and (game.deal_is_over or steps is not game.deals[-1]),
            is_the_end=played.kind is END,
            changes=Amounts(game.players, game.changes(played)),
            scores=Amounts(game.players, game.scores(played.after)),
            wins=wins,
            transfers=tuple(played.transfers),
            notes=() if played.kind in MONEY else _for_people(game, played.notes),
            faults=_faults(played.faults),
        )


def showings(path: str, game: Game) -> Iterator[Showing]:
    hands, riichis = [0] * len(game.players), [0] * len(game.players)
    won: list[list[Amount]] = [[] for _ in game.players]
    dealt_in: list[list[Amount]] = [[] for _ in game.players]
    for steps in game.deals:
        for each in steps[0].before.chairs if steps[-1].kind.is_a_hand else ():
            hands[each] += 1
        for played in steps:
            player, paid = played.before.player, played.transfers
            for seat in played.parties.winners:
                won[player(seat)].append(points_of([each for each in paid if each.payee == seat]))
            for seat in played.parties.discarders:
                dealt_in[player(seat)].append(points_of([each for each in paid if each.payer == seat]))
            for stick in paid:
                if stick.payee is None and stick.payer is not None and stick.reason.id == _FOR_A_STICK:
                    riichis[player(stick.payer)] += 1
    state, places = game.state, game.flow.places(game.state)
    results = game.flow.results(state) if game.has_begun else [0] * len(places)
    points = game.flow.table_points(state) if state.finished and game.has_begun else None
    for n, name in enumerate(game.players):
        yield Showing(
            player=name,
            date=game.date,
            file=path,
            place=places[n] + 1,
            score=state.scores[n],
            result=results[n],
            table_points=points[n] if points else None,
            hands=hands[n],
            wins=len(won[n]),
            deal_ins=len(dealt_in[n]),
            riichis=riichis[n] if game.flow.AT_STAKE else None,
            won=tidy(sum(won[n])),
            dealt_in=tidy(sum(dealt_in[n])),
        )


def _chairs(game: Game) -> Iterator[Chair]:
    state, places = game.state, game.flow.places(game.state)
    scores = state.net or state.scores
    for chair, player in enumerate(state.chairs):
        seat, score = None if state.finished else (chair - state.dealer) % len(state.chairs), scores[player]
        others = [other for each, other in enumerate(scores) if each != player]
        gap = score - min((other for other in others if other > score), default=max(others))
        yield Chair(game.players[player], seat, score, places[player] + 1, gap, seat in game.flow.out(state))


def _book(game: Game, happenings: tuple[Happening, ...]) -> Scorebook:
    state, now, deals = game.state, moment_of(game, game.state), game.deals
    trend = [deals[0][0].before, *(steps[-1].after for steps in deals[:-1]), state] if deals else [state]
    with seated(now.seating):
        status = () if state.finished else tuple(game.flow.status(state))
    return Scorebook(
        game=game.rules.preset.names,
        happenings=happenings,
        showings=tuple(showings("", game)),
        trend=tuple(map(game.scores, trend)),
        now=now,
        chairs=tuple(_chairs(game)),
        status=status,
        is_between_hands=game.deal_is_over,
        closing_notes=_for_people(game, game.flow.closing_notes(state, game.players)),
        has_only_results=bool(state.net),
    )
