"""Status, and the diffs of what is staged and of the work tree, against git."""

import pytest

from harness.checkouts import Checkout, check_diffs, check_status
from harness.client import Server, run
from harness.repo import Repo

pytestmark = pytest.mark.needs_git(2, 56)


@pytest.fixture
def checkout(tmp_path):
    return Checkout(Repo(tmp_path / "work", bare=False), 0)


def check_all(checkout, git=None):
    with Server(checkout.root, "--live") as server:
        check_status(server, git or checkout.git, ignored=True)
        check_diffs(server, git or checkout.git)


@pytest.mark.seeds(8)
def test_random_work(tmp_path, seed):
    flags = ["--object-format=sha256"] * (seed % 4 == 3)
    checkout = Checkout(Repo(tmp_path / "work", *flags, bare=False), seed)
    rng = checkout.rng
    with Server(checkout.root, "--live", responseMaxBytes=[32768, 1500][seed % 2]) as server:
        for _ in range(20):
            for _ in range(3):
                checkout.step()
            check_status(server, checkout.git)
            paths = rng.choice([[], [], ["src"], ["*.c"], ["new/deep/a.c", "docs/"]])
            if checkout.is_sparse and paths == ["*.c"]:
                paths = []  # git matches no wildcard within a sparse folder.
            check_status(server, checkout.git, rng.choice(["normal", "all"]), not paths, paths)
            check_diffs(server, checkout.git)


def test_a_linked_worktree_has_its_own(checkout, tmp_path):
    checkout.git("worktree", "add", tmp_path / "linked")
    checkout.edit()
    checkout.root = tmp_path / "linked"
    checkout.write()
    checkout.git("add", "-A")
    check_all(checkout)


def test_submodules(checkout, tmp_path):
    inner = Checkout(Repo(tmp_path / "inner", bare=False), 1)
    checkout.git("submodule", "add", inner.root, "module")
    checkout.git("commit", "-m", "module")
    inner.root = checkout.root / "module"
    Repo(checkout.root / "nested", bare=False)
    for change in (
        lambda: (inner.root / "untracked").write_text("new"),
        lambda: (inner.root / inner.tracked()).write_text("edited"),
        lambda: inner.git("commit", "-am", "more"),
        lambda: (inner.root / inner.tracked()).write_text("again"),
        lambda: checkout.git("config", "submodule.module.ignore", "dirty"),
        lambda: checkout.git("submodule", "deinit", "-f", "module"),
    ):
        change()
        check_all(checkout)


def test_encodings_idents_links_and_case(checkout):
    root = checkout.root
    (root / ".gitattributes").write_text("wide working-tree-encoding=UTF-16\nid ident\n")
    (root / ".gitignore").write_text("*.OBJ\r\nspace\\ \n")
    (root / "wide").write_text("one\n", "utf-16")
    (root / "id").write_text("$Id$\n")
    (root / "link").symlink_to("wide")
    checkout.git("add", "-A")
    checkout.git("commit", "-m", "more")
    checkout.git("config", "core.symlinks", "false")
    checkout.git("config", "core.ignoreCase", "true")
    checkout.git("rm", "id", "link")
    checkout.git("reset", "--hard")
    (root / "wide").write_text("one\ntwo\n", "utf-16")
    for name in ("x.obj", "WIDE", "space "):
        (root / name).write_text("")
    assert "$Id: " in (root / "id").read_text() and not (root / "link").is_symlink()
    check_all(checkout)


def test_the_branch_and_the_operation(checkout):
    git = checkout.git
    git("branch", "base")
    git("branch", "-u", "base")
    git("commit", "--allow-empty", "-m", "ahead")
    with Server(checkout.root, "--live") as server:
        facts = ("branch", "upstream", "ahead", "behind", "operation")
        assert [server.page("status")[key] for key in facts] == ["main", "base", 1, 0, None]
        assert run("-C", checkout.root, "status").stdout.decode() == git("status")
        git("bisect", "start")
        assert server.page("status")["operation"] == "bisect"
        git("bisect", "reset")
        git("rebase", "--exec", "false", "--force-rebase", "base")
        assert [server.page("status")[key] for key in facts] == [None, None, None, None, "rebase"]


def test_before_the_first_commit(tmp_path):
    repo = Repo(tmp_path / "work", bare=False)
    for name in "ab":
        (repo.path / name).write_text("text\n")
    repo.git("add", "a")
    assert run("-C", repo, "status", "-sb").stdout == b"## No commits yet on main\nA  a\n?? b\n"
    assert run("-C", repo, "diff", "--cached", "--numstat").stdout == b"1\t0\ta\n"
    with Server(repo, "--live") as server:
        assert server.answer("show", path="b", revision="worktree") == "text\n"
        assert server.code("show", path="b") == server.code("log") == "history-pin-unresolved"


def test_the_commands_read_the_work_tree(checkout):
    def fossick(*words):
        return run("-C", checkout.root, *words).stdout.decode()

    (checkout.root / "f").write_text("first\nsecond\n")
    checkout.git("add", "f")
    checkout.git("commit", "-m", "f")
    (checkout.root / "f").write_text("inserted\nfirst\nsecond\n")
    for flags in ([], ["HEAD"], ["HEAD~"], ["--cached"], ["--cached", "HEAD~"]):
        assert fossick("diff", *flags) == checkout.git("diff", *flags)
    assert fossick("grep", "inserted") == "f:inserted\n"
    assert fossick("blame", "-sL1,1", "f") == checkout.git("blame", "-sL1,1", "f")
    assert fossick("blame", "-L2,2", "f").startswith(checkout.git("rev-parse", "HEAD")[:7])
    assert "+first" in fossick("diff", "--pinned") and not fossick("grep", "--pinned", "inserted")
