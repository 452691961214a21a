"""The protocol's own clients list and call every tool."""

import asyncio
import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from harness.client import FOSSICK, Server

HERE = Path(__file__).parent
CALLS = {
    "history_show": {"path": "a"},
    "history_diff": {},
    "history_log": {"range": {"to": "head"}},
    "history_search": {"needle": "text"},
    "history_blame": {"path": "a"},
    "history_commit": {},
    "history_tags": {},
    "history_files": {},
    "history_grep": {"needle": "text"},
    "list_sources": {},
    "read_history": {"limit": 1},
}
SERVE = ["serve", "--source", "a.txt", "--tools", ",".join(CALLS)]


def without_pid(pages):
    return {name: re.sub(r'"pid":\d+', "", text) for name, text in pages.items()}


@pytest.fixture
def expected(repo):
    repo.commit({"a": "text é\n", "a.txt": "source\n"})
    with Server(repo, *SERVE[1:]) as server:
        server.prefix = ""
        return without_pid({name: server.text(name, **each) for name, each in CALLS.items()})


@pytest.mark.parametrize("version", ["2025-11-25", "2026-07-28"])
def test_typescript(repo, expected, version):
    if not shutil.which("node") or not (HERE.parent / "node_modules").exists():
        pytest.skip("needs node, and `npm ci` in tests")
    command = [
        "node",
        HERE / "client.mjs",
        version,
        json.dumps(CALLS),
        FOSSICK,
        "-C",
        repo,
        *SERVE,
    ]
    seen = json.loads(
        subprocess.run(command, stdout=subprocess.PIPE, check=True, timeout=60).stdout
    )
    seen["pages"] = without_pid(seen["pages"])
    assert seen == {"version": version, "pages": expected, "refusal": "history-path-missing"}


@pytest.mark.parametrize("mode", ["legacy", "auto"])
def test_python(repo, expected, mode):
    mcp = pytest.importorskip("mcp.client", reason="needs `pip install mcp`")
    stdio = pytest.importorskip("mcp.client.stdio")

    async def use():
        parameters = stdio.StdioServerParameters(
            command=FOSSICK, args=["-C", str(repo.path), *SERVE]
        )
        async with mcp.Client(stdio.stdio_client(parameters), mode=mode) as client:
            assert client.protocol_version == ("2025-11-25" if mode == "legacy" else "2026-07-28")
            assert (await client.call_tool("history_show", {"path": "absent"})).is_error
            names = [tool.name for tool in (await client.list_tools()).tools]
            return {
                name: (await client.call_tool(name, CALLS[name])).content[0].text for name in names
            }

    assert without_pid(asyncio.run(use())) == expected
