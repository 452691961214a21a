"""Usage: scaling.py REPOSITORY...

Prints the time and the peak heap of each large job and of its first page, without git, for the
generated histories of awkward.py.
"""

import json
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from harness.client import FOSSICK
from harness.git import git_text


def measure(command: list[str]) -> tuple[float, float]:
    """Returns the seconds, and the most MiB of anonymous memory that polling saw."""
    start = time.perf_counter()
    peak = 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            status = Path(f"/proc/{process.pid}/status").read_text()
            peak = max([peak, *map(int, re.findall(r"RssAnon:\s*(\d+)", status))])
            time.sleep(0.005)
    if process.returncode != 0:
        raise RuntimeError(f"{command} failed")
    return time.perf_counter() - start, peak / 1024


def main(*repositories: str) -> None:
    print("| Repository | Job | First page, s | All pages, s | Heap, MiB |")
    print("| --- | --- | --: | --: | --: |")
    for repository in repositories:
        root = git_text(repository, "rev-list", "--max-parents=0", "HEAD")
        jobs: list[tuple[str, dict[str, str]]] = [
            ("log", {}),
            ("log", {"path": "wide/00050.txt"}),
            ("search", {"needle": "variable_12345 "}),
            ("blame", {"path": "src/part39/file999.c"}),
            ("diff", {"base": root}),
            ("files", {"path": "wide"}),
        ]
        for tool, arguments in jobs:
            call = [
                FOSSICK,
                "-C",
                repository,
                "--no-index",
                "call",
                f"history_{tool}",
                json.dumps(arguments),
            ]
            (first, _), (whole, heap) = measure(call), measure([*call, "--all"])
            job = f"{tool} {arguments.get('path', '')}"
            print(
                f"| {Path(repository).name} | {job} | {first:.2f} | {whole:.2f} | {heap:.0f} |",
                flush=True,
            )
        with tempfile.TemporaryDirectory() as folder:
            seconds, heap = measure([FOSSICK, "-C", repository, "--index-dir", folder, "index"])
        print(f"| {Path(repository).name} | index | | {seconds:.2f} | {heap:.0f} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
