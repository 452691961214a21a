"""Usage: status.py FOLDER [FILES...]

Makes a checkout of so many files in FOLDER, and times a status against git's.
"""

import os
import shutil
import sys
import time
from pathlib import Path

from compare import medians, print_row
from harness.client import FOSSICK
from harness.git import GIT
from harness.repo import Repo
from measure import Command, Sample, capture, run_once


def path_of(number: int) -> str:
    return f"part{number // 2000}/unit{number // 200 % 10}/area{number // 16 % 13}/file{number}.c"


def make_checkout(root: Path, count: int) -> Repo:
    repo = Repo(root, bare=False)
    texts = {path_of(n): f"int value_{n} = {n};\n" * (20 + n % 300) for n in range(count)}
    repo.commit(texts | {".gitignore": "*.o\nbuild/\n"})
    repo.git("reset", "--hard")
    time.sleep(1.1)  # So that no file is as new as the staging file.
    repo.git("status")
    return repo


def time_checkout(folder: Path, count: int) -> None:
    repo, index = make_checkout(folder / str(count), count), folder / "index"
    theirs: Command = [GIT, "-C", repo.path, "status", "--short", "--branch"]
    ours: Command = [FOSSICK, "-C", repo.path, "--index-dir", index, "status", "-sb"]

    def report(state: str, git: Sample, fossick: Sample) -> None:
        if capture(theirs)[0] != capture(ours)[0]:
            raise RuntimeError("Fossick and git disagree")
        times = (f"{1000 * each.seconds:.1f}" for each in (git, fossick))
        print_row(str(count), state, *times, f"{git.seconds / fossick.seconds:.1f}x")

    def time_both() -> list[Sample]:
        return medians([lambda: run_once([theirs]), lambda: run_once([ours])], 7)

    report("Clean", *time_both())
    for number in range(count):
        os.utime(repo.path / path_of(number))
    time.sleep(1.1)
    first, second = run_once([ours]), medians([lambda: run_once([ours])], 5)[0]
    report("Every time changed", run_once([theirs]), first)
    report("Once more", time_both()[0], second)
    shutil.rmtree(index)
    for number in range(0, count, count // 1000):
        (repo.path / path_of(number)).write_text("changed\n")
    report("1,000 changes", *time_both())


if __name__ == "__main__":
    print_row("Files", "State", "git ms", "Fossick ms", "Ratio")
    print_row("--:", "---", *["--:"] * 3)
    for files in sys.argv[2:] or ["5000", "100000"]:
        time_checkout(Path(sys.argv[1]).resolve(), int(files))
