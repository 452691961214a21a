import importlib
import json
import pickle
import subprocess
import sys
import threading

import pytest

from harness.client import run


@pytest.fixture(scope="module")
def fossick(python_path):
    sys.path.insert(0, str(python_path))
    return importlib.import_module("fossick")


def test_the_example(examples, python_path, story):
    arguments, expected = story
    command = [sys.executable, examples / "python/example.py", *arguments]
    assert subprocess.check_output(command, env={"PYTHONPATH": python_path}, text=True) == expected


def test_methods_and_iterators(fossick, story):
    with fossick.Reader(story[0][0], limits={"logMaxEntries": 2}, tool_prefix="my_") as reader:
        pages = list(reader.iter_log())
        assert [len(page["commits"]) for page in pages] == [2, 2, 1]
        assert reader.log(cursor=pages[0]["nextCursor"]) == pages[1]
        assert (
            reader.log(range={"from": pages[0]["commits"][1]["commit"]})["commits"]
            == pages[0]["commits"][:1]
        )
        assert reader.grep("NEEDLE", ignore_case=True, paths=("a",))["matches"][1]["line"] == 2
        assert reader.tools()[0]["name"] == "my_history_show"
    with pytest.raises(fossick.UsageError, match="closed"):
        reader.log()


def test_a_model_s_call_gives_the_page_and_its_citation(fossick, repo):
    repo.commit({"a": "é\n"})
    reader = fossick.Reader(repo)
    reply = reader.call("history_show", '{"path": "a"}')
    assert (reply.text + "\n").encode() == run("-C", repo, "--json", "show", "a").stdout
    assert (reply.citation["paths"], reply.refusal) == (["a"], None)
    for arguments in ("{", "{}\0", {"path": "\ud800"}, '{"path": "\ud800"}'):
        assert reader.call("history_log", arguments).refusal["code"] == "history-arguments-invalid"


def test_exceptions_carry_the_cause(fossick, story):
    reader = fossick.Reader(story[0][0], secrets=["needle\nneedle"])
    with pytest.raises(fossick.RefusedError, match=r"^Fossick refused") as raised:
        reader.show("a")
    assert pickle.loads(pickle.dumps(raised.value)).code == "credential-isolation"
    assert raised.value.refusal["category"] == "denied-path"
    with pytest.raises(fossick.UsageError, match="unknown tool"):
        reader.call("history_nothing")
    with pytest.raises(fossick.UsageError, match="no such file"):
        fossick.Reader("/nonexistent")


def test_another_thread_runs_during_a_call_and_can_cancel_it(fossick, slow_repo):
    reader, cancellation = fossick.Reader(slow_repo), fossick.Cancellation()
    threading.Timer(0.02, cancellation.cancel).start()
    reply = reader.call(
        "history_blame", json.dumps({"path": "slow", "startLine": 199_000}), cancellation
    )
    assert reply.refusal["code"] == "history-cancelled"
    assert reader.show("quick")["text"] == "q\n"


def test_sources_are_bound_read_and_cited_and_history_is_recalled(fossick, notes, tmp_path):
    record = tmp_path / "record"
    with fossick.Reader(notes, sources=["notes.txt"], record=record) as reader:
        source = reader.list_sources()["sources"][0]["representationId"]
        (span,) = reader.read_source(representation_id=source, max_bytes=4)["spans"]
        assert reader.begin_step()["step"] == 2
        assert reader.preload()["sources"][0]["spans"][0]["text"] == "two\n"
        reader.cite_source("The first word is one.", span_ids=[span["spanId"]])
        patch = "--- /dev/null\n+++ b/a.md\n@@ -0,0 +1 @@\n+The first word is one.\n"
        assert reader.check_citations(patch)["uncited"] == []
        assert reader.binding()["revision"] == notes.head
        assert reader.read_history("counting")["entries"][0]["intent"] == "Count to two"
        coverage = reader.coverage()
    assert json.loads(record.read_text().splitlines()[-1]) == {"coverage": coverage}
    with pytest.raises(fossick.RefusedError) as raised:
        fossick.Reader(notes, sources=["absent.md"])
    assert raised.value.code == "path-not-tracked"


def test_a_child_of_fork_uses_the_reader_at_the_same_pin(python_path, history):
    script = """if True:
        import os, sys, fossick
        reader = fossick.Reader(sys.argv[1], threads=4)
        ask = lambda needle: [page["matches"] for page in reader.iter_search(needle)]
        expected = ask("alpha")
        for uses_it in (True, False):
            if (child := os.fork()) == 0:
                is_right = not uses_it or (ask("beta") and ask("alpha") == expected)
                reader.close()
                os._exit(0 if is_right else 1)
            assert os.waitpid(child, 0)[1] == 0
        assert ask("alpha") == expected
    """
    subprocess.run(
        [sys.executable, "-W", "ignore", "-c", script, history],
        env={"PYTHONPATH": python_path},
        timeout=60,
        check=True,
    )
