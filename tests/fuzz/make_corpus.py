"""Usage: make_corpus.py FOLDER

Writes starting inputs for each fuzz target into FOLDER/TARGET, from the tests' own repositories.
"""

import random
import struct
import sys
import tempfile
from pathlib import Path

from harness import packs
from harness.client import run
from harness.git import git, git_version
from harness.histories import edited, fill, random_lines
from harness.repo import Repo, clone

JOINT = b"\n8<\n"
INDEX_SECTIONS = 18
ARGUMENTS = [
    b'{"path":"a/b","range":{"from":"head"},"since":"2020-01-02T03:04:05+06:00","limit":3}',
    b'{"needle":"\\ud800\\u00e9","paths":["a",""],"mode":"lines","status":["added"],"startLine":1.0}',
    b'{"tool":"history_search","outcome":"served","toolArgumentFiller":0,"citation":{"tool":'
    b'"history_search","revisions":["%s"],"paths":[],"ranges":[{"path":null,"unit":"entries",'
    b'"start":0,"end":1}],"labels":["history-shallow"],"sha256":"%s","matchedCommits":[]}}'
    % (b"a" * 40, b"b" * 64),
    b"!/a*/b/" + JOINT + b"ab/b/c",
]


def index_sections(repo, folder):
    run("-C", repo, "--index-dir", folder, "index")
    segment = next(folder.glob("*.history")).read_bytes()
    ranges = list(struct.iter_unpack("<II", segment[24 : 24 + 8 * INDEX_SECTIONS]))
    body = segment[48 + 8 * INDEX_SECTIONS :]
    return JOINT.join(body[begin:end] for begin, end in ranges)


def staging_files(folder):
    repo = fill(Repo(folder, bare=False), seed=1, count=5)
    repo.git("read-tree", "HEAD")
    for flag in ("--index-version=2", "--index-version=4", "--split-index"):
        repo.git("update-index", flag)
        parts = [repo.git_dir / "index", *repo.git_dir.glob("sharedindex.*")]
        yield JOINT.join(part.read_bytes() for part in parts)


def inputs(scratch):
    repo = fill(Repo(scratch / "random"), seed=1, count=30)
    repo.git("pack-refs", "--all")
    repo.git("commit-graph", "write", "--reachable", "--changed-paths")
    yield "commit-graph", (repo.path / "objects/info/commit-graph").read_bytes()
    yield "history-index", index_sections(repo, scratch / "index")
    yield from (("staging-file", content) for content in staging_files(scratch / "work"))
    yield "rules", b'!/a*/**/[b-c]\\ \n"q\\t" -diff a=b\n[attr]m text\n' + JOINT + b"ab/x/c "
    yield (
        "definitions",
        b"class A {\n  def f(x):\n  end\n  fn f<T>(a) { '}' `${b}` }\n}\nf = () => 1\n",
    )
    yield "patterns", b"^a(b|cde)+$" + JOINT + b"abcde\n"
    yield "patterns", b":(glob,exclude)s?c/**/[a-c]*.c" + JOINT + b"src/x/a.c"
    yield "refs", (repo.path / "packed-refs").read_bytes()
    if git_version() >= (2, 45):
        copy = clone(repo, scratch / "reftable", "--ref-format=reftable")
        yield from (("refs", path.read_bytes()) for path in copy.glob("reftable/*.ref"))
    yield (
        "config",
        (repo.path / "config").read_bytes() + b'[a "b"]\nc = "d\\n" ; e\n[extensions]\nnoop',
    )
    yield "config", b'"a\\tb\\033"'
    for commit in repo.git("rev-list", "-n5", "HEAD").split():
        content = git(repo, "cat-file", "commit", commit)
        yield (
            "commit",
            content.replace(b"\n\n", b"\nencoding EUC-JP\n\n", 1) + b"Cc: <a@example.invalid>",
        )
        yield "tree", git(repo, "cat-file", "tree", commit)

    small = Repo(scratch / "small")
    small.commits(
        [({"a": "".join(f"line {i}\n" for i in range(20 + n))}, "grow") for n in range(6)]
    )
    for flags in (["--delta-base-offset", "--index-version=2,64"], ["--index-version=1"]):
        name = small.git("pack-objects", "--all", "--no-reuse-delta", *flags, scratch / "p")
        yield (
            "pack",
            JOINT.join((scratch / f"p-{name}.{kind}").read_bytes() for kind in ("idx", "pack")),
        )
    small.git("index-pack", "--rev-index", "-o", scratch / "r.idx", scratch / f"p-{name}.pack")
    yield (
        "reverse-index",
        JOINT.join((scratch / f"r.{kind}").read_bytes() for kind in ("idx", "rev")),
    )
    small.commit({"a": None, "b.md": "---\na: b\n---\nOne two. `x`\n", "c": b"\0"})
    yield "patch", git(small, "format-patch", "--stdout", "-3", "--binary")
    yield "patch", b"diff --cc f\nindex 1,2..3\n--- a/f\n+++ b/f\n@@@ -1 -1 +1 @@@\n- a\n -b\n++c\n"
    for sample in sorted(Path(__file__).parents[1].glob("sources/samples/*")):
        if sample.suffix != ".pdf":
            yield "documents", sample.read_bytes()
    yield (
        "journal",
        b"## 2026-03-04T09:15:02+00:00 | 625b895d697b\n**Intent:** a\n**Files:** b, c\n",
    )
    yield "loose", small.unpack().loose_path("HEAD").read_bytes()
    yield "delta", b"abcdef" + JOINT + packs.delta(6, 5, packs.copy(1, 3), packs.insert(b"xy"))
    yield from (("arguments", text) for text in ARGUMENTS)
    for rng in map(random.Random, range(5)):
        text = "".join(random_lines(rng, 30))
        yield "diff", text.encode() + JOINT + edited(rng, text).encode()


with tempfile.TemporaryDirectory() as folder:
    for number, (target, content) in enumerate(inputs(Path(folder))):
        Path(sys.argv[1], target).mkdir(parents=True, exist_ok=True)
        Path(sys.argv[1], target, f"start-{number}").write_bytes(content)
