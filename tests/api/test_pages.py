"""What each tool's page holds, beyond being equal to git."""

import json

import pytest

from harness.client import Server, run
from harness.repo import SYMLINK


def test_pages_are_compact_with_keys_in_a_fixed_order(server, sample):
    date = "2020-09-13T14:26:40Z"
    second = {"commit": sample.second, "parents": [sample.root], "date": date, "subject": "second"}
    span = {"from": sample.root, "to": sample.second}
    text = {"startByte": 0, "endByte": 4, "totalBytes": 4, "text": "a\r\nb"}
    line = {"line": 2, "commit": sample.second, "sourceLine": 2, "text": "needle"}
    patch = sample.repo.git("diff", "--full-index", sample.root, sample.second) + "\n"
    files = [{"path": "notes.txt", "patch": patch}]
    for tool, arguments, page in [
        ("show", {"path": "open.txt"}, {"commit": sample.head, "path": "open.txt", **text}),
        (
            "diff",
            {"head": sample.second},
            {"base": sample.root, "head": sample.second, "files": files, "excludedPathCount": 0},
        ),
        ("log", {"range": span}, {"commits": [second]}),
        (
            "search",
            {"needle": "needle", "range": span},
            {"matches": [second | {"files": ["notes.txt"]}], "scanRange": {"start": 0, "end": 1}},
        ),
        (
            "blame",
            {"path": "notes.txt", "startLine": 2, "endLine": 2},
            {"commit": sample.head, "path": "notes.txt", "totalLines": 4, "lines": [line]},
        ),
        (
            "tags",
            {},
            {
                "tags": [{"name": "v1", "commit": sample.second, "date": date}],
                "outOfScopeTagCount": 1,
            },
        ),
    ]:
        assert server.text(tool, **arguments) == json.dumps(
            page | {"labels": []}, separators=(",", ":")
        )


def test_no_page_names_a_person_or_the_host(server, sample):
    calls = [
        ("log", {}),
        ("blame", {"path": "notes.txt", "grouped": True}),
        ("search", {"needle": "e"}),
    ]
    for tool, arguments in [
        *calls,
        ("commit", {}),
        ("tags", {}),
        ("diff", {}),
        ("show", {"path": "absent"}),
    ]:
        text = json.dumps(server.result(tool, **arguments))
        assert (
            "Writer" not in text
            and "example.invalid" not in text
            and str(sample.repo.path) not in text
        )


@pytest.mark.parametrize("tool", ["show", "blame"])
@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("absent", "path-missing"),
        ("notes.txt/below", "path-missing"),
        ("NOTES.TXT", "path-missing"),
        ("src", "path-not-file"),
        ("link", "path-not-file"),
        ("module", "path-not-file"),
        ("binary", "object-binary"),
        ("latin1.txt", "object-binary"),
    ],
)
def test_only_regular_text_files_are_served(server, tool, path, code):
    refusal = server.refusal(tool, path=path)
    assert (refusal["code"], refusal["category"]) == (f"history-{code}", "recoverable-miss")
    assert path in refusal["message"]


def test_lossy_text_is_served_on_request(server):
    assert "lossy" in server.refusal("show", path="latin1.txt")["remediation"]
    shown, blamed = (server.page(tool, path="latin1.txt", lossy=True) for tool in ("show", "blame"))
    assert (shown["text"], shown["lossy"]) == ("caf�\n", True)
    assert (blamed["lines"][0]["text"], blamed["lossy"]) == ("caf�", True)
    assert "lossy" not in server.page("show", path="notes.txt", lossy=True)
    assert server.code("show", path="binary", lossy=True) == "history-object-binary"


def test_a_file_over_the_output_limit(sample):
    with Server(sample.repo, outputMaxBytes=1000) as server:
        for tool in ("show", "blame"):
            refusal = server.refusal(tool, path="long.txt")
            assert (
                refusal["code"] == "history-object-too-large"
                and "37893 bytes" in refusal["message"]
            )
        assert {"path": "long.txt", "withheld": "too-large"} in server.answer(
            "diff", head=sample.root
        )
        assert len(server.answer("search", needle="line 7 ")) == 1
    with Server(sample.repo, outputMaxBytes=40) as server:
        assert server.code("diff", head=sample.root) == "history-output-too-large"


