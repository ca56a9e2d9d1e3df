"""One maze at a time."""

import pickle

import pytest

import keymaze
from keymaze import SoftLock, check, draw, generate, solve, verify

TRAP = ["..A.0.A.1", "####a####"]


@pytest.mark.parametrize(
    ("maze", "options", "steps"),
    [
        ("a0.A.1", {}, 6),
        ("0#1", {}, None),
        ("0#1", {"breaks": 1}, 2),
        ("0##1", {"breaks": 10**30}, 3),
        ("a0.1", {"goal": "keys"}, 1),
        ("a0.1", {"goal": "keys-and-exit"}, 4),
        ("a0.1", {"win": "all a"}, 4),
        ("a0.1", {"win": "a", "goal": "none"}, 1),
        ("0..1", {"start": (0, 2)}, 1),
        ("0.1.", {"exits": [[0, 3]]}, 3),
        ("0aAA1", {"consumable": ["a"]}, None),
        ("0aAA1", {"consumable": "all"}, None),
        ("0aAA1", {"consumable": None, "goal": None}, 4),
        ("0AA1", {"consumable": "a", "hold": "a, a"}, 3),
        ("0AA1", {"consumable": {"a"}, "hold": ("a",)}, None),
        (["a....", ".....", "..@..", ".....", "....b"], {"split_start": True}, 4),
        ("0<1", {"legend": "arrows"}, None),
        ("0>1", {"legend": "arrows", "timeout": float("inf"), "max_memory": "1.5 gib"}, 2),
    ],
)
def test_options_set_the_rules(maze, options, steps):
    solution = solve(maze, **options)
    assert (solution.steps, solution.status) == (steps, "solved" if steps else "unsolvable")


@pytest.mark.parametrize(
    "maze", ["01", "0.2#2.1", "@a#b@", "a.@#@.A.b", generate(3), generate(3, family="vault")]
)
def test_cells_are_those_of_a_replay(maze):
    solution = solve(maze)
    replay = verify(maze, solution.moves)
    assert (replay.verdict, replay.steps, replay.cells) == ("ok", solution.steps, solution.cells)


def test_cells_follow_slides_and_teleports():
    tiles = {
        "~": "ice",
        "t": {"teleport": "t"},
        "T": {"landing": "t"},
        "+": ["solid", {"on": "lit"}],
    }
    legend = {"inherit": True, "tiles": tiles, "win": "lit"}
    cells = [(0, 1), (0, 1), (0, 4), (0, 7), (0, 8)]
    assert solve("+0~~.t#T1", legend=legend).cells == cells


def test_an_unknown_verdict_says_what_was_proved():
    unknown, known = check(TRAP, max_memory=1), check(TRAP)
    assert (unknown.proved_winnable, unknown.proved_losable) == (False, False)
    assert (known.proved_winnable, known.proved_losable) == (None, None)


def test_a_puzzle_has_its_own_answer():
    assert solve("2 2\n01\n10", puzzle="boj-2206").answer == 3
    assert solve([[0, 1], [1, 0]], puzzle="leetcode-1293", breaks=0).answer == -1
    assert solve("01").answer is None
    assert solve("1 3\n*#X", puzzle="hdu-1885").answer == "The poor student is trapped!"
    assert solve([[0, 1], [1, 0]], puzzle="leetcode-2290").answer == 1


def test_a_puzzle_without_a_goal_is_only_solved():
    maze, solver = "1\n2 2\n$$\n$*\n0\n", keymaze.Solver(puzzle="boj-9328")
    assert solver.solve(maze).answer == 3
    for verb in (solver.check, solver.fix, solver.distances):
        with pytest.raises(keymaze.Error, match="cannot be won or lost"):
            verb(maze)


def test_the_fewest_breaks_are_found():
    solution = solve("0##1\n.#..", breaks="fewest")
    assert (solution.breaks, solution.steps) == (1, 5)


@pytest.mark.parametrize(
    ("limits", "limit"), [({"timeout": 0.05}, "time"), ({"max_memory": "1K"}, "memory")]
)
def test_a_limit_gives_unknown(hard, limits, limit):
    maze, options = hard[0], hard[1] | limits
    solution = solve(maze, **options)
    assert (solution.status, solution.steps, solution.unknown.limit) == ("unknown", None, limit)
    assert pickle.loads(pickle.dumps(solution)) == solution
    assert check(maze, **options).limit == limit
    assert draw(maze, **options).limit == limit


