"""Usage: matrix.py REPOSITORY...

Times every tool through every interface, beside git, in milliseconds: from opening a reader, or
starting the program, to the last page. Run it through scripts/bench-interfaces.
"""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import fossick
from harness.client import FOSSICK
from harness.git import GIT, SETTINGS
from measure import run_once
from workloads import LOG, SUITES, Job, Json, Subjects

ROWS = [
    "show",
    "first log page",
    "log, whole",
    "one commit's diff",
    "diff between releases",
    "search, first window",
    "search, whole history",
    "blame, 40 lines",
    "blame, whole file",
    "commit",
    "tags",
    "files",
    "grep",
]


def jobs_of(subjects: Subjects) -> Iterator[tuple[str, Job, Json]]:
    """Each with the tool's whole name, and the reader's options."""
    jobs = [job for make in SUITES["core"] + SUITES["further"] for job in make(subjects)]
    options: Json = {"repository": str(subjects.repository), "generatedPaths": []}
    for row in ROWS:
        job = next(job for job in jobs if job.row == row)
        yield f"history_{job.tool}", job, options
    yield "read_history", Job("read_history", "", {}, [[*LOG, "-n20", "--name-status"]]), options

    path = next(
        name
        for name in subjects.git("ls-tree", "--name-only", "HEAD").split()
        if name.endswith(".md")
    )
    options = options | {"sources": [path]}
    source = fossick.Reader(subjects.repository, sources=[path]).list_sources()["sources"][0]
    window = {"representationId": source["representationId"]}
    yield "read_source", Job("read_source", "", window, [["show", f"HEAD:{path}"]]), options


def read_pages(call: Callable[[Json], str | None], arguments: Json, max_pages: int) -> None:
    """`call` returns the next cursor."""
    for _ in range(max_pages):
        if not (cursor := call(arguments)):
            return
        arguments = {"cursor": cursor}


def in_python(options: Json, tool: str, arguments: Json, max_pages: int) -> None:
    with fossick._core.Connection(options) as reader:

        def call(asked: Json) -> str | None:
            citation = reader.call(tool, asked).citation
            assert citation is not None
            return citation.get("nextCursor")

        read_pages(call, arguments, max_pages)


def over_mcp(config: str, tool: str, arguments: Json, max_pages: int) -> None:
    """The client reads only the citation, which ends a response."""
    command = [FOSSICK, "--config", config, "serve"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:

        def call(asked: Json) -> str | None:
            assert server.stdin is not None and server.stdout is not None
            request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call"}
            params = {"name": tool, "arguments": asked}
            server.stdin.write(json.dumps(request | {"params": params}).encode() + b"\n")
            server.stdin.flush()
            line = server.stdout.readline().rpartition(b'"fossick/citation":')[2]
            cursor: str | None = json.loads(line.rstrip()[:-3]).get("nextCursor")
            return cursor

        read_pages(call, arguments, max_pages)


def seconds(action: Callable[[], None]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def time_job(tool: str, job: Job, options: Json, config: str) -> list[float]:
    Path(config).write_text(json.dumps(options))
    pages, text = 10**9 if job.all_pages else 1, json.dumps(job.arguments)
    words = [json.dumps(options), tool, text, str(pages)]
    native = f"{Path(FOSSICK).parent}/bench/whole_job"
    node = str(Path(__file__).with_name("whole_job.mjs"))
    git = [[GIT, "-C", options["repository"], *SETTINGS, *each] for each in job.commands]
    program = [FOSSICK, "--config", config, "call", *["--all"] * job.all_pages, tool, text]
    ways: list[Callable[[], float]] = [
        lambda: run_once(git).seconds,
        lambda: run_once([program]).seconds,
        lambda: seconds(lambda: over_mcp(config, tool, job.arguments, pages)),
        lambda: float(subprocess.check_output([native, "c++", *words])),
        lambda: float(subprocess.check_output([native, "c", *words])),
        lambda: seconds(lambda: in_python(options, tool, job.arguments, pages)),
        lambda: float(subprocess.check_output(["node", node, *words])),
    ]
    return [min(way() for _ in range(3)) for way in ways]


def main(*repositories: str) -> None:
    for repository in repositories:
        print("\n| Job | git | Command | MCP | C++ | C | Python | Node |\n|---" + "|--:" * 7 + "|")
        with tempfile.NamedTemporaryFile() as config:
            for tool, job, options in jobs_of(Subjects(Path(repository).resolve())):
                times = time_job(tool, job, options, config.name)
                cells = (f"{1000 * each:,.{1 if each < 0.01 else 0}f}" for each in times)
                print(f"| {job.row} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