def test_blame_counts_lines_from_one(server):
    assert [line["text"] for line in server.answer("blame", path="open.txt")] == ["a\r", "b"]
    assert server.answer("show", path="empty") == ""
    for arguments, said in [
        ({"path": "empty"}, "has 0 lines"),
        ({"path": "empty", "startLine": 1, "endLine": 1}, "has 0 lines"),
        ({"path": "notes.txt", "startLine": 0}, "below 1"),
        ({"path": "notes.txt", "endLine": -1}, "below 1"),
        ({"path": "notes.txt", "startLine": 3, "endLine": 2}, "after"),
        ({"path": "notes.txt", "endLine": 5}, "has 4 lines"),
        ({"path": "notes.txt", "startLine": 5}, "has 4 lines"),
        ({"path": "notes.txt", "startLine": 2**63}, "has 4 lines"),
    ]:
        refusal = server.refusal("blame", **arguments)
        assert (refusal["code"], refusal["category"]) == (
            "history-line-range-invalid",
            "malformed-arguments",
        )
        assert said in refusal["message"]


def test_show_serves_a_range_of_lines(server):
    page = server.page("show", path="notes.txt", startLine=2, endLine=3)
    assert page["text"] == "needle\nthree\n"
    assert [
        page[key] for key in ("startByte", "endByte", "startLine", "endLine", "totalLines")
    ] == [4, 17, 2, 3, 4]
    assert server.answer("show", path="long.txt", startLine=3000) == "line 3000 é\n"
    assert server.answer("show", path="notes.txt", startLine=4, endLine=100) == "four\n"
    assert server.code("show", path="notes.txt", startLine=5) == "history-line-range-invalid"


def test_grouped_blame_has_runs_and_their_commits(server, sample):
    page = server.page("blame", path="notes.txt", revision=sample.root, grouped=True)
    assert page["runs"] == [
        {"startLine": 1, "commit": sample.root, "sourceLine": 1, "text": "one\ntwo\nthree"}
    ]
    assert page["commits"] == {sample.root: {"date": "2020-09-13T13:26:40Z", "subject": "root"}}
    assert "lines" not in page


def test_a_diff_defaults_to_the_first_parent_or_the_empty_tree(server, sample):
    assert server.page("diff")["base"] == sample.second
    page = server.page("diff", head=sample.root, paths=["latin1.txt"])
    assert page["base"] is None
    assert page["files"][0]["lossy"] is True and page["files"][0]["patch"].endswith("+caf�\n")


def test_a_typo_does_not_read_as_no_change(server):
    page = server.page("diff", paths=["notes.text", "long.txt", "src", "empty/"])
    assert page["unmatchedPaths"] == ["notes.text", "empty/"]
    assert "unmatchedPaths" not in server.page("diff", paths=["long.txt"])
    for follow in (False, True):
        assert server.page("log", path="never", follow=follow)["unmatchedPaths"] == ["never"]
        assert "unmatchedPaths" not in server.page("log", path="src", follow=follow, message="zzz")
    for tool in ("search", "grep"):
        page = server.page(tool, needle="needle", paths=["src/*.c", "notes.txt"])
        assert page["unmatchedPaths"] == ["src/*.c"] and page["matches"]


def test_only_the_last_page_names_unmatched_paths_and_a_deleted_one_has_matched(repo):
    repo.commit({"gone": "needle\n"})
    base = repo.commit({"gone": None, "idle": "1"})
    repo.commits([({"a": "needle\n" * 20 * n}, "more") for n in range(1, 6)])
    with Server(repo, pickaxeMaxCommitsScanned=2, responseMaxBytes=1000) as server:
        for tool, unmatched in (("search", ["typo"]), ("grep", ["gone", "typo"])):
            *earlier, last = server.pages(tool, needle="needle", paths=["a", "gone", "typo"])
            assert earlier and not any("unmatchedPaths" in page for page in earlier)
            assert last["unmatchedPaths"] == unmatched
        quiet = server.page("log", path="idle", range={"from": base})
        assert quiet == {"commits": [], "labels": []}


