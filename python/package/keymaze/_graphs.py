"""A room graph in a dict or from networkx, as the JSON that the library reads."""

import difflib
import json
import os
from collections.abc import Mapping
from typing import Any, Protocol, TypeAlias

import numpy as np

from keymaze._error import Error, shown

_SETTINGS = ("keys", "switches", "conditions", "goal", "win")
_FIELDS = ("is", "steps", "one_way", "trick")


class Network(Protocol):
    """Any of networkx's graphs."""

    def is_directed(self) -> bool: ...


Graph: TypeAlias = Mapping[str, Any] | Network


def is_object(level: object) -> bool:
    """Whether it is a graph in memory."""
    return isinstance(level, Mapping) or hasattr(level, "is_directed")


def may_be_graph(level: object) -> bool:
    """Whether it could bring names of its own for a `win` condition."""
    if isinstance(level, os.PathLike):
        return os.fsdecode(level).lower().endswith((".json", ".toml", ".dot", ".gv"))
    return (isinstance(level, str) and "passages" in level) or is_object(level)


def spell(graph: Any) -> bytes:
    """Its JSON, on one line."""
    try:
        tables = graph if isinstance(graph, Mapping) else _tables(graph)
        return json.dumps(tables, default=_plain, allow_nan=False).encode()
    except Error:
        raise
    except (TypeError, ValueError, RecursionError) as error:
        raise Error(f"the graph cannot be read: {error}") from None


def _tables(network: Any) -> dict[str, Any]:
    nodes = network.nodes(data=True)
    rooms = {str(node): _own(data, ("is",), node).get("is", []) for node, data in nodes}
    if len(rooms) < len(nodes):
        raise Error("two nodes have the same name", "a room's name is str(node)")
    passages = [
        {"from": str(one), "to": str(other), "one_way": network.is_directed()}
        | _own(data, _FIELDS, (one, other))
        for one, other, data in network.edges(data=True)
    ]
    if not network.is_directed() and any(passage["one_way"] for passage in passages):
        raise Error(
            "an undirected graph does not keep the way in which a one_way edge was added",
            "use a DiGraph or a MultiDiGraph, with one_way=False on the edges that lead both ways",
        )
    return {"rooms": rooms, "passages": passages} | _own(network.graph, _SETTINGS, "the graph")


def _own(data: Mapping[Any, Any], names: tuple[str, ...], holder: object) -> dict[str, Any]:
    """Attributes for other uses are passed over, unless they look like a slip for one of ours."""
    for name in data.keys() - set(names):
        for meant in difflib.get_close_matches(str(name).lower(), names, 1, 0.75):
            raise Error(f"{shown(holder)} has the attribute {name!r}", f"did you mean {meant!r}?")
    return {name: data[name] for name in names if name in data}


def _plain(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"expected a string, an integer, a bool, a list or a dict, not {shown(value)}")
