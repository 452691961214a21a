"""Other readers of git, doing the same jobs as far as they can.

As a program, `peers.py REPOSITORY TOOL ARGUMENTS_JSON` does one job with libgit2, through pygit2,
and prints the seconds that it took without Python's start.
"""

import json
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from workloads import Job

PATIENCE = 20


def seconds_of(command: list[str], *, is_printed: bool) -> str:
    start = time.perf_counter()
    try:
        done = subprocess.run(command, capture_output=True, timeout=PATIENCE, check=False)
    except subprocess.TimeoutExpired:
        return f"over {PATIENCE} s"
    if done.returncode != 0:
        return "failed"
    return f"{1000 * (float(done.stdout) if is_printed else time.perf_counter() - start):.0f} ms"


def time_peers(repository: Path, job: Job) -> Iterator[str]:
    if job.row.startswith(("blame,", "log, whole", "diff between")):
        command = [sys.executable, __file__, str(repository), job.tool, json.dumps(job.arguments)]
        yield f"libgit2 {seconds_of(command, is_printed=True)};"
    gix = shutil.which("gix")
    if gix and job.row.startswith(("blame,", "log, whole")):
        lines = (
            "-L{startLine},{endLine}".format(**job.arguments).split()
            if "endLine" in job.arguments
            else []
        )
        words = ["blame", *lines, job.arguments["path"]] if job.tool == "blame" else ["log"]
        yield f"gitoxide {seconds_of([gix, '-r', str(repository), *words], is_printed=False)};"


def run_libgit2(folder: str, tool: str, arguments: dict[str, Any]) -> float:
    import pygit2

    start = time.perf_counter()
    repository: Any = pygit2.Repository(folder)
    if tool == "blame":
        lines = {"min_line": arguments.get("startLine"), "max_line": arguments.get("endLine")}
        answer = list(repository.blame(arguments["path"], **lines))
    elif tool == "log":
        answer = [commit.raw_message for commit in repository.walk(repository.head.target)]
    else:
        answer = [patch.data for patch in repository.diff(arguments["base"], "HEAD")]
    assert answer
    return time.perf_counter() - start


if __name__ == "__main__":
    print(run_libgit2(sys.argv[1], sys.argv[2], json.loads(sys.argv[3])))
