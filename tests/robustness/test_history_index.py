"""Whatever happens to the history index, it never changes an answer."""

import json
import random
import re
import resource
import subprocess
import time

import pytest

from harness.caps import obey_file_modes
from harness.client import FOSSICK, Server, run
from harness.git import git
from harness.histories import fill
from harness.repo import Repo, clone, overwrite

CALLS = [
    ("log", {"include": ["changes"]}),
    ("log", {"path": "src"}),
    ("search", {"needle": "alpha", "untilMatch": True}),
    ("search", {"needle": "return beta", "mode": "lines"}),
    ("blame", {"path": "long.txt"}),
]


@pytest.fixture
def repo(tmp_path):
    made = fill(Repo(tmp_path / "repo"), seed=7, count=300)
    lines = [f"line {n}\n" for n in range(12)]
    made.commits([({"long.txt": "".join(lines[: n + 1])}, "grow") for n in range(12)])
    return made


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "index"


def index(repo, folder, *flags, **options):
    return run("-C", repo, "--index-dir", folder, "index", *flags, **options)


def added(repo, folder, *flags):
    return json.loads(index(repo, folder, "--json", *flags).stdout)["commitsAdded"]


def answers(repo, *flags):
    with Server(repo, *flags, preexec_fn=obey_file_modes) as server:
        return [server.answer(tool, **arguments) for tool, arguments in CALLS]


def assert_unchanged(repo, folder):
    assert answers(repo, "--index-dir", folder) == answers(repo, "--no-index")


def segments(folder):
    return sorted(folder.glob("*.history"))


def test_it_answers_without_the_old_objects(repo, folder):
    """That shows that it is used at all."""
    repo.unpack()
    expected = answers(repo, "--no-index")
    assert added(repo, folder) == int(repo.git("rev-list", "--count", "--all"))
    for name in ("HEAD~5", "HEAD~6:long.txt", "HEAD~7^{tree}")[::-1]:
        repo.loose_path(name).unlink()
    assert answers(repo, "--index-dir", folder)[4] == expected[4]
    with Server(repo, "--index-dir", folder, "--no-index") as server:
        assert server.code("blame", path="long.txt") == "history-object-missing"


@pytest.mark.seeds(2)
def test_flipped_bits_and_cut_files(repo, folder, seed):
    rng = random.Random(seed)
    expected = answers(repo, "--no-index")
    index(repo, folder)
    (path,) = segments(folder)
    whole = path.read_bytes()
    for step in range(12):
        damaged = bytearray(whole)
        damaged[rng.randrange([200, len(whole)][step > 1])] ^= 1 << rng.randrange(8)
        overwrite(path, damaged if step < 10 else whole[: rng.randrange(len(whole))])
        assert answers(repo, "--index-dir", folder) == expected
        assert b"is ignored" in run("-C", repo, "--index-dir", folder, "doctor").stdout
    assert added(repo, folder) > 300
    assert b"is ignored" not in index(repo, folder, "--status").stdout


def test_a_newer_format_is_ignored_and_kept(repo, folder):
    index(repo, folder)
    (path,) = segments(folder)
    whole = path.read_bytes()
    overwrite(path, whole[:16] + b"\x63" + whole[17:])
    assert b"it is of format 99" in index(repo, folder, "--status").stdout
    assert_unchanged(repo, folder)
    index(repo, folder)
    assert path.exists()


def test_killed_and_rival_builders(history, folder):
    command = [FOSSICK, "-C", history, "--index-dir", folder, "index"]
    for delay in (0.01, 0.03, 0.06):
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as builder:
            time.sleep(delay)
            builder.kill()
    index(history, folder, "--remove")
    rivals = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(2)]
    counts = sorted(int(re.search(rb"\d+", each.communicate()[0])[0]) for each in rivals)
    assert counts == [0, int(history.git("rev-list", "--count", "--all"))]
    assert sorted(path.suffix for path in folder.iterdir()) == ["", ".history"]


