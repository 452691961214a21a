import hashlib
import json

import pytest

from harness.client import run
from harness.git import git

PAGE = """\
---
title: Four words of front matter
---

# An old heading

This old sentence was here before. It wraps
over two of the lines.

```sh
one
two
three
four
five
```
"""


@pytest.fixture
def patch_for(repo):
    """Commits PAGE, and returns a function that makes the patch from it to other files."""
    repo.commit({"docs/a.md": PAGE})

    def patch(files):
        return git(repo, "diff", "-U1", repo.head, repo.commit(files, branch="draft")).decode()

    return patch


def uncited(source, patch):
    check = source.host("checkCitations", patch=patch)
    assert ("limitation" in check) == bool(check["uncited"])
    return [f"{each['page']}:{each['line']}" for each in check["uncited"]]


def test_a_citation_needs_spans_that_were_read(bound, tmp_path):
    source = bound({"a.txt": "one\ntwo\n"}, "--record", tmp_path / "record")
    source.window(maxBytes=4)
    for number, code in ((2, "span-not-read"), (3, "span-unknown")):
        spans = [source.id(1), source.id(number)]
        assert source.server.code("cite_source", sentence="A b.", spanIds=spans) == code
    source.server.page("cite_source", sentence="It  says *one*.", spanIds=[source.id(1)])
    record = (tmp_path / "record").read_text()
    citation = json.loads(record.splitlines()[-1])["citation"]
    assert citation["sentenceDigests"] == [
        hashlib.sha256(each).hexdigest() for each in (b"It says one", b"It says *one*")
    ]
    assert citation["spanIds"] == [source.id(1)] and "says" not in record


def test_only_new_sentences_of_prose_are_checked(patch_for, bound):
    source = bound({"a.txt": "text"})
    page = (
        PAGE.replace("front matter", "changed front matter")
        .replace("old heading", "old heading with more words")
        .replace("before. It wraps\nover", "before.\nIt wraps over")
        .replace("three\n", "three is inside a fence here\n")
    )
    page += (
        "\nToo short here. This new one is\nwrapped, e.g. across lines. And this\nis another one.\n"
        "\n- An item with enough words\n\n| a | A cell with enough words |\n"
        "\n<Note>\nProse inside a component counts.\n</Note>\n\n    indented code is not checked\n"
    )
    patch = patch_for({"docs/a.md": page, "main.c": "int not_a_page = a + b;\n"})
    assert uncited(source, patch) == [f"docs/a.md:{line}" for line in (18, 19, 22, 24, 27)]
    check = source.host("checkCitations", patch=patch)
    assert check["uncheckedPaths"] == ["main.c"] and "wrapped" not in json.dumps(check)


@pytest.mark.parametrize(("floor", "count"), [(1, 2), (4, 1), (5, 0)])
def test_the_floor_of_words(patch_for, bound, floor, count):
    source = bound({"a.txt": "text"}, claimMinWords=floor)
    assert (
        len(uncited(source, patch_for({"b.md": "Three words here. Four words are here.\n"})))
        == count
    )


@pytest.mark.parametrize(
    "cited",
    [
        "Uploads [now retry](a.md) `5` times.",
        "Uploads now retry 5 times",
        "Something else is first. Uploads now\n**retry** 5 times!",
    ],
)
def test_a_citation_counts_in_any_markup_but_only_in_its_own_step(patch_for, bound, cited):
    source = bound({"a.txt": "text"})
    patch = patch_for({"b.md": "\ufeff- Uploads [now\r\n  retry](a.md) `5` times.\r\n"})
    source.window()
    source.server.page("cite_source", sentence=cited, spanIds=[source.id(1)])
    assert uncited(source, patch) == []
    source.host("beginStep")
    assert uncited(source, patch) == ["b.md:1"]


def test_a_patch_of_another_revision_is_refused(patch_for, bound):
    source = bound({"a.txt": "text"})
    patch = patch_for({"docs/a.md": PAGE + "More words are here.\n"})
    for wrong in (patch.replace("```", "~~~"), patch.replace("a.md", "z.md"), "prose"):
        assert source.host("checkCitations", patch=wrong)["code"] == "history-arguments-invalid"


