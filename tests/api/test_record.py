"""Citations, the record, and its reader."""

import copy
import hashlib
import json

import pytest

from harness.client import Server, run


def cite(server, tool, **arguments):
    result = server.result(tool, **arguments)
    citation = result["_meta"]["fossick/citation"]
    text = result["content"][0]["text"]
    assert citation.pop("sha256") == hashlib.sha256(text.encode()).hexdigest()
    assert (citation.pop("tool"), citation.pop("labels")) == (
        f"history_{tool}",
        json.loads(text)["labels"],
    )
    assert citation.get("nextCursor") == json.loads(text).get("nextCursor")
    return citation


def span(path, unit, start, end):
    return {"path": path, "unit": unit, "start": start, "end": end}


def test_each_page_is_cited(server, sample):
    head, root = sample.head, sample.root
    patches = {file["path"]: len(file["patch"]) for file in server.answer("diff")}
    assert cite(server, "show", path="open.txt") == {
        "revisions": [head],
        "paths": ["open.txt"],
        "ranges": [span("open.txt", "bytes", 0, 4)],
    }
    assert cite(server, "diff") == {
        "revisions": [sample.second, head],
        "paths": list(patches),
        "ranges": [span(path, "bytes", 0, size) for path, size in patches.items()],
        "excludedPathCount": 0,
    }
    assert cite(server, "log", path="src", range={"from": root[:7]}) == {
        "revisions": [root, head],
        "paths": ["src"],
        "ranges": [span("src", "entries", 0, 1)],
    }
    assert cite(server, "search", needle="needle", paths=["notes.txt"]) == {
        "revisions": [head],
        "paths": ["notes.txt"],
        "ranges": [span(None, "entries", 0, 3)],
        "matchedCommits": [sample.second],
    }
    assert cite(server, "search", needle="absent")["matchedCommits"] == []
    assert cite(server, "blame", path="notes.txt", startLine=2, endLine=3)["ranges"] == [
        span("notes.txt", "lines", 2, 3)
    ]


def test_a_resumed_page_cites_its_cursor(server):
    first = cite(server, "show", path="long.txt")
    second = cite(server, "show", cursor=first["nextCursor"])
    assert second["cursor"] == first["nextCursor"] and "cursor" not in first
    assert second["ranges"][0]["start"] == first["ranges"][0]["end"]


@pytest.fixture(scope="module")
def record(sample, tmp_path_factory):
    path = tmp_path_factory.mktemp("record") / "record.jsonl"
    with Server(sample.repo, "--record", path) as server:
        citation = server.result("show", path="notes.txt", cursor="", revision=None)["_meta"][
            "fossick/citation"
        ]
        server.refusal("log", path="/", range={"from": ""})
        server.page("blame", path="notes.txt")
        server.page("search", needle="needle")
        for tool in ("diff", "commit", "tags", "files"):
            server.page(tool)
    run("-C", sample.repo, "--record", path, "--tool-prefix", "p_", "grep", "needle")
    lines = [json.loads(line) for line in path.read_text().splitlines()]
    assert lines[0] == {
        "tool": "history_show",
        "outcome": "served",
        "citation": citation,
        "toolArgumentFiller": 2,
    }
    return lines


def test_each_call_appends_one_line(record):
    assert len(record) == 9 and record[-1]["tool"] == "p_history_grep"
    assert record[1] == {
        "tool": "history_log",
        "outcome": "refused",
        "code": "history-path-refused",
        "category": "denied-path",
        "toolArgumentFiller": 1,
    }


def verify(tmp_path, text):
    (tmp_path / "record").write_bytes(text.encode())
    return run("verify-record", tmp_path / "record")


@pytest.mark.parametrize(("start", "ending"), [("", "\n"), ("\ufeff", "\r\n\r\n")])
def test_a_true_record_verifies(record, tmp_path, start, ending):
    done = verify(tmp_path, start + ending.join(map(json.dumps, record)))
    assert (done.returncode, done.stdout) == (0, b"The record is valid: 9 calls.\n")


ID = "a" * 40


@pytest.mark.parametrize(
    ("index", "changes", "rule"),
    [
        (0, {"revisions": ["abc1234"]}, "full object ids"),
        (0, {"ranges": [span("a", "lines", 1, 2)]}, "only blame"),
        (0, {"ranges": [span("a", "bytes", 2, 1)]}, "each of ranges"),
        (0, {"matchedCommits": []}, "only a search"),
        (0, {"sha256": "abc"}, "sha256"),
        (0, {"labels": ["history-shallow", "history-partial-clone"]}, "sorted"),
        (0, {"tool": "history_log"}, "its own tool"),
        (1, {"tool": "history_log"}, "refused call must have no citation"),
        (2, {"ranges": [span("a", "lines", 0, 2)]}, "line 1 or later"),
        (2, {"revisions": [ID, ID]}, "one revision"),
        (2, {"paths": ["a", "b"]}, "one path"),
        (2, {"ranges": [span("a", "lines", 1, 2)] * 2}, "one range"),
        (3, {"matchedCommits": None}, "must have matchedCommits"),
        (3, {"matchedCommits": [ID, ID]}, "repeat"),
        (3, {"matchedCommits": [ID[:7]]}, "full commit ids"),
        (3, {"ranges": [span(None, "entries", 0, 2)]}, "than were scanned"),
        (3, {"ranges": [span(None, "bytes", 0, 9)]}, "window of entries"),
        (3, {"ranges": [span(None, "entries", 0, 9)] * 2}, "one range"),
        (3, {"excludedPathCount": 0}, "excludedPathCount"),
    ],
)
def test_a_false_record_names_the_line_and_the_rule(record, tmp_path, index, changes, rule):
    lines = copy.deepcopy(record)
    lines[index]["citation"] = lines[index].get("citation", {}) | changes
    done = verify(tmp_path, "\n".join(map(json.dumps, lines)))
    assert done.returncode == 1
    assert f"line {index + 1}: " in done.stderr.decode() and rule in done.stderr.decode()


@pytest.mark.unsanitized
def test_no_window_matches_more_than_a_million_commits(record, tmp_path):
    line = copy.deepcopy(record[3])
    line["citation"] |= {
        "matchedCommits": [f"{n:040x}" for n in range(10**6 + 1)],
        "ranges": [span(None, "entries", 0, 10**7)],
    }
    assert b"than a window can" in verify(tmp_path, json.dumps(line)).stderr


def test_a_torn_line_fails(record, tmp_path):
    done = verify(tmp_path, json.dumps(record[0]) + "\n" + json.dumps(record[1])[:30])
    assert done.returncode == 1 and b"line 2: " in done.stderr


def test_a_page_that_cannot_be_recorded_is_not_served(sample):
    with Server(sample.repo, "--record", "/dev/full") as server:
        assert server.code("log") == "history-host-failed"
