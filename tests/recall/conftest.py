import contextlib
import os

import pytest

from harness.client import Server
from harness.repo import Repo


@pytest.fixture
def project(tmp_path):
    """A checkout with one commit."""
    repo = Repo(tmp_path / "project", bare=False)
    repo.commit({"a": "a"}, "Begin")
    return repo


@pytest.fixture
def serve():
    """Starts a server, and returns a function that calls its read_history."""
    with contextlib.ExitStack() as servers:

        def start(*arguments, **options):
            server = servers.enter_context(Server(*arguments, **options))
            server.prefix = "read_"

            def read(**asked):
                return server.page("history", **asked)

            read.server = server
            read.code = lambda **asked: server.code("history", **asked)
            read.intents = lambda **asked: [entry["intent"] for entry in read(**asked)["entries"]]
            return read

        yield start


@pytest.fixture(scope="session")
def model():
    return os.environ.get("FOSSICK_MODEL") or pytest.skip("needs scripts/get-model's folder")
