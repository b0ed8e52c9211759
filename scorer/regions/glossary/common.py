"""What several of the regional games mean alike."""

from scorer.model.phrases import later
from scorer.rules.teaching import Entry

# Meanings that go by more than one id, or have no example that suits every game
FIRST_DRAW = later("As a non-dealer, win on your first draw, before anyone has called.")
DEALERS_DISCARD = later("Win on the dealer's very first discard.")
NO_PATTERN = later("A complete hand that has no other pattern.")
FOUR_MELDS = later("Lay down all four sets as melds, and wait on the one tile left in hand.")
TREASURE_DRAWN = later("When ready, draw the treasure tile, which stands for any tile that you need.")
REPLACEMENT = later("Win on the tile that you draw to replace a kong or a flower.")
OWN_FLOWER = later("Hold a season or plant with your seat's number, from East 1 to North 4; each counts.")
FLOWER_SET = later("Hold all four seasons, or all four plants.")

USUAL = {
    "zimo": Entry(later("Draw the winning tile yourself."), "123m456p789s23s99p+4s tsumo"),
    "menqing": Entry(
        later("Win without calling a chow, pung or kong; a concealed kong is allowed."), "123m456p777s23s99p+4s"
    ),
    "pinghu": Entry(later("Four runs of three tiles, with any pair and any wait."), "[123m] 456p789s23s99p+4s"),
    "pengpeng": Entry(later("Every set is three or four alike, with no run."), "[222m] [777p] 444s88s99p+8s"),
    "hunyise": Entry(later("Use tiles of one suit, together with winds or dragons."), "[123m] 456m78m333z44z+9m"),
    "qingyise": Entry(later("Every tile is of one suit, with no winds or dragons."), "[777p] 123p345p45p99p+6p"),
    "ziyise": Entry(later("Every tile is a wind or a dragon."), "[111z] [333z] 555z66z44z+6z"),
    "hunyaojiu": Entry(
        later("Only 1s, 9s and honours, with both suit tiles and honours among them."), "[111m] [999p] 333z99s44z+9s"
    ),
    "qingyaojiu": Entry(later("Every tile is a 1 or a 9 of a suit, with no honours."), "[111m] [999p] 111s99s11p+9s"),
    "seat-wind": Entry(later("Three or four of the wind of your own seat."), "[222z] 123m456p78s99p+9s seat:S"),
    "round-wind": Entry(
        later("Three or four of the wind of the round being played."), "[111z] 123m456p78s99p+9s round:E"
    ),
    "dragon": Entry(later("Three or four of one dragon; each such set counts."), "[777z] 123m456p78s99p+9s"),
    "xiaosanyuan": Entry(
        later("Three or four each of two dragons, and a pair of the third."), "[555z] 666z77z123m45p+6p"
    ),
    "dasanyuan": Entry(later("Three or four each of the white, green and red dragons."), "[555z] [666z] 777z23m99p+4m"),
    "xiaosixi": Entry(
        later("Three or four each of three winds, and a pair of the fourth."), "[111z] [222z] 333z44z45p+6p"
    ),
    "dasixi": Entry(later("Three or four each of East, South, West and North."), "[111z] [222z] 333z444z5p+5p"),
    "shibaluohan": Entry(
        later("All four sets are kongs, open or concealed."), "(2222m) (5555p) [777p+7p] (3333s) 9s+9s"
    ),
    "qidui": Entry(later("Seven pairs and no meld; four alike may be two of the pairs."), "1144m2277p3399s6s+6s"),
    "shisanyao": Entry(
        later("One of every 1, 9, wind and dragon, and a second of any of them."), "19m19p19s1234566z+7z"
    ),
    "rinshan": Entry(
        later("Win on the tile that you draw after making a kong."), "[123m] (7777p) 456s23s99p+4s rinshan"
    ),
    "haitei": Entry(later("Win by drawing the last tile of the wall."), "[123m] 777p456s23s99p+4s wall-end tsumo"),
    "chankan": Entry(
        later("Win on the tile that another player adds to a pung to make a kong."),
        "[123m] 777p678s23s99p+4s chankan from:W",
    ),
    "tianhu": Entry(later("As the dealer, be dealt a hand that is already complete."), "123m456p777s23s99p+4s tenhou"),
}


def usual(ids: str) -> dict[str, Entry]:
    return {id: USUAL[id] for id in ids.split()}


def shown_by(examples: dict[str, str]) -> dict[str, Entry]:
    """The usual meanings, with a game's own examples."""
    return {id: Entry(USUAL[id].meaning, example) for id, example in examples.items()}
