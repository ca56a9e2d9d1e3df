"""The fewest actions that win a MiniGrid or BabyAI environment, by MiniGrid's own rules.

>>> import gymnasium, minigrid
>>> env = gymnasium.make("MiniGrid-DoorKey-5x5-v0")
>>> _ = env.reset(seed=1)
>>> solve(env).steps
7

This module never imports minigrid: it only reads the environments that it is given.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from keymaze import _native
from keymaze._error import Error
from keymaze._options import Limits, job
from keymaze._results import Finding, _Result
from keymaze.minigrid._tasks import LOST, objectives
from keymaze.minigrid._world import World

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Plan", "solve", "solve_many"]


@dataclass(frozen=True, kw_only=True, repr=False)
class Plan(_Result):
    """What `solve` found.

    Attributes:
        status: "solved", "unsolvable" or, if a limit was reached, "unknown".
        steps: The number of actions, if solved.
        actions: The fewest actions that win, as MiniGrid's integers, if solved.
        in_time: Whether they fit in what `max_steps` and `max_episode_steps` leave, if solved.
        limit: "time" or "memory", if unknown.
        lower_bound: No plan has fewer actions, if unknown.
        findings: The causes, if unsolvable. A cell is `(y, x)`.
    """

    status: Literal["solved", "unsolvable", "unknown"]
    steps: int | None = None
    actions: list[int] | None = None
    in_time: bool | None = None
    limit: str | None = None
    lower_bound: int | None = None
    findings: list[Finding] = field(default_factory=list)


def solve(env: Any, **limits: Unpack[Limits]) -> Plan:
    """Finds the fewest actions that win from the present state, or proves that none do.

    Args:
        env: A MiniGrid environment that has been reset, wrapped or not. It is left unchanged.
        timeout, max_memory, threads: As for `keymaze.solve`.

    Raises:
        keymaze.Error: If the task, an object or a wrapper is not modelled.
    """
    return _plans(job("solve", limits, Limits), [_read(env)])[0]


def solve_many(envs: Iterable[Any], **limits: Unpack[Limits]) -> list[Plan]:
    """`solve` for each environment, on every core.

    Each is read as it is yielded, so a generator may reset and yield the same one many times.
    """
    search, worlds = job("solve_many", limits, Limits), []
    for index, env in enumerate(envs):
        try:
            worlds.append(_read(env))
        except Error as error:
            raise Error(f"environment {index}: {error.message}", error.help) from None
    return _plans(search, worlds)


def _read(env: Any) -> dict[str, Any]:
    world = World(env)
    return world.record(objectives(world))


def _plans(search: _native.Job, worlds: list[dict[str, Any]]) -> list[Plan]:
    plans = []
    records = _native.minigrid_plans(search, worlds)
    for world, (actions, stop, causes) in zip(worlds, records, strict=True):
        if stop is not None:
            plans.append(Plan(status="unknown", limit=stop[0], lower_bound=stop[1]))
        elif world["objectives"] == LOST:
            # The episode has failed, which is no fault of the level.
            plans.append(Plan(status="unsolvable"))
        elif actions is None:
            findings = [
                Finding(
                    code=code,
                    severity="error",
                    message=message,
                    cells=[(y, x) for y, x in cells],
                    kinds=kinds,
                )
                for code, message, cells, kinds in causes
            ]
            plans.append(Plan(status="unsolvable", findings=findings))
        else:
            steps = len(actions)
            in_time = steps <= world["steps_remaining"]
            plans.append(Plan(status="solved", steps=steps, actions=list(actions), in_time=in_time))
    return plans
