"""What a caller gives as a maze or a batch, turned into what the extension reads."""

import json
import os
import re
from collections.abc import Iterable, Sequence, Set
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from keymaze import _files, _graphs
from keymaze._error import Error, shown
from keymaze._native import Map

Array: TypeAlias = NDArray[Any]
Maze: TypeAlias = (
    str
    | bytes
    | os.PathLike[str]
    | Sequence[str | Sequence[str | float] | Array]
    | Array
    | Map
    | _graphs.Graph
)

# Letters, digits and dots are all tiles, so only what no one would draw is taken for a name.
_FILE_NAME = re.compile(
    r"""
      [^\[].* \. (?i: txt|text|csv|tsv|jsonl?|toml|md|dat|map|maze|lvl|level|npy|in|tm[xj]|ldtk )
    | [^\[].* \. (?: world|dot|gv )
    | [^\[]* [/\\] .*
    | [A-Za-z][a-z]{2,} [_-]? \d{2,} (\.[a-z]+)?
    """,
    re.VERBOSE,
)
# The kinds of array that hold objects, bytes or strings.
_TEXT = "OSTU"
_CELL_HELP = "a cell is a character, a word or a whole number, or else every cell is a bool"
_MINIGRID_HELP = (
    "a MiniGrid encoding has three channels and holds the agent apart; "
    "keymaze.minigrid.solve(env) plays the environment itself, and "
    "python/examples/minigrid_recipe.py, in keymaze's repository, turns it into a maze"
)


class Source(NamedTuple):
    """A maze for the reader of text."""

    data: bytes
    file: str | None = None
    is_rows: bool = False


def prepare(maze: object) -> Source | Array | bytes:
    """One maze. The extension calls this for all but text of several lines."""
    if isinstance(maze, str):
        _refuse_file_name(maze)
        return Source(_encode(maze))
    if isinstance(maze, bytes):
        _refuse_file_name(maze.decode(errors="replace") if len(maze) < 4096 else "")
        return Source(maze)
    if hasattr(maze, "__array__"):
        return _grid(_array(maze))
    if isinstance(maze, os.PathLike):
        if os.fsdecode(maze).lower().endswith(".jsonl"):
            raise Error(
                "a .jsonl file holds many mazes",
                "give its lines to solve_many or check_many: path.read_bytes().splitlines()",
                file=os.fsdecode(maze),
            )
        return Source(*_files.load(maze))
    if isinstance(maze, list | tuple):
        return _rows(maze)
    if _graphs.is_object(maze):
        return _graphs.spell(maze)
    raise Error(
        f"{shown(maze)} is not a maze",
        "a maze is text, a Path, a list of rows, a 2-D array or a room graph",
    )


def prepare_many(mazes: Any) -> Iterable[object]:
    """A batch: a 3-D array of integers, or else an iterator of what `prepare` takes."""
    if hasattr(mazes, "__array__"):
        array = _array(mazes)
        if array.ndim == 3 and array.dtype.kind not in _TEXT:
            if array.dtype.kind == "f" and not _is_whole(array).all():
                return iter(array)
            array = _integers(array)
            if _is_minigrid(array) or _is_minigrid(np.moveaxis(array, 0, 2)):
                raise Error(
                    f"this array of shape {array.shape} looks like one MiniGrid level",
                    f"{_MINIGRID_HELP}; if it really is a batch, pass list(array)",
                )
            return array
        is_one_maze = array.ndim == 2 and _holds_characters(array)
        holds_mazes = array.ndim in (1, 2, 3) and array.dtype.kind in _TEXT and not is_one_maze
        if holds_mazes or array.shape == (0,):
            return iter(array)
        help = "for one maze, call solve or check" if array.ndim == 2 else None
        raise Error(
            f"a batch has the shape (mazes, rows, columns), not {array.shape}",
            _MINIGRID_HELP if array.shape[3:] == (3,) else help,
        )
    if isinstance(mazes, str | bytes | os.PathLike):
        raise Error(
            f"{shown(mazes)} is not a batch of mazes",
            "give a list of mazes or of Paths; for one maze, call solve or check",
        )
    if (
        _graphs.is_object(mazes)
        or isinstance(mazes, Set)
        or not isinstance(mazes, Iterable | Sequence)
    ):
        raise Error(
            f"a batch cannot be of type {type(mazes).__name__}",
            "give a list, a generator or a 3-D array, so that the results have an order",
        )
    return iter(mazes)


def _encode(text: str) -> bytes:
    # Half a surrogate pair then fails as an unknown tile, in its place.
    return re.sub("[\ud800-\udfff]", "\ufffd", text).encode()


def _refuse_file_name(text: str) -> None:
    name = text.strip()
    if len(name) < 4096 and (_FILE_NAME.fullmatch(name) or os.path.isfile(name)):
        raise Error(
            f"{shown(name)} looks like a file name, and a string is read as the maze itself",
            "to read the file, pass a pathlib.Path; for a maze of this one row, put it in a list",
        )


