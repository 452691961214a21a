"""Compares the manifest of a diff with `git apply --numstat`."""

import json
import re

from harness.git import git

ROW = re.compile(
    r'file \d+: \w+ (?:".*" -> )?(".*"); \+(\d+) -(\d+); \d+ hunks?(; labels: binary)?'
)


def manifest_counts(manifest):
    rows = [ROW.match(line).groups() for line in manifest.splitlines()[1:]]
    return [
        f"{'-' if binary else added}\t{'-' if binary else removed}\t{json.loads(path)}"
        for path, added, removed, binary in rows
    ]


def git_counts(repository, patch):
    return (
        git(repository, "apply", "--numstat", "-z", stdin=patch)
        .decode(errors="replace")
        .split("\0")[:-1]
    )


def read_manifest(server):
    """Reads that of the first source."""
    server.prefix = ""
    source = server.page("list_sources")["sources"][0]["representationId"]
    manifest = ""
    while True:
        page = server.page("read_source", representationId=source, fromByte=len(manifest.encode()))
        pieces = [span["text"] for span in page["spans"] if span["locator"]["kind"] == "manifest"]
        if not pieces:
            return manifest
        manifest += "".join(pieces)
