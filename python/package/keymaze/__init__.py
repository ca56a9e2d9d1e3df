"""Provably shortest routes through grid mazes of keys and doors.

>>> import keymaze
>>> keymaze.solve("a0.A.1")
Solution(status='solved', steps=6, moves='LRRRRR')

`solve` finds a shortest route, and `check` proves that a level cannot trap its player.
`solve_many` and `check_many` do so for a batch, on every core. `fix` finds proved repairs,
and `shuffle` deals the keys anew.
`verify` replays a route, `distances` values every state, `draw` makes a picture, and `generate`
makes a maze. A maze can be the path of a Tiled map; `levels`, `join`, `starts` and `draft_legend`
help with editors. `help(keymaze.solve)` lists the options, and a `Solver` holds them for many
calls.
A level may also be a room graph, as a dict or from networkx.
A `Game` gives `solve`, `check` and `distances` any rules as code.
`keymaze.minigrid` finds the fewest actions in a MiniGrid environment.
"""

from keymaze import _native
from keymaze import minigrid as minigrid
from keymaze._batches import Reports, Solutions
from keymaze._distances import Distances, GameDistances, StateValue, distances
from keymaze._error import Error
from keymaze._fix import Edit, Fix, Repairs, fix
from keymaze._game import Game
from keymaze._generate import generate, generate_many
from keymaze._maps import draft_legend, join, levels, starts
from keymaze._native import Map
from keymaze._picture import Picture
from keymaze._results import Finding, Measures, Origin, Replay, Report, SoftLock, Solution, Unknown
from keymaze._shuffle import Deal, DealtKey, shuffle
from keymaze._solver import Solver
from keymaze._verbs import check, check_many, draw, solve, solve_many, verify

__version__: str = _native.VERSION

__all__ = [
    "Deal",
    "DealtKey",
    "Distances",
    "Edit",
    "Error",
    "Finding",
    "Fix",
    "Game",
    "GameDistances",
    "Map",
    "Measures",
    "Origin",
    "Picture",
    "Repairs",
    "Replay",
    "Report",
    "Reports",
    "SoftLock",
    "Solution",
    "Solutions",
    "Solver",
    "StateValue",
    "Unknown",
    "check",
    "check_many",
    "distances",
    "draft_legend",
    "draw",
    "fix",
    "generate",
    "generate_many",
    "join",
    "levels",
    "shuffle",
    "solve",
    "solve_many",
    "starts",
    "verify",
]

# Tracebacks and pickles use the public names, which outlast the private modules.
for _name in __all__:
    globals()[_name].__module__ = __name__
