"""A game in code, against networkx."""

import _thread
import itertools
import random
import tracemalloc

import networkx as nx
import pytest

import keymaze
from keymaze import Game, StateValue

VERBS = [keymaze.solve, keymaze.check, keymaze.distances]


def counting(moves=lambda n: [("add", n + 1)], is_won=lambda n: False, start=0):
    return Game(start=start, moves=moves, is_won=is_won)


def limit_of(result):
    return result.unknown.limit if isinstance(result, keymaze.Solution) else result.limit


@pytest.mark.parametrize("seed", range(60))
def test_random_games(seed):
    # -1 and -2 have the same hash.
    graph = nx.relabel_nodes(nx.gnp_random_graph(8, 0.25, seed, directed=True), lambda n: -n)
    goal = random.Random(seed).choice(list(graph))
    game = Game(0, lambda n: [(to, to) for to in graph[n]], lambda n: n == goal)
    played = nx.restricted_view(graph, [], list(graph.out_edges(goal)))
    near, left = (nx.shortest_path_length(played, *ends) for ends in [(0, None), (None, goal)])
    loss = min((steps for n, steps in near.items() if n not in left), default=None)

    report, solution, table = keymaze.check(game), keymaze.solve(game), keymaze.distances(game)
    assert report.verdict == {None: "ok", 0: "unsolvable"}.get(loss, "soft-lock")
    assert report.steps == solution.steps == table.after().steps == left.get(0)
    assert table.states == len(near)
    if loss != 0:
        assert nx.is_path(played, [0, *report.moves])
        assert table.after(solution.moves) == StateValue(steps=0, best_moves=[])
    if loss:
        assert (report.soft_lock.steps, table.after(report.soft_lock.moves).steps) == (loss, None)
    for n in near:
        best = [to for to in played[n] if to in left and left[to] + 1 == left[n]]
        assert table.at(n) == StateValue(steps=left.get(n), best_moves=best)


@pytest.mark.parametrize("verb", VERBS)
@pytest.mark.parametrize(
    "moves", [lambda n: [("add", n + 1)], lambda n: (("stay", n) for _ in itertools.count())]
)
def test_an_endless_game_ends_at_a_limit(verb, moves):
    assert limit_of(verb(counting(moves), timeout=0.02)) == "time"
    assert limit_of(verb(counting(moves), max_memory="1M")) == "memory"


def test_the_memory_limit_counts_what_is_inside_a_state():
    game = counting(lambda state: [("grow", (state[0] + "x" * 100,))], start=("",))
    tracemalloc.start()
    limit = limit_of(keymaze.solve(game, max_memory="4M"))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (limit, 2 << 20 < peak < 5 << 20) == ("memory", True)


def test_a_shortest_win_stands_without_a_verdict():
    game = counting(lambda n: [(1, n + 1), (2, n + 2)], lambda n: n == 4)
    report = keymaze.check(game, max_memory="1M")
    assert (report.verdict, report.moves, report.proved_winnable) == ("unknown", [2, 2], True)


@pytest.mark.parametrize("verb", VERBS)
@pytest.mark.parametrize("place", ["moves", "generator", "is_won", "hash", "eq"])
def test_an_exception_comes_through_as_it_is(verb, place):
    error, calls = LookupError("mine"), []

    def visit(here):
        calls.append(here)
        if here == place and len(calls) > 20:
            calls.append("raised")
            raise error

    class State:
        def __hash__(self):
            return visit("hash") or 0

        def __eq__(self, other):
            return visit("eq") or False

    def pairs():
        yield "on", State()
        visit("generator")

    with pytest.raises(LookupError) as raised:
        verb(Game(State(), lambda _: visit("moves") or pairs(), lambda _: visit("is_won")))
    assert raised.value is error
    assert (calls.index("raised"), raised.traceback[-1].name) == (len(calls) - 1, "visit")
    assert keymaze.solve("0.1").steps == 2


@pytest.mark.parametrize("verb", VERBS)
def test_ctrl_c(verb):
    with pytest.raises(KeyboardInterrupt):
        verb(counting(is_won=lambda n: n == 1000 and _thread.interrupt_main()))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: counting(moves=[]), "moves must be a function of a state, not"),
        (lambda: counting(start=[0]), "start must be hashable"),
        (lambda: keymaze.solve(counting(lambda n: None)), r"moves\(0\) must give .* not None"),
        (lambda: keymaze.solve(counting(lambda n: {"up": 1})), r"pairs, not 'up'"),
        (lambda: keymaze.solve(counting(lambda n: [("up", [1])])), "unhashable type: 'list'"),
        (lambda: keymaze.check(counting(), hold="a"), "the options are timeout, max_memory"),
    ],
)
def test_misuse_is_named(call, words):
    with pytest.raises(TypeError, match=words):
        call()


def test_a_table_refuses_what_play_cannot_reach():
    table = keymaze.distances(counting(is_won=lambda n: n == 1))
    with pytest.raises(keymaze.Error, match="no play reaches the state 2"):
        table.at(2)
    with pytest.raises(keymaze.Error, match=r"move 2 \('add'\) is not legal in the state 1"):
        table.after(["add", "add"])
