import json
import pickle

import networkx as nx
import numpy as np
import pytest

import keymaze

KEEP = {
    "rooms": {"hall": "start", "cellar": {"key": "hook"}, "yard": [], "throne": "exit"},
    "passages": [
        {"from": "hall", "to": "cellar", "steps": np.int64(3)},
        {"from": "hall", "to": "yard", "one_way": True},
        {"from": "yard", "to": "throne", "is": {"gate": "hook"}},
    ],
}


def network(kind=nx.DiGraph):
    graph = kind()
    graph.add_nodes_from((name, {"is": it, "pos": (0, 0)}) for name, it in KEEP["rooms"].items())
    graph.add_edge("hall", "cellar", steps=3, one_way=False)
    graph.add_edge("hall", "yard", one_way=True)
    graph.add_edge("yard", "throne", one_way=False, **{"is": {"gate": "hook"}})
    return graph


def test_every_form_gives_one_report(tmp_path):
    text = json.dumps(KEEP, default=int, indent=1)
    (tmp_path / "keep.json").write_text(text)
    report = keymaze.check(KEEP)
    assert (report.verdict, report.steps, report.passages) == ("soft-lock", 8, [0, 0, 1, 2])
    assert report.soft_lock.rooms == ["hall", "yard"]
    assert report.findings[0].passages[0] == 1
    forms = [text, tmp_path / "keep.json", network(), network(nx.MultiDiGraph)]
    assert [keymaze.check(form) for form in forms] == [report] * 4
    batch = pickle.loads(pickle.dumps(keymaze.check_many([*forms, "0.1", {"rooms": {}}])))
    assert batch.verdict.tolist() == [*["soft-lock"] * 4, "ok", "error"]
    assert batch[0] == report


def test_the_other_verbs():
    assert keymaze.solve(KEEP).rooms == ["hall", "cellar", "hall", "yard", "throne"]
    assert keymaze.solve_many([KEEP, "0.1"]).steps.tolist() == [8, 2]
    assert keymaze.solve(KEEP, goal="none", win="hook").steps == 3
    assert keymaze.solve(KEEP, hold="hook").steps == 2
    replay = keymaze.verify(KEEP, [1, 2])
    assert (replay.verdict, replay.steps, replay.room) == ("illegal-move", 1, "yard")
    assert keymaze.fix(KEEP).fixes[0].is_smallest
    assert "Soft-lock: after 1 step" in repr(keymaze.draw(KEEP, soft_lock=True))
    assert b"throne" in keymaze.draw(KEEP, moves=[0]).render("svg")


def test_tricks():
    graph = {
        "rooms": {0: "start", 1: [], 2: "exit"},
        "passages": [{"from": 0, "to": 2}, {"from": 0, "to": 1, "one_way": True, "trick": True}],
    }
    verdicts = [keymaze.check(graph, tricks=how).verdict for how in (None, "none")]
    assert verdicts == ["soft-lock", "ok"]


def test_an_error_names_its_entry():
    slip = KEEP | {"passages": [*KEEP["passages"], {"from": "hal", "to": "yard"}]}
    with pytest.raises(keymaze.Error, match=r'graph\["passages"\]\[3\]\["from"\]: no room') as it:
        keymaze.check(slip)
    assert '"hall"' in it.value.help
    with pytest.raises(keymaze.Error, match="cannot be read"):
        keymaze.check(KEEP | {"win": {1}})
    with pytest.raises(keymaze.Error, match="undirected"):
        keymaze.check(network(nx.Graph))
    graph = network()
    graph.add_edge("yard", "hall", oneway=True)
    with pytest.raises(keymaze.Error, match="'oneway'"):
        keymaze.check(graph)
