from harness.git import git_text
from harness.repo import clone

MESSAGE = """\
Retry uploads

They timed out.

Fixes: #12
Reviewed-by: Test Reviewer <reviewer@example.invalid>
Contact: someone@example.invalid
Fixes: #13
"""


def test_a_commit_as_an_entry(repo, serve):
    repo.commit({"old": "1", "kept": "1"})
    commit = repo.commit({"old": None, "kept": "2", "new": "1", ".env": "A=1"}, MESSAGE)
    repo.git("tag", "-a", "-m", "release", "v1", commit)
    read = serve(repo)
    page = read(limit=1)
    assert page["labels"] == ["history-paths-excluded"]
    assert page["entries"] == read(entry_id=commit[:9])["entries"]
    assert page["entries"][0] == {
        "id": commit,
        "timestamp": "2020-09-13T14:26:40+00:00",
        "intent": "Retry uploads",
        "action": "1 file added, 1 changed, 1 deleted",
        "outcome": "They timed out.\n\nFixes: #12\nContact: <email>\nFixes: #13",
        "files": ["kept", "new", "old"],
        "tags": ["v1"],
        "metadata": {"Fixes": "#12, #13"},
        "machine": None,
    }
    found = read(query="retrying an upload")
    assert (found["mode"], found["entries"][0]["id"]) == ("lexical", commit)
    assert read.intents(query="reviewer someone") == []


def test_the_order_is_that_of_a_log(history, serve):
    entries = serve(history)(limit=30, offset=700)["entries"]
    expected = git_text(history, "rev-list", "--skip=700", "-n30", "HEAD").split()
    assert [entry["id"] for entry in entries] == expected


def test_only_commits_in_scope_are_read(repo, serve):
    repo.commit({"a": "1"}, "public")
    side = repo.commit({"a": "2"}, "private", branch="side")
    read = serve(repo)
    assert read.code(entry_id=side) == "history-revision-out-of-scope"
    assert read.intents(query="private") == []
    assert serve(repo, "--also-revision=side").intents() == ["private", "public"]


def test_a_follower_sees_new_commits_and_no_secret(repo, serve):
    repo.commit({"a": "1"}, "first")
    read = serve(repo, "--follow", "--secret-env=S", env={"S": "hunter2hunter2"})
    assert read.intents(query="first second") == ["first"]
    repo.commits([({"a": "2"}, "second"), ({"a": "3"}, "third\n\nhunter2hunter2")])
    assert read.intents(query="second third hunter2hunter2") == ["second"]
    assert read()["entries"][0]["withheld"]


def test_a_shallow_cut_is_not_taken_for_a_root(history, serve, tmp_path):
    page = serve(clone(history, tmp_path / "copy", "--depth=1"))()
    (entry,) = page["entries"]
    assert page["labels"] == ["history-shallow"] and entry["files"] == []
    assert "cannot be listed" in entry["action"]
