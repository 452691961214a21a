import json
import os

import pytest

from harness.client import run

JOURNAL = """\
---
repo: demo
format_version: 1
---

## 2026-03-04T09:15:02+00:00 | 625b895d697b
**Intent:** Stop uploads timing out
**Action:** Raised the retry limit to 5
**Outcome:** Large uploads finish
**Files:** src/upload.cpp, docs/limits.md, .env
**Tags:** #upload #bugfix
**Meta:** {"ticket": 42}
"""
ENTRY = {
    "id": "625b895d697b",
    "timestamp": "2026-03-04T09:15:02+00:00",
    "intent": "Stop uploads timing out",
    "action": "Raised the retry limit to 5",
    "outcome": "Large uploads finish",
    "files": ["src/upload.cpp", "docs/limits.md"],
    "tags": ["#upload", "#bugfix"],
    "metadata": {"ticket": 42},
    "machine": None,
}


def entry(number, intent=None, day=None, **fields):
    fields = {"intent": intent or str(number)} | fields
    heading = f"\n## 2026-03-{day or number:02}T09:00:00+00:00 | {number:012x}\n"
    return heading + "".join(f"**{name.title()}:** {text}\n" for name, text in fields.items())


def write(folder, name, text):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


@pytest.fixture
def journal(project, serve):
    def start(text, *flags, **options):
        write(project.path, "history.md", text)
        return serve(project, "--journal", *flags, **options)

    return start