def test_a_full_disk(repo, folder):
    index(repo, folder, "--sealed", "--revision", "HEAD~2")
    before = segments(folder)
    done = index(
        repo, folder, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300))
    )
    assert done.returncode == 2 and b"the index cannot be written" in done.stderr
    assert set(folder.iterdir()) == {*before, folder / "lock"}
    assert_unchanged(repo, folder)


def test_a_folder_that_cannot_be_written(repo, folder):
    index(repo, folder, "--sealed", "--revision", "HEAD~2")
    folder.chmod(0o500)
    assert b"ermission denied" in index(repo, folder, preexec_fn=obey_file_modes).stderr
    assert answers(repo, "--live", "--index-dir", folder) == answers(repo, "--live", "--no-index")


def test_it_is_never_in_the_repository_and_for_its_owner_alone(repo, folder):
    assert b"never written to" in index(repo, repo.path / "index").stderr
    index(repo, folder)
    assert {path.stat().st_mode & 0o77 for path in (folder, *folder.iterdir())} == {0}
    assert b"Files removed: 1" in index(repo, folder, "--remove").stdout
    assert index(repo, folder, "--status").stdout.startswith(b"none")


def test_no_change_of_the_repository_needs_a_rebuild(repo, folder):
    index(repo, folder)
    repo.repack()
    assert added(repo, folder) == 0
    repo.commit({"long.txt": "line 0\nalpha\n"}, parents=[repo.git("rev-parse", "HEAD~4")])
    repo.git("gc", "--prune=now")
    assert_unchanged(repo, folder)
    assert added(repo, folder) == 1
    for number in range(20):
        repo.commit({"long.txt": f"line 0\nalpha\n{number}\n"})
        assert added(repo, folder) >= 1
    assert len(segments(folder)) < 8
    assert_unchanged(repo, folder)


def test_shallow_clones(repo, folder, tmp_path):
    shallow = clone(repo, tmp_path / "shallow", "--depth=5")
    index(repo, tmp_path / "whole")
    assert_unchanged(shallow, tmp_path / "whole")
    assert added(shallow, folder) == 4
    assert_unchanged(repo, folder)
    git(shallow, "fetch", "--unshallow", f"file://{repo.path}", "main")
    assert_unchanged(shallow, folder)
    assert added(shallow, folder) == int(repo.git("rev-list", "--count", "HEAD")) - 4
    assert_unchanged(shallow, folder)


def test_it_holds_no_secret(repo, folder):
    key = (
        "-----BEGIN PRIVATE KEY-----\nMIIkeymaterial" + "A" * 200 + "\n-----END PRIVATE KEY-----\n"
    )
    files = {
        ".env": "credentialword\n",
        "a": "neighbour hunter2hunter2\n",
        "k": key,
        "b": "plainword",
    }
    repo.commit(files, "set hunter2hunter2")
    index(repo, folder, "--secret-env", "TOKEN", env={"TOKEN": "hunter2hunter2"})
    stored = b"".join(path.read_bytes() for path in segments(folder))
    assert not re.search(b"credentialword|hunter2|neighbour|keymaterial", stored)
    assert b"plainword" in stored
    with Server(repo, "--index-dir", folder) as server:
        assert server.answer("search", needle="neighbour")[0]["files"] == ["a"]


def test_only_a_live_server_builds_it(repo, folder):
    def wait_for_segments(count):
        deadline = time.monotonic() + 60
        while len(segments(folder)) < count:
            assert time.monotonic() < deadline
            time.sleep(0.05)

    with Server(repo, "--index-dir", folder) as server:
        server.page("log")
    assert not folder.exists()
    if b"Landlock" not in run("-C", repo, "doctor").stdout:
        pytest.skip("without Landlock, a server builds nothing")
    with Server(repo, "--live", "--index-dir", folder) as server:
        wait_for_segments(1)
        newest = repo.commit({"long.txt": "fresh\n"})
        assert server.answer("search", needle="fresh")[0]["commit"] == newest
        wait_for_segments(2)
        assert server.answer("search", needle="fresh")[0]["commit"] == newest
    assert added(repo, folder) == 0