def _array(value: object) -> Array:
    if type(value) is np.ndarray:
        return value
    if np.ma.is_masked(value):
        raise Error("the array has masked cells", "give them a tile, with array.filled(wall)")
    try:
        return np.asarray(value)
    except (TypeError, ValueError, RuntimeError) as error:
        raise Error(f"numpy cannot read this {type(value).__name__}: {error}") from error


def _holds_characters(array: Array) -> bool:
    if array.dtype.kind == "T":
        return all(len(cell) == 1 for cell in array.flat)
    return array.dtype in ("S1", "U1")


def _grid(array: Array) -> Source | Array:
    if array.ndim == 2 and array.dtype == "U1" and array.size:
        # A string for each row is far quicker, and means the same unless a cell is blank.
        codes = np.ascontiguousarray(array).view(np.uint32)
        if codes.min() > ord(" ") and codes.max() <= ord("~"):
            array = codes.view(f"U{array.shape[1]}").ravel()
    if array.ndim in (1, 2) and array.dtype.kind in _TEXT:
        return _rows(array.tolist())
    if array.ndim == 2:
        return _integers(array)
    help = None
    if array.ndim == 3:
        help = "for a batch, call solve_many or check_many"
        help += f"; {_MINIGRID_HELP}" if array.shape[2] == 3 else ""
    raise Error(f"a maze has the shape (rows, columns), not {array.shape}", help)


def _integers(array: Array) -> Array:
    """The array, copied only if this machine cannot read its integers where they lie."""
    if array.dtype.kind == "f":
        for row, column in np.argwhere(~_is_whole(array))[:1].tolist():
            raise _no_cell(array[row, column].item(), row, column)
        return array.astype(np.int64)
    if array.dtype.kind not in "biu":
        raise Error(f"the array holds {array.dtype}", _CELL_HELP)
    if array.dtype.isnative and array.flags.aligned:
        return array
    return array.astype(array.dtype.newbyteorder("="))


def _is_whole(floats: Array) -> Any:
    """Whether each is an integer of a size that a float holds exactly."""
    return (np.trunc(floats) == floats) & (np.abs(floats, dtype=np.float64) < 2**53)


def _no_cell(cell: object, row: int, column: int) -> Error:
    return Error(f"{shown(cell)} is not a cell", _CELL_HELP, (row, column))


def _is_minigrid(array: Array) -> bool:
    """Whether the last axis is MiniGrid's (object, colour, state)."""
    if array.dtype == bool or array.shape[2] != 3 or min(array.shape) < 3:
        return False
    thing, colour, state = np.moveaxis(array, 2, 0)
    empty, door, agent = 1, 4, 10
    return bool(
        ((array >= 0) & (array <= (agent, 5, 3))).all()
        and not colour[thing <= empty].any()
        and not state[(thing != door) & (thing != agent)].any()
    )


def _rows(maze: Sequence[object]) -> Source | Array:
    """Rows go to the reader as JSON, where none can be taken for a header, a title or a note."""
    rows = [_row(row, number) for number, row in enumerate(maze)]
    if not rows:
        raise Error("the maze has no rows")
    width = len(rows[0])
    for number, row in enumerate(rows):
        if len(row) != width:
            has_header = re.fullmatch(r"\d+ \d+", str(rows[0]))
            raise Error(
                f"this row has {len(row)} cells, but the first row has {width}",
                "a list of rows has no header; drop it, or pass the text" if has_header else None,
                (number, min(len(row), width)),
            )
    if any(bool in map(type, row) for row in rows if not isinstance(row, str)):
        return _booleans(rows)
    try:
        text = json.dumps(rows, separators=(",", ":"), ensure_ascii=False)
    except ValueError:
        raise Error("a cell holds an integer of thousands of digits") from None
    return Source(_encode(text), is_rows=True)


def _booleans(rows: list[str | Sequence[object]]) -> Array:
    is_bool = np.array([[type(cell) is bool for cell in row] for row in rows])
    if not is_bool.all():
        row, column = np.argwhere(is_bool)[0].tolist()
        raise _no_cell(rows[row][column], row, column)
    return np.array(rows)


def _row(row: object, number: int) -> str | Sequence[object]:
    row = _plain(row)
    if isinstance(row, str):
        row = row.rstrip("\r\n")
        if "\n" in row:
            help = "for a list of mazes, call solve_many or check_many"
            raise Error("this row has several lines", help, (number, row.index("\n")))
        return row
    if not isinstance(row, list | tuple):
        help = "a row is a string, or a list of cells"
        raise Error(f"{shown(row)} is not a row", help, (number, 0))
    if {*map(type, row)} <= {int, str}:
        return row
    cells = [_plain(cell) for cell in row]
    for column, cell in enumerate(cells):
        if isinstance(cell, float) and cell.is_integer() and abs(cell) < 2**53:
            cells[column] = int(cell)
        elif not isinstance(cell, int | str):
            raise _no_cell(cell, number, column)
    return cells


def _plain(value: object) -> object:
    """Python's own type for numpy's, and text for bytes."""
    value = value.tolist() if isinstance(value, np.ndarray | np.generic) else value
    return value.decode(errors="replace") if isinstance(value, bytes) else value
