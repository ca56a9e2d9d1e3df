"""Deals, charts and a maker's questions."""

from typing import Any

import gymnasium
import minigrid.core.world_object as things
import pytest

import keymaze

KEEP: dict[str, Any] = {
    "rooms": {"hall": ["start", "spot"], "vault": {"key": "hook"}, "boss": "exit"},
    "passages": [
        {"from": "hall", "to": "vault", "is": {"door": "hook"}},
        {"from": "vault", "to": "boss"},
    ],
}


def test_a_deal_comes_back_in_the_form_that_it_was_given() -> None:
    deal = keymaze.shuffle(KEEP, seed=3)
    assert [(key.kind, key.room) for key in deal.keys] == [("hook", "hall")]
    assert keymaze.check(deal.level, at="boss").least_held == [["hook"]]
    assert keymaze.shuffle(["0bA", "1Ba"]).level == ["0aA", "1Bb"]
    assert keymaze.shuffle("0Aa1").status == "impossible"
    assert keymaze.shuffle(KEEP | {"keys": {"hook": {"fixed": True}}}).status == "impossible"


def test_a_check_answers_what_it_is_asked() -> None:
    rows = ["A.0aA1", "#A####", "###..#"]
    report = keymaze.check(rows, consumable="a", all_traps=True, measure=True, within=2, at=(0, 5))
    assert report.measures == keymaze.Measures(unreachable=2, steps_back=0, spare_keys=0, traps=2)
    assert [trap.moves for trap in report.traps or []] == ["RLLD", "RLLL"]
    assert (report.wins_within, report.least_held) == (False, [[]])
    assert keymaze.check_many(["01", "0.1"], at=(0, 2)).verdict.tolist() == ["error", "ok"]
    with pytest.raises(keymaze.Error, match="no room is called"):
        keymaze.check(KEEP, at="bos")


def test_only_the_edits_that_are_allowed_are_made() -> None:
    fixes = keymaze.fix("0.A.a.1", edits="remove-door").fixes
    assert [(fix.edits[0].action, fix.pointless_keys) for fix in fixes] == [("remove-door", ["a"])]
    with pytest.raises(keymaze.Error, match="unknown edit"):
        keymaze.fix("01", edits=["move-exit"])


def test_a_chart_is_written_for_graphviz() -> None:
    assert b"1 -> 2" in keymaze.draw("0aAbB1", chart=True).render("dot")


def test_an_unsolvable_minigrid_level_has_its_cause() -> None:
    env: Any = gymnasium.make("MiniGrid-DoorKey-5x5-v0")
    env.reset(seed=1)
    grid = env.unwrapped.grid
    at = next(at for at, thing in enumerate(grid.grid) if isinstance(thing, things.Key))
    key, grid.grid[at] = grid.grid[at], None
    assert [it.code for it in keymaze.minigrid.solve(env).findings] == ["key-missing"]
    grid.set(3, 1, key)
    cause = keymaze.minigrid.solve(env).findings[0]
    assert (cause.code, cause.cells[0], cause.kinds) == ("key-behind-own-door", (1, 3), ["yellow"])
