"""Crafted repositories get a refusal that names the cause, under caps on memory and CPU time."""

import functools
import json
import os
import zlib

import pytest

from harness import packs
from harness.caps import cap
from harness.client import run
from harness.repo import Repo

CALLS = {
    "show": {"path": "f"},
    "blame": {"path": "f"},
    "diff": {},
    "search": {"needle": "x"},
    "grep": {"needle": "x"},
}


def call(repo, tool, arguments, *flags):
    done = run(
        "-C",
        repo,
        "--threads=2",
        "--limit=timeoutMs=100000",
        *flags,
        "call",
        f"history_{tool}",
        json.dumps(arguments),
        preexec_fn=cap,
    )
    return json.loads(done.stdout)


def codes(repo, calls=CALLS):
    return {call(repo, tool, arguments)["refusal"]["code"] for tool, arguments in calls.items()}


def with_file(repo, pack, blob):
    return pack.write(repo, pack.add_commit_of({"f": blob}))


@pytest.mark.parametrize("length", [1, 2, 1000])
def test_a_cycle_of_deltas(repo, length):
    pack = packs.PackWriter()
    names = [packs.object_id("blob", b"%d" % n) for n in range(length)]
    for name, base in zip(names, names[1:] + names[:1], strict=True):
        pack.add("reference", packs.delta(1, 1, packs.copy(0, 1)), name=name, base=base)
    assert codes(with_file(repo, pack, names[0])) == {"history-git-failed"}


@pytest.mark.parametrize("size", [0, 4, 6, 500 << 20, 1 << 32, 1 << 59, 1 << 70])
def test_a_size_that_lies(tmp_path, size):
    whole, delta = packs.PackWriter(), packs.PackWriter()
    with_file(Repo(tmp_path / "whole"), whole, whole.add("blob", b"text\n", size=size))
    base = delta.add("blob", b"text\n")
    lying = delta.add("offset", packs.delta(5, size, packs.copy(0, 5)), name=b"d" * 20, base=base)
    with_file(Repo(tmp_path / "delta"), delta, lying)
    loose = Repo(tmp_path / "loose")
    loose.commit({"f": "text\n"})
    path = loose.unpack().loose_path("HEAD:f")
    path.unlink()
    path.write_bytes(zlib.compress(b"blob %d\0text\n" % size))
    for name in ("whole", "delta", "loose"):
        assert codes(tmp_path / name) == {"history-git-failed"}


@pytest.mark.parametrize(
    "instruction", [packs.copy(1, 5), packs.copy(2**32 - 1, 5), b"\0", b"\x05ab", b"\xff\0"]
)
def test_a_delta_that_leaves_its_bounds(repo, instruction):
    pack = packs.PackWriter()
    lying = pack.add(
        "offset", packs.delta(5, 5, instruction), name=b"d" * 20, base=pack.add("blob", b"text\n")
    )
    assert codes(with_file(repo, pack, lying)) == {"history-git-failed"}


@functools.cache
def zeros(mebibytes):
    """A zlib stream that is cheap to make, as each block is the same."""
    deflate = zlib.compressobj(9)
    first, block = (
        deflate.compress(bytes(1 << 20)) + deflate.flush(zlib.Z_FULL_FLUSH) for _ in range(2)
    )
    checksum = ((mebibytes << 20) % 65521) << 16 | 1
    return first + block * (mebibytes - 1) + b"\x03\0" + checksum.to_bytes(4, "big")


@pytest.mark.unsanitized
@pytest.mark.parametrize("kind", ["stream", "delta"])
def test_a_bomb_of_four_gigabytes(repo, kind):
    pack = packs.PackWriter()
    if kind == "stream":
        bomb = pack.add("blob", b"", size=4096 << 20, stream=zeros(4096))
    else:
        base = pack.add("blob", bytes(1 << 20))
        bomb = pack.add(
            "offset",
            packs.delta(1 << 20, 4096 << 20, *[packs.copy(0, 1 << 20)] * 4096),
            name=b"d" * 20,
            base=base,
        )
    with_file(repo, pack, bomb)
    assert codes(repo, {tool: CALLS[tool] for tool in ("show", "search")}) == {
        "history-object-too-large"
    }
    assert call(repo, "diff", {})["files"] == [{"path": "f", "withheld": "too-large"}]


def test_a_bomb_behind_a_small_size(repo):
    pack = packs.PackWriter()
    assert codes(with_file(repo, pack, pack.add("blob", b"", size=100, stream=zeros(4096)))) == {
        "history-git-failed"
    }


