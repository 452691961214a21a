"""Types, filler, bounds, paths and revisions: all that is checked before a read."""

import json

import pytest

from harness import packs
from harness.client import Server, run
from harness.repo import Repo

TOOLS = ["show", "diff", "log", "search", "blame", "commit", "tags", "files", "grep"]


@pytest.mark.parametrize(
    ("tool", "arguments", "named"),
    [
        ("show", {}, "path"),
        ("show", {"path": 1}, "path"),
        ("show", {"path": "notes.txt", "rev": "head"}, "rev"),
        ("show", {"path": "notes.txt", "revision": 1234567}, "revision"),
        ("show", {"path": "a\ud800"}, "lone surrogate"),
        ("show", {"path": "a/" * 3000}, "4096"),
        ("diff", {"paths": "notes.txt"}, "list"),
        ("diff", {"paths": [1]}, "paths"),
        ("diff", {"status": ["copied"]}, "typechanged"),
        ("diff", {"summary": "true"}, "true or false"),
        ("log", {"range": "a..b"}, "must be an object"),
        ("log", {"range": {"since": "head"}}, "range.since"),
        ("log", {"range.to": "head"}, "range.to"),
        ("log", {"since": "yesterday"}, "ISO 8601"),
        ("log", {"until": "2023-02-29"}, "ISO 8601"),
        ("log", {"limit": -1}, "limit"),
        ("log", {"follow": True}, "needs a path"),
        ("log", {"cursor": 5}, "cursor"),
        ("search", {}, "needle"),
        ("search", {"needle": ""}, "needle"),
        ("search", {"needle": "a\0b"}, "NUL"),
        ("search", {"needle": "a\udc00"}, "lone surrogate"),
        ("search", {"needle": "\ud800a"}, "lone surrogate"),
        ("search", {"needle": "a\nb", "mode": "lines"}, "line break"),
        ("grep", {"needle": "a\nb"}, "line break"),
        ("grep", {"needle": "a", "context": 11}, "0 to 10"),
        ("blame", {"path": "notes.txt", "startLine": "one"}, "startLine"),
        ("blame", {"path": "notes.txt", "startLine": 1.5}, "startLine"),
    ],
)
def test_malformed_arguments(server, tool, arguments, named):
    refusal = server.refusal(tool, **arguments)
    assert (refusal["code"], refusal["category"]) == (
        "history-arguments-invalid",
        "malformed-arguments",
    )
    assert named in refusal["message"]


def test_a_refusal_reads_as_one_sentence(server):
    result = server.result("show", path="absent")
    refusal = result["_meta"]["fossick/refusal"]
    assert list(refusal) == ["code", "category", "message", "remediation"]
    expected = "Fossick refused this history read: {code}. {message} {remediation}".format(
        **refusal
    )
    assert result["content"] == [{"type": "text", "text": expected}]
    assert "fossick/citation" not in result["_meta"]


@pytest.mark.parametrize("filler", [None, "", []])
def test_filler_counts_as_omitted(server, filler):
    filled = {
        "path": filler,
        "cursor": filler,
        "range": {"from": filler, "to": filler},
        "limit": filler,
    }
    assert server.text("log", **filled) == server.text("log", range=filler) == server.text("log")
    assert server.text("diff", paths=filler, base=filler) == server.text("diff")


def test_whole_numbers_and_surrogate_pairs_are_accepted(server):
    assert len(server.answer("blame", path="notes.txt", startLine=2.0, endLine=3)) == 2
    assert server.answer("search", needle="😀 \\ud800") == []


@pytest.mark.parametrize(
    ("tool", "arguments", "code", "observed", "bound"),
    [
        ("search", {"needle": "é" * 129}, "search-needle-max-bytes", 258, 256),
        ("diff", {"paths": ["a"] * 65}, "paths-max-per-call", 65, 64),
        ("search", {"needle": "a", "paths": ["a"] * 65}, "paths-max-per-call", 65, 64),
        (
            "blame",
            {"path": "long.txt", "startLine": 2, "endLine": 2002},
            "blame-max-lines",
            2001,
            2000,
        ),
    ],
)
def test_a_bound_names_what_it_saw(server, tool, arguments, code, observed, bound):
    refusal = server.refusal(tool, **arguments)
    assert (refusal["code"], refusal["category"]) == (
        f"git-history-{code}-bound",
        "recoverable-miss",
    )
    assert f" {observed} " in refusal["message"] and refusal["message"].endswith(f" {bound}.")


def test_a_call_exactly_at_each_bound_is_served(server):
    assert server.answer("search", needle="é" * 128, paths=["a"] * 64) == []
    assert len(server.answer("blame", path="long.txt", startLine=2, endLine=2001)) == 2000


def test_the_number_of_calls_can_be_bounded(sample):
    with Server(sample.repo, maxToolCalls=2) as server:
        server.page("log")
        server.refusal("show")
        assert server.code("log") == "git-history-max-tool-calls-bound"


