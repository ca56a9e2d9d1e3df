"""Times `solve_many` beside the Rust library, plain Python and networkx, as a Markdown table.

Run it from a checkout, after `pip install . networkx`. Each contender goes from levels in memory
to a shortest route of each, and every step count is checked. A rate is the median of its rounds;
in each round, `solve_many` runs straight after the Rust program that it is compared with, and its
share is the median of those pairs' ratios. The two searches in Python would take many minutes on
all the levels, so they get the first few.
"""

import argparse
import os
import string
import subprocess
import tempfile
import time
import timeit
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import networkx
import numpy as np

import keymaze

SIDE, KEYS = 16, 3
FAMILIES = ("dungeon", "hall", "maze", "braid", "rooms")
# An array's cells are the character codes of the text.
LEGEND = "\n".join(
    ["[tiles]", '35 = "wall"', '46 = "floor"', '48 = "start"', '49 = "exit"']
    + [f'{ord(kind)} = {{ key = "{kind}" }}' for kind in string.ascii_lowercase[:KEYS]]
    + [f'{ord(kind.upper())} = {{ door = "{kind}" }}' for kind in string.ascii_lowercase[:KEYS]]
)

State = tuple[int, int, int]
Timed = tuple[float, Sequence[int]]


def start_of(rows: list[str]) -> State:
    return next((row, line.index("0"), 0) for row, line in enumerate(rows) if "0" in line)


def successors(rows: list[str], state: State) -> Iterator[State]:
    row, column, keys = state
    for r, c in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
        if 0 <= r < SIDE and 0 <= c < SIDE and (tile := rows[r][c]) != "#":
            if tile >= "a":
                yield r, c, keys | 1 << ord(tile) - 97
            elif tile < "A" or keys >> ord(tile) - 65 & 1:
                yield r, c, keys


def plain_python(rows: list[str]) -> list[State]:
    """Breadth-first search over (row, column, keys held)."""
    start = start_of(rows)
    parents, queue = {start: start}, deque([start])
    while queue:
        state = queue.popleft()
        if rows[state[0]][state[1]] == "1":
            route = [state]
            while route[-1] != start:
                route.append(parents[route[-1]])
            return route[::-1]
        for successor in successors(rows, state):
            if successor not in parents:
                parents[successor] = state
                queue.append(successor)
    return []


def with_networkx(rows: list[str]) -> list[State]:
    """The same search, on a graph of only the states that can be reached."""
    start = start_of(rows)
    edges: list[tuple[State, State | str]] = []
    seen, pending = {start}, [start]
    while pending:
        state = pending.pop()
        if rows[state[0]][state[1]] == "1":
            edges.append((state, "won"))
            continue
        for successor in successors(rows, state):
            edges.append((state, successor))
            if successor not in seen:
                seen.add(successor)
                pending.append(successor)
    graph = networkx.DiGraph(edges)
    return list(networkx.shortest_path(graph, start, "won"))[:-1] if "won" in graph else []


def timed(work: Callable[[], Any], steps_of: Callable[[Any], Sequence[int]]) -> Timed:
    """The results outlive the timing, as they do in the Rust program."""
    start = time.perf_counter()
    results = work()
    steps = steps_of(results)
    return time.perf_counter() - start, steps


def in_python(search: Callable[[list[str]], list[State]], texts: list[str]) -> Timed:
    routes = (search(text.splitlines()[1:]) for text in texts)
    return timed(lambda: list(routes), lambda routes: [len(route) - 1 for route in routes])


def in_batch(mazes: Any, legend: Path | None, threads: int) -> Timed:
    work = partial(keymaze.solve_many, mazes, legend=legend, threads=threads)
    return timed(work, lambda batch: batch.steps)


def in_loop(texts: list[str]) -> Timed:
    return timed(lambda: [keymaze.solve(text).steps for text in texts], list)


def in_rust(program: Path, *arguments: object) -> Timed:
    seconds, *steps = subprocess.check_output([program, *map(str, arguments)], text=True).split()
    return float(seconds), [int(count) for count in steps]


def build() -> Path:
    here = Path(__file__).resolve().parent
    command = ["cargo", "build", "--release", "--example", "benchmark", "--target-dir", "../target"]
    subprocess.run(command, cwd=here, check=True)
    return here.parent / "target" / "release" / "examples" / "benchmark"


