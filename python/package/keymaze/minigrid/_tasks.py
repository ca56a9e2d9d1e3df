"""What is left of an environment's task, as objectives for the extension.

Each function here restates one `step` method of MiniGrid's.
"""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, TypeAlias

from keymaze.minigrid._world import GOAL, LAVA, World, name_of, not_modelled

Task: TypeAlias = list[dict[str, Any]]


def _objective(
    verb: str,
    targets: list[int],
    stage: int = 0,
    no_pickup: Iterable[int] = (),
    no_toggle: Iterable[int] = (),
) -> dict[str, Any]:
    banned = {"no_pickup": list(no_pickup), "no_toggle": list(no_toggle)}
    return {"verb": verb, "targets": targets, "stage": stage, **banned}


WON: Task = []
LOST: Task = [_objective("enter", [])]


def objectives(world: World) -> Task:
    """The task, or an error that names what is not modelled."""
    read, name = _reader(world.env.__class__), type(world.env).__name__
    if "step" in vars(world.env):
        raise not_modelled(f"{name} with its step method replaced")
    if (read is _enter_goal) != (GOAL in world.ground):
        what = "no goal tile and no task" if read is _enter_goal else "a goal tile beside its task"
        raise not_modelled(f"{name}, with {what},")
    task = read(world)
    return LOST if task and world.ground[world.agent] == LAVA and world.env.step_count else task


@cache
def _reader(cls: type) -> Callable[[World], Task]:
    steps = [name_of(base) for base in cls.__mro__ if "step" in vars(base)]
    own = " and ".join(steps[: steps.index("MiniGridEnv")])
    if own not in _READERS:
        raise not_modelled(
            f"the task of {cls.__name__}", f"its rules are in the step method of {own}"
        )
    return _READERS[own]


def _enter_goal(world: World) -> Task:
    goals = world.cells_of(GOAL)
    return WON if world.agent in goals and world.env.step_count else [_objective("enter", goals)]


def _pick_up(world: World) -> Task:
    env = world.env
    return WON if env.carrying is env.obj else [_objective("pick_up", world.numbers([env.obj]))]


def _fetch(world: World) -> Task:
    env = world.env
    wanted = [
        it for it in world.objects if (it.type, it.color) == (env.targetType, env.targetColor)
    ]
    if env.carrying is not None:
        return WON if env.carrying in wanted else LOST
    return [_objective("pick_up", world.numbers(wanted), no_pickup=range(len(world.things)))]


def _unlock(world: World) -> Task:
    return WON if world.env.door.is_open else [_objective("open", world.numbers([world.env.door]))]


def _red_then_blue(world: World) -> Task:
    env = world.env
    if env.blue_door.is_open:
        return WON if env.red_door.is_open else LOST
    red, blue = world.numbers([env.red_door]), world.numbers([env.blue_door])
    first = [] if env.red_door.is_open else [_objective("open", red, no_toggle=blue)]
    return [*first, _objective("open", blue, 1, no_toggle=red)]


def _stop_beside(world: World) -> Task:
    (x, y), grid = world.env.target_pos, world.env.grid
    beside = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
    cells = [world.cell((x, y)) for x, y in beside if 0 <= x < grid.width and 0 <= y < grid.height]
    return [_objective("stop_at", cells, no_toggle=range(len(world.things)))]


def _stop_beside_object(world: World) -> Task:
    env = world.env
    # Up to minigrid 3.3 the goal is the cell that the target began in, and later the target itself.
    if "target_pos" not in env.step.__code__.co_names:
        there = env.grid.get(*env.target_pos)
        if there is None or (there.type, there.color) != (env.targetType, env.target_color):
            raise not_modelled("going to an object that has been moved")
    return _stop_beside(world)


def _memory(world: World) -> Task:
    success, failure = world.cell(world.env.success_pos), world.cell(world.env.failure_pos)
    world.ground = world.ground[:failure] + LAVA + world.ground[failure + 1 :]
    task = [_objective("enter", [success], no_pickup=range(len(world.things)))]
    return WON if world.agent == success else task


def _babyai(world: World) -> Task:
    root = world.env.instrs
    task = _instruction(world, root)
    if root.verify.__globals__["use_done_actions"]:
        raise not_modelled("BabyAI with BABYAI_DONE_ACTIONS set")
    return WON if world.env.step_count and _has_been_met(world, root) else task


def _instruction(world: World, instr: Any, stage: int = 0, can_fail: bool = True) -> Task:
    name = name_of(type(instr))
    if name == "AndInstr" or (name in ("BeforeInstr", "AfterInstr") and not instr.strict):
        parts = [(instr.instr_a, instr.a_done), (instr.instr_b, instr.b_done)]
        task = []
        for part, outcome in parts[::-1] if name == "AfterInstr" else parts:
            if outcome != "success":
                # "And" takes no notice when a strict part fails.
                task += _instruction(world, part, stage, can_fail=name != "AndInstr")
            stage += name != "AndInstr"
        return task
    if name not in ("GoToInstr", "OpenInstr", "PickupInstr"):
        is_strict = name in ("BeforeInstr", "AfterInstr")
        raise not_modelled(f"the {'strict ' * is_strict}instruction {name}")
    wanted = instr.desc.obj_set
    targets = world.numbers(wanted)
    if name == "GoToInstr":
        if any(obj.type not in ("door", "key", "ball", "box") for obj in wanted):
            raise not_modelled("going to a wall or a floor")
        places = [world.things[target]["place"] for target in targets]
        left = [cell for cell in map(world.cell, instr.desc.obj_poss) if {"at": cell} not in places]
        return [_objective("face", targets + list(map(world.remember, left)), stage)]
    others = range(len(world.things) if instr.strict and can_fail else 0)
    if name == "OpenInstr":
        doors = [at for at in others if "door" in world.things[at]["kind"]]
        return [_objective("open", targets, stage, no_toggle=doors)]
    if world.env.carrying in wanted and not world.env.step_count:
        raise not_modelled("picking up what is held from the start")
    return [_objective("pick_up", targets, stage, no_pickup=others)]


def _has_been_met(world: World, instr: Any) -> bool:
    """A lone instruction keeps no record of its success, so this goes by the state."""
    env, name = world.env, name_of(type(instr))
    if name == "GoToInstr":
        return tuple(env.front_pos) in instr.desc.obj_poss
    # MiniGrid's own levels never begin with the target held or open. Others might.
    if name in ("OpenInstr", "PickupInstr") and type(env).__module__.startswith("minigrid."):
        return any(it is env.carrying or getattr(it, "is_open", False) for it in instr.desc.obj_set)
    return False


_READERS: dict[str, Callable[[World], Task]] = {
    "": _enter_goal,
    "BlockedUnlockPickupEnv": _pick_up,
    "KeyCorridorEnv": _pick_up,
    "ObstructedMazeEnv": _pick_up,
    "UnlockPickupEnv": _pick_up,
    "FetchEnv": _fetch,
    "UnlockEnv": _unlock,
    "RedBlueDoorEnv": _red_then_blue,
    "GoToDoorEnv": _stop_beside,
    "GoToObjectEnv": _stop_beside_object,
    "MemoryEnv": _memory,
    "RoomGridLevel": _babyai,
}
