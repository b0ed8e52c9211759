"""What a word is, how a reader would type it, and the words that the framework knows."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from scorer.model.facts import Fact, Role, Settings
from scorer.model.hand import DEALER, Said
from scorer.model.payments import PaidKong
from scorer.model.phrases import later
from scorer.notation import values
from scorer.notation.values import COUNT, Kind
from scorer.text.hanzi import traditional
from scorer.text.language import is_chinese, language

T = TypeVar("T")

_KANA = re.compile("[ぁ-ヿ]")
_JAPANESE_FORMS = str.maketrans("發滿聽寶雙兩國斷對帶氣綠燈單將歸莊點絕亂", "発満聴宝双両国断対帯気緑灯単将帰荘点絶乱")


class Word(Fact[T]):
    """A fact that a line can state, along with the facts that it implies. With no `kind` it takes no value."""

    def __init__(
        self,
        name: str,
        help: str,
        aliases: str,  # separated by spaces; simplified characters stand for traditional ones too
        kind: Kind[T] | None,
        default: T,
        role: Role = None,
        implies: Settings = (),
        derive: Callable[[T], Settings] | None = None,  # facts that depend on the value
        sets: Fact[T] | None = None,  # a fact in place of the word's own
        adds_up: bool = False,  # as a stated value and tiles in sight do
    ) -> None:
        super().__init__(name, default, role)
        self.help = help
        self.aliases = aliases.split()
        self.kind = kind
        self.implies = implies
        self.is_quantity = adds_up or role in ("value", "visible tiles")
        self._derive = derive
        self._fact = sets or self

    def __format__(self, spec: str) -> str:
        return in_chinese(self.name, *self.aliases)

    def being(self, value: T) -> Settings:
        return ((self._fact, value), *self.implies, *(self._derive(value) if self._derive else ()))

    def said(self, text: str, value: T) -> Said:
        return Said(text, self, self.being(value))


AnyWord = Word[Any]


class Flag(Word[bool]):
    def __init__(self, name: str, help: str, aliases: str = "", implies: Settings = (), role: Role = None) -> None:
        super().__init__(name, help, aliases, None, False, role, implies)
        self.true = self.being(True)


def in_readers_script(spelling: str) -> str:
    """Spellings are kept in simplified characters, which a reader of Japanese or of traditional ones does not write."""
    if language.get() == "ja" or _KANA.search(spelling):
        return traditional(spelling).translate(_JAPANESE_FORMS).replace("裡", "裏")
    return traditional(spelling) if language.get() == "zh-hant" else spelling


def local_spelling(word: AnyWord) -> str:
    """A word's first alias in the reader's language. A Japanese one is known by its kana."""
    if language.get() == "en":
        return word.name
    own = (each for each in word.aliases if not each.isascii() and bool(_KANA.search(each)) == (language.get() == "ja"))
    return in_readers_script(next(own, word.name))


def in_chinese(id: str, *spellings: str) -> str:
    """The first spelling in Chinese for a reader of Chinese, and the id for anyone else.

    A rule set, a pattern, a word and a kind of line format themselves so: give a message the thing, not its id.
    """
    own = (each for each in spellings if not each.isascii() and not _KANA.search(each))
    return in_readers_script(next(own, id)) if is_chinese() else id


# Facts that several words speak of. None is "not said".
IS_SELF_DRAW = Fact[bool | None]("self-draw", None)
IS_DEALER = Fact[bool | None]("dealer", None)
DEALER_PAYS = Fact[bool | None]("dealer-pays", None)
IS_FIRST_TURN = Fact[bool | None]("first-turn", None)
NAMED = Fact[tuple[str, ...]]("as", (), "value")  # pattern ids
CLAIMED = Fact[tuple[str, ...]]("has", ())  # pattern ids, to be checked
MIXED_COUNT = Fact[str]("mixed-count", "")  # a word such as `dora:1,1z`, which may be 11z or a count and a tile
OUT = Fact[tuple[int, ...]]("out", (), "losers")  # seats that have left the deal, and pay no more
LEDGER = Fact[tuple[PaidKong, ...]]("ledger", ())  # everyone's kongs, where a game has paid them already

SELF_DRAW, ON_DISCARD = IS_SELF_DRAW.being(True), IS_SELF_DRAW.being(False)
FIRST_TURN, LATER_TURN = IS_FIRST_TURN.being(True), IS_FIRST_TURN.being(False)
_NOT_DEALER = IS_DEALER.being(False)

# fmt: off
RON = Flag("ron", later("won on a discard"), "discard 荣和 荣胡 点炮 放炮 放冲 放铳 ロン", ON_DISCARD)
TSUMO = Flag("tsumo", later("won on one's own draw"), "self-draw zimo 自摸 ツモ", SELF_DRAW)
SEAT = Word[int]("seat", later("the winner's seat; East deals"), "门风 自风", values.WIND, 1,
                 derive=lambda seat: IS_DEALER.being(seat == DEALER))
AS_DEALER = Flag("dealer", later("the winner is the dealer"), "庄 庄家 亲家 亲", SEAT.being(DEALER))
NON_DEALER = Flag("non-dealer", later("the winner is not the dealer"), "闲 闲家 子家 子", _NOT_DEALER)
ROUND = Word[int]("round", later("the round wind"), "圈风 场风", values.WIND, 0)
FROM = Word[int | None]("from", later("who discarded, or whose kong was robbed"), "点炮 放炮 放冲 放铳", values.SEAT,
                        None, "losers", ON_DISCARD, lambda seat: DEALER_PAYS.being(seat == DEALER))
RINSHAN = Flag("rinshan", later("won on a kong's replacement tile"), "kong-draw 杠开 杠上花 杠上开花 岭上开花",
               SELF_DRAW + LATER_TURN)
CHANKAN = Flag("chankan", later("robbed an added kong"), "robbed-kong 抢杠 抢杠胡 抢杠和 qianggang", ON_DISCARD)
WALL_END = Flag("wall-end", later("the wall was empty"), "海底", LATER_TURN)
HAITEI = Flag("haitei", later("drew the last tile"), "妙手回春 海底捞月 海底摸月", WALL_END.true + SELF_DRAW)
HOUTEI = Flag("houtei", later("won on the last discard"), "河底捞鱼 河底捞月", WALL_END.true + ON_DISCARD)
TENHOU = Flag("tenhou", later("the dealer won on the deal"), "heavenly 天和 天胡",
              FIRST_TURN + SELF_DRAW + SEAT.being(DEALER))
CHIIHOU = Flag("chiihou", later("a non-dealer won on the first draw"), "earthly 地和 地胡",
               FIRST_TURN + SELF_DRAW + _NOT_DEALER)
RENHOU = Flag("renhou", later("a non-dealer won on a discard before drawing"), "human 人和 人胡",
              FIRST_TURN + ON_DISCARD + _NOT_DEALER)
PASSED = Flag("passed", later("let a winning tile go, and may not yet win on a discard"), "漏胡 振听")
SEEN = Word[tuple[int, ...]]("seen", later("other tiles in sight, which are not left to win on"), "已见 现张 場に見え",
                             values.TILES, (), "visible tiles")

# What a problem asks, where that is not the score
ASKS_WAITS = Flag("waits?", later("in a problem: which tiles complete the hand?"), "听哪些牌? 何待ち?")
ASKS_PATTERNS = Flag("patterns?", later("in a problem: which patterns does it score?"), "什么番? 役は?")
ASKS_IF_IT_WINS = Flag("wins?", later("in a problem: may it win?"), "能和吗? 和了可能?")
ASKS_PAYMENT = Flag("pays?", later("in a problem: what is paid for it?"), "付多少? 何点?")
ASKS_FU = Flag("fu?", later("in a problem: how many fu has it?"), "多少符? 符は?")  # where the game has fu
_ASKED_ANYWHERE = (ASKS_WAITS, ASKS_PATTERNS, ASKS_IF_IT_WINS, ASKS_PAYMENT)
QUESTIONS = (*_ASKED_ANYWHERE, ASKS_FU)

# A rule set lists these among its words if it has them.
WILD = Word[tuple[int, ...]]("wild", later("the wild tile"), "混 龙 财神 鬼", values.TILE, (), "tiles")
FLOWERS = Word[int | tuple[int, ...]]("flowers", later("the flowers set aside, or a count"), "花 花牌",
                                      values.COUNT_OR_TILES._replace(example="3|125f"), (), "visible tiles")
FAN = Word[int | None]("fan", later("in place of the tiles: the fan, as in 8fan"), "番", COUNT, None, "value")
# fmt: on

FIRST_TURN_WINS = (TENHOU, CHIIHOU, RENHOU)
COMMON_WORDS: tuple[AnyWord, ...] = (
    *(RON, TSUMO, SEAT, AS_DEALER, NON_DEALER, ROUND, FROM),
    *(RINSHAN, CHANKAN, WALL_END, HAITEI, HOUTEI, *FIRST_TURN_WINS, PASSED, SEEN, *_ASKED_ANYWHERE),
)
