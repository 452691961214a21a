import contextlib
import importlib.util
import json
from pathlib import Path

import pytest

from harness.client import Server, limit_flags, run


class Bound:
    """A server with sources. Without a path, a method means the first."""

    def __init__(self, server):
        self.server = server
        server.prefix = ""
        self.sources = {each["path"]: each for each in server.page("list_sources")["sources"]}
        self.first = next(iter(self.sources.values()))

    def window(self, path=None, **arguments):
        source = self.sources[path] if path else self.first
        return self.server.page(
            "read_source", representationId=source["representationId"], **arguments
        )

    def spans(self, path=None, **arguments):
        pages = [self.window(path, **arguments)]
        while "nextFromByte" in pages[-1]:
            pages.append(self.window(path, **arguments, fromByte=pages[-1]["nextFromByte"]))
        return [span for page in pages for span in page["spans"]]

    def id(self, number):
        return f"{self.first['representationId']}.{number}"

    def host(self, request, **params):
        response = self.server.request(f"fossick/{request}", **params)
        return response.get("result") or response["error"]["data"]


@pytest.fixture(scope="session")
def pdfium():
    return Path(importlib.util.find_spec("pypdfium2_raw").origin).with_name("libpdfium.so")


def source_flags(files):
    return [word for path in files for word in ("--source", path)]


@pytest.fixture
def bound(repo):
    """Commits files, and serves them as sources."""
    with contextlib.ExitStack() as servers:

        def start(files, *flags, **options):
            repo.commit(files)
            return Bound(
                servers.enter_context(Server(repo, *source_flags(files), *flags, **options))
            )

        yield start


@pytest.fixture
def bind(repo):
    """Commits files, and returns what `fossick bind` prints of them."""

    def binding(files, *flags, preexec_fn=None, **limits):
        repo.commit(files)
        words = [*source_flags(files), *flags, *limit_flags(limits)]
        done = run("-C", repo, "bind", *words, preexec_fn=preexec_fn)
        printed = json.loads(done.stdout)
        assert done.returncode == ("refusal" in printed)
        return printed.get("refusal", printed)

    return binding


@pytest.fixture
def extracted(bound):
    """Returns one file's spans as tuples of a locator's values and a text, and its limitations."""

    def extract(name, content, *flags, **limits):
        source = bound({name: content}, *flags, readResponseCeilingBytes=2**26, **limits)
        spans = [(*list(span["locator"].values())[1:], span["text"]) for span in source.spans()]
        return spans, source.first["limitations"]

    return extract