def test_a_long_search_is_finished():
    maze = generate(1, size=(200, 200), keys=26, family="hall")
    assert solve(maze).steps == keymaze.solve_many([maze]).steps[0] > 0


def test_check_says_why():
    report = check(TRAP, consumable="a")
    assert (report.verdict, report.steps, report.required_keys) == ("soft-lock", 6, ["a"])
    assert report.soft_lock == SoftLock(steps=4, moves="DULL")
    finding = check("0Aa1").findings[0]
    assert (finding.code, finding.severity, finding.kinds) == (
        "key-behind-own-door",
        "error",
        ["a"],
    )
    assert (0, 2) in finding.cells


def test_verify_names_the_first_bad_move():
    replay = verify("0.A1", "RRR")
    assert (replay.verdict, replay.steps, replay.position) == ("illegal-move", 1, (0, 1))
    assert verify("0.A1", "RRR", hold="a").verdict == "ok"
    assert verify("0.A1", "").verdict == "goal-not-met"


def test_results_pickle():
    for result in solve(TRAP), check(TRAP, consumable="a"), verify(TRAP, "U"):
        assert pickle.loads(pickle.dumps(result)) == result


def test_generate_is_seeded():
    maze = generate(7, size=(11, 13), keys=2, family="maze")
    assert maze == generate(7, size=(11, 13), keys=2, family="maze") != generate(8, size=(11, 13))
    assert maze.startswith("11 13\n")
    assert check(maze).required_keys == ["a", "b"]


def test_what_is_skipped_is_a_warning_at_the_callers_line():
    with pytest.warns(UserWarning, match="line 1, column 1: skipped a title") as caught:
        solution = solve("My first maze!\n0.#\n#.1")
    assert (caught[0].filename, solution.warnings) == (__file__, [str(caught[0].message)])
    with pytest.warns(UserWarning, match='no key or door of the kind "z"'):
        verify("01", "R", hold="z")


def test_pictures(tmp_path):
    picture = draw(TRAP)
    assert picture._repr_svg_().startswith("<svg")
    assert "Shortest route: 6 steps" in str(picture)
    picture.save(tmp_path / "maze.png")
    assert (tmp_path / "maze.png").read_bytes().startswith(b"\x89PNG")
    with pytest.raises(keymaze.Error, match="unknown picture format"):
        picture.save(tmp_path / "maze.gif")
    assert not (tmp_path / "maze.gif").exists()
    choices = [{}, {"soft_lock": True}, {"fix": True}, {"moves": "LL"}, {"layers": True}]
    assert len({str(draw(TRAP, consumable="a", **choice)) for choice in choices}) == len(choices)


def test_a_picture_is_saved_whole_or_not_at_all(tmp_path):
    resource = pytest.importorskip("resource")
    picture, file, link = draw(TRAP), tmp_path / "maze.svg", tmp_path / "link.svg"
    file.write_text("old")
    file.chmod(0o640)
    link.symlink_to(file)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        for path in file, link, tmp_path / "new.svg":
            with pytest.raises(OSError, match="too large"):
                picture.save(path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert file.read_text() == "old"
    picture.save(link)
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == (picture.render("svg"), 0o640)
    assert set(tmp_path.iterdir()) == {file, link}
    with pytest.raises(FileNotFoundError, match=r"absent.maze\.svg"):
        picture.save(tmp_path / "absent" / "maze.svg")


def test_a_picture_pickles():
    picture = draw(TRAP, layers=True)
    copy = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(picture))))
    for format in "svg", "PNG", "html", "txt", "ansi":
        assert copy.render(format) == picture.render(format)
    with pytest.raises(keymaze.Error, match="unknown picture format"):
        copy.render("gif")
    assert pickle.loads(pickle.dumps(draw(TRAP, max_memory=1))).limit == "memory"


def test_a_side_view_takes_its_physics_as_numbers():
    physics = {"cell": 1, "gravity": 30, "run": 5, "width": 0.6, "height": 0.8}
    legend = {"inherit": True, "gravity": True, "physics": physics, "bottom": "wall"}
    level = "....\n....\n.0.1\n.###"
    verdicts = [keymaze.check(level, legend=legend | {"jumps": [{"speed": it}]}) for it in (4.5, 9)]
    assert [report.verdict for report in verdicts] == ["soft-lock", "ok"]
    legend |= {"jumps": [{"speed": 9, "trick": True}]}
    assert keymaze.verify(level, "LDURRR", legend=legend).tricks == [2, 3]
