"""Bounds on a page, cursors, and determinism."""

import itertools
import json
import random

import pytest

from harness.client import Server, join_pages
from harness.histories import fill
from harness.repo import Repo, clone

UNPAGED = dict.fromkeys(
    ["responseMaxBytes", "toolOutputCapBytes", "logMaxEntries", "pathsMaxPerCall", "blameMaxLines"],
    10**8,
) | {"pickaxeMaxCommitsScanned": 10**6}
BOUND = "git-history-response-max-bytes-bound"


def every_kind_of_call(server):
    commits = [entry["commit"] for entry in server.answer("log")]
    files = [
        entry
        for entry in server.answer("files", recursive=True)
        if entry["kind"] == "file" and entry["path"] != "wide"
    ]
    by_size = sorted(files, key=lambda entry: -entry["bytes"])
    path = next(e["path"] for e in by_size if not server.result("show", path=e["path"])["isError"])
    return [
        ("show", {"path": path}),
        ("show", {"path": path, "startLine": 3}),
        ("blame", {"path": path}),
        ("blame", {"path": path, "grouped": True}),
        ("log", {}),
        ("log", {"path": "src"}),
        ("log", {"path": path, "follow": True}),
        ("log", {"message": "beta"}),
        ("diff", {"base": commits[len(commits) // 2]}),
        ("diff", {"base": commits[-1], "summary": True, "renames": True}),
        ("diff", {"base": commits[20], "ignoreWhitespace": True}),
        ("search", {"needle": "alpha"}),
        (
            "search",
            {"needle": "gamma(1", "untilMatch": True, "counts": True, "paths": ["src", "docs"]},
        ),
        ("search", {"needle": "aaaa(2", "mode": "lines", "counts": True}),
        ("commit", {}),
        ("tags", {}),
        ("files", {"recursive": True}),
        ("grep", {"needle": "beta(", "context": 1}),
    ]


@pytest.fixture(scope="module")
def unpaged(tmp_path_factory):
    repo = fill(Repo(tmp_path_factory.mktemp("paged")), seed=7, count=150)
    many = {f"many/{n}": f"alpha {n}\n" for n in range(40)}
    repo.commit(many | {"wide": '😀"\x01' * 900}, "Subject\n\n" + 'A "long" bödy.\n' * 200)
    shallow = clone(repo, tmp_path_factory.mktemp("shallow"), "--depth=20")
    answers = {}
    for folder in (repo.path, shallow):
        with Server(folder, **UNPAGED) as server:
            calls = [*every_kind_of_call(server), ("show", {"path": "wide"})]
            answers[folder] = [(tool, args, server.pages(tool, **args)) for tool, args in calls]
    return answers


@pytest.mark.seeds(12)
def test_pages_fit_and_join_to_the_unpaged_answer(unpaged, seed):
    rng = random.Random(seed)
    folder = rng.choice(sorted(unpaged))
    limits = {
        "responseMaxBytes": rng.randrange(800, rng.choice([1000, 3000, 20_000])),
        "pickaxeMaxCommitsScanned": rng.choice([1, 2, 7, 50]),
        "logMaxEntries": rng.choice([1, 3, 50]),
        "pathsMaxPerCall": rng.choice([2, 5, 64]),
        "blameMaxLines": rng.choice([1, 7, 2000]),
    }
    with Server(folder, **limits) as server:
        for tool, arguments, whole in unpaged[folder]:
            texts = server.texts(tool, **arguments)
            pages = [json.loads(text) for text in texts]
            assert max(len(text.encode()) for text in texts) <= limits["responseMaxBytes"]
            assert {label for page in pages for label in page["labels"]} == {
                label for page in whole for label in page["labels"]
            }
            assert join_pages(tool, pages) == join_pages(tool, json.loads(json.dumps(whole))), (
                tool,
                arguments,
            )


@pytest.mark.seeds(4)
def test_a_tiny_bound_gives_a_page_that_fits_or_its_own_refusal(unpaged, seed):
    bound = random.Random(seed).randrange(1, 420)
    folder = sorted(unpaged)[seed % 2]
    with Server(folder, responseMaxBytes=bound) as server:
        for tool, arguments, _ in unpaged[folder]:
            result = server.result(tool, **arguments)
            if result["isError"]:
                assert result["_meta"]["fossick/refusal"]["code"] == BOUND
            else:
                assert len(result["content"][0]["text"].encode()) <= bound


def test_a_page_may_fill_its_bound_exactly(server, sample):
    for tool, arguments in [
        ("log", {}),
        ("diff", {}),
        ("blame", {"path": "notes.txt"}),
        ("search", {"needle": "needle"}),
        ("show", {"path": "notes.txt"}),
    ]:
        text = server.text(tool, **arguments)
        with Server(sample.repo, responseMaxBytes=len(text)) as exact:
            assert exact.text(tool, **arguments) == text


def test_text_is_cut_at_a_line_break_if_there_is_one(server):
    pages = server.pages("show", path="long.txt")
    assert len(pages) == 2 and pages[0]["text"].endswith("é\n")
    assert pages[0]["endByte"] == pages[1]["startByte"] == len(pages[0]["text"].encode())


def test_each_list_has_its_own_bound(repo):
    repo.commits([({f"f{n}": "x\n" * 9}, "add") for n in range(5)])
    limits = {
        "logMaxEntries": 2,
        "pathsMaxPerCall": 3,
        "blameMaxLines": 4,
        "pickaxeMaxCommitsScanned": 2,
    }
    root = repo.git("rev-parse", "HEAD~4")
    with Server(repo, **limits) as server:
        assert [len(page["commits"]) for page in server.pages("log", limit=9)] == [2, 2, 1]
        assert [len(page["commits"]) for page in server.pages("log", limit=1)] == [1] * 5
        assert [len(page["files"]) for page in server.pages("diff", base=root)] == [3, 1]
        assert [len(page["files"]) for page in server.pages("diff", base=root, summary=True)] == [4]
        assert [len(page["lines"]) for page in server.pages("blame", path="f0")] == [4, 4, 1]
        pages = server.pages("search", needle="absent")
    assert [(page["matches"], *page["scanRange"].values()) for page in pages] == [
        ([], 0, 2),
        ([], 2, 4),
        ([], 4, 5),
    ]


def test_until_match_passes_a_bounded_number_of_windows(repo):
    repo.commits([({"f": "needle" * (n > 0) + str(n)}, "edit") for n in range(12)])
    with Server(repo, pickaxeMaxCommitsScanned=2, searchMaxWindowsPerCall=4) as server:
        pages = server.pages("search", needle="needle", untilMatch=True)
    assert [(len(page["matches"]), *page["scanRange"].values()) for page in pages] == [
        (0, 0, 8),
        (1, 8, 12),
    ]


def test_one_commit_continues_its_files_on_the_next_page(repo):
    commit = repo.commit({f"file{n:03}": "needle" for n in range(100)})
    with Server(repo, responseMaxBytes=700) as server:
        pages = server.pages("search", needle="needle")
    assert len(pages) > 1 and all(page["matches"][0]["commit"] == commit for page in pages)
    assert len(join_pages("search", pages)[0]["files"]) == 100


def test_what_cannot_be_cut_is_refused_when_its_turn_comes(repo):
    repo.commit({"a": "short\n" + "x" * 2000 + "\nshort\n", "b" * 900: "short"})
    with Server(repo, responseMaxBytes=1000) as server:
        for tool, arguments in (("blame", {"path": "a"}), ("search", {"needle": "short"})):
            refusal = server.refusal(tool, cursor=server.page(tool, **arguments)["nextCursor"])
            assert (refusal["code"], refusal["category"]) == (BOUND, "recoverable-miss")


@pytest.fixture(scope="module")
def small_pages(sample):
    with Server(
        sample.repo, logMaxEntries=1, pathsMaxPerCall=2, blameMaxLines=2, pickaxeMaxCommitsScanned=1
    ) as server:
        yield server


def test_arguments_sent_with_a_cursor_must_match(small_pages, sample):
    server = small_pages
    for tool, first, same, different in [
        (
            "log",
            {"path": "notes.txt"},
            [{"range": {"to": sample.head[:7]}}, {"follow": False}],
            [{"path": "src"}, {"range": {"from": sample.root}}],
        ),
        (
            "show",
            {"path": "long.txt", "revision": sample.head},
            [{"revision": "head"}],
            [{"revision": sample.root}, {"revision": sample.head[:3]}],
        ),
        ("blame", {"path": "notes.txt"}, [{"startLine": 1}], [{"startLine": 3}, {"endLine": 2}]),
        (
            "search",
            {"needle": "e", "paths": ["src", "notes.txt"]},
            [{"paths": ["notes.txt", "src"]}],
            [{"needle": "E"}, {"paths": ["src"]}],
        ),
        ("diff", {"head": sample.root}, [{"summary": False}], [{"base": sample.root}]),
    ]:
        cursor = server.page(tool, **first)["nextCursor"]
        second = server.text(tool, cursor=cursor)
        for arguments in [first, *same]:
            assert server.text(tool, cursor=cursor, **arguments) == second
        for arguments in different:
            refusal = server.refusal(tool, cursor=cursor, **arguments)
            assert (refusal["code"], refusal["category"]) == (
                "history-cursor-invalid",
                "recoverable-miss",
            )


def test_a_cursor_belongs_to_one_tool_of_one_reader(small_pages, sample):
    cursor = small_pages.page("log")["nextCursor"]
    assert small_pages.page("log")["nextCursor"] == cursor
    assert small_pages.code("show", cursor=cursor) == "history-cursor-invalid"
    with Server(sample.repo, logMaxEntries=1) as other:
        assert other.code("log", cursor=cursor) == "history-cursor-invalid"


def test_all_tools_share_one_bound_on_cursors_and_the_oldest_expires(sample):
    with Server(sample.repo, cursorsMaxPerToolSet=2, logMaxEntries=2, blameMaxLines=3) as server:
        log = server.page("log")["nextCursor"]
        show = server.page("show", path="long.txt")["nextCursor"]
        server.page("log", cursor=log)
        server.page("blame", path="notes.txt")
        assert server.page("log", cursor=log)["commits"]
        assert server.code("show", cursor=show) == "history-cursor-invalid"


def test_a_search_cursor_tells_nothing_of_the_needle(sample, tmp_path):
    (tmp_path / "config").write_text('{"cursorKey": "fixed"}')

    def cursor(*flags):
        with Server(sample.repo, *flags, pickaxeMaxCommitsScanned=1) as server:
            return server.page("search", needle="needle")["nextCursor"]

    assert cursor() != cursor()
    assert cursor("--config", tmp_path / "config") == cursor("--config", tmp_path / "config")


def test_cursors_work_again_and_in_any_order_after_eviction(history):
    limits = {
        "responseMaxBytes": 4000,
        "pickaxeMaxCommitsScanned": 300,
        "cursorsMaxPerToolSet": 9999,
    }
    with Server(history, cacheMaxBytes=0, **limits) as server:
        seen = []
        for tool, arguments in every_kind_of_call(server):
            texts = server.texts(tool, **arguments)
            pairs = [
                (tool, json.loads(text)["nextCursor"], following)
                for text, following in itertools.pairwise(texts)
            ]
            seen += pairs[:1] + pairs[-1:]
        for tool, cursor, text in random.Random(0).sample(seen, len(seen)):
            assert server.text(tool, cursor=cursor) == text


def test_the_same_calls_give_the_same_bytes(history, tmp_path):
    (tmp_path / "config").write_text('{"cursorKey": "fixed"}')

    def transcript(folder, *flags, **options):
        with Server(folder, "--config", tmp_path / "config", *flags, **options) as server:
            return [
                server.texts(tool, **arguments) for tool, arguments in every_kind_of_call(server)
            ]

    expected = transcript(history, "--threads", 1)
    assert transcript(history, "--threads", 7) == expected
    assert transcript(history, cacheMaxBytes=300_000) == expected
    copy = Repo(clone(history, tmp_path / "copy")).unpack()
    assert transcript(copy, env={"TZ": "Asia/Kathmandu", "LC_ALL": "tr_TR.UTF-8"}) == expected
    copy.repack("--depth=3").git("commit-graph", "write", "--reachable", "--changed-paths")
    assert transcript(copy, env={"TZ": "XYZ+11", "LC_ALL": "C.UTF-8"}) == expected


def test_a_timed_out_call_keeps_its_work(history):
    calls = [
        ("search", {"needle": "alpha(1"}),
        ("log", {"path": "never"}),
        ("grep", {"needle": "never"}),
    ]
    with Server(history) as server:
        calls.append(next(call for call in every_kind_of_call(server) if call[0] == "blame"))
        expected = [
            server.page(tool, **arguments) | {"nextCursor": ""} for tool, arguments in calls
        ]
    timeouts = 0
    with Server(history, timeoutMs=3) as server:
        for (tool, arguments), page in zip(calls, expected, strict=True):
            while (result := server.result(tool, **arguments))["isError"]:
                refusal = result["_meta"]["fossick/refusal"]
                assert (refusal["code"], refusal["category"]) == (
                    "history-timeout",
                    "recoverable-miss",
                )
                timeouts += 1
                assert timeouts < 20_000
            assert json.loads(result["content"][0]["text"]) | {"nextCursor": ""} == page
    assert timeouts > 0
