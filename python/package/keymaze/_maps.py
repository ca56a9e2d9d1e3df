"""The levels of an editor's project, floors that are joined, and a legend to start from."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import TYPE_CHECKING

from keymaze import _native
from keymaze._error import Error, shown
from keymaze._mazes import Maze, Source, prepare
from keymaze._native import Map
from keymaze._options import Rules, job

if TYPE_CHECKING:
    from typing_extensions import Unpack


def levels(maze: Maze) -> list[Map]:
    """Each level of an LDtk project, in its order, or the one level of anything else."""
    if isinstance(maze, Map):
        return [maze]
    source = prepare(maze)
    if isinstance(source, bytes):
        raise Error("this needs a grid, and not a room graph")
    if not isinstance(source, Source):
        source = Source(json.dumps([[int(cell) for cell in row] for row in source]).encode())
    return _native.open_maps(source.data, source.file or "<text>")


def join(mazes: Iterable[Maze]) -> Map:
    """One level whose floors are all the levels of these mazes.

    Names link across floors, and LDtk levels that touch in their world can be walked between.
    """
    if isinstance(mazes, str | bytes) or not isinstance(mazes, Iterable):
        raise Error(f"{shown(mazes)} is not a list of mazes", "for one project, pass [path]")
    return _native.join_maps([level for maze in mazes for level in levels(maze)])


def starts(maze: Maze, **rules: Unpack[Rules]) -> list[tuple[int, int]]:
    """Each place in an editor's map where play may begin, as the option `start` takes it."""
    return job("starts", rules, Rules).starts(join([maze]))


def draft_legend(mazes: Iterable[Maze]) -> str:
    """The TOML of a legend to start from, with "?" for what the mazes do not settle."""
    return _native.draft_legend(join(mazes))
