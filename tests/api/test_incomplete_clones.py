"""Shallow clones, partial clones, and objects that are absent or too large."""

import json

import pytest

from harness.client import Server, run
from harness.repo import Repo, clone

pytestmark = pytest.mark.indexed

SHALLOW = ["history-shallow"]
PARTIAL = ["history-partial-clone"]
LARGE = "large line\n" * 300


@pytest.fixture(scope="module")
def origin(tmp_path_factory):
    """Six commits. Only the third has the version of `grows` that is over a kilobyte."""
    repo = Repo(tmp_path_factory.mktemp("origin"))
    versions = [
        "old\n",
        "old\n",
        "old\n" + LARGE,
        "old\nsmall\n",
        "old\nsmall\n",
        "old\nsmall\nnew\n",
    ]
    repo.ids = repo.commits(
        [
            ({"count": "tick\n" * (n + 1), "grows": text, "still": "s\n"}, f"c{n}")
            for n, text in enumerate(versions)
        ]
    )
    return repo


def labels(server, tool, **arguments):
    return [page["labels"] for page in server.pages(tool, **arguments)]


def test_a_root_commit_is_no_shallow_cut(origin, tmp_path):
    for folder in (origin, clone(origin, tmp_path / "all", "--depth=6")):
        with Server(folder) as server:
            assert (
                labels(server, "log")
                == labels(server, "search", needle="tick")
                == labels(server, "blame", path="count")
                == [[]]
            )
            assert server.page("diff", head=origin.ids[0])["base"] is None


def test_pages_that_reach_the_cut_are_labelled(origin, tmp_path):
    copy = clone(origin, tmp_path / "copy", "--depth=3")
    cut = origin.ids[3]
    with Server(copy, logMaxEntries=1, pickaxeMaxCommitsScanned=2, blameMaxLines=4) as server:
        assert labels(server, "log") == [[], [], SHALLOW]
        assert server.answer("log")[-1]["parents"] == []
        assert (
            labels(server, "log", path="never")
            == labels(server, "search", needle="x", paths=["never"])
            == [SHALLOW]
        )
        assert labels(server, "log", range={"from": cut}) == [[], []]
        assert labels(server, "search", needle="absent") == [[], SHALLOW]
        assert [match.get("atShallowCut") for match in server.answer("search", needle="tick")] == [
            None,
            None,
            True,
        ]
        assert labels(server, "blame", path="count") == [SHALLOW, []]
        page = server.page("commit", revision=cut)
        assert (page["subject"], page["files"], page["labels"]) == ("c3", None, SHALLOW)
        for arguments in ({"head": cut}, {"base": origin.ids[0]}):
            refusal = server.refusal("diff", **arguments)
            assert (refusal["code"], refusal["category"]) == (
                "history-object-missing",
                "recoverable-miss",
            )
            assert "deepen" in refusal["message"]
    assert b"history-shallow" in run("-C", copy, "log").stderr


def test_the_cuts_stay_as_they_were_at_the_open(origin, tmp_path):
    copy = Repo(clone(origin, tmp_path / "copy", "--depth=2"))
    with Server(copy) as server:
        server.page("show", path="count")
        copy.git("fetch", "--unshallow", origin.path)
        assert len(server.answer("log")) == 2


def search_past_obstacles(server, needle):
    """Each page's window and matches, or each refusal's code and message."""
    steps = []
    arguments = {"needle": needle}
    while arguments:
        result = server.result("search", **arguments)
        if refusal := result["_meta"].get("fossick/refusal"):
            cursor = refusal["skipCursor"]
            assert cursor in refusal["remediation"]
            steps.append((refusal["code"], refusal["message"].split()[1]))
        else:
            page = json.loads(result["content"][0]["text"])
            cursor = page.get("nextCursor")
            steps.append((*page["scanRange"].values(), len(page["matches"])))
        arguments = cursor and {"cursor": cursor}
    return steps


