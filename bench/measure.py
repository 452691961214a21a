"""Times fresh processes, and checks that their answers agree."""

import json
import os
import re
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from harness.client import join_pages
from harness.git import ENVIRONMENT
from workloads import Job

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Sample:
    seconds: float
    cpu_seconds: float


def run_once(commands: Sequence[Command]) -> Sample:
    """Runs commands in turn, without their output."""
    seconds = cpu_seconds = 0.0
    quiet = [(os.POSIX_SPAWN_OPEN, descriptor, os.devnull, os.O_WRONLY, 0) for descriptor in (1, 2)]
    for command in commands:
        start = time.perf_counter()
        _, status, usage = os.wait4(
            os.posix_spawn(command[0], tuple(command), ENVIRONMENT, file_actions=quiet), 0
        )
        seconds += time.perf_counter() - start
        cpu_seconds += usage.ru_utime + usage.ru_stime
        if status != 0:
            raise RuntimeError(f"{str(command)[:300]} failed")
    return Sample(seconds, cpu_seconds)


def capture(command: Command) -> tuple[bytes, float]:
    """Returns the output, and the peak resident MiB. GNU time measures that, since a child of this
    process would start with this process's own peak."""
    with tempfile.NamedTemporaryFile("r") as report:
        timed = ["time", "-f%M", "-o", report.name, *command]
        output = subprocess.run(timed, capture_output=True, env=ENVIRONMENT, check=True).stdout
        return output, int(report.read()) / 1024


def share_of_inflate(command: Command) -> float:
    """The share of a command's CPU time that libdeflate spends inflating, as perf samples it."""
    with tempfile.TemporaryDirectory() as folder:
        data = f"{folder}/perf.data"
        record: Command = ["perf", "record", "-q", "-F20000", "-o", data, *command]
        subprocess.run(record, stdout=subprocess.DEVNULL, check=True)
        report = subprocess.check_output(
            ["perf", "report", "-i", data, "--sort=sym", "--stdio"], text=True
        )
    return (
        sum(map(float, re.findall(r"([\d.]+)%.*(?:deflate_|build_decode_table|adler32)", report)))
        / 100
    )


def evict(repository: Path) -> None:
    """Drops a repository's files from the page cache."""
    for path in repository.rglob("*"):
        if path.is_file():
            with path.open("rb") as file:
                os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)


def check_agreement(job: Job, ours: bytes, theirs: bytes) -> None:
    """Compares the heart of the two answers. The conformance suite compares all of them."""
    if job.tool == "stats":
        return
    pages = [json.loads(line) for line in ours.split(b"\n")[:-1]]
    answer = join_pages(job.tool, pages)
    text = theirs.decode(errors="replace")
    if job.tool == "show":
        found, expected = [answer], [text]
    elif job.tool == "diff" and not job.arguments.get("summary"):
        patches = "".join(file.get("patch", "") for file in answer)
        found, expected = (re.split(r"(?m)^(?=diff --git )", each) for each in (patches, text))
    elif job.is_live and ("all" in job.arguments or "include" in job.arguments):
        return
    elif job.tool in ("log", "search", "blame"):
        found = [entry["commit"] for entry in answer if not entry.get("continued")]
        expected = re.findall(r"(?m)^([0-9a-f]{40,64}) ", text)
    else:
        return
    is_screened = any("history-paths-excluded" in page["labels"] for page in pages)
    # Redaction hides some text from --grep, and git's --follow also follows copies.
    is_screened |= job.is_live and job.tool == "diff"  # It names credential files, without a patch.
    if is_screened or "message" in job.arguments or "follow" in job.arguments or not job.all_pages:
        remaining = iter(expected)
        agree = all(item in remaining for item in found) or "renames" in job.arguments
    else:
        agree = found == expected
    if not agree:
        raise RuntimeError(f"Fossick and git disagree on {job.tool} {job.arguments}")
