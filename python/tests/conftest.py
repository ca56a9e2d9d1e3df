from pathlib import Path

import pytest

import keymaze


@pytest.fixture
def root(monkeypatch):
    """The repository, as the working folder."""
    root = Path(__file__).parents[2]
    monkeypatch.chdir(root)
    return root


@pytest.fixture
def legend():
    tiles = {0: "floor", 1: "wall", 2: "start", 3: "exit", 4: {"key": "k"}, 5: {"door": "k"}}
    return {"tiles": tiles}


@pytest.fixture(scope="session")
def hard():
    """A maze and options that no search finishes soon."""
    return keymaze.generate(1, size=(200, 200), keys=26, family="confetti"), {"consumable": "all"}