def table(texts: list[str], program: Path, folder: Path, options: argparse.Namespace) -> None:
    rounds, threads, only = options.rounds, options.threads, options.only
    cells = "".join("".join(text.splitlines()[1:]) for text in texts).encode()
    array = np.frombuffer(cells, np.uint8).reshape(-1, SIDE, SIDE)
    legend = folder / "legend.toml"
    legend.write_text(LEGEND)
    (folder / "cells").write_bytes(cells)
    (folder / "text").write_bytes(";".join(texts).encode())
    expected = keymaze.solve_many(texts).steps

    def rate(contender: Callable[[], Timed]) -> tuple[float, int]:
        seconds, steps = contender()
        if not np.array_equal(steps, expected[: len(steps)]):
            raise SystemExit("the contenders disagree on the steps")
        return len(steps) / seconds, len(steps)

    print("| Solver | Input | Threads | Levels | Levels a second | Rust library | Share |")
    print("|---|---|--:|--:|--:|--:|--:|")
    batches = [
        ("3-D `uint8` array", "uint8", array, threads),
        ("3-D `int64` array", "int64", array.astype(np.int64), threads),
        ("list of texts", "text", texts, threads),
        ("list of 2-D `uint8` arrays", "uint8", list(array), threads),
        ("list of texts", "text", texts, 1),
    ]
    for name, form, mazes, cores in batches:
        if only not in f"`solve_many` | {name} | {cores}":
            continue
        file = folder / ("text" if form == "text" else "cells")
        rust = partial(in_rust, program, form, file, legend, SIDE, cores)
        batch = partial(in_batch, mazes, None if form == "text" else legend, cores)
        pairs = [(rate(rust)[0], rate(batch)[0]) for _ in range(rounds)]
        theirs, ours = map(median, zip(*pairs, strict=True))
        share = median(batch / rust for rust, batch in pairs)
        figures = f"{len(texts):,} | {ours:,.0f} | {theirs:,.0f} | {share:.0%}"
        print(f"| `solve_many` | {name} | {cores} | {figures} |", flush=True)
    for name, contender in [
        ("`solve` in a loop", partial(in_loop, texts[:10_000])),
        ("plain Python", partial(in_python, plain_python, texts[:1_000])),
        ("networkx", partial(in_python, with_networkx, texts[:200])),
    ]:
        if only not in name:
            continue
        speed, count = map(median, zip(*(rate(contender) for _ in range(rounds)), strict=True))
        print(f"| {name} | texts | 1 | {count:,.0f} | {speed:,.0f} | | |", flush=True)


def single_calls(folder: Path, rounds: int) -> None:
    """One call on an array with a legend, beside one on the same level as text."""
    tiles: dict[int, Any] = {35: "wall", 46: "floor", 48: "start", 49: "exit"}
    for kind in string.ascii_lowercase[:KEYS]:
        tiles |= {ord(kind): {"key": kind}, ord(kind.upper()): {"door": kind}}
    (folder / "legend.toml").write_text(LEGEND)
    calls: dict[str, Callable[[Any], keymaze.Solution]] = {
        "a dict": partial(keymaze.solve, legend={"tiles": tiles}),
        "a file": partial(keymaze.solve, legend=folder / "legend.toml"),
        "a `Solver`'s": keymaze.Solver(legend={"tiles": tiles}).solve,
    }
    print("| Level | Legend | Text, µs | `int64` array, µs | Ratio |\n|---|---|--:|--:|--:|")
    for side in 8, SIDE:
        text = keymaze.generate(1, size=(side, side), keys=KEYS, family="hall")
        array = np.array([[ord(cell) for cell in row] for row in text.splitlines()[1:]])
        for name, call in calls.items():
            pair = partial(keymaze.solve, text), partial(call, array)
            if pair[0]().steps != pair[1]().steps:
                raise SystemExit("the array and the text disagree on the steps")
            times = [
                [timeit.timeit(each, number=1000) * 1e3 for each in pair] for _ in range(rounds)
            ]
            plain, ours = map(median, zip(*times, strict=True))
            ratio = median(ours / plain for plain, ours in times)
            print(
                f"| {side}×{side} | {name} | {plain:.1f} | {ours:.1f} | {ratio:.2f} |", flush=True
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--levels", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--threads", type=int, default=os.cpu_count())
    parser.add_argument(
        "--only", default="", help='the rows that hold this text, or "single calls"'
    )
    parser.add_argument("--rust", type=Path, help="benchmark.rs, if it is already built")
    options = parser.parse_args()
    if options.only in ("", "single calls"):
        with tempfile.TemporaryDirectory() as folder:
            single_calls(Path(folder), options.rounds)
        if options.only == "single calls":
            return
        print()
    program = options.rust or build()
    texts = [
        keymaze.generate(seed, size=(SIDE, SIDE), keys=KEYS, family=FAMILIES[seed % len(FAMILIES)])
        for seed in range(options.levels)
    ]
    with tempfile.TemporaryDirectory() as folder:
        table(texts, program, Path(folder), options)


if __name__ == "__main__":
    main()
