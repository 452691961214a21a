"""Where a repository lies, and what its configuration says of it."""

import os
import shutil

import pytest

from harness.client import run
from harness.git import git
from harness.repo import Repo, overwrite


@pytest.fixture
def checkout(tmp_path):
    repo = Repo(tmp_path / "checkout", bare=False)
    repo.commit({"top.txt": "top\n", "sub/deep/inner.txt": "inner\n"})
    repo.git("reset", "--hard")
    return repo


def show(folder, path="top.txt", *flags):
    done = run("-C", folder, *flags, "show", path)
    assert done.returncode == 0, done.stderr
    return done.stdout


def open_error(folder, *flags):
    done = run("-C", folder, *flags, "log")
    assert (done.returncode, done.stdout) == (2, b"")
    return done.stderr.decode()


def test_any_folder_of_a_checkout(checkout):
    assert show(checkout.path / "sub/deep", "inner.txt") == b"inner\n"
    assert show(checkout.path / "sub", "../top.txt") == b"top\n"
    assert show(checkout.path / ".git") == b"top\n"
    assert show(checkout.path / ".git/objects") == b"top\n"


def test_a_linked_worktree_has_its_own_head(checkout, tmp_path):
    checkout.commit({"top.txt": "side\n"}, branch="side")
    checkout.git("worktree", "add", tmp_path / "linked", "side")
    assert (show(tmp_path / "linked"), show(checkout)) == (b"side\n", b"top\n")


@pytest.mark.needs_git(2, 45)
def test_a_linked_worktree_with_reftables(tmp_path):
    repo = Repo(tmp_path / "main", "--ref-format=reftable")
    repo.commit({"top.txt": "top\n"})
    repo.commit({"top.txt": "side\n"}, branch="side")
    repo.git("worktree", "add", tmp_path / "linked", "side")
    assert (show(tmp_path / "linked"), show(tmp_path / "linked", "main:top.txt")) == (
        b"side\n",
        b"top\n",
    )


def test_a_submodule_is_its_own_repository(checkout, tmp_path):
    outer = Repo(tmp_path / "outer", bare=False)
    outer.commit({"top.txt": "outer\n"})
    outer.git("submodule", "add", checkout.path, "module")
    assert (outer.path / "module/.git").is_file()
    assert show(outer.path / "module") == b"top\n"


@pytest.mark.parametrize("ending", ["", "\n", "\r\n"])
def test_allowed_roots_bound_gitfiles_and_alternates(checkout, tmp_path, ending):
    pointer = tmp_path / "inside/pointer"
    pointer.mkdir(parents=True)
    (pointer / ".git").write_text(f"gitdir: ../../checkout/.git{ending}")
    borrower = Repo(tmp_path / "inside/borrower")
    (borrower.path / "objects/info/alternates").write_text(
        f'"{checkout.git_dir}/\\157bjects"{ending}'
    )
    borrower.git_dir.joinpath("HEAD").write_text(checkout.head + ending)
    link = tmp_path / "inside/link"
    link.mkdir()
    (link / ".git").symlink_to(checkout.git_dir)
    (tmp_path / "check").mkdir()  # A root that only begins like the checkout's name.

    for folder in (pointer, borrower, link):
        assert show(folder) == b"top\n"
        assert show(folder, "top.txt", "--allow-root", tmp_path) == b"top\n"
        roots = ["--allow-root", tmp_path / "inside", "--allow-root", tmp_path / "check"]
        assert "outside the allowed roots" in open_error(folder, *roots)


def test_allowed_roots_bound_commondir(checkout, tmp_path):
    checkout.git("worktree", "add", "--detach", tmp_path / "linked")
    roots = ["--allow-root", checkout.git_dir / "worktrees"]
    assert "commondir leads outside" in open_error(tmp_path / "linked", *roots)


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give files away")
def test_a_read_only_repository_of_another_user(checkout):
    for path in [checkout.path, *checkout.path.rglob("*")]:
        os.chown(path, 12345, 12345)
        path.chmod(0o555)
    assert show(checkout) == b"top\n"


def test_what_is_no_repository_says_so(repo, checkout, tmp_path):
    (tmp_path / "plain").mkdir()
    assert "has no commits yet" in open_error(repo)
    assert "not in a git repository" in open_error(tmp_path / "plain")
    assert "no such file or directory" in open_error(tmp_path / "absent")
    (checkout.path / "sub/.git").write_text("gitdir: gone\n")
    assert "the file .git points to" in open_error(checkout.path / "sub")


def test_a_broken_repository_is_not_mistaken_for_the_one_around_it(checkout):
    inner = Repo(checkout.path / "sub", bare=False)
    shutil.rmtree(inner.git_dir / "objects")
    assert "lacks HEAD, objects or refs" in open_error(inner)


def test_head_may_be_a_symbolic_link_or_name_no_branch(checkout):
    checkout.git("pack-refs", "--all")
    (checkout.git_dir / "HEAD").unlink()
    (checkout.git_dir / "HEAD").symlink_to("refs/heads/main")
    assert show(checkout) == b"top\n"
    overwrite(checkout.git_dir / "HEAD", b"ref: refs/heads/master\n")
    assert show(checkout, "main:top.txt") == b"top\n"


def test_a_symbolic_ref_cannot_leave_the_git_directory(checkout):
    (checkout.path / "planted").write_text(checkout.head)
    overwrite(checkout.git_dir / "HEAD", b"ref: refs/../../planted\n")
    assert "has no commits" in open_error(checkout)


@pytest.mark.parametrize(
    ("config", "error"),
    [
        (
            "[core]\nrepositoryformatversion = 1\n[extensions]\nfancy = 1\n",
            "unknown extension fancy",
        ),
        ("[core]\nrepositoryformatversion = 2\n", "format version '2'"),
        (
            "[core]\nrepositoryformatversion = 0\n[extensions]\nobjectFormat = sha1\n",
            "needs repository format",
        ),
        (
            "[core]\nrepositoryformatversion = 1\n[extensions]\nobjectFormat = md5\n",
            "object format 'md5'",
        ),
        ('[core]\nbare = true\nname = "open\n', "config: line 3"),
        ("[core]\nrepositoryformatversion = 0\n[extensions]\nfancy = 1\n", None),
        (
            '\ufeff; c\r\n[CORE] RepositoryFormatVersion="1" # c\r\n'
            "[extensions]\r\n\tobjectformat = sh\\\r\na1",
            None,
        ),
        (
            '[alias]\nx = "!f() { echo \\"[a]\\"; }; f"\n[a "b\\"c"]\nflag\n[a.b]\n'
            "[include]\npath = /nonexistent\n",
            None,
        ),
    ],
)
def test_configuration_is_accepted_as_git_accepts_it(checkout, config, error):
    (checkout.git_dir / "config").write_bytes(config.encode())
    assert (git(checkout, "rev-parse", "HEAD", accepted=(0, 128)) == b"") == (error is not None)
    if error is None:
        assert show(checkout) == b"top\n"
    else:
        assert error in open_error(checkout)
