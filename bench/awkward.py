"""Usage: awkward.py FOLDER [NAME...]

Builds repositories that are hard on a reader, each as FOLDER/NAME, for scripts/bench.
"""

import random
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from harness.git import ENVIRONMENT, GIT
from harness.repo import EPOCH, Repo, commit_command

Files = dict[str, str]


def code(rng: random.Random, count: int) -> list[str]:
    return [
        f"\tvariable_{rng.randrange(10**6)} = function_{rng.randrange(500)}(aaaaaaa);\n"
        for _ in range(count)
    ]


def edits(commits: int, files: int, lines: int, seed: int = 0) -> Iterator[Files]:
    """Adds all files at once, then changes two lines of one in each commit."""
    rng = random.Random(seed)
    texts = {f"src/part{n % 40}/file{n}.c": code(rng, lines) for n in range(files)}
    yield {path: "".join(text) for path, text in texts.items()}
    paths = list(texts)
    for _ in range(commits - 1):
        path = paths[int(len(paths) * rng.random() ** 3)]
        for line in code(rng, 2):
            texts[path][rng.randrange(lines)] = line
        yield {path: "".join(texts[path])}


def write(repo: Repo, changes: Iterable[Files], *flags: str, commits_per_pack: int = 0) -> None:
    command = [
        GIT,
        "-c",
        "fastimport.unpackLimit=0",
        "-c",
        "pack.compression=1",
        "fast-import",
        "--quiet",
        *flags,
    ]
    with subprocess.Popen(command, cwd=repo, stdin=subprocess.PIPE, env=ENVIRONMENT) as importer:
        assert importer.stdin is not None
        for mark, files in enumerate(changes, 1):
            message = (
                f"Change number {mark}\n\nIt has a body of the usual length, which says why.\n"
            )
            stream = commit_command(mark, files, message, [], EPOCH + 60 * mark)
            importer.stdin.write(
                stream.split(b"\n", 1)[1]
            )  # Without its reset, the branch goes on.
            if commits_per_pack and mark % commits_per_pack == 0:
                importer.stdin.write(b"checkpoint\n")


def long_file(repo: Repo) -> None:
    write(repo, edits(60, files=1, lines=100_000))
    repo.repack()


def huge_line(repo: Repo) -> None:
    lines = "".join(code(random.Random(1), 100_000)).replace("\n", " ")
    write(
        repo,
        (
            files | {"one-line": f"{lines[: n * 999]}{n}{lines[n * 999 :]}"}
            for n, files in enumerate(edits(60, 1, 300))
        ),
    )
    repo.repack()


def loose(repo: Repo) -> None:
    write(repo, edits(4000, files=200, lines=300))
    repo.unpack()


def many_packs(repo: Repo) -> None:
    write(repo, edits(5000, files=200, lines=300), commits_per_pack=10)


def deep_chains(repo: Repo) -> None:
    write(repo, edits(4001, files=1, lines=600), "--depth=4000")


def history(commits: int) -> Callable[[Repo], None]:
    """Has a folder of 50,000 files, which one commit in a thousand changes."""

    def changes() -> Iterator[Files]:
        wide = {f"wide/{n:05}.txt": f"{n}\n" for n in range(50_000)}
        for n, files in enumerate(edits(commits, files=1000, lines=101)):
            yield (
                files
                | (wide if n == 0 else {})
                | ({} if n % 1000 else {f"wide/{n // 20:05}.txt": "changed\n"})
            )

    return lambda repo: write(repo, changes())


BUILDERS: dict[str, Callable[[Repo], None]] = {
    "long-file": long_file,
    "huge-line": huge_line,
    "loose": loose,
    "many-packs": many_packs,
    "deep-chains": deep_chains,
    "history-80k": history(80_000),
    "history-800k": history(800_000),
}

if __name__ == "__main__":
    for name in sys.argv[2:] or BUILDERS:
        BUILDERS[name](Repo(Path(sys.argv[1], name)))
