import os
import random
from pathlib import Path

import pytest

from harness.client import Server
from harness.git import git_version
from harness.histories import fill
from harness.indexer import Indexer
from harness.repo import Repo


def pytest_addoption(parser):
    parser.addoption(
        "--repository", action="append", default=[], help="also compare with git on this one"
    )
    parser.addoption(
        "--oracle-cache", type=Path, help="a folder that keeps git's answers about those"
    )
    parser.addoption("--effort", type=int, default=1, help="multiplies the number of random cases")
    parser.addoption(
        "--indexes",
        default="none,whole,stale",
        help="the states of the history index in which tests of answers run",
    )


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("indexed"):
        states = metafunc.config.getoption("indexes").split(",")
        metafunc.parametrize("index_state", states, indirect=True)
    if marker := metafunc.definition.get_closest_marker("seeds"):
        metafunc.parametrize("seed", range(marker.args[0] * metafunc.config.getoption("effort")))
    if "real_repository" in metafunc.fixturenames:
        metafunc.parametrize(
            "real_repository", metafunc.config.getoption("repository"), scope="module"
        )


def pytest_ignore_collect(collection_path, config):
    if collection_path.name == "test_real_repository.py" and not config.getoption("repository"):
        return True
    return None


def pytest_runtest_setup(item):
    for marker in item.iter_markers("needs_git"):
        if git_version() < marker.args:
            pytest.skip("needs git {}.{} or newer".format(*marker.args))
    if item.get_closest_marker("unsanitized") and os.environ.get("FOSSICK_SANITIZED"):
        pytest.skip("sanitizers need more memory and rights than this test leaves")


@pytest.fixture(scope="session", autouse=True)
def cache_folder(tmp_path_factory):
    """Keeps every index out of the user's cache, and their settings of git out of the tests."""
    os.environ |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    os.environ["XDG_CACHE_HOME"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(autouse=True)
def index_state(request, monkeypatch, tmp_path_factory):
    """For a test marked `indexed`, has each server start with an index in that state."""
    state = getattr(request, "param", "none")
    if state != "none":
        folder = tmp_path_factory.mktemp("index")
        indexer = Indexer(folder, random.Random(request.node.name) if state == "stale" else None)
        monkeypatch.setattr(Server, "prepare", indexer)
    return state


@pytest.fixture
def repo(tmp_path):
    """An empty bare repository."""
    return Repo(tmp_path / "repo")


@pytest.fixture(scope="session")
def history(tmp_path_factory):
    """A random history, long enough for work to be spread over threads. Tests only read it."""
    return fill(Repo(tmp_path_factory.mktemp("history")), seed=1000, count=1500).repack()


@pytest.fixture(scope="session")
def slow_repo(tmp_path_factory):
    """Each version of `slow` has the same lines in another order: the worst case of a blame."""

    def shuffled(step):
        return "".join(f"{n * step % 20_011}\n" for n in range(200_000))

    repo = Repo(tmp_path_factory.mktemp("slow"))
    repo.commits([({"slow": shuffled(step), "quick": "q\n"}, "reorder") for step in range(2, 14)])
    return repo
