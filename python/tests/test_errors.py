"""Bad input gets a clear error with its place."""

import pickle
import re
from pathlib import Path

import numpy as np
import pytest

import keymaze
from keymaze import Error, solve


@pytest.mark.parametrize(
    ("maze", "words"),
    [
        ("0.\n?1", 'line 2, column 1: unknown tile "?"'),
        ("0\ud8001", "line 1, column 2: this is not UTF-8"),
        (["0.", "?1"], 'cell [1, 0]: unknown tile "?"'),
        (["0..", ".1"], "cell [1, 2]: this row has 2 cells, but the first row has 3"),
        (["1 2", "01"], "a list of rows has no header"),
        ([[0, 1.5]], "cell [0, 1]: 1.5 is not a cell"),
        ([[0, True]], "cell [0, 1]: True is not a cell"),
        ([0, 1], "cell [0, 0]: 0 is not a row"),
        (["0\ud8001"], "not UTF-8"),
        (["0.\n.1"], "call solve_many"),
        (np.array([[0, 1, 2], [0, 0, 3]]), "a grid of integers needs a legend"),
        ([], "no rows"),
        (None, "None is not a maze"),
        (np.array([[0, 11]]), 'cell [0, 1]: unknown tile "11"'),
        (np.array([[0, np.nan]]), "cell [0, 1]: nan is not a cell"),
        (np.array([[0, 1e300]]), "cell [0, 1]: 1e+300 is not a cell"),
        (np.zeros((2, 2), complex), "holds complex128"),
        (np.zeros((2, 2), bool), "no start"),
        (np.zeros(4, int), "not (4,)"),
        (np.zeros((2, 2, 2), int), "call solve_many"),
        (np.ma.masked_equal([[0, 1]], 1), "masked"),
        (np.broadcast_to(0, (10**6, 10**6)), "limit"),
        (Path("absent.txt"), "absent.txt: cannot read the file"),
        (Path("examples/short-row.txt"), "short-row.txt:3:"),
        (Path("examples/mazes.jsonl"), "holds many mazes"),
        ("0<1", 'legend="arrows"'),
        ("00\n01", 'puzzle="boj-2206"'),
    ],
)
def test_bad_mazes(root, maze, words):
    with pytest.raises(Error, match=re.escape(words)) as caught:
        solve(maze)
    assert "--" not in str(caught.value)
    assert keymaze.solve_many([maze])[0].error == caught.value


@pytest.mark.parametrize(
    "name",
    ["maze01.txt", "0.1.TXT", "level10", "a/01", "C:\\01", " 01.csv\n", b"01.json", "Cargo.lock"],
)
def test_file_names_are_refused(root, name):
    with pytest.raises(Error, match="looks like a file name"):
        solve(name)


def test_an_error_has_its_place_and_pickles():
    with pytest.raises(ValueError, match="unknown tile") as caught:
        solve("2 2\n0.\n?1")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (type(error), error.position, error.line, error.column) == (Error, (1, 0), 3, 1)
    assert str(error) == str(caught.value)


