from collections.abc import Iterable
from typing import Any, Literal, final

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Self

__all__ = [
    "MAX_BYTES",
    "VERSION",
    "Drawing",
    "GameTable",
    "Job",
    "Legend",
    "Map",
    "Records",
    "Table",
    "check_game",
    "distances",
    "draft_legend",
    "fix",
    "game_table",
    "generate",
    "join_maps",
    "minigrid_plans",
    "open_maps",
    "shuffle",
    "size",
    "solve_game",
]

MAX_BYTES: int
VERSION: str

@final
class Legend:
    def __new__(cls, toml: bytes, file: str | None) -> Self: ...

@final
class Map:
    @property
    def level(self) -> str | None: ...

@final
class Job:
    def __new__(cls, options: dict[str, Any], legend: Legend | None) -> Self: ...
    def solve(self, maze: object) -> dict[str, Any]: ...
    def check(self, maze: object) -> dict[str, Any]: ...
    def solve_many(self, mazes: Iterable[object]) -> Records: ...
    def check_many(self, mazes: Iterable[object]) -> Records: ...
    def verify(self, maze: object, moves: str | list[int]) -> dict[str, Any]: ...
    def starts(self, map: Map) -> list[tuple[int, int]]: ...
    def draw(
        self,
        maze: object,
        moves: str | list[int] | None,
        soft_lock: bool,
        fix: bool,
        chart: bool,
        layers: bool,
    ) -> tuple[Drawing, list[str]]: ...

@final
class Records:
    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> dict[str, Any]: ...
    def words(self) -> tuple[list[str], NDArray[np.uint8]]: ...
    def steps(self) -> NDArray[np.int64]: ...
    def warned(self) -> list[int]: ...

@final
class Drawing:
    @property
    def limit(self) -> str | None: ...
    def render(self, format: str) -> bytes: ...

@final
class Table:
    @property
    def states(self) -> int: ...
    def after(self, moves: str) -> tuple[int | None, list[str]]: ...
    def grid(self, moves: str) -> NDArray[np.int64]: ...

@final
class GameTable:
    @property
    def states(self) -> int: ...
    def at(self, state: object) -> tuple[int | None, list[Any]] | None: ...

def solve_game(job: Job, game: object) -> tuple[list[Any] | None, tuple[str, int] | None]: ...
def check_game(
    job: Job, game: object
) -> tuple[
    Literal["ok", "unsolvable", "soft-lock", "unknown"],
    list[Any] | None,
    list[Any] | None,
    str | None,
]: ...
def game_table(job: Job, game: object) -> tuple[GameTable | None, str | None]: ...
def distances(job: Job, maze: object) -> tuple[Table | None, str | None, list[str]]: ...
def fix(job: Job, maze: object, edits: list[str] | None) -> dict[str, Any]: ...
def shuffle(job: Job, maze: object, seed: int) -> dict[str, Any]: ...
def generate(
    family: str, size: tuple[int, int], keys: int, seeds: list[int], threads: int | None
) -> list[str]: ...
def open_maps(data: bytes, name: str) -> list[Map]: ...
def join_maps(maps: list[Map]) -> Map: ...
def draft_legend(map: Map) -> str: ...
def minigrid_plans(
    job: Job, worlds: list[dict[str, Any]]
) -> list[
    tuple[bytes | None, tuple[str, int] | None, list[tuple[str, str, list[list[int]], list[str]]]]
]: ...
def size(text: str) -> int: ...
