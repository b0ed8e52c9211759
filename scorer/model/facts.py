"""What is true of a win, as typed keys: `facts[HONBA]` is an int, and a misspelt key does not type-check."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Generic, Literal, TypeVar

T = TypeVar("T")

# "tiles" must be in the set; "visible tiles" also use up copies; "losers" cannot name the winner;
# "value" stands in place of the tiles; "meld" is a region's own kind of meld; "option" changes the rules.
Role = Literal["tiles", "visible tiles", "losers", "value", "meld", "option"] | None
TILE_ROLES: tuple[Role, ...] = ("tiles", "visible tiles")


class Key:
    """Keys compare by identity, so two regions may each have their own `pao`."""

    __slots__ = ("name", "role")

    def __init__(self, name: str, role: Role = None) -> None:
        self.name = name
        self.role = role

    def __repr__(self) -> str:
        return self.name


Setting = tuple[Key, object]
Settings = tuple[Setting, ...]


class Fact(Key, Generic[T]):
    def __init__(self, name: str, default: T, role: Role = None) -> None:
        super().__init__(name, role)
        self.default = default

    def being(self, value: T) -> Settings:
        return ((self, value),)


if TYPE_CHECKING:  # a dictionary, which is quick, seen through an interface that is typed

    class Facts:
        def __init__(self, settings: Iterable[Setting] = ()) -> None: ...
        def __getitem__(self, fact: Fact[T]) -> T: ...
        def __contains__(self, fact: Key) -> bool: ...
        def __iter__(self) -> Iterator[Key]: ...
        def __len__(self) -> int: ...
        def get(self, fact: Fact[T], default: T | None = None) -> T | None: ...
        def setdefault(self, fact: Key, value: object) -> object: ...  # only while they are gathered
        def items(self) -> Iterable[Setting]: ...

else:

    class Facts(dict):
        __slots__ = ()

        def __missing__(self, fact):
            return fact.default
