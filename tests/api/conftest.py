from types import SimpleNamespace

import pytest

from harness.client import Server
from harness.repo import SUBMODULE, SYMLINK, Repo


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """A short history with one of everything. Tests only read it."""
    repo = Repo(tmp_path_factory.mktemp("sample"))
    root = repo.commit(
        {
            "notes.txt": "one\ntwo\nthree\n",
            "src/main.c": "int main() {}\n",
            "long.txt": "".join(f"line {n} é\n" for n in range(1, 3001)),
            "empty": "",
            "open.txt": "a\r\nb",
            "binary": b"a\0needle",
            "latin1.txt": b"caf\xe9\n",
            "link": (SYMLINK, "notes.txt"),
            "module": (SUBMODULE, "1" * 40),
            "*.c": "a star\n",
            ":(top)x": "magic\n",
        },
        "root",
    )
    second = repo.commit({"notes.txt": "one\nneedle\nthree\n"}, "second\n\nThe body.")
    side = repo.commit({"side.txt": "side\n"}, "side", parents=[root], branch="side")
    head = repo.commit(
        {"notes.txt": "one\nneedle\nthree\nfour\n", "src/util.c": "needle\n"}, "third"
    )
    repo.git("tag", "-a", "-m", "first release", "v1", second)
    repo.git("tag", "side-tag", side)
    return SimpleNamespace(repo=repo, root=root, second=second, side=side, head=head)


@pytest.fixture(scope="module")
def server(sample):
    with Server(sample.repo) as running:
        yield running
