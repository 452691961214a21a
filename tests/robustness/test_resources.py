"""Memory, time and cores stay within what the job needs, and every retry gets further."""

import json
import os
import random
import resource
import time
from pathlib import Path

import pytest

from harness.client import RefusedError, Server, run
from harness.repo import SUBMODULE, Repo


def within(mebibytes):
    return lambda: resource.setrlimit(resource.RLIMIT_AS, (mebibytes << 20,) * 2)


@pytest.fixture(scope="module")
def reordered(tmp_path_factory):
    """Its last commit is slow to compare."""
    rows = [f"{n} row\n" for n in range(100_000)]
    repo = Repo(tmp_path_factory.mktemp("reordered"))
    repo.commit({"rows": "".join(rows)})
    random.Random(1).shuffle(rows)
    repo.commit({"a": "1\n", "rows": "".join(rows), "z": "1\n"}, "Sort anew")
    return repo


@pytest.fixture(scope="module")
def wide(tmp_path_factory):
    """Its last commit renames and edits many files in many folders, and has many tags."""
    repo = Repo(tmp_path_factory.mktemp("wide"))
    old = {f"old/{n}/a{n}": f"file {n}\n" * 30 for n in range(900)}
    repo.commit(old)
    new = {f"new/{n}/b{n}": text + "edit\n" for n, text in enumerate(old.values())}
    repo.commit(dict.fromkeys(old) | new | {f"more/{n}/same": "" for n in range(3000)})
    tagged = repo.commits([({}, "empty")] * 3000)
    lines = (f"{commit} refs/tags/v{n:04}\n" for n, commit in enumerate(tagged))
    (repo.git_dir / "packed-refs").write_text("".join(lines))
    repo.changed = repo.git("rev-parse", f"{tagged[0]}^")
    return repo


def with_retries(server, tool, **arguments):
    pages = []
    for _ in range(20_000):
        try:
            pages.append(server.page(tool, **arguments))
        except RefusedError as error:
            if error.refusal["code"] != "history-timeout":
                raise
            continue
        if "nextCursor" not in pages[-1]:
            return pages
        arguments = {"cursor": pages[-1]["nextCursor"]}
    raise AssertionError(f"{tool} got no further")


def check_retries(repo, tool, arguments, tmp_path):
    (tmp_path / "config").write_text('{"cursorKey": "key"}')
    flags = ["--config", tmp_path / "config"]
    with Server(repo, *flags) as patient, Server(repo, *flags, timeoutMs=3) as speculative:
        assert with_retries(speculative, tool, **arguments) == patient.pages(tool, **arguments)


@pytest.mark.unsanitized
@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("diff", {"summary": True}),
        ("commit", {}),
        ("blame", {"path": "rows", "endLine": 5}),
        ("search", {"needle": "12345 row", "mode": "lines"}),
    ],
)
def test_retries_finish_a_slow_file(reordered, tmp_path, tool, arguments):
    check_retries(reordered, tool, arguments, tmp_path)


@pytest.mark.unsanitized
@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("tags", {"limit": 3000}),
        ("commit", {"revision": None}),
        ("diff", {"head": None, "renames": True, "summary": True, "paths": ["old", "new"]}),
        ("files", {"recursive": True}),
        ("grep", {"needle": "file 77"}),
        ("search", {"needle": "file 77"}),
        ("blame", {"path": "new/5/b5"}),
        ("log", {"path": "new/5/b5", "follow": True}),
    ],
)
def test_retries_finish_a_wide_commit(wide, tmp_path, tool, arguments):
    arguments = {key: wide.changed if value is None else value for key, value in arguments.items()}
    check_retries(wide, tool, arguments, tmp_path)


def test_a_slow_file_does_not_hold_back_the_message(reordered):
    with Server(reordered) as server:
        pages = server.pages("commit")
    assert [[file["path"] for file in page["files"]] for page in pages] == [["a"], ["rows", "z"]]


def is_running(process):
    tasks = Path(f"/proc/{process.pid}/task").iterdir()
    return any((task / "stat").read_text().rpartition(") ")[2][0] == "R" for task in tasks)


@pytest.mark.unsanitized
def test_a_cancelled_call_leaves_no_thread_working(repo):
    rows = [f"{n} row\n" for n in range(1_000_000)]
    repo.commit(dict.fromkeys("abc", "".join(rows)))
    random.Random(1).shuffle(rows)
    repo.commit(dict.fromkeys("abc", "".join(rows)))
    with Server(repo, "--threads", "2") as server:
        number = server.send("tools/call", name="history_diff", arguments={})
        time.sleep(0.5)
        notice = {"method": "notifications/cancelled", "params": {"requestId": number}}
        server.send_line(json.dumps({"jsonrpc": "2.0"} | notice).encode())
        give_up = time.monotonic() + 8  # The comparisons would take far longer.
        while is_running(server.process) and time.monotonic() < give_up:
            time.sleep(0.1)
        assert not is_running(server.process)


