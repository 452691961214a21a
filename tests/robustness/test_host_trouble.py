"""The host's trouble, and a repository's everyday states, are never called damage."""

import json
import os
import resource
import shutil
import signal
import tempfile
from pathlib import Path

import pytest

from harness.client import FOSSICK, Server, run
from harness.repo import Repo


@pytest.mark.unsanitized
@pytest.mark.parametrize("is_packed", [False, True])
def test_no_descriptors_are_left(repo, is_packed):
    old = repo.commit({"a": "1\n"})
    repo.commit({"a": "2\n"})
    if not is_packed:
        repo.unpack()
    calls = [("show", {"path": "b"}), ("search", {"needle": "1"}), ("diff", {"head": old[:8]})]
    with Server(repo, "--follow") as server:
        server.request("ping")
        repo.commit({"b": "1\n"})
        limits = resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE)
        resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, (3, limits[1]))
        for tool, arguments in calls:
            refusal = server.refusal(tool, **arguments)
            assert refusal["code"] == "history-host-failed" and "open files" in refusal["message"]
        resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, limits)
        for tool, arguments in calls:
            assert server.answer(tool, **arguments)


@pytest.mark.unsanitized
@pytest.mark.parametrize(
    "closed", ["refs/tags/stable", "refs/tags", "objects/??", "objects/??/*", "objects/pack/*.idx"]
)
def test_a_file_may_not_be_read(closed):
    with tempfile.TemporaryDirectory() as folder:
        repo = Repo(Path(folder, "repo"))
        repo.git("tag", "stable", repo.commit({"a": "1\n"}))
        repo.git("pack-refs", "--all")
        repo.git("tag", "-f", "-a", "-m", "moved", "stable", repo.commit({"a": "2\n"}))
        program = shutil.copy(FOSSICK, folder)
        for path in [Path(folder), *Path(folder).rglob("*")]:
            path.chmod(0o755)
        for path in list(repo.git_dir.glob(closed)):
            path.chmod(0)
        user = {"user": 65534} if os.geteuid() == 0 else {}
        done = run("-C", repo, "tags", executable=program, **user)
    assert (done.stdout, b"permission denied" in done.stderr) == (b"", True)
    assert b"damaged" not in done.stderr


@pytest.mark.parametrize("content", ["", "garbage\n", "1" * 40 + "\n", "ref: refs/tags/none\n"])
def test_a_broken_tag_is_passed_over_and_hides_its_packed_value(repo, content):
    first = repo.commit({"a": "1\n"})
    for command in (("tag", "v1"), ("tag", "broken"), ("pack-refs", "--all")):
        repo.git(*command)
    (repo.git_dir / "refs/tags/broken").write_text(content)
    with Server(repo) as server:
        tags, commit = server.page("tags"), server.page("commit")
        server.prefix = "read_"
        history = server.page("history")
    assert [tag["name"] for tag in tags["tags"]] == commit["firstTags"] == ["v1"]
    assert [(entry["id"], entry["tags"]) for entry in history["entries"]] == [(first, ["v1"])]
    assert (
        tags["labels"] == commit["labels"] == history["labels"] == ["history-broken-tags-skipped"]
    )


def test_an_empty_tag_file_does_not_hide_the_branch(repo):
    repo.commit({"a": "1\n"})
    (repo.git_dir / "refs/tags/main").touch()
    assert run("-C", repo, "show", "main:a").stdout == b"1\n"


def test_a_followed_branch_is_deleted_and_made_again(repo):
    repo.git("branch", "topic", repo.commit({"a": "1\n"}))
    with Server(repo, "--follow", "--revision", "topic") as server:
        server.page("log")
        repo.git("branch", "-D", "topic")
        assert server.code("log") == "history-pin-unresolved"
        repo.git("branch", "topic", repo.commit({"a": "2\n"}))
        assert server.page("commit")["commit"] == repo.head


@pytest.mark.parametrize("flags", [[], ["--follow"]])
def test_a_server_waits_for_the_first_commit(repo, flags):
    with Server(repo, *flags) as server:
        assert "no commits yet" in server.refusal("log")["message"]
        first = repo.commit({"a": "1\n"})
        assert server.page("commit")["commit"] == first
        second = repo.commit({"a": "2\n"})
        assert server.page("commit")["commit"] == (second if flags else first)
    assert run("-C", repo, "--revision", "typo", "serve", *flags).returncode == 2


@pytest.mark.unsanitized
def test_a_full_disk_tears_no_line_of_the_record(repo, tmp_path):
    repo.commit({"a": "1\n"})
    record = tmp_path / "record"

    def without_room():
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
        resource.setrlimit(resource.RLIMIT_FSIZE, (record.stat().st_size + 100,) * 2)

    def call(**options):
        return run("-C", repo, "--record", record, "call", "history_log", **options).returncode

    assert [call(), call(preexec_fn=without_room), call()] == [0, 1, 0]
    assert len(list(map(json.loads, record.read_text().splitlines()))) == 2


@pytest.mark.parametrize(("cut", "calls"), [(1, 3), (50, 2)])
def test_a_record_that_ends_within_a_line_is_mended(repo, tmp_path, cut, calls):
    repo.commit({"a": "1\n"})
    record = tmp_path / "record"
    for number in range(3):
        run("-C", repo, "--record", record, "call", "history_log")
        if number == 1:
            record.write_bytes(record.read_bytes()[:-cut])
    assert f"valid: {calls} calls".encode() in run("verify-record", record).stdout