@pytest.mark.parametrize(
    ("options", "kind", "words"),
    [
        ({"break": 1}, TypeError, "did you mean 'breaks'?"),
        ({"colour": None}, TypeError, "the options are goal, "),
        ({"breaks": True}, TypeError, "breaks must be an integer"),
        ({"breaks": 1.0}, TypeError, "breaks must be an integer"),
        ({"breaks": -1}, Error, "breaks must be 0 or more"),
        ({"threads": 0}, Error, "threads must be 1 or more"),
        ({"timeout": -1}, Error, "timeout must be 0 or more"),
        ({"timeout": float("nan")}, Error, "timeout must be 0 or more"),
        ({"timeout": "1"}, TypeError, "a number of seconds"),
        ({"max_memory": "lots"}, Error, '"512M"'),
        ({"max_memory": -(10**400)}, Error, '"512M"'),
        ({"split_start": "no"}, TypeError, "True or False"),
        ({"goal": "win"}, Error, 'unknown goal "win"'),
        ({"goal": "win", "legend": {"inherit": True}}, Error, 'unknown goal "win"'),
        ({"win": "a and"}, Error, "    a and\n         ^"),
        ({"win": "a or gem"}, Error, 'column 6: win: no key, switch or plate is called "gem"'),
        ({"start": 1}, TypeError, "start must be (row, column)"),
        ({"start": (0, -1)}, Error, "a number in start must be 0 or more"),
        ({"exits": (0, 1)}, TypeError, "each of exits must be (row, column)"),
        ({"consumable": True}, TypeError, '"all"'),
        ({"hold": {"a": 2}}, TypeError, "kinds of key"),
        ({"hold": [4]}, TypeError, "kinds of key"),
        ({"hold": "a,"}, Error, "empty kind"),
        ({"puzzle": "boj-2206", "legend": "arrows"}, Error, "either puzzle or legend"),
        ({"legend": 1}, TypeError, "legend must be a dict"),
        ({"legend": "arrow"}, Error, "arrow: cannot read the file"),
        ({"legend": "examples/maze.txt"}, Error, "examples/maze.txt:1:"),
        ({"legend": {}}, Error, "defines no tiles"),
        ({"legend": {0: "floor"}}, Error, 'legend[0]: unknown setting "0"'),
        ({"legend": {"tiles": {0: "floor", 1: "wal"}}}, Error, "legend['tiles'][1]: \"wal\" is"),
        ({"legend": {"tiles": {0: "floor", "0": "wall"}}}, Error, "defined twice"),
        ({"legend": {"tiles": {4: {"key": 4}}}}, Error, "legend['tiles'][4]: expected a name"),
        ({"legend": {"tiles": {4: {"key": 1j}}}}, Error, "legend['tiles'][4]['key']: expected"),
        ({"legend": {"tiles": {True: "wall"}}}, Error, "neither a string nor an integer"),
    ],
)
def test_bad_options(root, options, kind, words):
    for call in (lambda: solve("01", **options), lambda: keymaze.check_many([], **options)):
        with pytest.raises(kind, match=re.escape(words)):
            call()


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda: keymaze.verify("01", "Rx"), Error, "column 2: 'x' is not a move"),
        (lambda: keymaze.verify("01", None), TypeError, "moves must be a string"),
        (lambda: keymaze.verify("01", "R", timeout=1), TypeError, "'timeout'"),
        (lambda: keymaze.draw("01", moves="R", soft_lock=True), Error, "only one of"),
        (lambda: keymaze.generate(-1), Error, "seed must be 0 or more"),
        (lambda: keymaze.generate(2**64), Error, "seed must be at most"),
        (lambda: keymaze.generate(1, size=16), TypeError, "(rows, columns)"),
        (lambda: keymaze.generate(1, size=(2, 2)), Error, "too small"),
        (lambda: keymaze.generate(1, size=(2**62, 2**62)), Error, "limit"),
        (lambda: keymaze.generate(1, family="cave"), Error, "the families are"),
    ],
)
def test_bad_arguments(call, kind, words):
    with pytest.raises(kind, match=re.escape(words)):
        call()


def test_a_misspelt_name_is_an_error_and_a_batch_is_one_run(root):
    with pytest.raises(Error, match='did you mean "a"'):
        solve("0aA1", consumable="A")
    with pytest.raises(Error, match='did you mean "a"'):
        keymaze.check_many(["01", "0aA1"], hold="A")
    assert [it.findings for it in keymaze.check_many(["01", "0aA1"], consumable="a")] == [[], []]
    with pytest.warns(UserWarning, match='"z"'):
        assert keymaze.check("01", hold="z").findings[0].code == "name-unmatched"
    legend = {"match": [{"layer": "walls", "is": "wall"}, {"class": "Player", "is": "start"}]}
    legend["match"].append({"is": "floor"})
    with pytest.raises(Error, match='did you mean "Walls"'):
        solve(root / "examples/editors/keep.tmx", legend=legend)
