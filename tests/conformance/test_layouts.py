"""Where a repository lies, and what its configuration says of it."""

import os
import shutil

import pytest

from harness.client import run
from harness.git import git
from harness.repo import Repo, overwrite

pytestmark = pytest.mark.indexed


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


@pytest.mark.needs_git(2, 54)
@pytest.mark.parametrize("kind", ["files", "reftable"])
def test_refs_in_another_folder(tmp_path, kind):
    store, folder = tmp_path / "store", tmp_path / "repo"
    store.mkdir()
    environment = {"GIT_REFERENCE_BACKEND": f"{kind}://{store}"}
    git(tmp_path, "init", "-q", "-b", "main", folder, environment=environment)
    (folder / "top.txt").write_text("top\n")
    git(folder, "add", ".")
    git(folder, "commit", "-qm", "Add")
    git(folder, "worktree", "add", "-q", tmp_path / "linked")
    assert show(folder) == show(tmp_path / "linked") == b"top\n"
    assert "outside the allowed roots" in open_error(folder, "--allow-root", folder)


def test_gits_variables_say_where_the_repository_is(checkout, repo, tmp_path):
    repo.commit({"top.txt": "other\n"})
    inner = checkout.path / "sub/deep"

    def shown(*words, cwd=checkout.path, **variables):
        return run(*words, cwd=cwd, env={key: str(path) for key, path in variables.items()})

    assert shown("show", "top.txt", GIT_DIR=repo.path).stdout == b"other\n"
    assert b"other" in shown("call", "history_show", '{"path":"top.txt"}', GIT_DIR=repo.path).stdout
    named = shown("-C", checkout, "call", "history_show", '{"path":"top.txt"}', GIT_DIR=repo.path)
    assert b"other" not in named.stdout and named.returncode == 0
    assert b"GIT_DIR" in shown("log", GIT_DIR=tmp_path).stderr
    both = {"GIT_DIR": checkout.git_dir, "GIT_WORK_TREE": checkout.path}
    assert shown("show", "inner.txt", cwd=inner, **both).stdout == b"inner\n"
    assert shown("log", cwd=inner, GIT_CEILING_DIRECTORIES=checkout.path).returncode == 2
    assert shown("log", cwd=inner, GIT_CEILING_DIRECTORIES=tmp_path).returncode == 0
    incoming = {
        "GIT_OBJECT_DIRECTORY": repo.git_dir / "objects",
        "GIT_ALTERNATE_OBJECT_DIRECTORIES": checkout.git_dir / "objects",
    }
    assert shown("show", f"{repo.head}:top.txt", **incoming).stdout == b"other\n"


def test_a_path_after_a_revision_starts_at_the_root(checkout):
    inner = checkout.path / "sub/deep"
    assert show(inner, "HEAD:top.txt") == show(inner, "HEAD:../../top.txt") == b"top\n"
    assert show(inner, "HEAD:./inner.txt") == show(inner, "inner.txt") == b"inner\n"


def test_an_absolute_path_may_pass_through_a_link(checkout, tmp_path):
    link = tmp_path / "link"
    link.symlink_to(checkout.path)
    assert show(link, link / "sub/deep/inner.txt") == b"inner\n"
    assert b"outside the repository" in run("-C", link, "show", tmp_path / "top.txt").stderr


@pytest.mark.parametrize("flags", [[], ["--changed-paths"]])
def test_doctor_says_that_an_old_commit_graph_is_not_walked(checkout, flags):
    checkout.git(
        "-c", "commitGraph.generationVersion=1", "commit-graph", "write", "--reachable", *flags
    )
    assert b"generation version 1" in run("-C", checkout, "doctor").stdout
