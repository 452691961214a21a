"""Logs of lines, blames through moved, copied and reformatted lines, and statistics."""

import random

import pytest

from harness.client import Server
from harness.histories import edited, fill, random_lines
from harness.line_questions import LineQuestions
from harness.repo import SYMLINK

pytestmark = [pytest.mark.indexed, pytest.mark.needs_git(2, 56)]


def reshuffle(repo, seed):
    """Commits that move blocks within and between files, reformat, rename and merge."""
    rng = random.Random(seed)
    trees, tips = {}, []
    for _ in range(50):
        parents = rng.sample(tips[-4:], min(len(tips), rng.choice([1, 1, 1, 2])))
        before = trees[parents[0]] if parents else {}
        files = (
            before | {} if before else {f"f{i}.c": "".join(random_lines(rng, 60)) for i in range(4)}
        )
        source, target = rng.choices(sorted(files), k=2)
        if len(parents) > 1:
            files[source] = trees[parents[1]].get(source, files[source])
        lines = files[source].splitlines(keepends=True)
        start = rng.randrange(len(lines))
        block, kind = lines[start : start + rng.randrange(1, 12)], rng.random()
        if kind < 0.3:
            files[source] = "".join(
                line.replace(" ", rng.choice(["", "  ", "\n"]), 1) if rng.random() < 0.4 else line
                for line in lines
            )
        elif kind < 0.7:
            files[source] = "".join(lines[:start] + lines[start + len(block) :]) or "empty\n"
            lines = files[target].splitlines(keepends=True)
            lines[rng.randrange(len(lines)) : 0] = block
            files[target] = "".join(lines)
        else:
            name = source if kind < 0.92 else f"f{rng.randrange(99)}.c"
            files[name] = edited(rng, files.pop(source)) or "empty\n"
        tips.append(repo.commit(dict.fromkeys(before) | files, parents=parents))
        trees[tips[-1]] = files


@pytest.fixture
def questions(repo, seed):
    (fill if seed % 3 == 2 else reshuffle)(repo, seed)
    with Server(repo, "--live", responseMaxBytes=[32768, 2500][seed % 2]) as server:
        yield LineQuestions(server, repo, seed)


@pytest.mark.seeds(6)
def test_logs_of_lines(questions):
    older = {"from": questions.commits[len(questions.commits) // 2], "to": "HEAD"}
    walks = [
        {},
        {},
        {},
        {"firstParent": True},
        {"range": older},
        {"merges": "none"},
        {"reverse": True},
    ]
    for place in questions.random_ranges(21, longest=15):
        questions.check_line_log(*place, **questions.rng.choice(walks))


@pytest.mark.seeds(6)
def test_blames(questions):
    rng = questions.rng
    for place in questions.random_ranges(21, longest=90):
        options = {
            name: True for name in ("moves", "copies", "ignoreWhitespace") if rng.random() < 0.4
        }
        ignored = rng.sample(questions.commits, rng.choice([0, 5, len(questions.commits) // 2]))
        questions.check_blame(*place, ignored[:30], **options)


@pytest.mark.seeds(3)
def test_statistics(questions):
    path = next(questions.random_ranges(1))[0]
    questions.check_stats("partner", paths=[path], renames=False)
    for by in ("file", "folder", "author", "month"):
        for walk in ({}, {"firstParent": True}, {"merges": "none", "renames": False}):
            questions.check_stats(by, depth=len(walk) + 1, paths=["*.c", "*.py"], **walk)


def test_a_link_that_became_a_file(repo):
    repo.commits([({"a": (SYMLINK, "b")}, "link"), ({"a": "one\ntwo\nthree\n"}, "file")])
    with Server(repo, "--live") as server:
        LineQuestions(server, repo).check_line_log("a", 2, 3)


def test_a_file_of_ignored_commits(repo):
    first = repo.commit({"a.c": "int value = compute(1);\n"})
    second = repo.commit({"a.c": "int value=compute( 1 );\n"})
    files = {
        "plain": f"{second}\n",
        "saved": f"\ufeff# Reformatting\r\n\r\n  {second.upper()} # spaces\r\n{'1' * 40}",
        "wide": f"{second}\r\n".encode("utf-16"),
    }
    repo.commit(files | {"short": f"#\n{second[:12]}\n", ".env": f"{second}\n"})
    with Server(repo) as server:
        assert server.answer("blame", path="a.c")[0]["commit"] == second
        for name in files:
            assert (
                server.answer("blame", path="a.c", ignoreRevisionsFile=name)[0]["commit"] == first
            )
        assert (
            "Line 2" in server.refusal("blame", path="a.c", ignoreRevisionsFile="short")["message"]
        )
        assert (
            server.code("blame", path="a.c", ignoreRevisionsFile=".env") == "history-path-refused"
        )


def test_lines_are_never_traced_into_what_is_screened(repo):
    block = "".join(
        f"a line that is long enough to count as a copy, number {n}\n" for n in range(9)
    )
    repo.commit({".env": block, "secret.txt": block + "hunter2hunter2\n"})
    copied = repo.commit({".env": "", "secret.txt": "", "a.txt": block, "id_rsa": block * 2})
    renamed = repo.commit({"id_rsa": None, "b.txt": block * 2})
    with Server(repo, "--live", "--secret-env", "T", env={"T": "hunter2hunter2"}) as server:
        assert {line["commit"] for line in server.answer("blame", path="a.txt", copies=True)} == {
            copied
        }
        (entry,) = server.answer("log", path="b.txt", startLine=1, include=["patch"])
        assert (entry["commit"], entry["pathWithheld"]) == (renamed, True)
        assert "id_rsa" not in str(entry)
        assert server.code("log", path=".env", startLine=1) == "history-path-refused"
