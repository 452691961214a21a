"""One history, stored in every way that git can store it."""

import io
import itertools
import json
import resource

import pytest

from harness.client import run
from harness.comparison import compare, compare_partial
from harness.git import git, git_text
from harness.histories import NEEDLES, fill
from harness.packs import PackWriter
from harness.repo import Repo, clone

pytestmark = [pytest.mark.indexed, pytest.mark.needs_git(2, 46)]


def check(repository, **options):
    with compare(repository, **options) as comparison:
        comparison.check_five_tools(3, NEEDLES[:2])
        comparison.check_tags(2)


def doctor(repository, topic):
    return json.loads(run("-C", repository, "doctor", "--json").stdout)[topic]["finding"]


@pytest.mark.parametrize("ref_format", ["files", "reftable"])
def test_sha256(tmp_path, ref_format):
    repo = fill(
        Repo(tmp_path, "--object-format=sha256", f"--ref-format={ref_format}"), 1, 300
    ).repack()
    repo.git("commit-graph", "write", "--reachable", "--changed-paths")
    check(repo)
    check(repo.unpack())


def test_reftable_with_many_blocks_and_tables(history, tmp_path):
    copy = clone(history, tmp_path / "copy", "--ref-format=reftable")
    commits = git_text(copy, "rev-list", "HEAD").split()
    creations = "".join(
        f"create refs/tags/bulk/{i:04} {commit}\n" for i, commit in enumerate(commits[:900])
    )
    git(copy, "update-ref", "--stdin", stdin=creations.encode())
    for change in (["tag", "-d", "bulk/0007"], ["tag", "-f", "bulk/0800", commits[3]]):
        git(copy, *change, environment={"GIT_TEST_REFTABLE_AUTOCOMPACTION": "false"})
    check(copy)
    assert commits[3].encode() in run("-C", copy, "log", "-n1", "bulk/0800").stdout
    assert run("-C", copy, "log", "bulk/0007").returncode == 1


@pytest.mark.parametrize("depth", [1, 25])
def test_shallow(history, tmp_path, depth):
    check(clone(history, tmp_path / "copy", f"--depth={depth}"))


@pytest.mark.parametrize("flags", [[], ["--changed-paths"]])
def test_commit_graph(history, tmp_path, flags):
    copy = clone(history, tmp_path / "copy")
    git(copy, "commit-graph", "write", "--reachable", *flags)
    assert doctor(copy, "commit-graph").startswith("in use")
    check(copy)


def test_the_scope_is_the_same_with_a_commit_graph(history, tmp_path):
    """Each question is a process's first, which takes a shortcut that relies on dates."""
    copy = clone(history, tmp_path / "copy")
    git(copy, "commit-graph", "write", "--reachable")
    pin = git_text(copy, "rev-parse", "HEAD~3")
    in_scope = set(git_text(copy, "rev-list", pin).split())
    commits = git_text(copy, "rev-list", "--all").split()
    asked = {*commits[::20], *sorted(set(commits) - in_scope)[:10]}
    for commit in asked:
        call = ["call", "history_log", json.dumps({"range": {"to": commit}, "limit": 1})]
        reply = json.loads(run("-C", copy, "--revision", pin, *call).stdout)
        code = reply.get("refusal", {}).get("code")
        assert code == (None if commit in in_scope else "history-revision-out-of-scope")
    assert asked - in_scope


def test_commit_graph_chain_that_lacks_the_newest_commits(history, tmp_path):
    copy = clone(history, tmp_path / "copy")
    commits = git_text(copy, "rev-list", "HEAD").split()
    for tip, paths in (
        (1200, "--changed-paths"),
        (700, "--no-changed-paths"),
        (200, "--changed-paths"),
    ):
        git(
            copy,
            "commit-graph",
            "write",
            "--split=no-merge",
            "--stdin-commits",
            paths,
            stdin=commits[tip].encode(),
        )
    assert len(list((copy / "objects/info/commit-graphs").glob("*.graph"))) == 3
    assert doctor(copy, "commit-graph").startswith("in use")
    check(copy)


def test_a_thousand_packs_under_a_limit_of_256_open_files(history, tmp_path):
    repo = Repo(tmp_path / "copy")
    writers = [PackWriter() for _ in range(1000)]
    objects = io.BytesIO(git(history, "cat-file", "--batch", "--batch-all-objects"))
    for writer, header in zip(itertools.cycle(writers), objects):
        _, kind, size = header.decode().split()
        writer.add(kind, objects.read(int(size) + 1)[:-1])
    for writer in writers:
        writer.write(repo, bytes.fromhex(history.head))
    (repo.path / "packed-refs").write_bytes(git(history, "show-ref", "--tags"))
    repo.git("multi-pack-index", "write")
    assert len(repo.packs()) == 1000

    def limit_files():
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))

    check(repo, oracle_repository=history, preexec_fn=limit_files)


@pytest.mark.parametrize("kind", ["blob:none", "blob:limit=2k", "tree:0"])
def test_a_partial_clone_answers_as_the_whole_one_or_refuses(history, tmp_path, kind):
    copy = clone(history, tmp_path / "copy", f"--filter={kind}")
    outcomes = compare_partial(copy, history)
    assert True in outcomes and (False in outcomes or kind == "tree:0")
