"""Measures read_history: how often a paraphrase finds its commit, and how long calls take."""

import argparse
import re
import statistics
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from harness.client import FOSSICK, Server
from harness.git import git_text
from measure import Command, run_once

COMMITS = 5000
RELEASE_NOTES = [f"Documentation/RelNotes/2.{minor}.0.adoc" for minor in (50, 51, 52)]


@dataclass
class Question:
    style: str
    query: str
    commits: set[str]  # Any of them is a right answer.


def paraphrases(repository: Path, queries: Path) -> tuple[str, list[Question]]:
    lines = queries.read_text().splitlines()
    pin = next(line.split()[-1] for line in lines if line.startswith("# pin "))
    rows = [line.split("\t") for line in lines if not line.startswith("#")]
    return pin, [
        Question(style, row[column], {git_text(repository, "rev-parse", row[0])})
        for column, style in enumerate(("only names kept", "no name kept"), 1)
        for row in rows
    ]


def release_notes(repository: Path) -> tuple[str, list[Question]]:
    """In git's own release notes, the item of a fix names the last commit of its topic."""
    notes = git_text(repository, "show", *(f"HEAD:{each}" for each in RELEASE_NOTES))
    merges = git_text(repository, "rev-list", "--first-parent", "--merges", "--parents", "HEAD")
    topics = [line.split()[1:3] for line in merges.splitlines()]
    questions = []
    for item in notes.split("\n * "):
        if found := re.match(r"((?:.(?!\n\n))+?)\(merge (\w+) ", item, re.DOTALL):
            for base, tip in (each for each in topics if each[1].startswith(found[2])):
                commits = git_text(repository, "rev-list", f"{base}..{tip}").split()
                questions.append(Question("by people", " ".join(found[1].split()), set(commits)))
    return "v2.52.0", questions


def report_quality(
    repository: Path, pin: str, questions: list[Question], model: list[str | Path]
) -> None:
    """Searches the pin's newest commits. Merges do not count, since git's quote its notes."""
    newest = set(git_text(repository, "rev-list", f"-n{COMMITS}", "--no-merges", pin).split())
    since = git_text(repository, "log", "-1", f"--skip={COMMITS - 1}", "--format=%cI", pin)
    print(f"| Right commit among {COMMITS} | Queries | First | Top 10 | Top 50 |")
    print("|---|--:|--:|--:|--:|")
    for name, flags in (("BM25", []), ("With the model", model)):
        ranks: dict[str, list[int]] = {}
        with Server(repository, "--revision", pin, *flags, timeoutMs=10**7) as server:
            server.prefix = "read_"
            for question in questions:
                page = server.page("history", query=question.query, limit=50, since=since)
                ids = [each["id"] for each in page["entries"] if each["id"] in newest]
                hits = (rank for rank, commit in enumerate(ids) if commit in question.commits)
                ranks.setdefault(question.style, []).append(next(hits, COMMITS))
        for style, found in ranks.items():
            shares = (f"{sum(r < top for r in found) / len(found):.0%}" for top in (1, 10, 50))
            print(f"| {name}, {style} | {len(found)} | {' | '.join(shares)} |", flush=True)


def report_times(repository: Path, model: list[str | Path]) -> None:
    print("\n| Call | Open reader, ms | Fresh process, ms |\n|---|--:|--:|")
    calls: list[tuple[str, list[str | Path], list[str]]] = [
        ("Recency page", [], []),
        ("Query by words", [], ["timeouts of slow uploads"]),
        ("Query by meaning", model, ["timeouts of slow uploads"]),
    ]
    for name, flags, words in calls:
        command: Command = [FOSSICK, "-C", repository, *flags, "recall", *words]
        fresh = statistics.median(run_once([command]).seconds for _ in range(5))
        seconds = []
        with Server(repository, *flags) as server:
            server.prefix = "read_"
            for _ in range(9):
                start = time.perf_counter()
                server.page("history", query=" ".join(words))
                seconds.append(time.perf_counter() - start)
        print(f"| {name} | {1000 * statistics.median(seconds):.1f} | {1000 * fresh:.0f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path)
    parser.add_argument("model", type=Path)
    parser.add_argument("queries", type=Path, nargs="?", help="bench/recall/*.tsv; none for git")
    parser.add_argument("--index-dir", type=Path, help="reuse this index")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        model: list[str | Path] = ["--model", options.model]
        model += ["--index-dir", options.index_dir or scratch]
        repository = options.repository
        pin, questions = (
            paraphrases(repository, options.queries)
            if options.queries
            else release_notes(repository)
        )
        build = run_once([[FOSSICK, "-C", repository, "--revision", pin, *model, "index"]])
        print(f"Indexing took {build.seconds:.0f} s, and {build.cpu_seconds:.0f} s of CPU.\n")
        report_quality(repository, pin, questions, model)
        report_times(repository, model)


if __name__ == "__main__":
    main()