def test_the_empty_tree_is_a_base(server, sample):
    empty = sample.repo.git("hash-object", "-t", "tree", "--stdin")
    from_nothing = server.answer("diff", head=sample.root)
    assert server.answer("diff", base=empty, head=sample.root) == from_nothing
    done = run("-C", sample.repo, "diff", "--numstat", empty, "HEAD", "--", "notes.txt")
    assert done.stdout == b"4\t0\tnotes.txt\n"


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_with_a_mark_is_text(repo, encoding):
    def saved(text):
        return ("\ufeff" + text).encode(encoding)

    first = repo.commit({"a": saved("héllo\r\n"), "split": saved("\u4e0a\n")})
    second = repo.commit({"a": saved("héllo\r\nmore\r\n")})
    with Server(repo) as server:
        page = server.page("show", path="a")
        assert (page["text"], page["encoding"]) == ("héllo\r\nmore\r\n", "UTF-16")
        lines = [(line["commit"], line["text"]) for line in server.answer("blame", path="a")]
        assert lines == [(first, "héllo\r"), (second, "more\r")]
        assert server.answer("show", path="split") == "\u4e0a\n"
        assert server.code("blame", path="split") == "history-object-binary"


def test_renames_that_were_not_looked_for_are_labelled(repo):
    def files(name, count, ending):
        return {f"{name}{n}": f"file {n}\n" * 9 + ending for n in range(count)}

    repo.commit(files("old", 1001, ""))
    repo.commit(dict.fromkeys(files("old", 1001, "")) | files("new", 1001, "edit\n"))
    with Server(repo) as server:
        page = server.page("diff", renames=True, summary=True, status=["renamed"])
        assert (page["files"], page["labels"]) == ([], ["history-renames-skipped"])
        page = server.page("diff", renames=True, summary=True, paths=["old7", "new7"])
        assert ([file["status"] for file in page["files"]], page["labels"]) == (["renamed"], [])


def test_each_patch_holds_only_its_own_file(repo):
    repo.commit({"thing": "file\n", "kind": "file\n"})
    repo.commit({"thing": None, "thing/inner": "inner\n", "kind": (SYMLINK, "target")})
    with Server(repo) as server:
        patches = {file["path"]: file["patch"] for file in server.answer("diff")}
    assert list(patches) == ["kind", "thing", "thing/inner"]
    assert "inner" not in patches["thing"]
    assert (
        0
        < patches["kind"].index("deleted file mode 100644")
        < patches["kind"].index("new file mode 120000")
    )


def test_a_long_subject_is_cut_between_characters(repo):
    repo.commit({}, "x" + "é" * 3000)
    with Server(repo) as server:
        entry = server.answer("log")[0]
    assert (entry["subject"], entry["subjectTruncated"]) == ("x" + "é" * 511, True)


def test_control_characters_are_escaped_in_json(repo):
    text = '\x1b[31m \x7f \x9b \u2028 \x01 " \\ é\n'
    repo.commit({"a": text})
    with Server(repo) as server:
        page = server.text("show", path="a")
    assert json.loads(page)["text"] == text and page.isprintable()


def test_what_a_search_matches(repo):
    added = repo.commit({"old": "needle\n", "binary": b"\0needle"})
    side = repo.commit({"side": "x"}, branch="side")
    renamed = repo.commit({"old": None, "new": "needle\n"})
    repo.commit({"evil": "needle\n"}, parents=[renamed, side])
    repo.commit({"new": "moved\nneedle\n"})
    with Server(repo) as server:
        page = server.page("search", needle="needle", counts=True)
    assert [(match["commit"], match["files"]) for match in page["matches"]] == [
        (renamed, ["new", "old"]),
        (added, ["binary", "old"]),
    ]
    assert page["matches"][0]["counts"] == [
        {"path": "new", "before": 0, "after": 1},
        {"path": "old", "before": 1, "after": 0},
    ]
    assert page["scanRange"] == {"start": 0, "end": 5}


