"""Calls a LeetCode class: `driver.py FILE METHOD`, with an argument on each line of input."""

import importlib
import json
import os
import sys
from pathlib import Path
from typing import Any

# Where two have the same name, the later wins: `pow` is the built-in one.
MODULES = """typing string re datetime collections heapq bisect copy math random statistics
    itertools functools operator io sys json builtins""".split()  # noqa: SIM905

_, file, method = sys.argv
arguments = [json.loads(line) for line in sys.stdin]

# What the class prints goes to standard error.
answer = os.dup(1)
os.dup2(2, 1)

names: dict[str, Any] = {"__name__": "solution"}
for module in MODULES:
    exec(f"from {module} import *", names)
names.update({module: importlib.import_module(module) for module in MODULES})
sys.setrecursionlimit(550_000)

exec(compile(Path(file).read_bytes(), file, "exec"), names)
result = getattr(names["Solution"](), method)(*arguments)
os.write(answer, repr(result).encode())
