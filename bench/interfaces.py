"""Usage: interfaces.py REPOSITORY PATH

Times small calls on an open reader through each interface, and through other Python and Node
libraries. PATH is a short text file. Run it through scripts/bench-interfaces.
"""

import json
import subprocess
import sys
import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Any

import git
import pygit2

import fossick
from harness.client import FOSSICK, Server

COUNT = 1000


def microseconds(call: Callable[[], object], count: int = COUNT) -> float:
    """The best mean of three rounds, after one call to warm up."""
    call()
    means = []
    for _ in range(3):
        start = time.perf_counter()
        for _ in range(count):
            call()
        means.append(1e6 * (time.perf_counter() - start) / count)
    return min(means)


def time_call(folder: str, tool: str, arguments: dict[str, str]) -> dict[str, float]:
    name, text = f"history_{tool}", json.dumps(arguments)
    native = [f"{Path(FOSSICK).parent}/bench/call_cost", folder, name, text, str(COUNT)]
    cpp, c = map(float, subprocess.check_output(native).split())
    reader = fossick.Reader(folder)
    times = {"C++": cpp, "C": c, "Python": microseconds(lambda: reader.call(name, arguments))}
    with Server(folder) as server:
        times["MCP, from Python"] = microseconds(lambda: server.text(tool, **arguments))

    libgit2: Any = pygit2.Repository(folder)
    wrapped: Any = git.Repo(folder)
    peers: dict[str, Callable[[], object]] = {
        "pygit2": lambda: [each.message for each in islice(libgit2.walk(libgit2.head.target), 50)],
        "GitPython": lambda: [each.summary for each in wrapped.iter_commits(max_count=50)],
    }
    if tool == "show":
        peers["pygit2"] = lambda: libgit2.revparse_single("HEAD:" + arguments["path"]).data
        peers["GitPython"] = lambda: (
            wrapped.head.commit.tree / arguments["path"]
        ).data_stream.read()
    times |= {peer: microseconds(call, 20) for peer, call in peers.items()}
    node = ["node", str(Path(__file__).with_name("interfaces.mjs")), folder, tool, text]
    return times | dict(json.loads(subprocess.check_output(node)))


def main(folder: str, path: str) -> None:
    shows, logs = time_call(folder, "show", {"path": path}), time_call(folder, "log", {})
    print("| Interface | Show, µs | First log page, µs |\n| --- | --: | --: |")
    for interface, cost in shows.items():
        print(f"| {interface} | {cost:,.0f} | {logs[interface]:,.0f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
