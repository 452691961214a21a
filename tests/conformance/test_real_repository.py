"""Compares with git on real repositories: pytest tests/conformance -k real --repository PATH."""

import re
from pathlib import Path

import pytest

from harness.client import Server
from harness.comparison import Comparison, compare, compare_partial
from harness.git import git
from harness.line_questions import LineQuestions
from harness.manifests import git_counts, manifest_counts, read_manifest
from harness.oracle import Oracle
from harness.questions import Questions
from harness.repo import Repo, clone

pytestmark = [pytest.mark.indexed, pytest.mark.needs_git(2, 56)]


@pytest.fixture(scope="module")
def comparison(real_repository, pytestconfig):
    oracle = Oracle(real_repository, pytestconfig.getoption("oracle_cache"))
    # Real files have lines that no default page could blame.
    with Server(
        real_repository, "--keep-generated", responseMaxBytes=2**21, toolOutputCapBytes=2**21
    ) as server:
        yield Comparison(server, oracle)


def test_logs(comparison):
    comparison.check_logs(50)


def test_patches(comparison):
    comparison.check_patches(5000)


def test_blames(comparison):
    comparison.check_blames(300)


def test_searches(comparison):
    assert comparison.check_searches([*comparison.needles(8), "TODO", ";\n\n"]) > 0


def test_options(comparison):
    comparison.check_options(4, comparison.needles(2))
    comparison.check_blames(20, ignoreWhitespace=True)
    comparison.check("log", message="memory leak")


def test_diff_options(comparison):
    line = [entry["commit"] for entry in comparison.oracle.log(firstParent=True)]
    starts = comparison.sample(range(len(line)), 12, "spans")
    comparison.check_diff_options(
        {"from": line[min(i + 300, len(line) - 1)], "to": line[i]} for i in starts
    )


def test_follow(comparison):
    for path, _ in comparison.text_files(6, "follow"):
        comparison.check_follow(path)


def test_the_manifest_of_a_series(real_repository, repo):
    patch = git(real_repository, "format-patch", "--stdout", "-500")
    repo.commit({"series.patch": patch})
    with Server(repo, "--source", "series.patch", readResponseCeilingBytes=2**26) as server:
        manifest = read_manifest(server)
    assert "; 500 messages" in manifest.splitlines()[0]
    assert manifest_counts(manifest) == git_counts(repo, patch)


def copy_of(origin, folder, storage):
    if storage == "sha256":
        copy = Repo(folder, "--object-format=sha256")
        exported = git(origin, "fast-export", "--reencode=no", "--signed-commits=strip", "HEAD")
        # git cannot convert the ids of submodules, so they are only padded.
        copy.fast_import(re.sub(rb"\nM 160000 ", b"\nM 160000 " + b"0" * 24, exported))
        copy.git("symbolic-ref", "HEAD", copy.git("for-each-ref", "--format=%(refname)"))
        return copy.path
    flags = {"shallow": ["--depth=400"], "reftable": ["--ref-format=reftable"]}
    flags["blobless"] = ["--filter=blob:none"]
    copy = clone(origin, folder, "--single-branch", *flags.get(storage, []))
    if storage == "many-packs":
        git(copy, "repack", "-adq", "--no-write-bitmap-index", "--max-pack-size=1m", "--write-midx")
    if storage == "commit-graph":
        git(copy, "commit-graph", "write", "--reachable", "--changed-paths")
    return copy


@pytest.mark.parametrize(
    "storage", ["shallow", "blobless", "sha256", "reftable", "many-packs", "commit-graph"]
)
def test_copies(real_repository, tmp_path, storage):
    # clone() sets an option in its source, which must stay as it is.
    origin = tmp_path / "origin"
    git(tmp_path, "clone", "-q", "--bare", "--shared", Path(real_repository).resolve(), origin)
    copy = copy_of(origin, tmp_path / "copy", storage)
    if storage == "blobless":
        assert compare_partial(copy, origin) == {True, False}
        return
    with compare(copy, responseMaxBytes=2**21, toolOutputCapBytes=2**21) as comparison:
        comparison.check_five_tools(8, comparison.needles(1))


def test_a_live_reader(real_repository):
    globs = ["*.c", "*.h", ":(glob)**/*.md", ":!t*", "lib", "src/*e*", ":(glob)*"]
    with Server(real_repository, "--live") as server:
        questions = Questions(server, real_repository)
        for _ in range(25):
            walk = questions.random_walk(globs, ["fix", "Dan", "^doc", "leak", "gmail"], span=400)
            questions.check_log(**walk)
        for needle in ("x?alloc\\(", "^#include <std", "TODO|FIXME", "return -?[0-9]+;$"):
            questions.check_grep(needle, ["*.c"], regex=True)
            for mode in ("count", "lines"):
                walk = questions.random_walk(globs, ["e"], span=400) | {
                    "regex": True,
                    "paths": ["*.[ch]"],
                }
                questions.check_search(needle=needle, mode=mode, **walk)
        for start in questions.rng.sample(range(len(questions.commits) - 60), 4):
            one, other = questions.commits[start + 60], questions.commits[start]
            questions.check_included(range={"from": one, "to": other}, paths=["*.[ch]"])
            questions.check_diff(one, other, start % 6, ["*.[ch]"])
            questions.check_branches(one, other)
            questions.check_tags(other)
            questions.check_name(
                questions.git("describe", "--always", "--tags", one).strip() + "~2"
            )


def test_lines_and_statistics(real_repository):
    with Server(real_repository, "--live", timeoutMs=600_000) as server:
        questions = LineQuestions(server, real_repository)
        for number, (path, start, end) in enumerate(questions.random_ranges(70)):
            questions.check_line_log(path, start, end)
            changers = questions.git("rev-list", "-n6", "HEAD", "--", path).split()
            options = [{"moves": True}, {"copies": True}, {}][number % 3]
            questions.check_blame(path, start, end, changers[number % 3 :: 3], **options)
        span = {"from": questions.commits[1500], "to": "HEAD"}
        for by in ("file", "folder", "author", "month"):
            questions.check_stats(by, range=span, paths=["*.[ch]"])
        questions.check_stats("partner", range=span, paths=[path])
