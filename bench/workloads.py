"""The jobs that are timed, each as a call of Fossick and as the git command that does the same."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from harness.git import git, git_text
from harness.oracle import is_served

Json = dict[str, Any]
LOG = ["log", "--format=%H %P %cI %s"]
PICKAXE = [*LOG, "--no-renames", "--name-only"]
DIFF = ["diff", "--full-index", "--no-renames"]


@dataclass(frozen=True)
class Job:
    row: str
    tool: str
    arguments: Json
    # Run in turn. The last one's output is the answer.
    commands: list[list[str]]
    all_pages: bool = True
    # The same job as a person types it, if there is such a form.
    typed: list[str] = field(default_factory=list)
    is_live: bool = False


class Subjects:
    """Chooses what to ask of a repository by fixed rules, so that nothing is picked by hand."""

    def __init__(self, repository: Path) -> None:
        self.repository = repository
        self.line = self.git("rev-list", "--first-parent", "HEAD").split()
        changed = git(repository, "log", "-n3000", "-z", "--name-only", "--no-renames", "--format=")
        rows = git(repository, "ls-tree", "-r", "-z", "HEAD").split(b"\0")
        present = {row.split(b"\t", 1)[1] for row in rows if row.startswith(b"100")}
        ranked = Counter(
            name for name in changed.split(b"\0") if name in present and is_served(name)
        )
        self.texts: dict[str, str] = {}
        for name, _ in ranked.most_common(200):
            text = git(repository, "cat-file", "blob", b"HEAD:" + name).decode(errors="replace")
            lines = text.split("\n")
            if len(lines) > 100 and max(map(len, lines)) < 5000 and not set(text) & set("\0\ufffd"):
                self.texts[name.decode()] = text
        names = list(self.texts)
        self.files = list(dict.fromkeys(names[min(rank, len(names) - 1)] for rank in (0, 9, 49)))
        folders = Counter(name.split("/")[0] for name in names if "/" in name)
        self.folders = [folder for folder, _ in folders.most_common(1)]

    def git(self, *arguments: str) -> str:
        return str(git_text(self.repository, *arguments))

    def needle(self, path: str, rank: int) -> str:
        """The word of a file with that rank by frequency; -1 is the rarest."""
        return str(Counter(re.findall(r"[A-Za-z_]{8,40}", self.texts[path])).most_common()[rank][0])

    def needles(self) -> list[str]:
        return [self.needle(self.files[0], 0), self.needle(self.files[-1], -1)]

    def phrase(self, path: str) -> str:
        """Three words in a row, from the middle of a file."""
        phrases = re.findall(r"\w{4,}[^\w\n]{1,3}\w+[^\w\n]{1,3}\w{4,}", self.texts[path])
        return str(phrases[len(phrases) // 2])

    def older(self, share: float) -> str:
        return self.line[min(int(len(self.line) * share), len(self.line) - 1)]

    def middle_lines(self, path: str) -> tuple[int, int]:
        start = self.texts[path].count("\n") // 2
        return start, start + 39


def ancestry(revision: str) -> list[str]:
    return ["merge-base", "--is-ancestor", revision, "HEAD"]


def searches(subjects: Subjects) -> Iterator[Job]:
    window = subjects.git("rev-list", "-n1000", "HEAD").split()
    for needle in subjects.needles():
        arguments = {"needle": needle}
        yield Job(
            "search, whole history",
            "search",
            arguments,
            [[*PICKAXE, f"-S{needle}"]],
            typed=["search", "-e", needle],
        )
        first = [*PICKAXE, f"-S{needle}", "--no-walk=unsorted", *window]
        yield Job("search, first window", "search", arguments, [first], all_pages=False)


def blames(subjects: Subjects) -> Iterator[Job]:
    for path in subjects.files:
        start, end = subjects.middle_lines(path)
        for row, lines, flags in (
            ("blame, whole file", {}, []),
            ("blame, 40 lines", {"startLine": start, "endLine": end}, [f"-L{start},{end}"]),
        ):
            command = ["blame", "--porcelain", *flags, "HEAD", "--", path]
            yield Job(
                row,
                "blame",
                {"path": path, **lines},
                [command],
                typed=["blame", *flags, "--", path],
            )


def logs(subjects: Subjects) -> Iterator[Job]:
    yield Job("log, whole", "log", {}, [LOG], typed=["log"])
    for row, paths in (("log of a file", subjects.files), ("log of a folder", subjects.folders)):
        for path in paths:
            yield Job(row, "log", {"path": path}, [[*LOG, "--", path]], typed=["log", "--", path])


def diffs(subjects: Subjects) -> Iterator[Job]:
    """A release is taken to be a fiftieth of the history, and a major one a tenth."""
    for base in (subjects.older(0.02), subjects.older(0.1)):
        yield Job(
            "diff between releases",
            "diff",
            {"base": base},
            [[*DIFF, base, "HEAD"]],
            typed=["diff", base, "HEAD"],
        )


def small_calls(subjects: Subjects) -> Iterator[Job]:
    path = subjects.files[-1]
    yield Job(
        "show", "show", {"path": path}, [["show", f"HEAD:{path}"]], typed=["show", f"HEAD:{path}"]
    )
    yield Job("first log page", "log", {}, [[*LOG, "-n50"]], all_pages=False, typed=["log", "-n50"])
    yield Job(
        "one commit's diff", "diff", {}, [[*DIFF, "HEAD^", "HEAD"]], typed=["diff", "HEAD^", "HEAD"]
    )
    old = subjects.older(0.3)
    yield Job(
        "an old commit's diff", "diff", {"head": old}, [ancestry(old), [*DIFF, f"{old}^", old]]
    )


def awkward_needles(_: Subjects) -> Iterator[Job]:
    for needle in ("e", "aaaa"):
        yield Job(
            "search, awkward needle", "search", {"needle": needle}, [[*PICKAXE, f"-S{needle}"]]
        )


def further_tools(subjects: Subjects) -> Iterator[Job]:
    base, old, path = subjects.older(0.1), subjects.older(0.3), subjects.files[0]
    for needle in subjects.needles():
        yield Job(
            "search for lines",
            "search",
            {"needle": needle, "mode": "lines"},
            [[*PICKAXE, f"-G{needle}"]],
        )
        grep = ["grep", "-F", "-I", "-n", "-e", needle, "HEAD"]
        yield Job("grep", "grep", {"needle": needle}, [grep])
        yield Job(
            "grep", "grep", {"needle": needle, "ignoreCase": True}, [["grep", "-i", *grep[1:]]]
        )
    yield Job(
        "search, first parents",
        "search",
        {"needle": needle, "firstParent": True},
        [[*PICKAXE, "--first-parent", f"-S{needle}"]],
    )
    yield Job(
        "log --follow", "log", {"path": path, "follow": True}, [[*LOG, "--follow", "--", path]]
    )
    yield Job("log --grep", "log", {"message": "memory leak"}, [[*LOG, "-F", "--grep=memory leak"]])
    yield Job(
        "log --since",
        "log",
        {"since": "2020-01-01"},
        [[*LOG, "--since-as-filter=2020-01-01T00:00:00Z"]],
    )
    yield Job(
        "blame -w",
        "blame",
        {"path": path, "ignoreWhitespace": True},
        [["blame", "--porcelain", "-w", "HEAD", "--", path]],
    )
    for flag, name in (("--numstat", "summary"), ("-M", "renames"), ("-w", "ignoreWhitespace")):
        yield Job(f"diff {flag}", "diff", {"base": base, name: True}, [[*DIFF, flag, base, "HEAD"]])
    yield Job("files", "files", {"recursive": True}, [["ls-tree", "-r", "-l", "HEAD"]])
    tags = ["tag", "--merged", "HEAD", "--sort=creatordate"]
    yield Job("tags", "tags", {}, [tags])
    yield Job(
        "commit",
        "commit",
        {"revision": old},
        [[*tags, "--contains", old], ["show", "--numstat", old]],
    )


def live_questions(subjects: Subjects) -> Iterator[Job]:
    def job(row: str, tool: str, arguments: Json, *command: str) -> Job:
        return Job(row, tool, arguments, [["--no-literal-pathspecs", *command]], is_live=True)

    base, old = subjects.older(0.1), subjects.older(0.3)
    glob = "*" + Path(subjects.files[0]).suffix
    for needle in subjects.needles():
        regex = {"needle": f"{needle[:-2]}[a-zA-Z_]+", "regex": True}
        lines = regex | {"mode": "lines"}
        yield job("search by regex, lines", "search", lines, *LOG, f"-G{regex['needle']}")
        yield job(
            "search by regex", "search", regex, *LOG, "--pickaxe-regex", f"-S{regex['needle']}"
        )
        yield job(
            "grep by regex", "grep", regex, "grep", "-I", "-n", "-E", f"{regex['needle']}", "HEAD"
        )
    yield job(
        "search in any case",
        "search",
        {"needle": needle, "ignoreCase": True},
        *LOG,
        "-i",
        f"-S{needle}",
    )
    span = {"range": {"from": base}}
    for row, arguments, flags in (
        ("log of a glob", {"paths": [glob]}, ["--", glob]),
        ("log --author", {"author": "gmail"}, ["--author=gmail"]),
        (
            "log --grep by regex",
            {"message": "leak|over", "regex": True},
            ["-E", "--grep=leak|over"],
        ),
        (
            "log --all --no-merges",
            {"all": True, "merges": "none"},
            ["--branches", "--tags", "--no-merges"],
        ),
        ("log --reverse", {"reverse": True}, ["--reverse"]),
        ("log --diff-filter", {"status": ["deleted"]}, ["--diff-filter=D", "--name-only"]),
        ("log with bodies", {"include": ["body"]}, ["--format=%H %aN %B"]),
        ("log --numstat", span | {"include": ["changes"]}, ["--numstat", f"{base}.."]),
        ("log -p", span | {"include": ["patch"]}, ["-p", f"{base}.."]),
    ):
        yield job(row, "log", arguments, *LOG, *flags)
    merged = {"base": base, "mergeBase": True}
    yield job("diff A...B", "diff", merged, "diff", "--full-index", f"{base}...HEAD")
    yield job("tags that contain", "tags", {"contains": old}, "tag", "--contains", old)
    counts = f"--format=%(refname) %(ahead-behind:{old})"
    yield job("branches", "branches", {"base": old}, "for-each-ref", counts, "refs/heads")


def indexed_searches(subjects: Subjects) -> Iterator[Job]:
    def search(row: str, arguments: Json, *flags: str) -> Job:
        return Job(row, "search", arguments, [[*PICKAXE, *flags]])

    word, phrase = subjects.needle(subjects.files[0], -1), subjects.phrase(subjects.files[-1])
    folder = subjects.folders[0]
    yield search("search, rare text", {"needle": word}, f"-S{word}")
    yield search("search, rare text", {"needle": phrase}, f"-S{phrase}")
    yield search(
        "search, rare text", {"needle": word, "paths": [folder]}, f"-S{word}", "--", folder
    )
    yield search("search, common word", {"needle": "return"}, "-Sreturn")
    row, regex = "search of lines or by regex", f"{word[:-2]}[a-zA-Z_]+"
    yield search(row, {"needle": word, "mode": "lines"}, f"-G{word}")
    yield search(row, {"needle": regex, "regex": True, "mode": "lines"}, f"-G{regex}")


def indexed_walks(subjects: Subjects) -> Iterator[Job]:
    yield from (job for job in blames(subjects) if "startLine" not in job.arguments)
    path = subjects.files[0]
    yield from logs(subjects)
    yield Job(
        "log --follow", "log", {"path": path, "follow": True}, [[*LOG, "--follow", "--", path]]
    )
    yield Job(
        "log --numstat", "log", {"include": ["changes"]}, [[*LOG, "--no-renames", "--numstat"]]
    )


def line_questions(subjects: Subjects) -> Iterator[Job]:
    for path in subjects.files:
        start, end = subjects.middle_lines(path)
        lines, command = (
            {"path": path, "startLine": start, "endLine": end},
            f"-L{start},{end}:{path}",
        )
        yield Job("log -L", "log", lines, [[*LOG, "-s", command]])
        yield Job("log -L, with patches", "log", lines | {"include": ["patch"]}, [[*LOG, command]])
        ignored = subjects.git("rev-list", "--no-merges", "-n20", "HEAD", "--", path).split()
        variants: list[tuple[str, Json, list[str]]] = [
            ("blame -M", {"moves": True}, ["-M"]),
            ("blame -C", {"copies": True}, ["-C"]),
            (
                "blame --ignore-rev",
                {"ignoreRevisions": ignored},
                [f"--ignore-rev={each}" for each in ignored],
            ),
        ]
        for row, arguments, flags in variants:
            blame = ["blame", "--porcelain", *flags, "HEAD", "--", path]
            yield Job(row, "blame", {"path": path, **arguments}, [blame])
    counts = [*LOG, "--numstat", "--no-renames"]
    yield Job("stats", "stats", {}, [counts], all_pages=False)
    partners = {"by": "partner", "paths": [subjects.files[0]]}
    whole = [*counts, "--full-diff", "--", subjects.files[0]]
    yield Job("stats of partners", "stats", partners, [whole], all_pages=False)


SUITES: dict[str, list[Callable[[Subjects], Iterator[Job]]]] = {
    "core": [searches, blames, logs, diffs, small_calls],
    "further": [further_tools],
    "index": [indexed_searches, indexed_walks],
    "lines": [line_questions],
    "live": [live_questions],
    "needles": [awkward_needles],
}


def agent_session(subjects: Subjects) -> list[Job]:
    """Fifty first pages, as an agent asks for them when it traces ten files' recent changes."""
    window = subjects.git("rev-list", "-n1000", "HEAD").split()
    jobs = []
    for path in list(subjects.texts)[:10]:
        commit = subjects.git("rev-list", "--no-merges", "-n5", "HEAD", "--", path).split()[-1]
        start, end = subjects.middle_lines(path)
        needle = subjects.needle(path, -1)
        calls: list[tuple[str, Json, list[list[str]]]] = [
            ("log", {"path": path}, [[*LOG, "-n51", "--", path]]),
            (
                "blame",
                {"path": path, "startLine": start, "endLine": end},
                [["blame", "--porcelain", f"-L{start},{end}", "HEAD", "--", path]],
            ),
            ("diff", {"head": commit}, [ancestry(commit), [*DIFF, f"{commit}^", commit]]),
            (
                "show",
                {"path": path, "revision": commit},
                [ancestry(commit), ["show", f"{commit}:{path}"]],
            ),
            (
                "search",
                {"needle": needle},
                [[*PICKAXE, f"-S{needle}", "--no-walk=unsorted", *window]],
            ),
        ]
        jobs += [
            Job("an agent's 50 calls", tool, arguments, commands)
            for tool, arguments, commands in calls
        ]
    return jobs
