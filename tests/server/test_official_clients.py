"""The protocol's own clients list and call every tool."""

import asyncio
import json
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
}


@pytest.fixture
def expected(repo):
    repo.commit({"a": "text é\n"})
    with Server(repo) as server:
        server.prefix = ""
        return {name: server.text(name, **arguments) for name, arguments in CALLS.items()}


@pytest.mark.parametrize("version", ["2025-11-25", "2026-07-28"])
def test_typescript(repo, expected, version):
    if not shutil.which("node") or not (HERE / "node_modules").exists():
        pytest.skip("needs node, and `npm ci` in tests/server")
    command = [
        "node",
        HERE / "client.mjs",
        version,
        json.dumps(CALLS),
        FOSSICK,
        "-C",
        repo,
        "serve",
    ]
    seen = json.loads(
        subprocess.run(command, stdout=subprocess.PIPE, check=True, timeout=60).stdout
    )
    assert seen == {"version": version, "pages": expected, "refusal": "history-path-missing"}


@pytest.mark.parametrize("mode", ["legacy", "auto"])
def test_python(repo, expected, mode):
    mcp = pytest.importorskip("mcp.client", reason="needs `pip install mcp`")
    stdio = pytest.importorskip("mcp.client.stdio")

    async def use():
        parameters = stdio.StdioServerParameters(
            command=FOSSICK, args=["-C", str(repo.path), "serve"]
        )
        async with mcp.Client(stdio.stdio_client(parameters), mode=mode) as client:
            assert client.protocol_version == ("2025-11-25" if mode == "legacy" else "2026-07-28")
            assert (await client.call_tool("history_show", {"path": "absent"})).is_error
            names = [tool.name for tool in (await client.list_tools()).tools]
            return {
                name: (await client.call_tool(name, CALLS[name])).content[0].text for name in names
            }

    assert asyncio.run(use()) == expected
