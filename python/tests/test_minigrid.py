"""`keymaze.minigrid`, against MiniGrid itself."""

import csv
import doctest
import pickle
import subprocess
import sys
from collections import Counter

import gymnasium
import pytest
from minigrid import envs, wrappers
from minigrid.core.grid import Grid
from minigrid.core.world_object import Ball, Box, Goal, Wall
from minigrid.envs.babyai.core import verifier
from minigrid_oracle import fewest_actions, random_level, wander, wins
from minigrid_recipe import play, to_maze

import keymaze
from keymaze.minigrid import Plan, solve, solve_many

# One for each of MiniGrid's `step` methods that is modelled, and for each kind of instruction.
TASKS = [
    "MiniGrid-BlockedUnlockPickup-v0",
    "MiniGrid-DoorKey-5x5-v0",
    "MiniGrid-Fetch-6x6-N2-v0",
    "MiniGrid-GoToDoor-6x6-v0",
    "MiniGrid-GoToObject-6x6-N2-v1",
    "MiniGrid-KeyCorridorS3R1-v0",
    "MiniGrid-LavaGapS6-v0",
    "MiniGrid-MemoryS7-v0",
    "MiniGrid-ObstructedMaze-1Dlhb-v0",
    "MiniGrid-RedBlueDoors-6x6-v0",
    "MiniGrid-Unlock-v0",
    "MiniGrid-UnlockPickup-v0",
    "BabyAI-GoToLocalS5N2-v0",
    "BabyAI-OpenDoorDebug-v0",
    "BabyAI-OpenRedBlueDoorsDebug-v0",
    "BabyAI-PickupDistDebug-v0",
]


def make(name="MiniGrid-DoorKey-8x8-v0", seed=0, **arguments):
    env = gymnasium.make(name, **arguments)
    env.reset(seed=seed)
    return env


def agrees_with_the_oracle(env, most_states):
    """Asserts that it does, and says how the level came out."""
    plan, fewest = solve(env), fewest_actions(env, most_states)
    assert plan.status == "unsolvable" or wins(env, plan.actions)
    assert fewest in (plan.steps, "too many")
    return "too many" if fewest == "too many" else plan.status


def test_the_published_optima(root):
    table = root / "../shared/public/minigrid-optimal.tsv"
    if not table.exists():
        pytest.skip(f"{table} is absent")
    rows = list(csv.DictReader(table.read_text().splitlines(), delimiter="\t"))
    levels = [make(row["env"], int(row["seed"])) for row in rows]
    assert rows
    for row, env, plan in zip(rows, levels, solve_many(levels), strict=True):
        assert (plan.steps, plan.in_time) == (int(row["actions"]), True), row
        assert wins(env, plan.actions), row


def test_random_levels_against_the_oracle():
    outcomes = Counter()
    # The last three are won by a step onto lava, or need what is held at the start.
    for seed in *range(200), 1141, 1912, 2785:
        env = wander(random_level(seed), seed, most=seed % 2 * 8)
        outcomes[agrees_with_the_oracle(env, 500)] += 1
    assert outcomes["solved"] > 100
    assert outcomes["unsolvable"] > 20


@pytest.mark.parametrize("name", TASKS)
def test_each_task_in_mid_episode(name):
    for seed in range(2):
        env = wander(make(name, seed), seed, most=12)
        agrees_with_the_oracle(env, 500)


@pytest.mark.parametrize("name", [*TASKS, "BabyAI-GoToSeqS5R2-v0", "BabyAI-KeyInBox-v0"])
def test_each_action_of_a_plan_brings_the_win_one_nearer(name):
    env = make(name, 3)
    actions = solve(env).actions
    for done, action in enumerate(actions):
        assert solve(env).steps == len(actions) - done
        _, reward, terminated, truncated, _ = env.step(action)
    assert (reward > 0, terminated, truncated) == (True, True, False)
    # Saying `done` leaves no trace.
    assert solve(env).actions == ([6] if "MiniGrid-GoTo" in name else [])