@pytest.mark.unsanitized
@pytest.mark.parametrize("mebibytes", [24, 32, 48, 64, 96, 160])
def test_every_call_gets_a_response_when_address_space_is_short(history, mebibytes):
    calls = [("search", {"needle": f"a{n}"}) for n in range(30)]
    calls += [("log", {"path": "src", "limit": n}) for n in range(1, 31)]
    requests = (
        {
            "jsonrpc": "2.0",
            "id": n,
            "method": "tools/call",
            "params": {"name": f"history_{tool}", "arguments": arguments},
        }
        for n, (tool, arguments) in enumerate(calls)
    )
    text = "\n".join(map(json.dumps, requests)).encode()

    def responses(**options):
        done = run("-C", history, "serve", input=text, **options)
        assert done.returncode == 0
        return {each["id"]: each for each in map(json.loads, done.stdout.splitlines())}

    expected, starved = responses(), responses(preexec_fn=within(mebibytes))
    assert starved.keys() == expected.keys()
    for number, response in starved.items():
        if "error" in response or response["result"]["isError"]:
            assert "memory" in json.dumps(response)
        else:
            pages = [
                json.loads(each["result"]["content"][0]["text"])
                for each in (response, expected[number])
            ]
            assert pages[0] | {"nextCursor": 0} == pages[1] | {"nextCursor": 0}


@pytest.mark.unsanitized
def test_a_page_of_lines_does_not_hold_the_whole_commit(repo):
    repo.commit({f"{n}.csv": f"{n}\n" + "1,user,ok\n" * 300_000 for n in range(10)})
    arguments = '{"needle": "user", "mode": "lines"}'
    done = run("-C", repo, "call", "history_search", arguments, preexec_fn=within(250))
    assert json.loads(done.stdout)["matches"][0]["files"] == ["0.csv"]


def limit_processor_time():
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


@pytest.mark.unsanitized
def test_similar_submodule_ids_do_not_crowd_a_table(repo):
    repo.commit({f"m{n % 300}/{n}": (SUBMODULE, f"{n + 1:040x}") for n in range(200_000)})
    done = run("-C", repo, "search", f"{8:040x}", preexec_fn=limit_processor_time)
    assert done.stdout.endswith(b"\nm7/7\n")


@pytest.mark.unsanitized
def test_admitting_every_tag_takes_linear_time(repo):
    tagged = repo.commits([({}, "empty")] * 40_000)
    lines = (f"{commit} refs/tags/v{n:05}\n" for n, commit in enumerate(tagged))
    (repo.git_dir / "packed-refs").write_text("".join(lines))
    done = run("-C", repo, "--all-tags", "call", "history_tags", preexec_fn=limit_processor_time)
    assert json.loads(done.stdout)["tags"][0]["name"] == "v39999"


def test_large_files_are_not_searched_for_lines(repo):
    repo.commit({"large": "needle\n" * 1000, "small": "needle\n", "image": b"\0" * 7000})
    with Server(repo, outputMaxBytes=5000) as server:
        grep, search = (
            server.page("grep", needle="needle"),
            server.page("search", needle="needle", mode="lines"),
        )
        assert (
            [match["path"] for match in grep["matches"]]
            == search["matches"][0]["files"]
            == ["small"]
        )
        assert grep["labels"] == search["labels"] == ["history-large-files-skipped"]
        assert server.page("grep", needle="needle", paths=["image"])["labels"] == []


def test_a_merge_of_a_thousand_parents_does_not_end_the_log(repo):
    parents = repo.commits([({}, "side")] * 1000)
    repo.commit({"a": "needle"}, "merge", parents=parents)
    with Server(repo) as server:
        log = server.answer("log")
        found = server.answer("search", needle="needle", firstParent=True)
        for merge in (log[0], found[0], server.page("commit")):
            assert (merge["parents"], merge["parentCount"]) == (parents[:64], 1000)
    assert len(log) == 1001


def test_an_entry_longer_than_a_page_can_be_passed_over(repo):
    first, _, last = repo.commits([({}, "short"), ({}, "long " * 200), ({}, "short")])
    done = run("-C", repo, "--limit", "responseMaxBytes=500", "call", "--all", "history_log")
    pages = list(map(json.loads, done.stdout.splitlines()))
    assert [entry["commit"] for page in pages for entry in page.get("commits", [])] == [last, first]
    assert "skipCursor" in pages[1]["refusal"]


@pytest.mark.unsanitized
def test_the_texts_of_read_history_leave_the_cache(repo):
    rng = random.Random(1)
    repo.commits(
        [({"a": "1"}, " ".join(f"w{rng.randrange(999)}" for _ in range(50))) for _ in range(50)]
    )
    repo.unpack()
    for cache_bytes, code in ((2**26, None), (0, "history-object-missing")):
        with Server(repo, cacheMaxBytes=cache_bytes) as server:
            server.prefix = ""
            server.page("read_history", query="absent")
            server.page("history_show", path="a")
            # Only a reader that has dropped its texts reads this commit again.
            path = repo.loose_path("HEAD~20")
            os.rename(path, repo.path / "moved")
            result = server.result("read_history", query="lacking")
            os.rename(repo.path / "moved", path)
            assert result["_meta"].get("fossick/refusal", {}).get("code") == code
