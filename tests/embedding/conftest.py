"""The libraries and bindings as built beside $FOSSICK. scripts/test-packages installs them."""

import shutil
from pathlib import Path

import pytest

from harness.client import FOSSICK, ROOT
from harness.repo import Repo

BUILD = Path(FOSSICK).parent


@pytest.fixture(scope="session")
def build():
    return BUILD


@pytest.fixture(params=["docs/examples", "tests/compatibility/0.1.0/examples"])
def examples(request):
    """Today's examples, and those of a release, which must keep working unchanged."""
    return ROOT / request.param


@pytest.fixture(scope="session")
def story(tmp_path_factory):
    """A repository, the examples' arguments for it, and what they should print."""
    repo = Repo(tmp_path_factory.mktemp("story"))
    first, second = repo.commits(
        [({"a": "needle\n"}, "first"), ({"a": "needle\nneedle\n"}, "second")]
    )
    repo.commits([({"b": str(n)}, "other") for n in range(3)])
    return [str(repo.path), "needle", "a"], f"search {second}\nsearch {first}\nblame {first}\n"


@pytest.fixture
def notes(repo):
    repo.commit({"notes.txt": "one\ntwo\n"}, "Count to two")
    return repo


@pytest.fixture(scope="session")
def python_path(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    shutil.copytree(ROOT / "frontends/python/fossick", folder / "fossick")
    shutil.copy(BUILD / "libfossick.so", folder / "fossick")
    return folder


@pytest.fixture(scope="session")
def node_project(tmp_path_factory):
    if not (BUILD / "fossick.node").exists():
        pytest.skip("needs node and its headers")
    project = tmp_path_factory.mktemp("project")
    package = project / "node_modules/fossick"
    shutil.copytree(ROOT / "frontends/node", package / "frontends/node")
    shutil.copy(ROOT / "package.json", package)
    (package / "build/node").mkdir(parents=True)
    shutil.copy(BUILD / "fossick.node", package / "build/node")
    return project
