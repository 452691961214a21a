"""Times Fossick against git on the given repositories, and prints a table in Markdown."""

import argparse
import json
import re
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

from chart import Summary, draw
from harness.client import FOSSICK, Server
from harness.git import GIT, SETTINGS, git_text
from measure import Command, Sample, capture, check_agreement, evict, run_once, share_of_inflate
from peers import time_peers
from workloads import SUITES, Job, Subjects, agent_session

SLOW_SECONDS = 3  # A run of git that takes longer is timed only once.


@dataclass(frozen=True)
class Timing:
    repository: str
    row: str
    subject: str
    git_seconds: float
    seconds: float
    cpu_seconds: float
    git_mib: float = 0
    mib: float = 0
    notes: str = ""

    @property
    def ratio(self) -> float:
        return self.git_seconds / self.seconds


def medians(sides: list[Callable[[], Sample]], runs: int) -> list[Sample]:
    """Runs the sides in turn: `runs` times, but more often if they are quick, and less if slow."""
    samples: list[list[Sample]] = [[] for _ in sides]
    start = time.perf_counter()
    while time.perf_counter() - start < (runs if len(samples[0]) < runs else 0.3):
        for side, taken in zip(sides, samples, strict=True):
            taken.append(side())
    return [
        sorted(taken, key=lambda sample: sample.seconds)[(len(taken) - 1) // 2] for taken in samples
    ]


class Bench:
    def __init__(self, repository: Path, options: argparse.Namespace) -> None:
        self.repository = repository
        self.name = (repository.parent if repository.name in (".git", "repo") else repository).name
        self.options = options
        self.flags = [
            "--keep-generated",
            f"--index-dir={options.index}" if options.index else "--no-index",
            *([f"--threads={options.threads}"] if options.threads else []),
        ]

    def git_commands(self, job: Job) -> list[Command]:
        return [[GIT, "-C", self.repository, *SETTINGS, *command] for command in job.commands]

    def run_side(self, commands: list[Command]) -> Sample:
        if self.options.cold:
            evict(self.repository)
        return run_once(commands)

    def time_job(self, job: Job) -> Timing:
        program: Command = [FOSSICK, "-C", self.repository, *self.flags, *["--live"] * job.is_live]
        call = [
            *program,
            "call",
            *["--all"] * job.all_pages,
            f"history_{job.tool}",
            json.dumps(job.arguments),
        ]
        theirs = self.git_commands(job)
        our_output, mib = capture(call)
        start = time.perf_counter()
        git_output, git_mib = capture(theirs[-1])
        first = Sample(time.perf_counter() - start, 0)
        check_agreement(job, our_output, git_output)
        ours: list[Command] = [[*program, *job.typed] if self.options.typed else call]
        is_timed_once = first.seconds > SLOW_SECONDS and len(theirs) == 1 and not self.options.cold
        git, fossick = medians(
            [
                lambda: first if is_timed_once else self.run_side(theirs),
                lambda: self.run_side(ours),
            ],
            self.options.runs,
        )
        subject = " ".join(str(value)[:24] for value in job.arguments.values())
        return Timing(
            self.name,
            job.row,
            subject,
            git.seconds,
            fossick.seconds,
            fossick.cpu_seconds,
            git_mib,
            mib,
            " ".join(self.notes_on(job, call, fossick)),
        )

    def notes_on(self, job: Job, call: Command, ours: Sample) -> Iterator[str]:
        if self.options.floor:
            alone = [*call, "--threads=1"]
            one_thread = medians([lambda: run_once([alone])], self.options.runs)[0]
            floor = one_thread.seconds * share_of_inflate(alone)
            yield f"one thread {1000 * one_thread.seconds:.0f} ms, floor {1000 * floor:.0f} ms,"
            yield f"serial share {max(0, 2 * ours.seconds / ours.cpu_seconds - 1):.0%}"
        if self.options.peers:
            yield from time_peers(self.repository, job)

    def time_session(self, jobs: list[Job]) -> Timing:
        def serve() -> Sample:
            start = time.perf_counter()
            with Server(self.repository, *self.flags) as server:
                for job in jobs:
                    server.text(job.tool, **job.arguments)
            return Sample(time.perf_counter() - start, 0)

        commands = [command for job in jobs for command in self.git_commands(job)]
        git, fossick = medians([lambda: run_once(commands), serve], self.options.runs)
        return Timing(self.name, jobs[0].row, "over MCP", git.seconds, fossick.seconds, 0)

    def time_indexing(self) -> Timing:
        program: Command = [FOSSICK, "-C", self.repository, *self.flags, "index"]
        run_once([[*program, "--remove"]])
        start = time.perf_counter()
        mib = capture(program)[1]
        seconds = time.perf_counter() - start
        git = run_once([[GIT, "-C", self.repository, "log", "-p"]])
        notes = capture([*program, "--status"])[0].decode().split(" in /")[0]
        return Timing(self.name, "building the index", "", git.seconds, seconds, 0, 0, mib, notes)

    def run(self) -> Iterator[Timing]:
        if self.options.index and re.search(self.options.only, "building the index"):
            yield self.time_indexing()
        subjects = Subjects(self.repository)
        for job in (job for make in SUITES[self.options.suite] for job in make(subjects)):
            if re.search(self.options.only, job.row) and (job.typed or not self.options.typed):
                yield self.time_job(job)
        if self.options.suite == "core" and not self.options.typed:
            jobs = agent_session(subjects)
            if re.search(self.options.only, jobs[0].row):
                yield self.time_session(jobs)


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def summarise(timings: list[Timing]) -> list[Summary]:
    by_row = defaultdict(list)
    for timing in timings:
        by_row[timing.row].append(timing.ratio)
    return [
        Summary(row, statistics.geometric_mean(each), min(each)) for row, each in by_row.items()
    ]


def print_summary(summaries: list[Summary]) -> None:
    print()
    print_row("Work", "Geometric mean", "Worst case")
    print_row("---", "--:", "--:")
    for each in summaries:
        print_row(each.row, f"{each.mean:.1f}x", f"{each.worst:.1f}x")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("repositories", nargs="+", type=Path)
    parser.add_argument("--suite", choices=sorted(SUITES), default="core")
    parser.add_argument("--only", default="", metavar="REGEX", help="time only the rows that match")
    parser.add_argument("--runs", type=int, default=3, help="runs of each side; the median counts")
    parser.add_argument("--threads", type=int, help="Fossick's --threads")
    parser.add_argument("--index", type=Path, help="build a history index here, and use it")
    parser.add_argument("--typed", action="store_true", help="time the commands for people")
    parser.add_argument("--cold", action="store_true", help="empty the page cache before each run")
    parser.add_argument(
        "--floor", action="store_true", help="on 2 cores, with perf: also time inflating"
    )
    parser.add_argument(
        "--peers", action="store_true", help="also time libgit2, and gix if on PATH"
    )
    parser.add_argument("--chart", type=Path, help="draw the summary here, as SVG")
    parser.add_argument("--json", type=Path, help="also write the timings here")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    print(git_text(".", "--version"), "\n")
    print_row(
        "Repository",
        "Work",
        "Of",
        "git ms",
        "Fossick ms",
        "CPU ms",
        "Ratio",
        "git MiB",
        "Fossick MiB",
        "",
    )
    print_row(*["---"] * 3, *["--:"] * 6, "---")
    timings = []
    for repository in options.repositories:
        for each in Bench(repository.resolve(), options).run():
            timings.append(each)
            times = (
                f"{1000 * seconds:.1f}"
                for seconds in (each.git_seconds, each.seconds, each.cpu_seconds)
            )
            print_row(
                each.repository,
                each.row,
                each.subject,
                *times,
                f"{each.ratio:.1f}x",
                f"{each.git_mib:.0f}",
                f"{each.mib:.0f}",
                each.notes,
            )
    print_summary(summarise(timings))
    if options.chart:
        options.chart.write_text(draw(summarise(timings), git_text(".", "--version")))
    if options.json:
        options.json.write_text(json.dumps([asdict(timing) for timing in timings], indent=1))
    return 0


if __name__ == "__main__":
    sys.exit(main())
