"""A flipped bit or a cut file gives the right answer or a refusal, and nothing else."""

import json
import random
import re
import shutil

import pytest

from harness import packs
from harness.client import Server, limit_flags, run
from harness.histories import fill
from harness.repo import Repo, overwrite

CORRUPTIONS_PER_SEED = 50
LIMITS = dict.fromkeys(
    ["responseMaxBytes", "toolOutputCapBytes", "logMaxEntries", "pathsMaxPerCall"], 10**7
)
DAMAGE = {"history-git-failed", "history-object-missing"}


def ask(folder, calls):
    """Each call's page or refusal code. A failed open must name the pin, and refuses every call."""
    requests = [
        {"jsonrpc": "2.0", "id": i, "method": "tools/call", "params": call}
        for i, call in enumerate(calls)
    ]
    done = run(
        "-C",
        folder,
        "serve",
        *limit_flags(LIMITS),
        input="\n".join(map(json.dumps, requests)).encode(),
    )
    if done.returncode == 2:
        assert re.match(rb"fossick: the revision 'HEAD': object \w{40}: ", done.stderr), done.stderr
        return ["history-git-failed"] * len(calls)
    results = {reply["id"]: reply["result"] for reply in map(json.loads, done.stdout.splitlines())}
    assert sorted(results) == list(range(len(calls)))
    return [
        result["_meta"]["fossick/refusal"]["code"]
        if result["isError"]
        else result["content"][0]["text"]
        for _, result in sorted(results.items())
    ]


@pytest.fixture(scope="module")
def victim(tmp_path_factory):
    """Has every kind of file, and calls that read nearly all of their bytes."""
    repo = fill(Repo(tmp_path_factory.mktemp("victim")), seed=3, count=170).repack()
    for n, flags in enumerate((["--index-version=1"], [], None)):
        before = repo.head
        repo.commits(
            [
                ({"log.txt": "".join(f"entry {i}\n" for i in range(20 + 4 * n + k))}, "add")
                for k in range(4)
            ]
        )
        newest = max(repo.packs(), key=lambda path: path.stat().st_mtime_ns)
        if flags is not None:
            repo.git(
                "pack-objects",
                "--revs",
                *flags,
                "objects/pack/other",
                stdin=f"{before}..main\n".encode(),
            )
        content = newest.read_bytes()
        for path in newest.parent.glob(newest.stem + ".*"):
            path.unlink()
        if flags is None:
            repo.git("unpack-objects", stdin=content)
    repo.git("commit-graph", "write", "--reachable", "--changed-paths")
    repo.git("multi-pack-index", "write")

    commits = repo.git("rev-list", "HEAD").split()
    with Server(repo) as server:
        names = [
            entry["path"]
            for entry in server.answer("files", recursive=True)
            if entry["kind"] == "file"
        ]
    calls = [
        ("log", {}),
        ("log", {"path": "src"}),
        ("search", {"needle": "a", "counts": True}),
        ("tags", {}),
    ]
    calls += [
        ("diff", {"base": commits[60][:8], "renames": True}),
        ("commit", {"revision": commits[99]}),
    ]
    calls += [
        ("files", {"recursive": True, "revision": commits[30]}),
        ("grep", {"needle": "int"}),
        ("show", {"path": "log.txt"}),
    ]
    calls += [("blame", {"path": name, "lossy": True}) for name in ["log.txt", *names[:5]]]
    calls = [{"name": f"history_{tool}", "arguments": arguments} for tool, arguments in calls]
    expected = ask(repo, calls)
    assert not DAMAGE & set(expected)
    return repo, calls, expected


@pytest.mark.seeds(6)
def test_random_corruptions(victim, tmp_path, seed):
    original, calls, expected = victim
    rng = random.Random(seed)
    folder = shutil.copytree(original, tmp_path / "copy")
    files = sorted(path for path in (folder / "objects").rglob("*") if path.is_file())
    refusals = 0
    for _ in range(CORRUPTIONS_PER_SEED):
        path = rng.choices(files, [path.stat().st_size ** 0.8 for path in files])[0]
        content = path.read_bytes()
        at = rng.randrange(len(content))
        flipped = content[:at] + bytes([content[at] ^ 1 << rng.randrange(8)]) + content[at + 1 :]
        overwrite(path, content[:at] if rng.random() < 0.1 else flipped)
        for answer, right in zip(ask(folder, calls), expected, strict=True):
            assert answer == right or answer in DAMAGE, (path.name, at)
            refusals += answer != right
        overwrite(path, content)
    assert refusals > 0


