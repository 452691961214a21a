"""Repositories in the shapes that have tripped other readers."""

import subprocess
import zlib
from pathlib import Path

import pytest

from harness import packs
from harness.client import Server
from harness.comparison import compare
from harness.git import GIT, git, git_version

pytestmark = pytest.mark.indexed

SCRIPT = Path(__file__).with_name("odd-repos.sh")
CASES = subprocess.run(
    [SCRIPT, "--list"], capture_output=True, text=True, check=True
).stdout.split()
NEWER_GIT = {"odd-idents": (2, 41), "reftable": (2, 45)}


@pytest.mark.parametrize("case", CASES)
def test_odd_repository(tmp_path, case):
    if git_version() < NEWER_GIT.get(case, (2, 0)):
        pytest.skip("needs git {}.{} or newer".format(*NEWER_GIT[case]))
    subprocess.run(["env", f"GIT={GIT}", SCRIPT, tmp_path, case], check=True, capture_output=True)
    # In the partial clone, only this file has all its versions.
    paths = ["notes.txt"] if case == "partial-clone" else []
    with compare(tmp_path / case) as comparison:
        comparison.check_logs(12)
        assert comparison.check("search", needle="MARKER", paths=paths)
        for entry in comparison.commits:
            for parent in entry["parents"]:
                comparison.check("diff", base=parent, head=entry["commit"], paths=paths)
        for path in paths or [path for path, _ in comparison.text_files(20, "all")]:
            comparison.check("show", path=path)
            comparison.check("blame", path=path)
        if case == "clock-skew":
            for _, _, commit in comparison.oracle.tags():
                for entry in comparison.commits:
                    comparison.check("log", range={"from": commit, "to": entry["commit"]})


WHO = "Test Writer <writer@example.invalid>"
ODD_COMMITTERS = [
    *(
        f"{WHO} {date}"
        for date in ("0 +0000", "1 +0100", "-5 +0000", "", "abc +0000", "1600000000")
    ),
    *(
        f"{WHO} {seconds} +0000"
        for seconds in (2**31, 2**34 + 7, 2**40, 2**60, 2**63, 2**64, "0001600000000")
    ),
    *(
        f"{WHO} 1600000000 {zone}"
        for zone in ("+0090", "+1", "-99999", f"+{2**32}", "+0100 and more", "EST")
    ),
    f"{WHO}\t1600000001\t-0330",
    f"{WHO}1600000002+0200",
    "No Address 1600000003 +0000",
    f"{WHO} 1600000004 +0000\ncommitter {WHO} 1500000000 +0300",
    f"{WHO} 1600000005 +0000\ngpgsig -----BEGIN-----\n \n committer in a signature\n -----END-----",
    f"{WHO} 1600000006 +0000\nmergetag object 0\n type commit\nHG:extra branch",
    f"{WHO} 1600000007 +0000\nencoding latin-1",
    f"{WHO} 1600000008 +0000\nencoding EUC-JP",
    f"{WHO} 1600000009 +0000\nencoding utf8",
]


@pytest.mark.needs_git(2, 45)
@pytest.mark.parametrize("has_graph", [False, True])
def test_odd_dates_and_headers(repo, has_graph):
    root = repo.commit({"a": "a\n"})
    tree = repo.git("rev-parse", "HEAD^{tree}")
    header = f"tree {tree}\nparent {root}\nauthor {WHO} 1 +0000\ncommitter "
    # git itself never finishes writing a graph in which a date plus the depth overflows 64 bits.
    odd = [
        who for who in ODD_COMMITTERS if not (has_graph and (" -5 " in who or str(2**64) in who))
    ]
    sides = [repo.put("commit", f"{header}{who}\n\n".encode() + b"caf\xe9\n") for who in odd]
    sides.append(repo.put("commit", f"{header}{WHO} 5 +0000\n".encode()))
    sides.append(repo.put("commit", f"{header}{WHO} 6 +0000\n\nbefore\0after\n".encode()))
    sides.append(
        repo.put("commit", f"tree {tree}\ncommitter {WHO} 1700000000 +0000\n\nno author\n".encode())
    )
    parents = "".join(f"parent {side}\n" for side in sides)
    people = f"author {WHO} 1800000000 +0000\ncommitter {WHO} 1800000000 +0000"
    repo.clock = 1_800_000_000
    repo.head = repo.put("commit", f"tree {tree}\n{parents}{people}\n\noctopus\n".encode())
    repo.commits([({}, "long enough for the graph to be used")] * 200)
    if has_graph:
        repo.git("commit-graph", "write", "--reachable")
    with compare(repo) as comparison:
        assert len(comparison.check("log")) == len(sides) + 202


