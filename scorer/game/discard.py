"""Several winners on one discard sit at one table: they share its facts, and its tiles."""

from collections.abc import Iterator, Sequence

from scorer.model.errors import HandError
from scorer.model.facts import Key
from scorer.model.hand import Hand, Said
from scorer.notation.words import Word
from scorer.rules.refusals import conflict
from scorer.rules.ruleset import RuleSet
from scorer.scoring.checks import concealed_tiles, own_melds
from scorer.scoring.tile_checks import check_copies
from scorer.text.language import sentences, tr


def _table_words(rules: RuleSet, hand: Hand) -> Iterator[tuple[Key, object, Said]]:
    for said in hand.words:
        yield from ((key, value, said) for key, value in said.facts if rules.flow.is_of_the_table(key, value))


def _winning_tile(rules: RuleSet, hands: Sequence[Hand]) -> int | None:
    """The one after a +, or else the first that a hand ends with."""
    marked = [hand.winning for hand in hands if hand.winning is not None]
    return next(iter(marked or [tile for hand in hands for tile in concealed_tiles(rules, hand)[-1:]]), None)


def with_the_table(rules: RuleSet, hand: Hand, everyone: Sequence[Hand]) -> Hand:
    """The hand, with what the winners' lines say of the table."""
    more = {
        key: Said("", key, ((key, value), *(key.implies if isinstance(key, Word) else ())))
        for other in everyone
        for key, value, _ in _table_words(rules, other)
        if key not in hand.words.facts and rules.flow.takes(key, hand.words.facts)
    }
    tile, tiles = _winning_tile(rules, everyone), list(hand.tiles)
    if hand.winning is None and tile in tiles and concealed_tiles(rules, hand)[-1] != tile:
        tiles.remove(tile)
        hand = hand._replace(tiles=tuple(tiles), winning=tile)
    return hand.saying([*hand.words, *more.values()])


def contradiction(rules: RuleSet, hands: Sequence[Hand]) -> HandError | None:
    first: dict[Key, tuple[object, Said]] = {}
    for key, value, said in (each for hand in hands for each in _table_words(rules, hand)):
        earlier, by = first.setdefault(key, (value, said))
        if earlier != value:
            message = tr(
                "The winners of one discard share one table, but their lines say `{one}` and `{other}`.",
                one=by.text,
                other=said.text,
            )
            return conflict(message)
    tile = _winning_tile(rules, hands)
    tiled = [hand for hand in hands if concealed_tiles(rules, hand)]
    if tile is None:
        return None
    seen = [tile]
    for hand in tiled:
        own = [*hand.tiles, *([] if hand.winning is None else [hand.winning])]
        if tile not in own or hand.winning not in (None, tile):
            return conflict(tr("Winners on one discard win on the same tile. Check the tile after +."))
        own.remove(tile)
        seen += own + [each for meld in own_melds(hand) for each in meld.tiles]
    seen += [
        each
        for key, (value, _) in first.items()
        if key.role == "visible tiles" and isinstance(value, tuple)
        for each in value
    ]
    try:
        check_copies(tuple(seen))
    except HandError as fault:
        return HandError(fault.code, sentences(tr("The winners' hands are counted together."), fault.message))
    return None
