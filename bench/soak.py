"""Usage: soak.py REPOSITORY [CALLS]

Makes mixed calls on one server, and prints its heap as they go, which should stay flat.
"""

import random
import re
import sys
import time
from pathlib import Path
from typing import Any

from harness.client import Server


def heap_mib(server: Server) -> float:
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.findall(r"RssAnon:\s*(\d+)", status)[0]) / 1024


def main(repository: str, count: str = "100000") -> None:
    rng = random.Random(0)
    with Server(repository) as server:
        commits = [entry["commit"] for entry in server.answer("log")]
        paths = [entry["path"] for entry in server.answer("files", recursive=True)]

        def choose() -> tuple[str, dict[str, Any]]:
            at, path = rng.randrange(len(commits)), rng.choice(paths)
            span = {"from": commits[min(at + 8, len(commits) - 1)], "to": commits[at]}
            calls: list[tuple[float, str, dict[str, Any]]] = [
                (40, "show", {"path": path}),
                (20, "diff", {"head": commits[at]}),
                (15, "log", {"range": {"to": commits[at]}}),
                (10, "search", {"needle": f"{rng.randrange(999)}", "range": span}),
                (5, "files", {"revision": commits[at]}),
                (5, "grep", {"needle": "the", "paths": [path]}),
                (2, "commit", {"revision": commits[at]}),
                (2, "tags", {}),
                (0.2, "log", {"path": path}),
                (0.2, "blame", {"path": path}),
            ]
            return rng.choices(calls, [call[0] for call in calls])[0][1:]

        start = time.perf_counter()
        tool, arguments = choose()
        for number in range(1, int(count) + 1):
            cursor = (
                server.result(tool, **arguments)["_meta"]
                .get("fossick/citation", {})
                .get("nextCursor")
            )
            tool, arguments = (
                (tool, {"cursor": cursor}) if cursor and rng.random() < 0.3 else choose()
            )
            if number % (int(count) // 10) == 0:
                print(
                    f"{number} calls, {time.perf_counter() - start:.0f} s:",
                    f"{heap_mib(server):.0f} MiB",
                    flush=True,
                )


if __name__ == "__main__":
    main(*sys.argv[1:])
