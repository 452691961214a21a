"""git works beside an open reader, and the reader leaves the repository alone."""

import sys
import threading
from pathlib import Path

import pytest

from harness.client import Server, run
from harness.git import git
from harness.histories import fill
from harness.repo import Repo


def calls_on(repo):
    old = repo.git("rev-parse", "HEAD~9")
    calls = [
        ("log", {"path": "src"}),
        ("search", {"needle": "alpha(1"}),
        ("diff", {"base": old[:9]}),
        ("tags", {}),
    ]
    calls += [
        ("show", {"path": "live"}),
        ("blame", {"path": "live"}),
        ("commit", {"revision": old}),
    ]
    return [*calls, ("files", {"recursive": True}), ("grep", {"needle": "beta"})]


@pytest.fixture
def busy(tmp_path):
    repo = fill(Repo(tmp_path / "busy"), seed=5, count=200)
    repo.commits([({"live": "line\n" * n}, "grow") for n in range(1, 12)])
    return repo.unpack()


@pytest.mark.seeds(1)
def test_gc_repack_fetch_and_commit_change_no_answer(busy, tmp_path, seed):
    other = fill(Repo(tmp_path / "other"), seed, count=30)
    calls = calls_on(busy)
    failures = []

    def maintain():
        try:
            for n in range(6):
                busy.git("gc", "-q", "--prune=now")
                busy.commit({"live": f"round {n}\n"})
                other.commit({"other": f"{n}"})
                busy.git("fetch", "-q", "--no-tags", other.path, "+main:other")
                busy.repack(f"--depth={n + 2}", "--max-pack-size=1m")
                busy.git("commit-graph", "write", "--reachable", "--changed-paths", "--split")
        except AssertionError as failure:
            failures.append(failure)

    pin = ("--revision", busy.head)
    # Without caches, every call goes back to the files.
    with Server(busy, *pin, cacheMaxBytes=0) as server, Server(busy, *pin) as idle:
        expected = [server.answer(tool, **arguments) for tool, arguments in calls]
        idle.page("show", path="live")
        maintainer = threading.Thread(target=maintain)
        maintainer.start()
        while maintainer.is_alive():
            with Server(busy, *pin) as fresh:
                for reader in (server, fresh):
                    assert [
                        reader.answer(tool, **arguments) for tool, arguments in calls
                    ] == expected
        assert [idle.answer(tool, **arguments) for tool, arguments in calls] == expected
    assert not failures


def test_no_tool_changes_a_file(busy):
    git(busy, "repack", "-d")
    busy.git("commit-graph", "write", "--reachable")

    def snapshot():
        paths = [busy.path, *busy.path.rglob("*")]
        return {
            path: (path.stat().st_ctime_ns, path.is_file() and path.read_bytes()) for path in paths
        }

    calls, before = calls_on(busy), snapshot()
    with Server(busy) as server:
        assert all(server.pages(tool, **arguments) for tool, arguments in calls)
    for command in (
        ["doctor"],
        ["log"],
        ["search", "a"],
        ["blame", "live"],
        ["diff"],
        ["show", "live"],
    ):
        assert run("-C", busy, *command).returncode == 0
    assert snapshot() == before


@pytest.mark.skipif(sys.platform != "linux", reason="confinement needs Linux")
@pytest.mark.unsanitized
def test_the_server_runs_confined(busy):
    with Server(busy) as server:
        server.page("search", needle="a")
        for status in Path(f"/proc/{server.process.pid}/task").glob("*/status"):
            assert (
                "\nSeccomp:\t2" in status.read_text() and "\nNoNewPrivs:\t1" in status.read_text()
            )
    assert b"seccomp in force" in run("-C", busy, "doctor").stdout
