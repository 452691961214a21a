"""Measures read_history: how often a paraphrase finds its commit, and how long calls take."""

import argparse
import statistics
import tempfile
import time
from pathlib import Path

from harness.client import FOSSICK, Server
from harness.git import git_text
from measure import Command, run_once

COMMITS = 5000


def report_quality(repository: Path, queries: Path, model: list[str | Path]) -> None:
    """Searches the newest commits of the pin that the file of queries names."""
    lines = queries.read_text().splitlines()
    pin = next(line.split()[-1] for line in lines if line.startswith("# pin "))
    rows = [line.split("\t") for line in lines if not line.startswith("#")]
    newest = set(git_text(repository, "rev-list", f"-n{COMMITS}", pin).split())
    print(f"| Right commit among {COMMITS}, of {len(rows)} | First | Top 10 | Top 50 |")
    print("|---|--:|--:|--:|")
    for name, flags in (("BM25", []), ("With the model", model)):
        with Server(repository, "--revision", pin, *flags, timeoutMs=10**7) as server:
            server.prefix = "read_"
            since = git_text(repository, "log", "-1", f"--skip={COMMITS - 1}", "--format=%cI", pin)
            for column, style in enumerate(("only names kept", "no name kept"), 1):
                ranks = []
                for row in rows:
                    page = server.page("history", query=row[column], limit=50, since=since)
                    ids = [each["id"][:12] for each in page["entries"] if each["id"] in newest]
                    ranks.append(ids.index(row[0]) if row[0] in ids else COMMITS)
                counts = (str(sum(rank < top for rank in ranks)) for top in (1, 10, 50))
                print(f"| {name}, {style} | {' | '.join(counts)} |", flush=True)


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
    parser.add_argument("queries", type=Path, help="one of bench/recall/*.tsv")
    parser.add_argument("--index-dir", type=Path, help="reuse this index")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        model: list[str | Path] = ["--model", options.model]
        model += ["--index-dir", options.index_dir or scratch]
        build = run_once([[FOSSICK, "-C", options.repository, *model, "index"]])
        print(f"Indexing took {build.seconds:.0f} s, and {build.cpu_seconds:.0f} s of CPU.\n")
        report_quality(options.repository, options.queries, model)
        report_times(options.repository, model)


if __name__ == "__main__":
    main()