@pytest.mark.unsanitized
def test_running_out_of_memory_is_a_refusal(repo):
    pack = packs.PackWriter()
    with_file(repo, pack, pack.add("blob", b"", size=510 << 20, stream=zeros(510)))
    assert codes(repo, {"search": CALLS["search"]}) == {"history-host-failed"}


@pytest.mark.parametrize("has_files", [True, False])
def test_a_tree_that_repeats_itself_a_billion_times(repo, has_files):
    pack = packs.PackWriter()
    entry = (
        (b"100644", pack.add("blob", b"x\n")) if has_files else (b"40000", pack.add("tree", b""))
    )
    for _ in range(9):
        entry = (
            b"40000",
            pack.add("tree", packs.tree(*[(entry[0], b"%d" % n, entry[1]) for n in range(10)])),
        )
    commits = [pack.add_commit_of({})]
    for n in range(200):
        commits.append(
            pack.add(
                "commit",
                packs.commit(entry[1] if n % 2 else packs.object_id("tree", b""), commits[-1]),
            )
        )
    pack.write(repo, commits[-1])
    calls = {
        "diff": {},
        "search": {"needle": "x"},
        "grep": {"needle": "x"},
        "files": {"recursive": True},
        "commit": {},
    }
    if not has_files:
        calls["log"] = {"path": "0"}
    assert codes(repo, calls) == {"history-output-too-large"}
    assert len(call(repo, "files", {"path": "1/2"})["entries"]) == 10


def test_a_hundred_thousand_nested_folders(repo):
    pack = packs.PackWriter()
    tree = pack.add("tree", packs.tree((b"100644", b"f", pack.add("blob", b"x\n"))))
    for _ in range(100_000):
        tree = pack.add("tree", packs.tree((b"40000", b"d", tree)))
    pack.write(repo, pack.add("commit", packs.commit(tree)))
    assert codes(repo, {"diff": {}, "search": {"needle": "x"}, "log": {"path": "d"}}) == {
        "history-output-too-large"
    }


def test_a_tree_that_holds_itself(repo):
    pack = packs.PackWriter()
    tree = pack.add("tree", packs.tree((b"40000", b"d", b"t" * 20)), name=b"t" * 20)
    pack.write(repo, pack.add("commit", packs.commit(tree)))
    assert codes(repo, {"diff": {}}) <= {"history-output-too-large", "history-git-failed"}


def test_a_commit_that_is_its_own_ancestor(repo):
    pack = packs.PackWriter()
    tree = pack.add("tree", packs.tree((b"100644", b"f", pack.add("blob", b"x\n"))))
    loop = pack.add("commit", packs.commit(tree, b"c" * 20), name=b"c" * 20)
    pack.write(repo, pack.add("commit", packs.commit(tree, loop)))
    repo.git_dir.joinpath("refs/tags/t").write_text(repo.head)
    assert len(call(repo, "log", {})["commits"]) == 2
    assert codes(repo, {"blame": {"path": "f"}}) == {"history-git-failed"}


def test_alternates_that_loop(tmp_path):
    first, second = Repo(tmp_path / "first"), Repo(tmp_path / "second")
    (first.path / "refs/heads/main").write_text(second.commit({"f": "x\n"}))
    (first.path / "objects/info/alternates").write_text(".\n../../second/objects\n" * 1000)
    (second.path / "objects/info/alternates").write_text("../../first/objects\n/nonexistent\n")
    assert call(first, "show", {"path": "f"})["text"] == "x\n"


@pytest.mark.parametrize(
    "name",
    [
        "HEAD",
        "config",
        "shallow",
        "commondir",
        "refs/heads/main",
        "objects/info/alternates",
        "*/*/*.idx",
        "*/*/*.pack",
        "loose",
    ],
)
@pytest.mark.parametrize("kind", ["fifo", "device"])
def test_something_endless_in_place_of_a_file(repo, name, kind):
    repo.commit({"f": "x\n"})
    path = (
        repo.unpack().loose_path("HEAD:f")
        if name == "loose"
        else next(repo.path.glob(name), repo.path / name)
    )
    path.unlink(missing_ok=True)
    os.mkfifo(path) if kind == "fifo" else path.symlink_to("/dev/zero")
    done = run("-C", repo, "show", "f", preexec_fn=cap, timeout=20)
    assert (
        done.returncode != 0
        and b"not a regular file" in done.stderr
        and path.name.encode() in done.stderr
    )


def test_a_fifo_in_place_of_the_commit_graph_is_ignored(repo):
    repo.commits([({}, "empty")] * 300)
    os.mkfifo(repo.path / "objects/info/commit-graph")
    assert run("-C", repo, "log", timeout=20).stdout.count(b"commit ") == 300