def test_line_search_finds_a_changed_value(repo):
    repo.commit({"conf": "a\nlimit 75\n"})
    changed = repo.commit({"conf": "z\na\nlimit 25" + "0" * 999 + "\n"})
    with Server(repo) as server:
        assert len(server.answer("search", needle="limit")) == 1
        match = server.answer("search", needle="limit", mode="lines")[0]
    assert match["commit"] == changed
    assert match["lines"] == [
        {"path": "conf", "sign": "-", "line": 2, "text": "limit 75"},
        {"path": "conf", "sign": "+", "line": 3, "text": "limit 25" + "0" * 392, "truncated": True},
    ]


def test_grep_gives_context_and_cuts_long_lines_around_the_match(repo):
    repo.commit({"a": "1\n2\nNeedle\n4", "b": "é" * 900 + "needle" + "é" * 900, "c": b"\0needle"})
    with Server(repo) as server:
        short, long = server.answer("grep", needle="NEEDLE", ignoreCase=True, context=1)
    assert short == {"path": "a", "line": 3, "text": "Needle", "before": ["2"], "after": ["4"]}
    assert long["truncated"] and long["text"] == "é" * 99 + "needle" + "é" * 98


def test_files_lists_kinds_and_sizes(server):
    entries = {entry["path"]: (entry["kind"], entry["bytes"]) for entry in server.answer("files")}
    assert [entries[path] for path in ("src", "link", "module", "empty")] == [
        ("folder", None),
        ("symlink", 9),
        ("submodule", None),
        ("file", 0),
    ]
    assert server.answer("files", path="src/main.c") == [
        {"path": "src/main.c", "kind": "file", "bytes": 14}
    ]
    assert server.code("files", path="absent") == "history-path-missing"


def test_commit_serves_the_reason_and_the_first_release(server, sample):
    page = server.page("commit", revision=sample.second)
    assert (page["body"], page["firstTags"], page["outOfScopeTagCount"]) == ("The body.", ["v1"], 1)
    assert page["files"] == [{"path": "notes.txt", "status": "modified", "added": 1, "removed": 1}]
    assert "redacted" not in page and server.page("commit")["firstTags"] == []


def test_tags_by_prefix_and_with_all_tags(server, sample):
    assert [server.page("tags", prefix=prefix)["tags"] != [] for prefix in ("v", "1", "side")] == [
        True,
        False,
        False,
    ]
    with Server(sample.repo, "--all-tags") as wide:
        assert [[tag["name"] for tag in page["tags"]] for page in wide.pages("tags", limit=1)] == [
            ["side-tag"],
            ["v1"],
        ]
        assert wide.page("commit", revision=sample.root)["firstTags"] == ["v1", "side-tag"]


def test_a_date_alone_is_a_whole_day_in_utc(server):
    assert len(server.answer("log", since="2020-09-13", until="2020-09-13")) == 3
    assert len(server.answer("log", since="2020-09-13T16:26:40+02:00")) == 2
    assert server.answer("log", until="2020-09-12") == []


@pytest.mark.parametrize("follows", [False, True])
def test_the_pin_and_the_tags_move_only_with_follow(repo, follows):
    first, second = repo.commits([({"a": "1\n"}, "first"), ({"a": "2\n"}, "second")])
    with Server(repo, *(["--follow"] if follows else []), logMaxEntries=1) as server:
        cursor = server.page("log")["nextCursor"]
        third = repo.commit({"a": "3\n"})
        repo.git("tag", "new", first)
        assert server.page("log")["commits"][0]["commit"] == (third if follows else second)
        assert len(server.answer("tags")) == follows
        assert (
            server.page("log", cursor=cursor, range={"to": "head"})["commits"][0]["commit"] == first
        )