@pytest.mark.parametrize("code", ["history-object-unavailable", "history-object-too-large"])
def test_a_search_passes_commits_that_it_cannot_read(origin, tmp_path, code):
    is_partial = code == "history-object-unavailable"
    copy = Repo(
        clone(origin, tmp_path / "copy", *(["--filter=blob:limit=1k"] if is_partial else []))
    )
    limits = {} if is_partial else {"objectMaxBytes": 1000}
    refusals = [(code, origin.ids[3]), (code, origin.ids[2])]
    with Server(copy, **limits) as server:
        assert search_past_obstacles(server, "tick") == [(0, 2, 2), *refusals, (4, 6, 2)]
        assert search_past_obstacles(server, "absent") == [(0, 2, 0), *refusals, (4, 6, 0)]
        assert labels(server, "search", needle="tick", paths=["count"]) == [PARTIAL * is_partial]
    done = run(
        "-C", copy, *([] if is_partial else ["--limit", "objectMaxBytes=1000"]), "search", "tick"
    )
    assert (done.returncode, done.stdout.count(b"commit "), done.stderr.count(code.encode())) == (
        1,
        4,
        2,
    )


def test_a_partial_clone_refuses_only_what_needs_an_absent_object(origin, tmp_path):
    copy = Repo(clone(origin, tmp_path / "copy", "--filter=blob:limit=1k"))
    large = origin.ids[2]
    with Server(copy) as server:
        assert (
            labels(server, "log")
            == labels(server, "show", path="grows")
            == labels(server, "diff")
            == [PARTIAL]
        )
        assert server.answer("blame", path="grows", startLine=3)[0]["commit"] == origin.head
        for tool, arguments in (
            ("blame", {"path": "grows"}),
            ("show", {"path": "grows", "revision": large}),
            ("diff", {"head": large}),
        ):
            refusal = server.refusal(tool, **arguments)
            assert (refusal["code"], refusal["category"]) == (
                "history-object-unavailable",
                "recoverable-miss",
            )
        assert [
            (f["path"], f["added"]) for f in server.page("commit", revision=large)["files"]
        ] == [("count", 1), ("grows", None)]
        assert [entry["bytes"] for entry in server.answer("files", revision=large)] == [15, None, 2]
        passed = server.refusal("grep", needle="s", revision=large)["skipCursor"]
        assert [match["path"] for match in server.page("grep", cursor=passed)["matches"]] == [
            "still"
        ]
        assert len(search_past_obstacles(server, "tick")) == 4

        copy.put("blob", ("old\n" + LARGE).encode())
        assert server.answer("blame", path="grows")[0]["commit"] == origin.ids[0]
        assert search_past_obstacles(server, "tick") == [(0, 6, 6)]


def test_a_treeless_clone_still_has_its_messages(origin, tmp_path):
    with Server(clone(origin, tmp_path / "copy", "--filter=tree:0")) as server:
        assert (
            server.code("show", path="still")
            == server.code("log", path="still")
            == "history-object-unavailable"
        )
        page = server.page("commit")
        assert (page["subject"], page["files"], page["labels"]) == ("c5", None, PARTIAL)


@pytest.mark.parametrize(
    "key",
    ["remote.origin.promisor", "remote.x.partialCloneFilter", "extensions.partialClone", None],
)
def test_absence_is_expected_only_of_a_partial_clone(origin, tmp_path, key):
    copy = Repo(clone(origin, tmp_path / "copy")).unpack()
    absent = copy.loose_path("HEAD~3:grows")
    absent.unlink()
    if key:
        copy.git("config", key, "true")
    with Server(copy) as server:
        refusal = server.refusal("blame", path="grows")
        assert refusal["code"] == (
            "history-object-unavailable" if key else "history-object-missing"
        )
        assert absent.name in refusal["message"]
        assert server.result("search", needle="tick")["isError"] == (key is None)
