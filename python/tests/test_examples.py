"""The docs, the examples and the benchmark's searches, on the real packages."""

import doctest
import subprocess
import sys

import benchmark
import gymnasium
import minigrid.wrappers
import minigrid_recipe
import numpy as np
import pytest
from minigrid_recipe import LEGEND, play, to_maze

import keymaze


@pytest.mark.parametrize(
    "page",
    ["docs/python.md", "docs/games.md", "docs/rooms.md", "docs/shuffle.md", "python/README.md"],
)
def test_the_manual(root, page):
    failed, tried = doctest.testfile(str(root / page), False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)


def test_the_wheels_description_stands_alone(root):
    assert "](" not in (root / "python/README.md").read_text("utf-8").replace("](https://", "")


def test_the_docstrings():
    failed, tried = doctest.testmod(keymaze)
    assert (failed, tried > 5) == (0, True)


def test_the_dask_example(root):
    example = [sys.executable, "python/examples/dask_cluster.py"]
    lines = subprocess.check_output(example, text=True, timeout=120).splitlines()
    counts = dict(line.split(": ") for line in lines[:-1])
    assert (sum(map(int, counts.values())), counts["error"]) == (2000, "1")
    assert lines[-1] == 'level 1234: unknown tile "?"'


def doorkey(side, seed):
    env = gymnasium.make(f"MiniGrid-DoorKey-{side}x{side}-v0")
    env.reset(seed=seed)
    return env


@pytest.mark.parametrize("side", [5, 6, 8, 16])
def test_routes_win_real_doorkey_levels(side):
    for seed in range(20):
        env = doorkey(side, seed)
        maze = to_maze(env)
        report = keymaze.check(maze, legend=LEGEND)
        assert (report.verdict, report.required_keys) == ("ok", ["yellow"])
        solution = keymaze.solve(maze, legend=LEGEND)
        assert solution.cells[0][::-1] == tuple(env.unwrapped.agent_pos)
        actions, reward = play(env, solution.moves)
        assert reward > 0
        assert actions > solution.steps
        assert solution.cells[-1][::-1] == tuple(env.unwrapped.agent_pos)


def test_the_minigrid_example(capsys):
    minigrid_recipe.main()
    assert "200 solved" in capsys.readouterr().out


def test_a_minigrid_encoding_is_no_batch():
    env = doorkey(8, 0)
    encoding = env.unwrapped.grid.encode()
    views = [env.reset()[0], minigrid.wrappers.FullyObsWrapper(env).reset()[0]]
    for array in encoding, encoding.T, encoding[None], *(view["image"] for view in views):
        with pytest.raises(keymaze.Error, match="MiniGrid"):
            keymaze.solve_many(array, legend=LEGEND)
    with pytest.raises(keymaze.Error, match="MiniGrid"):
        keymaze.solve(encoding)


def test_mazes_of_three_columns_are_a_batch(legend):
    stack = np.array([[[2, 0, 0], [1, 1, 0], [3, 0, 0]]] * 3)
    assert keymaze.solve_many(stack, legend=legend).steps.tolist() == [6, 6, 6]


@pytest.mark.parametrize("family", [*benchmark.FAMILIES, "sealed"])
def test_the_benchmarks_searches_agree(family):
    texts = [keymaze.generate(seed, size=(16, 16), keys=3, family=family) for seed in range(10)]
    for search in benchmark.plain_python, benchmark.with_networkx:
        assert benchmark.in_python(search, texts)[1] == keymaze.solve_many(texts).steps.tolist()