@pytest.mark.parametrize("name", ["1Q", "2Q", "Full"])
def test_the_larger_obstructed_mazes(name):
    env = make(f"MiniGrid-ObstructedMaze-{name}-v1")
    assert wins(env, solve(env).actions)


def test_babyai_takes_a_target_to_be_where_it_was_until_the_next_drop():
    env = random_level(1)
    env.grid, env.carrying = Grid(7, 3), None
    env.grid.wall_rect(0, 0, 7, 3)
    env.grid.set(2, 1, Box("red"))
    env.grid.set(5, 1, Ball("red"))
    env.agent_pos, env.agent_dir = (1, 1), 0
    ball, box = (verifier.GoToInstr(verifier.ObjDesc(kind)) for kind in ("ball", "box"))
    env.instrs = verifier.BeforeInstr(ball, box)
    env.instrs.reset_verifier(env)
    env.step(env.actions.toggle)
    assert solve(env).steps == fewest_actions(env, 500) == 6
    env.step(env.actions.drop)
    assert (solve(env).status, fewest_actions(env, 500)) == ("unsolvable", None)


def test_wrappers_are_seen_through_and_nothing_changes():
    env = make("BabyAI-UnlockPickup-v0")
    before, plan = pickle.dumps(env.unwrapped), solve(env.unwrapped)
    assert pickle.dumps(env.unwrapped) == before
    for wrap in wrappers.FullyObsWrapper, wrappers.ImgObsWrapper, wrappers.PositionBonus:
        env = wrap(env)
        assert solve(env) == plan
    assert [env.step(action)[2] for action in plan.actions][-2:] == [False, True]
    assert pickle.loads(pickle.dumps(plan)) == plan


def test_a_batch_reads_each_environment_as_it_comes():
    env = make()
    plans = solve_many(env for seed in range(9) if env.reset(seed=seed))
    assert plans == [solve(make(seed=seed)) for seed in range(9)]
    assert solve_many([]) == []


def test_lost_levels():
    env = make("MiniGrid-LavaGapS5-v0")
    assert env.step(2)[1:3] == (0, True)
    assert solve(env) == Plan(status="unsolvable")
    env = make()
    cells = env.unwrapped.grid.grid
    cells[:] = [None if obj and obj.type == "key" else obj for obj in cells]
    plan = solve(env)
    assert (plan.status, [it.code for it in plan.findings]) == ("unsolvable", ["key-missing"])


def test_a_grid_without_walls_is_not_faced_out_of():
    env = make().unwrapped
    env.grid, env.agent_pos, env.agent_dir = Grid(3, 3), (1, 0), 0
    env.grid.set(0, 0, Goal())
    assert solve(env).actions == [1, 1, 2]


def test_the_step_limit_is_reported():
    assert [solve(make(max_steps=most)).in_time for most in (16, 17)] == [False, True]


@pytest.mark.parametrize(("inner", "outer"), [(16, 99), (17, 99), (99, 16), (99, 17)])
def test_every_time_limit_is_heeded_as_the_episode_goes_on(inner, outer):
    env = gymnasium.wrappers.TimeLimit(make(max_episode_steps=inner), outer)
    env.reset(seed=0)
    while (plan := solve(env)).steps > 1:
        assert plan.in_time == (min(inner, outer) == 17)
        env.step(plan.actions[0])


@pytest.mark.parametrize(
    ("limits", "limit"), [({"timeout": 0}, "time"), ({"max_memory": "1K"}, "memory")]
)
def test_a_limit_gives_unknown(limits, limit):
    env = make("MiniGrid-ObstructedMaze-Full-v1")
    for plan in solve(env, **limits), *solve_many([env, env], **limits):
        assert (plan.status, plan.limit, plan.actions) == ("unknown", limit, None)