@pytest.mark.parametrize("fillers", [0, 40_000])
@pytest.mark.parametrize("lie", ["base", "offset"])
def test_a_pointer_to_another_valid_entry_is_caught(repo, lie, fillers):
    """zlib's checksum cannot see this. A small pack is proved by CRCs, a large one by hashes."""
    pack = packs.PackWriter()
    for n in range(fillers):
        pack.rows[packs.object_id("blob", b"%d" % n)] = (12, 0)
    right, wrong = pack.add("blob", b"right\n"), pack.add("blob", b"wrong\n")
    same = packs.delta(6, 6, packs.copy(0, 6))
    middle = pack.add("offset", same, name=b"m" * 20, base=right)
    more = packs.delta(6, 7, packs.copy(0, 6), packs.insert(b"\n"))
    top = pack.add("offset", more, name=packs.object_id("blob", b"right\n\n"), base=middle)
    head = pack.add_commit_of({"a": wrong, "b": top})
    if lie == "base":
        pack.body[pack.rows[middle][0] - 12 + 1] = pack.rows[middle][0] - pack.rows[wrong][0]
    else:
        pack.rows[top] = (pack.rows[wrong][0], pack.rows[top][1])
    with Server(pack.write(repo, head)) as server:
        assert server.answer("show", path="a") == "wrong\n"
        for tool, arguments in (
            ("show", {"path": "b"}),
            ("search", {"needle": "right"}),
            ("grep", {"needle": "right"}),
        ):
            refusal = server.refusal(tool, **arguments)
            assert (refusal["code"], refusal["category"]) == ("history-git-failed", "tool-defect")
            assert top.hex() in refusal["message"] and " objects/pack/pack-" in refusal["message"]
            assert str(repo.path) not in refusal["message"]


def test_a_pack_and_index_forged_together_serve_no_text(repo):
    pack = packs.PackWriter()
    forged = pack.add("blob", b"forged\n", name=packs.object_id("blob", b"true\n"))
    with Server(pack.write(repo, pack.add_commit_of({"a": forged}))) as server:
        calls = [
            ("show", {"path": "a"}),
            ("blame", {"path": "a"}),
            ("diff", {}),
            ("grep", {"needle": "f"}),
        ]
        for tool, arguments in [*calls, ("search", {"needle": "f", "mode": "lines"})]:
            assert server.code(tool, **arguments) == "history-git-failed"


def test_a_damaged_size_does_not_pass_for_a_large_file(repo):
    pack = packs.PackWriter()
    blob = pack.add("blob", b"small\n", size=5000)
    with Server(pack.write(repo, pack.add_commit_of({"a": blob})), outputMaxBytes=1000) as server:
        assert server.code("diff") == "history-git-failed"


@pytest.mark.parametrize("damaged", [0, 1])
def test_a_good_copy_in_another_pack_is_used(victim, tmp_path, damaged):
    original, calls, expected = victim
    repo = Repo(shutil.copytree(original, tmp_path / "copy"))
    repo.repack()
    repo.git("pack-objects", "--all", "--depth=1", "--no-reuse-delta", "objects/pack/copy")
    path = repo.packs()[damaged]
    content = bytearray(path.read_bytes())
    content[100::97] = bytes(len(content[100::97]))
    overwrite(path, content)
    assert ask(repo, calls) == expected


def test_doctor_names_a_damaged_file(victim, tmp_path):
    repo = Repo(shutil.copytree(victim[0], tmp_path / "copy"))
    graph = repo.git_dir / "objects/info/commit-graph"
    overwrite(graph, graph.read_bytes()[:-1] + b"?")
    assert b"not in use: its checksum is wrong" in run("-C", repo, "doctor").stdout
    overwrite(repo.packs()[0].with_suffix(".idx"), b"\xfftOc")
    done = run("-C", repo, "doctor")
    assert (
        done.returncode == 1
        and f"{repo.packs()[0].stem}.idx: it is cut short" in done.stdout.decode()
    )
