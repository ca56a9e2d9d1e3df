from collections.abc import Iterable
from typing import Any, final

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Self

__all__ = ["MAX_BYTES", "VERSION", "Drawing", "Job", "Records", "generate"]

MAX_BYTES: int
VERSION: str

@final
class Job:
    def __new__(
        cls,
        *,
        goal: str | None = None,
        breaks: int | None = None,
        consumable: list[str] | None = None,
        hold: list[str] | None = None,
        split_start: bool = False,
        legend: tuple[bytes, str | None] | None = None,
        puzzle: str | None = None,
        timeout: float | None = None,
        max_memory: int | None = None,
        threads: int | None = None,
    ) -> Self: ...
    def solve(self, maze: object) -> dict[str, Any]: ...
    def check(self, maze: object) -> dict[str, Any]: ...
    def solve_many(self, mazes: Iterable[object]) -> Records: ...
    def check_many(self, mazes: Iterable[object]) -> Records: ...
    def verify(self, maze: object, moves: str) -> dict[str, Any]: ...
    def draw(
        self, maze: object, moves: str | None, soft_lock: bool, layers: bool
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
    def limit(self) -> str | None: ...
    def render(self, format: str) -> bytes: ...

def generate(family: str, size: tuple[int, int], keys: int, seed: int) -> str: ...