class Windy(envs.EmptyEnv):
    def step(self, action):
        return super().step(2)


class Curtain(Wall):
    def can_overlap(self):
        return True


class Brick(Wall):
    pass


def holding(obj, name="MiniGrid-Empty-6x6-v0"):
    env = make(name)
    env.unwrapped.grid.set(2, 2, obj)
    return env


@pytest.mark.parametrize(
    ("build", "named"),
    [
        (lambda: make("MiniGrid-Dynamic-Obstacles-5x5-v0"), "DynamicObstaclesEnv"),
        (lambda: make("MiniGrid-PutNear-6x6-N2-v1"), "PutNearEnv"),
        (lambda: make("BabyAI-PutNextLocal-v0"), "PutNextInstr"),
        (lambda: make("MiniGrid-Playground-v0"), "PlaygroundEnv, with no goal tile"),
        (lambda: holding(Goal(), "MiniGrid-Unlock-v0"), "UnlockEnv, with a goal tile"),
        (lambda: holding(Curtain()), "Curtain"),
        (lambda: holding(Box("red", Goal())), "a goal in a box"),
        (lambda: wrappers.StochasticActionWrapper(make()), "StochasticActionWrapper"),
        (lambda: wrappers.NoDeath(make(), ("lava",)), "NoDeath"),
        (lambda: next(env for env in [Windy()] if env.reset()), "Windy"),
    ],
)
def test_what_is_not_modelled_is_refused_by_name(build, named):
    with pytest.raises(keymaze.Error, match=f"{named}.* is not modelled"):
        solve(build())
    with pytest.raises(keymaze.Error, match=f"^environment 1: .*{named}"):
        solve_many([make(), build()])


def test_done_actions_are_refused(monkeypatch):
    monkeypatch.setattr(verifier, "use_done_actions", "1")
    with pytest.raises(keymaze.Error, match="BABYAI_DONE_ACTIONS"):
        solve(make("BabyAI-OpenDoor-v0"))


def test_a_subclass_without_rules_of_its_own_is_read():
    assert solve(holding(Brick())).steps == 7


def test_bad_arguments():
    with pytest.raises(keymaze.Error, match="has not been reset"):
        solve(gymnasium.make("MiniGrid-Empty-5x5-v0"))
    with pytest.raises(TypeError, match="expected a MiniGrid environment"):
        solve("MiniGrid-Empty-5x5-v0")
    with pytest.raises(TypeError, match="goal"):
        solve(make(), goal="keys")
    with pytest.raises(keymaze.Error, match="16,384 cells"):
        solve(make("MiniGrid-Empty-5x5-v0", size=128))
    assert solve(make("MiniGrid-Empty-5x5-v0", size=127)).steps == 2 * 124 + 1
    env = make().unwrapped
    env.agent_pos = (8, 1)
    with pytest.raises(keymaze.Error, match=r"\(8, 1\) is outside"):
        solve(env)


def test_the_package_needs_no_minigrid():
    code = "import sys; sys.modules.update(minigrid=None, gymnasium=None); import keymaze.minigrid"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_recipe_refuses_a_level_with_no_goal_tile():
    for use in to_maze, lambda env: play(env, "R"):
        with pytest.raises(keymaze.Error, match="no goal tile"):
            use(make("MiniGrid-Unlock-v0"))


def test_the_docs(root):
    page = doctest.testfile(str(root / "docs/minigrid.md"), False, encoding="utf-8")
    for failed, tried in page, doctest.testmod(keymaze.minigrid):
        assert (failed, tried > 0) == (0, True)


def test_a_target_that_was_moved_is_refused():
    env = make("MiniGrid-GoToObject-6x6-N2-v1").unwrapped
    env.carrying = env.grid.get(*env.target_pos)
    env.grid.set(*env.target_pos, None)
    with pytest.raises(keymaze.Error, match="has been moved"):
        keymaze.minigrid.solve(env)