def test_the_record_carries_a_run_between_commands(repo, patch_for, tmp_path):
    repo.commit({"a.txt": "one\ntwo\n"})
    record, patch = tmp_path / "record", tmp_path / "patch"
    text = patch_for({"b.md": "The first word is one.\n\nThe last word is three.\n"})
    patch.write_text(text, encoding="utf-16", newline="\r\n")

    def fossick(*words):
        return run("-C", repo, "--source", "a.txt", "--record", record, *words)

    span = json.loads(fossick("bind").stdout)["sources"][0]["spans"][0]["spanId"]
    cite = json.dumps({"sentence": "The first word is one.", "spanIds": [span]})
    assert b"span-not-read" in fossick("call", "cite_source", cite).stdout
    fossick("call", "read_source", json.dumps({"spanIds": [span]}))
    assert json.loads(fossick("call", "cite_source", cite).stdout)["accepted"]
    assert json.loads(fossick("preload").stdout)["coverage"]["remainingBudgetBytes"] == 262_136
    last_line = json.loads(record.read_text().splitlines()[-1])
    assert last_line == {"coverage": json.loads(fossick("coverage").stdout)}

    done = fossick("check-citations", patch)
    assert (done.returncode, done.stdout) == (0, b"b.md:3\n")
    assert b"source-citation-gaps: 1 of 2" in done.stderr
    assert run("verify-record", record).stdout == b"The record is valid: 3 calls.\n"
    fossick("bind")
    assert fossick("check-citations", patch).stdout == b"b.md:1\nb.md:3\n"


RST = """\
Four words of heading
=====================

.. _a-label-of-many words here:

Call :func:`the upload <a.upload>` with ``a|b``, see `the
guide <https://example.invalid>`_. This one has no support::

    literal text is not checked

.. code-block:: sh
   :caption: an option has no claim

   code is not checked either

.. note:: A note makes a claim.

   So does its second paragraph.

>>> doctest lines are only code
"""
HTML = """<title>A title of four words</title><h1>A heading of four words</h1>
<p>Call <code>__init__</code> once &amp; for all.
This one has <b>no</b> support.<pre>code is not checked here</pre>
<script>nor is this script checked</script>"""
MDX = "import A from 'a b c'\n\n<A>\n\n    Indented prose is checked.\n\n</A>\n"


@pytest.mark.parametrize(
    ("name", "page", "cited", "lines"),
    [
        ("a.rst", RST, "Call the upload with `a|b`, see the guide.", [7, 16, 18]),
        ("a.rst", RST, RST[RST.index("Call") : RST.index(" This")], [7, 16, 18]),
        ("a.html", HTML, "Call __init__ once & for all.", [3]),
        ("a.txt", "It is said here.\n\n      It is indented here.\n", "It is said here", [3]),
        ("CMakeLists.txt", "add_library(a b c d e)\n", "Other words.", []),
        ("a.mdx", MDX, "Other words.", [5]),
        ("a.md", "import jobs never lose data.\n", "Other words.", [1]),
        (
            "a.md",
            "上传失败后会\n自动重试五次。「数据在任何时候都不会丢失\uff01」好。\n",
            "上传失败后会自动重试五次",
            [2],
        ),
    ],
)
def test_each_kind_of_page_is_checked(patch_for, bound, name, page, cited, lines):
    source = bound({"source.txt": "text"})
    source.window()
    source.server.page("cite_source", sentence=cited, spanIds=[source.id(1)])
    assert uncited(source, patch_for({name: page})) == [f"{name}:{line}" for line in lines]


def test_a_citation_holds_only_for_its_binding_and_its_content(repo, tmp_path):
    repo.commit({"a.txt": "five\n", "b.txt": "six\n"})
    record, patch = tmp_path / "record", tmp_path / "patch"
    patch.write_text("--- /dev/null\n+++ b/n.md\n@@ -0,0 +1 @@\n+There are five of them.\n")

    def fossick(*words):
        return run("-C", repo, "--record", record, *words).stdout

    span = json.loads(fossick("--source=a.txt", "preload"))["sources"][0]["spans"][0]["spanId"]
    cite = json.dumps({"sentence": "There are five of them.", "spanIds": [span]})
    fossick("--source=a.txt", "call", "cite_source", cite)
    assert fossick("--source=a.txt", "check-citations", patch) == b""
    assert fossick("check-citations", patch) == b""
    assert fossick("--source=b.txt", "check-citations", patch) == b"n.md:1\n"
    checks = [json.loads(line).get("citationCheck") for line in record.read_text().splitlines()]
    assert [each for each in checks if each][-1]["uncited"] == [{"page": "n.md", "line": 1}]
    repo.commit({"a.txt": "seven\n"})
    assert fossick("check-citations", patch) == b"n.md:1\n"
    assert b"is valid" in run("verify-record", record).stdout
