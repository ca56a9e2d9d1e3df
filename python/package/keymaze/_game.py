"""A game that is given as code, and what the verbs say of it."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from keymaze import _native
from keymaze._error import shown
from keymaze._options import Limits, job, wrong_type
from keymaze._results import Report, SoftLock, Solution, Unknown

State = TypeVar("State", bound=Hashable)
Label = TypeVar("Label")


@dataclass(frozen=True)
class Game(Generic[State, Label]):
    """Any game of one player, for `solve`, `check` and `distances`. Each move is a step.

    >>> import keymaze
    >>> game = Game(start=1, moves=lambda n: [("add", n + 1), ("double", 2 * n)],
    ...             is_won=lambda n: n == 12)
    >>> keymaze.solve(game).steps
    4

    Attributes:
        start: The state before the first move. States are hashable, and compared with `==`.
        moves: Gives a `(label, state)` for each legal move from a state that is not won.
        is_won: Whether play ends in a state with a win.
    """

    start: State
    moves: Callable[[State], Iterable[tuple[Label, State]]]
    is_won: Callable[[State], object]

    def __post_init__(self) -> None:
        for name in "moves", "is_won":
            if not callable(getattr(self, name)):
                raise wrong_type(name, "a function of a state", getattr(self, name))
        if not isinstance(self.start, Hashable):
            raise TypeError(f"start must be hashable, such as a tuple, not {shown(self.start)}")


def solve(game: Game[Any, Label], limits: Mapping[str, object]) -> Solution[list[Label]]:
    """`keymaze.solve` for a game."""
    moves, stop = _native.solve_game(job("solve", limits, Limits), game)
    if moves is not None:
        return Solution(status="solved", steps=len(moves), moves=moves, warnings=[])
    if stop is None:
        return Solution(status="unsolvable", steps=None, moves=None, warnings=[])
    limit, least = stop
    unknown = Unknown(
        limit=limit, proved_winnable=False, lower_bound=least, best_steps=None, best_moves=None
    )
    return Solution(status="unknown", steps=None, moves=None, unknown=unknown, warnings=[])


def check(game: Game[Any, Label], limits: Mapping[str, object]) -> Report[list[Label]]:
    """`keymaze.check` for a game."""
    verdict, win, loss, limit = _native.check_game(job("check", limits, Limits), game)
    return Report(
        verdict=verdict,
        steps=None if win is None else len(win),
        moves=win,
        soft_lock=None if loss is None else SoftLock(steps=len(loss), moves=loss),
        limit=limit,
        proved_winnable=win is not None if verdict == "unknown" else None,
        proved_losable=False if verdict == "unknown" else None,
        warnings=[],
    )
