"""What reading uncommitted work promises beyond git's answers."""

import hashlib
import json
import os
import shutil
import threading
import time

import pytest

from harness.checkouts import short_status
from harness.client import Server, run
from harness.repo import Repo, overwrite

WORK = {"revision": "worktree"}


@pytest.fixture
def repo(tmp_path):
    made = Repo(tmp_path / "work", bare=False)
    made.commit({"a.txt": "one\n", "dir/b.txt": "two\n", ".env": "A=1\n", ".gitignore": "*.tmp\n"})
    made.git("reset", "--hard")
    return made


@pytest.fixture
def server(repo):
    with Server(repo, "--live", "--secret-env", "T", env={"T": "hunter2hunter2"}) as running:
        yield running


def test_a_pinned_reader_reads_none_of_it(repo):
    with Server(repo) as server:
        assert "workTree" in server.refusal("show", path="a.txt", **WORK)["message"]
        assert "history_status" not in json.dumps(server.request("tools/list"))


def test_pages_and_their_citations(repo, tmp_path):
    (repo.path / "a.txt").write_text("new\none\n")
    (repo.path / "dir/untracked").write_text("new\n")
    with Server(repo, "--live", "--record", tmp_path / "record") as server:
        page = server.page("blame", path="a.txt", grouped=False, **WORK)
        assert [line["commit"] for line in page["lines"]] == [None, repo.head]
        assert (page["commit"], page["labels"]) == ("worktree", ["history-uncommitted"])
        assert server.answer("show", path="a.txt", revision="staged") == "one\n"
        assert server.answer("show", path="dir/untracked", **WORK) == "new\n"
        assert [each["bytes"] for each in server.answer("files", path="dir", **WORK)] == [4, 4]
        assert [each["path"] for each in server.answer("grep", needle="new", **WORK)] == ["a.txt"]
        assert server.code("commit", **WORK) == "history-revision-invalid"
        server.page("status")
    assert run("verify-record", tmp_path / "record").returncode == 0


def test_what_is_never_read(repo, server, tmp_path):
    (tmp_path / "b.txt").write_text("outside\n")
    shutil.rmtree(repo.path / "dir")
    (repo.path / "dir").symlink_to(tmp_path)
    (repo.path / "x.tmp").write_text("ignored\n")
    (repo.path / ".env").write_text("A=credential\n")
    (repo.path / "a.txt").write_text("hunter2hunter2\n")
    os.mkfifo(repo.path / "pipe")
    assert short_status(server, ignored=True).split("\0")[:-1] == [
        " M .env",
        " M a.txt",
        " D dir/b.txt",
        "?? dir",
        "!! x.tmp",
    ]
    codes = {
        "x.tmp": "history-path-missing",
        "dir/b.txt": "history-path-missing",
        "pipe": "history-path-missing",
        "dir": "history-path-not-file",
        ".git/HEAD": "history-path-refused",
        "a/.GIT/x": "history-path-refused",
        ".env": "history-path-refused",
        "a.txt": "credential-isolation",
    }
    assert {path: server.code("show", path=path, **WORK) for path in codes} == codes
    files = server.answer("diff", head="worktree")
    assert [file.get("withheld") for file in files] == ["credential", "credential", None]
    (repo.path / "a.txt").unlink()
    os.mkfifo(repo.path / "a.txt")
    assert " M a.txt" in short_status(server)
    assert server.code("show", path="a.txt", **WORK) == "history-host-failed"


def test_no_filter_runs(repo, server):
    big = b"large\n"
    pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:{}\nsize 6\n"
    files = {"big": pointer.format(hashlib.sha256(big).hexdigest()), "coded": "cipher\n"}
    repo.commit(files | {".gitattributes": "big filter=lfs\ncoded filter=crypt\n"})
    repo.git("read-tree", "HEAD")
    repo.git("checkout", "--", ".gitattributes")
    repo.git("config", "filter.crypt.clean", "touch ran")
    (repo.path / "big").write_bytes(big)
    (repo.path / "coded").write_text("plain!\n")
    assert server.page("status")["entries"] == [
        {"path": "coded", "staged": None, "unstaged": "modified", "notCompared": True}
    ]
    (repo.path / "big").write_bytes(b"other\n")
    changed, coded = server.answer("diff", head="worktree")
    assert hashlib.sha256(b"other\n").hexdigest() in changed["patch"]
    assert coded["withheld"] == "filtered" and not (repo.path / "ran").exists()
    assert server.answer("grep", needle="plain", **WORK) == []


def test_a_cursor_is_refused_once_its_files_have_changed(repo, server):
    (repo.path / "a.txt").write_text("line\n" * 20_000)
    cursor = server.page("show", path="a.txt", **WORK)["nextCursor"]
    (repo.path / "dir/b.txt").write_text("another file")
    assert server.page("show", cursor=cursor)["text"].startswith("line")
    (repo.path / "a.txt").write_text("LINE\n" * 20_000)
    assert server.code("show", cursor=cursor) == "history-work-tree-changed"


def test_a_file_that_keeps_changing(repo, server):
    versions, done = ["a" * 9000, "b" * 7000], threading.Event()

    def rewrite():
        while not done.is_set():
            for text in versions:
                (repo.path / "a.txt").write_text(text)

    writer = threading.Thread(target=rewrite)
    writer.start()
    try:
        for _ in range(100):
            result = server.result("show", path="a.txt", **WORK)
            if result["isError"]:
                assert result["_meta"]["fossick/refusal"]["code"] == "history-work-tree-changed"
            else:
                text = json.loads(result["content"][0]["text"])["text"]
                assert text == "one\n" or any(each.startswith(text) for each in versions)
    finally:
        done.set()
        writer.join()


def test_a_bad_staging_file_is_named(repo, server):
    whole = (repo.git_dir / "index").read_bytes()[:-20]

    def message(content):
        overwrite(repo.git_dir / "index", content + hashlib.sha1(content).digest())
        return server.refusal("status")["message"]

    assert "the extension abcd" in message(whole + b"abcd\0\0\0\0")
    assert "version 5" in message(whole[:7] + b"\5" + whole[8:])
    assert "out of the checkout" in message(whole.replace(b".env", b"../e"))
    assert "cut short" in message(whole[:100])
    overwrite(repo.git_dir / "index", whole + b"\1" * 20)
    assert "checksum" in server.refusal("status")["message"]


def test_hashes_are_kept_outside_the_repository(repo, tmp_path):
    repo.commit({f"many/{n}": f"{n}\n" for n in range(10, 60)})
    repo.git("reset", "--hard")
    copy = shutil.copytree(repo.path, tmp_path / "copy", copy_function=shutil.copy)
    time.sleep(0.05)
    before = {path: path.stat().st_mtime_ns for path in copy.rglob("*")}
    status = ["-C", copy, "--index-dir", tmp_path / "index", "status", "-sb"]
    assert run(*status).stdout == run(*status).stdout == b"## main\n"
    assert {path: path.stat().st_mtime_ns for path in copy.rglob("*")} == before
    (kept,) = (tmp_path / "index").glob("*.files")
    (copy / "many/10").write_text("xx\n")
    os.utime(copy / "many/10", ns=(1, before[copy / "many/10"]))
    assert run(*status).stdout == b"## main\n M many/10\n"
    overwrite(kept, kept.read_bytes()[:99])
    assert run(*status).stdout == b"## main\n M many/10\n"
