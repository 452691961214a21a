import json

import pytest

from harness.client import STATELESS_META, Server, run

VERSION_KEY = "io.modelcontextprotocol/protocolVersion"


@pytest.fixture
def server(history):
    with Server(history) as running:
        yield running


@pytest.mark.parametrize(
    "asked", ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25", "1999-01-01", "2026-07-28"]
)
def test_the_handshake(server, asked):
    result = server.request("initialize", protocolVersion=asked, capabilities={})["result"]
    assert result["protocolVersion"] == (asked if asked[:4] in ("2024", "2025") else "2025-11-25")
    assert (result["capabilities"], result["serverInfo"]["name"]) == ({"tools": {}}, "fossick")
    server.send_line(b'{"jsonrpc":"2.0","method":"notifications/initialized"}')
    assert server.request("ping")["result"] == {}
    result = server.request("tools/call", name="history_log")["result"]
    assert list(result) == ["content", "isError", "_meta"] and len(result["content"]) == 1


def test_the_stateless_revision(server):
    for method in ("server/discover", "tools/list"):
        result = server.request(method, _meta=STATELESS_META)["result"]
        assert (result["resultType"], result["cacheScope"]) == ("complete", "private") and result[
            "ttlMs"
        ] > 0
        assert result["_meta"]["io.modelcontextprotocol/serverInfo"]["name"] == "fossick"
    versions = server.request("server/discover", _meta=STATELESS_META)["result"][
        "supportedVersions"
    ]
    assert versions[0] == "2026-07-28"
    assert server.result("log")["resultType"] == "complete"

    error = server.request("tools/list", _meta=STATELESS_META | {VERSION_KEY: "1900-01-01"})[
        "error"
    ]
    assert (error["code"], error["data"]) == (
        -32022,
        {"supported": versions, "requested": "1900-01-01"},
    )
    assert (
        server.request("tools/list", _meta={VERSION_KEY: "2026-07-28"})["error"]["code"] == -32602
    )
    assert server.request("server/discover")["error"]["code"] == -32602


def test_the_list_of_tools_is_small_and_read_only(server):
    server.send("tools/list", _meta=STATELESS_META)
    line = server.process.stdout.readline()
    assert len(line) < 16_000
    for tool in json.loads(line)["result"]["tools"]:
        assert tool["annotations"]["readOnlyHint"]
        assert ("outputSchema" in tool) == (tool["name"] == "read_history")
        assert tool["inputSchema"]["type"] == "object"
        assert ("cursor" in tool["inputSchema"]["properties"]) == ("history" in tool["name"])


def test_a_result_is_the_page_byte_for_byte(server, history):
    assert (server.text("log") + "\n").encode() == run(
        "-C", history, "call", "history_log", "{}"
    ).stdout


MALFORMED = {
    "cut short": (b'{"jsonrpc":"2.0","id":1,', -32700, None),
    "not UTF-8": (b'{"jsonrpc":"2.0","id":1,"method":"\xff"}', -32700, None),
    "after a NUL": (b'{"jsonrpc":"2.0","id":1,"method":"ping"}\0x', -32700, None),
    "deep": (b'{"params":' + b"[" * 200_000, -32700, None),
    "oversized": (b'"' + b"x" * 20_000_000 + b'"', -32600, None),
    "no object": (b"42", -32600, None),
    "empty batch": (b"[]", -32600, None),
    "no version": (b'{"id":1,"method":"ping"}', -32600, 1),
    "null id": (b'{"jsonrpc":"2.0","id":null,"method":"ping"}', -32600, None),
    "no method": (b'{"jsonrpc":"2.0","id":"x"}', -32600, "x"),
    "unknown method": (b'{"jsonrpc":"2.0","id":0,"method":"resources/list"}', -32601, 0),
    "list of params": (b'{"jsonrpc":"2.0","id":1,"method":"tools/call","params":[1]}', -32602, 1),
    "no tool": (b'{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{}}', -32602, 1),
}


@pytest.mark.parametrize("case", MALFORMED)
def test_a_malformed_message_gets_an_error_and_the_server_lives_on(server, case):
    line, code, number = MALFORMED[case]
    server.send_line(line)
    response = server.receive()
    assert (response["error"]["code"], response["id"]) == (code, number)
    assert server.page("log")["commits"]


def test_what_needs_no_response_gets_none(server):
    for line in (
        b"",
        b" \r",
        b'{"jsonrpc":"2.0","method":"unknown"}',
        b'{"jsonrpc":"2.0","id":1,"result":{}}',
    ):
        server.send_line(line)
    server.send_line(
        b'{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":99}}'
    )
    server.send_line(b'\xef\xbb\xbf{"jsonrpc":"2.0","id":"last","method":"ping"}\r')
    assert server.receive()["id"] == "last"


def test_a_batch(server):
    ping = {"jsonrpc": "2.0", "method": "ping"}
    server.send_line(json.dumps([ping | {"id": 1}, ping, ping | {"id": 2}]).encode())
    assert [response["id"] for response in server.receive()] == [1, 2]


def test_calls_are_answered_even_if_the_input_has_ended(history):
    call = {"jsonrpc": "2.0", "method": "tools/call", "params": {"name": "history_tags"}}
    done = run(
        "-C",
        history,
        "serve",
        input="\n".join(json.dumps(call | {"id": n}) for n in range(600)).encode(),
    )
    assert sorted(json.loads(line)["id"] for line in done.stdout.splitlines()) == list(range(600))


def test_a_slow_call_holds_up_no_other_and_can_be_cancelled(slow_repo, tmp_path):
    with Server(slow_repo, "--record", tmp_path / "record") as server:
        slow = server.send(
            "tools/call", name="history_blame", arguments={"path": "slow", "startLine": 199_000}
        )
        assert server.answer("show", path="quick") == "q\n"
        cancel = {
            "jsonrpc": "2.0",
            "method": "notifications/cancelled",
            "params": {"requestId": slow},
        }
        server.send_line(json.dumps(cancel).encode())
        assert server.answer("show", path="quick") == "q\n"
    # Leaving the block has checked that no response to the cancelled call came.
    assert '"code":"history-cancelled"' in (tmp_path / "record").read_text()


def test_many_calls_at_once_get_their_own_answers(history):
    calls = [("search", {"needle": f"alpha({n}"}) for n in range(4)] + [
        ("log", {"path": "src"}),
        ("commit", {}),
    ]
    calls += [
        ("grep", {"needle": "beta"}),
        ("log", {"message": "alpha"}),
        ("files", {"recursive": True}),
    ]
    with Server(history, "--threads", 4, cacheMaxBytes=500_000) as server:
        files = [entry["path"] for entry in server.answer("files") if entry["kind"] == "file"]
        calls += [("blame", {"path": path}) for path in files]
        sent = {
            server.send("tools/call", name=f"history_{tool}", arguments=arguments): (
                tool,
                arguments,
            )
            for tool, arguments in calls * 3
        }
        responses = [server.receive() for _ in sent]
        for response in responses:
            tool, arguments = sent[response["id"]]
            assert response["result"]["content"] == server.result(tool, **arguments)["content"]
