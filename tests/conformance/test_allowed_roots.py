"""No link below the git directory leads out of --allow-root."""

import shutil

import pytest

from harness.client import run
from harness.repo import Repo

pytestmark = pytest.mark.indexed

QUESTIONS = [("show", "a"), ("show", "v1:a"), ("show", "loose"), ("tags",)]


@pytest.mark.parametrize(
    "moved",
    [
        *(
            "objects/pack",
            "objects/pack/*.pack",
            "objects/pack/*.idx",
            "objects/??",
            "objects/??/*",
        ),
        *("packed-refs", "refs", "refs/heads", "refs/heads/main", "refs/tags", "config", "HEAD"),
    ],
)
def test_a_link_is_followed_only_within_the_roots(tmp_path, moved):
    repo = Repo(tmp_path / "inside")
    repo.commit({"a": "packed\n"})
    repo.git("tag", "v1")
    repo.git("pack-refs", "--all")
    blob = repo.put("blob", b"loose\n")
    tree = repo.git(
        "mktree", stdin=f"{repo.git('ls-tree', 'HEAD')}\n100644 blob {blob}\tloose\n".encode()
    )
    repo.git("update-ref", "HEAD", repo.git("commit-tree", "-p", "HEAD", "-m", "Add", tree))
    repo.git("tag", "v2")

    def answers(*roots):
        flags = [word for root in roots for word in ("--allow-root", root)]
        return [run("-C", repo, *flags, *question) for question in QUESTIONS]

    expected = [done.stdout for done in answers(repo)]
    outside = tmp_path / "outside"
    outside.mkdir()
    for number, path in enumerate(list(repo.git_dir.glob(moved))):
        path.symlink_to(shutil.move(path, outside / str(number)))

    assert [done.stdout for done in answers(repo, outside)] == expected
    refused = [done for done in answers(repo) if done.returncode != 0]
    assert refused
    for done in refused:
        assert b"outside the allowed roots" in done.stderr and b"damaged" not in done.stderr
