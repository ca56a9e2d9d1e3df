"""An environment's grid and agent, as the extension takes them.

What is modelled is known by the class of MiniGrid's that defines its behaviour. So a subclass that
changes only the layout or the looks is read, and one with rules of its own is refused.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any

from keymaze._error import Error, shown

MOST_CELLS = 127 * 127
EMPTY, FLOOR, LAVA, GOAL, THING = ".", "_", "~", "G", "*"
_GROUND = {"Wall": "#", "Floor": FLOOR, "Lava": LAVA, "Goal": GOAL}
_ITEMS = ("Key", "Ball", "Box")
_RULES = {"can_overlap", "can_pickup", "toggle"}
_WRAPPERS_WITH_RULES = {"ActionWrapper", "MoveActionWrapper", "NoDeath"}


def not_modelled(what: str, help: str | None = None) -> Error:
    """The refusal of something, by its name."""
    return Error(f"{what} is not modelled", help)


def name_of(cls: type) -> str:
    """A class's bare name if it is MiniGrid's, and otherwise its full one."""
    is_minigrids = cls.__module__.startswith("minigrid.")
    return cls.__name__ if is_minigrids else f"{cls.__module__}.{cls.__qualname__}"


@cache
def _kind(cls: type) -> str:
    """The object of MiniGrid's that this class behaves as."""
    for base in cls.__mro__:
        if name_of(base) in (*_GROUND, *_ITEMS, "Door"):
            return base.__name__
        if _RULES & vars(base).keys():
            break
    raise not_modelled(f"the object {name_of(cls)}")


class _Symbols(dict[type, str]):
    """The ground for each class. Reading it is most of the time for a small level."""

    def __missing__(self, cls: type) -> str:
        return self.setdefault(cls, _GROUND.get(_kind(cls), THING))


_SYMBOLS = _Symbols({type(None): EMPTY})


@cache
def _is_environment(cls: type) -> bool:
    """False for a wrapper that can be seen through, or anything else."""
    if any(base.__name__ in _WRAPPERS_WITH_RULES for base in cls.__mro__):
        raise not_modelled(
            f"the wrapper {cls.__name__}, which changes what actions do,",
            "pass env.unwrapped for a plan under MiniGrid's own rules",
        )
    return "MiniGridEnv" in map(name_of, cls.__mro__)


class World:
    """`objects` are the doors and the items, and `things` their records, in the same order."""

    def __init__(self, given: Any) -> None:
        env: Any = given
        self._steps_left: list[int] = []
        while not _is_environment(env.__class__):
            # Gymnasium's TimeLimit, which `max_episode_steps` adds, keeps a count of its own.
            if "_max_episode_steps" in getattr(env, "__dict__", ()):
                self._steps_left.append(env._max_episode_steps - (env._elapsed_steps or 0))
            if (env := getattr(env, "env", None)) is None:
                hint = "; pass its .envs to solve_many" if hasattr(given, "envs") else ""
                raise TypeError(f"expected a MiniGrid environment, not {shown(given)}{hint}")
        self.env, self.width, cells = env, int(env.grid.width), env.grid.grid
        if env.agent_pos is None:
            raise Error("the environment has not been reset", "call env.reset() first")
        if len(cells) > MOST_CELLS:
            raise Error(f"the grid has {len(cells):,} cells, and the most is {MOST_CELLS:,}")
        if not 0 <= env.agent_dir < 4:
            raise Error(f"agent_dir must be 0 to 3, not {shown(env.agent_dir)}")
        self.agent = self.cell(env.agent_pos)
        self.ground = "".join([_SYMBOLS[type(obj)] for obj in cells])
        self.objects: list[Any] = []
        self.things: list[dict[str, Any]] = []
        self._ids: set[int] = set()
        for cell in self.cells_of(THING):
            self._add(cells[cell], {"at": cell})
        if env.carrying is not None:
            self._add(env.carrying, "held")

    def _add(self, obj: Any, place: str | dict[str, int]) -> None:
        kind = _kind(obj.__class__)
        if kind not in _ITEMS and "at" not in place:
            raise not_modelled(f"a {obj.type} in a box or in the hand")
        if id(obj) in self._ids:
            raise not_modelled(f"one {obj.color} {obj.type} in two places")
        door = kind == "Door" and {
            "door": {"open": bool(obj.is_open), "locked": bool(obj.is_locked)}
        }
        self._ids.add(id(obj))
        self.objects.append(obj)
        self.things.append({"kind": door or kind.lower(), "colour": obj.color, "place": place})
        if kind == "Box" and obj.contains is not None:
            self._add(obj.contains, {"inside": len(self.things) - 1})

    def cell(self, position: Iterable[int]) -> int:
        """The number of the cell at MiniGrid's (x, y)."""
        x, y = map(int, position)
        if not (0 <= x < self.width and 0 <= y < self.env.grid.height):
            raise Error(f"the position ({x}, {y}) is outside the grid")
        return y * self.width + x

    def cells_of(self, symbol: str) -> list[int]:
        """The cells with that ground."""
        cells, cell = [], -1
        while (cell := self.ground.find(symbol, cell + 1)) >= 0:
            cells.append(cell)
        return cells

    def numbers(self, objects: Iterable[Any]) -> list[int]:
        """Those of the objects that are still among the things."""
        wanted = set(map(id, objects))
        return [number for number, obj in enumerate(self.objects) if id(obj) in wanted]

    def remember(self, cell: int) -> int:
        """Adds a thing for a cell that BabyAI still takes an object to be on."""
        self.objects.append(None)
        self.things.append({"kind": "ball", "colour": "", "place": {"remembered": cell}})
        return len(self.things) - 1

    def record(self, objectives: list[dict[str, Any]]) -> dict[str, Any]:
        """All that is needed of the environment, and no reference to it."""
        return {
            "width": self.width,
            "ground": self.ground.replace(THING, EMPTY),
            "agent": (self.agent, int(self.env.agent_dir)),
            "things": self.things,
            "objectives": objectives,
            "steps_remaining": int(min([self.env.steps_remaining, *self._steps_left])),
        }