def test_checks_run_in_order(server):
    arguments = {
        "unknown": 1,
        "endLine": 9999,
        "cursor": "x",
        "path": "/absolute",
        "revision": "main",
        "startLine": 1,
    }
    for fix, code in [
        ({}, "history-arguments-invalid"),
        ({"unknown": None}, "git-history-blame-max-lines-bound"),
        ({"endLine": 99}, "history-cursor-invalid"),
        ({"cursor": None}, "history-path-refused"),
        ({"path": "binary"}, "history-revision-invalid"),
        ({"revision": None}, "history-object-binary"),
    ]:
        arguments |= fix
        assert server.code("blame", **arguments) == code


@pytest.mark.parametrize(
    "path",
    ["/etc/passwd", "~/x", "~", "a//b", "./a", "a/./b", "../a", "a/..", ".", "a\0b", "src//", "/"],
)
def test_a_path_must_be_plain_and_relative(server, path):
    for tool, arguments in (
        ("show", {"path": path}),
        ("log", {"path": path}),
        ("diff", {"paths": [path]}),
    ):
        refusal = server.refusal(tool, **arguments)
        assert (refusal["code"], refusal["category"]) == ("history-path-refused", "denied-path")


def test_one_trailing_slash_is_accepted_where_a_folder_is(server):
    assert server.answer("log", path="src/") == server.answer("log", path="src") != []
    assert server.code("show", path="notes.txt/") == "history-path-refused"
    assert server.code("diff", paths=[""]) == "history-path-refused"


def test_globs_and_pathspec_magic_are_names(server):
    assert server.answer("show", path="*.c") == "a star\n"
    assert server.answer("show", path=":(top)x") == "magic\n"
    assert server.answer("log", path="src/*.c") == []


def test_a_needle_is_plain_text(server):
    assert len(server.answer("search", needle="needle")) == 3
    for needle in ("n.edle", "NEEDLE", "need*", "--all", "HEAD", "^needle"):
        assert server.answer("search", needle=needle) == []


def test_revisions(server, sample):
    assert server.page("show", path="notes.txt", revision="head")["commit"] == sample.head
    assert server.page("show", path="notes.txt", revision=sample.root[:7])["commit"] == sample.root
    others = [
        sample.repo.git("rev-parse", name) for name in ("v1", "HEAD^{tree}", "HEAD:notes.txt")
    ]
    for revision in ["HEAD", "main", "v1", "head~1", sample.root.upper(), *others, others[1][:9]]:
        refusal = server.refusal("log", range={"to": revision})
        assert (refusal["code"], refusal["category"]) == (
            "history-revision-invalid",
            "malformed-arguments",
        )
    for revision in (sample.root[:6], sample.root + "0", "a" * 64):
        message = server.refusal("diff", base=revision)["message"]
        assert f"has {len(revision)} characters" in message and "from 7 to 40" in message
    for revision in ("0" * 40, "0000000"):
        assert server.code("diff", base=revision) == "history-object-missing"


def test_only_the_pin_and_its_ancestors_are_in_scope(server, sample):
    for tool, arguments in [
        ("show", {"path": "notes.txt", "revision": sample.side}),
        ("diff", {"base": sample.side}),
        ("log", {"range": {"from": sample.side}}),
        ("search", {"needle": "a", "range": {"to": sample.side}}),
        ("commit", {"revision": sample.side}),
    ]:
        refusal = server.refusal(tool, **arguments)
        assert (refusal["code"], refusal["category"]) == (
            "history-revision-out-of-scope",
            "recoverable-miss",
        )
    with Server(sample.repo, "--revision", "v1") as pinned:
        assert pinned.page("show", path="notes.txt")["commit"] == sample.second
        assert pinned.code("diff", head=sample.head) == "history-revision-out-of-scope"


@pytest.mark.parametrize("flags", [["--also-revision", "side"], ["--all-tags"]])
def test_the_host_may_admit_more(sample, flags):
    with Server(sample.repo, *flags) as server:
        assert server.answer("show", path="side.txt", revision=sample.side) == "side\n"
        assert server.page("show", path="notes.txt")["commit"] == sample.head


def test_an_abbreviation_names_a_commit_and_never_a_ref(tmp_path):
    repo = Repo(tmp_path)
    pack = packs.PackWriter()
    blobs = [pack.add("blob", b"%d" % n) for n in range(600)]
    commits = [pack.add_commit_of({})]
    for _ in range(800):
        commits.append(pack.add_commit_of({}, commits[-1]))
    pack.write(repo, commits[-1])
    prefixes = [commit.hex()[:4] for commit in commits]
    shared = next(prefix for prefix in prefixes if prefixes.count(prefix) > 1)
    beside_blob = next(
        c.hex()
        for c in commits
        if prefixes.count(c.hex()[:4]) == 1 and any(b[:2] == c[:2] for b in blobs)
    )
    repo.git("branch", beside_blob[:4], "HEAD")
    repo.put("commit", packs.commit(packs.object_id("tree", b"")))  # A second copy counts once.

    with Server(repo, revisionMinHexChars=4) as server:
        refusal = server.refusal("diff", head=shared)
        assert (refusal["code"], refusal["category"]) == (
            "history-revision-ambiguous",
            "malformed-arguments",
        )
        assert server.page("diff", head=beside_blob[:4])["head"] == beside_blob
        assert server.page("diff", head=commits[0].hex()[:9])["head"] == commits[0].hex()
    assert b"history-revision-ambiguous" in run("-C", repo, "log", shared).stderr