def test_trees_that_differ_only_in_empty_folders_or_are_out_of_order(repo):
    one, two = (bytes.fromhex(repo.put("blob", text)) for text in (b"one\n", b"two\n"))

    def put_tree(*entries):
        return bytes.fromhex(repo.put("tree", packs.tree(*entries)))

    empty = packs.object_id("tree", b"")  # git knows it without its being stored.
    file = (b"100644", b"f", one)
    roots = [
        put_tree((b"40000", b"d", put_tree(file))),
        put_tree((b"40000", b"d", put_tree((b"40000", b"empty", empty), file))),
        put_tree((b"40000", b"d", put_tree((b"100664", b"f", one))), (b"40000", b"e", empty)),
        put_tree((b"100644", b"z", one), (b"100644", b"a", one)),
        put_tree((b"100644", b"z", one), (b"100644", b"a", two)),
    ]
    commits = []
    for root in roots:
        commits.append(
            repo.git(
                "commit-tree", "-m", "odd", root.hex(), *(["-p", commits[-1]] if commits else [])
            )
        )
    repo.git("update-ref", "refs/heads/main", commits[-1])
    with compare(repo) as comparison:
        assert len(comparison.check("log", path="d")) == 2
        assert comparison.check("log", path="e") == []
        comparison.check_patches(5)
        comparison.check("search", needle="two")
        assert comparison.server.answer("show", path="a") == "two\n"


def test_unusual_but_valid_deltas_and_streams(repo):
    base = b"".join(b"line %d\n" % number for number in range(20_000))
    pack = packs.PackWriter()
    versions = [pack.add("blob", base, stream=zlib.compress(base, 0))]

    def add_delta(kind, result, *instructions, base_id=versions[0], size=None):
        content = packs.delta(size or len(base), len(result), *instructions)
        small_window = zlib.compressobj(9, zlib.DEFLATED, 9)
        stream = small_window.compress(content[:3]) + small_window.flush(zlib.Z_SYNC_FLUSH)
        stream += small_window.compress(content[3:]) + small_window.flush()
        versions.append(
            pack.add(
                kind, content, name=packs.object_id("blob", result), base=base_id, stream=stream
            )
        )

    add_delta("offset", base[:0x10000], b"\x80")  # A copy without operands takes 64 KiB.
    add_delta("offset", base[:7] * 3 + b"new\n", *[packs.copy(0, 7)] * 3, packs.insert(b"new\n"))
    add_delta("reference", b"only inserted\n", packs.insert(b"only "), packs.insert(b"inserted\n"))
    later = b"a base that is stored after its delta\n"
    add_delta(
        "reference",
        later[2:],
        packs.copy(2, len(later) - 2),
        base_id=packs.object_id("blob", later),
        size=len(later),
    )
    versions.append(pack.add("blob", later))
    commits = []
    for version in versions:
        commits.append(pack.add_commit_of({"f": version}, *commits[-1:]))
    with compare(pack.write(repo, commits[-1])) as comparison:
        comparison.check_five_tools(2, ["line 1", "new"])


def test_leftover_files_among_the_packs(repo):
    repo.commit({"a": "text\n"})
    folder = repo.git_dir / "objects/pack"
    for name in (
        "tmp_pack_x",
        "pack-0.pack",
        "pack-1.idx",
        ".tmp-1-pack-2.pack",
        "pack-3.keep",
        "multi-pack-index",
    ):
        (folder / name).write_bytes(b"junk")
    (folder / "pack-4.idx").write_bytes(b"")
    (folder / "pack-4.pack").write_bytes(b"")
    (folder / "old").mkdir()
    with Server(repo) as server:
        assert server.answer("show", path="a") == "text\n"
        assert server.answer("log", range={"to": repo.head[:7]})[0]["commit"] == repo.head


@pytest.mark.needs_git(2, 46)
@pytest.mark.parametrize("version", [1, 2])
def test_bloom_filters_lose_no_commit(repo, version):
    """Version 1 hashes other bytes than ASCII unreliably, and `ignore = all` hides submodules."""
    modules = '[submodule "s"]\n\tpath = sub\n\turl = .\n\tignore = all\n' if version == 2 else ""
    changes = [
        (
            {".gitmodules": modules, "é/ü": f"{n // 3}\n", "sub": ("160000", f"{n // 5 + 1:040x}")},
            "c",
        )
        for n in range(400)
    ]
    repo.commits(changes)
    git(
        repo,
        "-c",
        f"commitGraph.changedPathsVersion={version}",
        "commit-graph",
        "write",
        "--reachable",
        "--changed-paths",
    )
    with Server(repo) as server:
        assert [len(server.answer("log", path=path)) for path in ("é/ü", "é", "sub")] == [
            134,
            134,
            80,
        ]