def test_the_result_and_its_declared_schema(project, journal):
    server = journal(JOURNAL).server
    result = server.result("history")
    assert result["structuredContent"] == {"result": result["content"][0]["text"]}
    assert json.loads(result["content"][0]["text"]) == {
        "entries": [ENTRY],
        "total": 1,
        "mode": "recency",
        "workspace": str(project.path),
        "pid": server.process.pid,
        "labels": [],
    }
    tool = server.request("tools/list")["result"]["tools"][-1]
    assert tool["outputSchema"]["required"] == ["result"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_however_it_was_saved(project, journal, encoding, newline):
    read = journal("")
    text = JOURNAL[JOURNAL.index("##") :]
    (project.path / "history.md").write_text(text, encoding=encoding, newline=newline)
    assert read()["entries"] == [ENTRY]


def test_edits_by_hand(project, journal):
    text = entry(1, "first", meta="not json") + "stray\n## A heading\n**INTENT:**  of its own \n"
    text += entry(1, "same id", day=3) + entry(2, "café") + "\n## 2026-03-04 | 00000000000a\n**Int"
    read = journal("")
    (project.path / "history.md").write_bytes(text.encode("latin-1"))
    assert read.intents() == ["", "same id", "caf\ufffd", "first", "of its own"]
    oldest = read()["entries"][-2]
    assert (oldest["metadata"], oldest["action"]) == ({"_raw": "not json"}, "")
    assert read.intents(entry_id="000000000001") == ["same id"]


def test_limit_offset_and_since(journal):
    read = journal("".join(entry(n, outcome="word") for n in range(1, 26)))
    assert (read()["total"], read(query="word")["total"]) == (20, 5)
    assert read.intents(limit=2, offset=1) == ["24", "23"]
    assert read.intents(query="word", limit=2, offset=1) == ["24", "23"]
    for since in ("2026-03-24", "2026-03-23T1", "2026-03-24T09:00:00Z", "2026-03-24 11:00+02:00"):
        assert read.intents(since=since) == read.intents(since=since, query="word") == ["25", "24"]
    assert read.intents(since="2027") == read.intents(offset=99) == []
    assert read.code(since="yesterday") == "history-arguments-invalid"


def test_a_change_shows_in_the_next_call(project, journal):
    read = journal(entry(1, "apple"))
    assert read.intents(query="apples") == ["apple"]
    times = (project.path / "history.md").stat()
    write(project.path, "history.md", entry(1, "mango"))
    os.utime(project.path / "history.md", ns=(times.st_atime_ns, times.st_mtime_ns))
    assert (read.intents(), read.intents(query="apple")) == (["mango"], [])


def test_previews_give_the_full_lengths_and_an_id_gives_all(journal):
    files = ", ".join(map(str, range(25)))
    read = journal(entry(1, "é" * 301, action="a" * 300, outcome="o" * 700, files=files))
    page = read()
    (preview,) = page["entries"]
    assert [len(preview[key]) for key in ("intent", "action", "outcome", "files")] == [
        300,
        300,
        600,
        20,
    ]
    assert preview["truncated"] == {"intent": 301, "outcome": 700, "files": 25}
    assert "entry_id" in page["instruction"]
    whole = read(entry_id=preview["id"], offset=5, since="2030", query="x")
    assert whole["mode"] == "entry" and "truncated" not in whole["entries"][0]
    assert read.code(entry_id="f" * 12) == "history-entry-missing"


@pytest.mark.parametrize("cap", [32_768, 2**20])
def test_a_long_listing_shrinks_and_then_omits(journal, cap):
    text = "".join(entry(n, day=1, outcome="o" * 900) for n in range(1, 801))
    read = journal(text, responseMaxBytes=cap, toolOutputCapBytes=cap)
    shrunk = read(limit=70)
    assert shrunk["total"] == 70 and len(shrunk["entries"][0]["outcome"]) < 600
    seen = []
    while len(seen) < 800:
        answer = read.server.text("history", limit=800 - len(seen), offset=len(seen))
        page = json.loads(answer)
        seen += [each["intent"] for each in page["entries"]]
        assert len(answer) < min(cap + 1, 50_000) and page.get("omitted", 0) == 800 - len(seen)
        assert "omitted" not in page or f"offset {len(seen)}." in page["instruction"]
    assert seen == [str(n) for n in range(800, 0, -1)]


def test_an_entry_longer_than_a_page_goes_on_on_the_next(project, journal):
    outcome, files = 'é"o ' * 3000 + "end", [f"src/{n}.c" for n in range(900)]
    meta = json.dumps({"note": "m" * 9000}, separators=(",", ":"))
    text = f"## 2026-03-01 | {1:012}\n**Outcome:** {outcome}\n**Files:** {', '.join(files)}\n"
    read = journal(f"{text}**Meta:** {meta}\n", responseMaxBytes=4000)
    pages = [read(entry_id=f"{1:012}")]
    while "nextCursor" in pages[-1]:
        pages.append(read(cursor=pages[-1]["nextCursor"]))
    parts = [page["entries"][0] for page in pages]
    assert "".join(part["outcome"] for part in parts) == outcome
    assert [path for part in parts for path in part["files"]] == files
    assert "".join(part["metadata"]["_raw"] for part in parts if part["metadata"]) == meta
    (project.path / "history.md").write_text(text)
    assert read.code(cursor=pages[0]["nextCursor"]) == "history-cursor-invalid"


@pytest.mark.parametrize(
    "heading",
    [
        "## 2026-03-02 | 0002",
        "##2026-03-02 | 00000000000A",
        "### 2026-03-02 000000000002",
        "## 2026-03-02",
        "2026-03-02 | 000000000002",
        "## Tuesday",
    ],
)
def test_a_mistyped_heading_begins_an_entry(journal, heading):
    read = journal(f"## 2026-03-01 | {1:012}\n**Intent:** one\n\n{heading}\n**Intent**: two\n")
    assert sorted(read.intents()) == ["one", "two"]
    for each in read()["entries"]:
        assert read.intents(entry_id=each["id"]) == [each["intent"]] and not each["outcome"]


def test_a_field_s_further_lines_belong_to_it(journal):
    outcome = "Uploads finish\nonly below 2 GB.\n\n### Why\n  - memory"
    text = (
        f"## 2026-03-01 | {1:012}\n**Outcome:** {outcome}\n**Files:**\n- a.c\n- b.c\n\nP.S.\n---\n"
    )
    (found,) = journal(text)()["entries"]
    assert (found["outcome"], found["files"]) == (f"{outcome}\n\nP.S.", ["a.c", "b.c"])


def test_archives_open_only_by_id(project, journal):
    write(project.path, "history/2026-02.md", entry(1))
    write(project.path, "history.md.rotating", entry(2))
    write(project.path, "history/notes.md", entry(4))
    read = journal(entry(3))
    assert read.intents() == ["3"]
    assert [read.intents(entry_id=f"{n:012}") for n in (1, 2)] == [["1"], ["2"]]
    assert read.code(entry_id=f"{4:012}") == "history-entry-missing"


def test_the_journal_needs_the_host_s_leave_and_no_link_is_followed(project, serve, tmp_path):
    write(tmp_path, "outside/2026-03.md", entry(1))
    (project.path / "history.md").symlink_to(tmp_path / "outside/2026-03.md")
    (project.path / "history").symlink_to(tmp_path / "outside")
    closed, read = serve(project), serve(project, "--journal")
    assert (closed.intents(), closed()["workspace"]) == (["Begin"], "<host-root>")
    assert closed.code(source="journal") == "history-arguments-invalid"
    assert read.intents() == [] and "symbolic link" in read()["history_last_error"]
    assert read.code(entry_id=f"{1:012}") == "history-entry-missing"
    assert read.intents(source="commits") == ["Begin"]


def test_a_bare_repository_has_the_journal_at_the_pin(repo, serve):
    repo.commit({"history.md": JOURNAL})
    assert serve(repo, "--journal")()["entries"] == [ENTRY]


def test_an_entry_with_a_secret_is_withheld_and_cannot_be_found(journal):
    text = entry(1, "zebra", outcome="is hunter2, hunter2") + entry(2, "at /srv/private/a")
    text += entry(3, files="hunter2, hunter2") + entry(4, meta='{"a": ["\\u0068unter2, hunter2"]}')
    read = journal(
        text, "--secret-env=S", "--mask-root=/srv/private", env={"S": "hunter2, hunter2"}
    )
    assert [each.get("withheld") for each in read()["entries"]] == [True, True, None, True]
    assert "unter2" not in json.dumps(read()) and read.intents()[2] == "at <host-root>/a"
    assert read.intents(query="hunter2 zebra private") == []


def configured(tmp_path, **options):
    write(tmp_path, "config.json", json.dumps(options, default=str))
    return "--config", tmp_path / "config.json"


def test_a_synced_library_is_merged_by_id(project, journal, tmp_path):
    project.git("config", "remote.origin.url", "git@Example.invalid:Owner/Repo.git")
    library = tmp_path / "library"
    for key, repository in (("ours", "repo"), ("theirs", "other")):
        origin = json.dumps({"origin": f"example.invalid/owner/{repository}"})
        write(library, f"repos/{key}/.repo.json", origin)
    shared = entry(1, "their copy", day=9, machine="desk") + entry(2, "earlier", machine="desk")
    write(library, "repos/ours/history/desk/2026-03.md", shared)
    write(
        library, "repos/ours/history/desk/2026-03-2.md", entry(3, machine="desk") + entry(8, "torn")
    )
    write(library, "repos/ours/history/lap/2026-03.md", entry(2, "later", day=4, machine="lap"))
    write(library, "repos/theirs/history/desk/2026-03.md", entry(7, machine="desk"))
    write(project.path, "history/2026-03.md", entry(5, "archived"))
    read = journal(entry(1, "own"), *configured(tmp_path, journalLibrary=library))
    assert [(each["intent"], each["machine"]) for each in read()["entries"]] == [
        ("archived", None),
        ("later", "lap"),
        ("3", "desk"),
        ("own", None),
    ]
    assert read.intents(machine="local") == ["archived", "own"]
    assert read.intents(machine="desk", query="3") == ["3"]


def test_a_workspace_is_this_repository_or_one_that_the_host_allows(project, journal, tmp_path):
    other, plain = tmp_path / "allowed/other", tmp_path / "allowed/plain"
    write(other, "history.md", entry(2, "other"))
    project.git("init", "-q", other)
    plain.mkdir()
    (plain / "escape").symlink_to(tmp_path)
    claim = json.dumps({"claimed_workspace": str(plain)})
    claimed = entry(3, "Mine here", meta=claim) + entry(4, "Mine too", meta=claim)
    write(
        tmp_path, "fallback.md", claimed + entry(5, "Mine not", meta='{"claimed_workspace": "/"}')
    )

    roots = [project.path, tmp_path / "allowed"]
    flags = configured(tmp_path, allowedRoots=roots, fallbackJournal=tmp_path / "fallback.md")
    strict, read = journal(entry(1, "own")), journal(entry(1, "own"), *flags)
    assert strict.intents(workspace=f"{project.path}/") == ["own"]
    assert strict.code(workspace=str(other)) == "history-workspace-refused"
    assert read.intents(workspace=str(other)) == ["other"]
    assert read.intents(workspace=str(plain)) == ["Mine too", "Mine here"]
    assert read.intents(workspace=str(plain), query="NE HE") == ["Mine here"]
    for wrong in (tmp_path, plain / "escape", "/nonexistent", "relative"):
        assert read.code(workspace=str(wrong)) == "history-workspace-refused"
    assert read.code(workspace=str(other), source="commits") == "history-workspace-refused"


def test_the_command_for_people(project):
    write(project.path, "history.md", JOURNAL + entry(9, "Evil \x1b[2J"))

    def recall(*words):
        return run("-C", project, "--color=always", "recall", "--journal", *words).stdout.decode()

    assert "\x1b[2J" not in recall() and recall().count("\n") == 2
    assert recall("upload", "retries").endswith("2026-03-04 Stop uploads timing out\n")
    assert "Action: Raised" in recall("--entry", ENTRY["id"])
    assert "Begin" in recall("--commits")