def listed_tools(server):
    return [tool["name"] for tool in server.request("tools/list")["result"]["tools"]]


def test_the_five_tools_are_granted_together(sample):
    names = [f"history_{tool}" for tool in TOOLS]
    for ceiling, granted in [
        (names[:5], names[:5]),
        (names[:6], names[:6]),
        (names[:3] + names[4:], []),
    ]:
        with Server(sample.repo, "--tools", ",".join(ceiling)) as server:
            assert listed_tools(server) == granted
            assert server.request("tools/call", name="history_grep")["error"]["code"] == -32602


def test_filtering_by_message_needs_the_grant_of_history_commit(sample):
    with Server(
        sample.repo, "--tools", ",".join(f"history_{tool}" for tool in TOOLS[:5])
    ) as server:
        assert "history_commit" in server.refusal("log", message="body")["message"]


def test_a_prefix_renames_the_tools(sample):
    with Server(sample.repo, "--tool-prefix", "docs_") as server:
        assert listed_tools(server) == [
            *(f"docs_history_{tool}" for tool in TOOLS),
            "docs_history_stats",
            "docs_read_history",
        ]
        assert server.request("tools/call", name="history_log")["error"]["code"] == -32602
        server.prefix = "docs_history_"
        assert server.result("log")["_meta"]["fossick/citation"]["tool"] == "docs_history_log"


def test_the_default_limits(sample):
    assert json.loads(run("-C", sample.repo, "doctor", "--limits", "--json").stdout) == {
        "logMaxEntries": 50,
        "responseMaxBytes": 32768,
        "toolOutputCapBytes": 32768,
        "pathsMaxPerCall": 64,
        "cursorsMaxPerToolSet": 256,
        "revisionMinHexChars": 7,
        "blameMaxLines": 2000,
        "pickaxeMaxCommitsScanned": 1000,
        "searchMaxWindowsPerCall": 100,
        "searchNeedleMaxBytes": 256,
        "timeoutMs": 30000,
        "outputMaxBytes": 64 << 20,
        "objectMaxBytes": 512 << 20,
        "cacheMaxBytes": 96 << 20,
        "maxToolCalls": None,
        "extractionMaxOriginalBytes": 32 << 20,
        "extractionMaxDerivativeBytes": 32 << 20,
        "extractionMaxSpans": 200_000,
        "extractionMaxSpanBytes": 16_384,
        "readResponseCeilingBytes": 262_144,
        "readInputWindowShare": 0.15,
        "inputWindowTokens": None,
        "contextReserveTokens": 1024,
        "claimMinWords": 4,
    }


def test_a_page_bound_above_the_output_cap_fails_the_open(sample):
    done = run("-C", sample.repo, "--limit", "responseMaxBytes=32769", "serve")
    assert done.returncode == 2 and b"git-history-response-max-bytes-bound" in done.stderr


def test_a_strict_client_may_send_null_for_every_argument(server):
    required = {"path": "notes.txt"}, {"needle": "needle"}
    for tool in server.request("tools/list")["result"]["tools"]:
        properties = tool["inputSchema"]["properties"]
        for schema in [
            *properties.values(),
            *properties.get("range", {}).get("properties", {}).values(),
        ]:
            assert "null" in schema["type"] and None in schema.get("enum", [None]), schema
        given = {
            key: value for some in required for key, value in some.items() if key in properties
        }
        if tool["name"] != "history_files":
            call = {"name": tool["name"], "arguments": dict.fromkeys(properties) | given}
            assert not server.request("tools/call", **call)["result"]["isError"]


def test_zero_is_filler_and_a_number_may_be_quoted(server):
    assert server.page("log", limit=0) == server.page("log")
    assert server.page("tags", limit="0") == server.page("tags")
    whole = server.page("show", path="notes.txt")
    assert server.page("show", path="notes.txt", startLine=0, endLine=0) == whole
    assert server.answer("show", path="notes.txt", startLine="2", endLine="2") == "needle\n"
    assert server.code("blame", path="notes.txt", startLine=0) == "history-line-range-invalid"


def test_the_commands_own_arguments_are_unknown_to_a_model(server):
    assert server.code("log", maxCount=1) == "history-arguments-invalid"
    assert server.code("blame", path="notes.txt", cutRange=True) == "history-arguments-invalid"
