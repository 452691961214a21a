import pytest

from harness.client import RefusedError
from harness.git import git
from harness.manifests import git_counts, manifest_counts, read_manifest

PATCH = """\
From 1111111111111111111111111111111111111111 Mon Sep 17 00:00:00 2001
Subject: [PATCH] Export

@@ -a quoted line
---
diff --git a/src/export.ts b/src/export.ts
index 1111111..2222222 100644
--- a/src/export.ts
+++ b/src/export.ts
@@ -1,2 +1,2 @@ function
--- a line that looks like a header
+new

@@ -9 +9 @@
-old
\\ No newline at end of file
+new
diff --git a/dist/export.min.js b/dist/export.min.js
index 1111111..2222222 100644
--- a/dist/export.min.js
+++ b/dist/export.min.js
@@ -1,0 +2 @@
+x
--\x20
2.56.0

"""
MANIFEST = """\
diff manifest: 2 files, 3 hunks, +3 -2 lines; 1 message
file 1: modified "src/export.ts"; +2 -2; 2 hunks
file 2: modified "dist/export.min.js"; +1 -0; 1 hunk; labels: generated
"""


def plain(path, hunks=1):
    body = "".join(f"@@ -{9 * n + 1} +{9 * n + 1} @@\n-a\n+b\n" for n in range(hunks))
    return f"--- a/{path}\n+++ b/{path}\n{body}"


def rows(source):
    return read_manifest(source.server).splitlines()


@pytest.mark.parametrize("saved", [PATCH, "\ufeff" + PATCH.replace("\n", "\r\n")])
def test_the_manifest_comes_first_and_the_rest_are_exact_slices(bound, saved):
    source = bound({"a.patch": saved})
    manifest, *spans = source.spans()
    assert (manifest["text"], source.first["diffFiles"]) == (MANIFEST, 2)
    kinds = "message file-header hunk hunk file-header hunk"
    assert [span["locator"]["kind"] for span in spans] == kinds.split()
    for span in spans:
        start, end = span["locator"].pop("startByte"), span["locator"].pop("endByte")
        assert span["text"].encode() == saved.encode()[start:end]
    assert spans[-1]["locator"] == {
        "kind": "hunk",
        "file": 2,
        "oldPath": "dist/export.min.js",
        "newPath": "dist/export.min.js",
        "hunk": 1,
        "oldStart": 1,
        "oldLines": 0,
        "newStart": 2,
        "newLines": 1,
    }


def test_a_read_of_one_file_or_hunk_stops_at_its_end(bound):
    source = bound({"a.patch": PATCH, "b.txt": "b"}, extractionMaxSpanBytes=40)
    file = "".join(span["text"] for span in source.spans(diffFile=1, maxBytes=40))
    assert file == PATCH[PATCH.index("diff --git") : PATCH.index("diff --git a/dist")]
    hunk = source.spans(diffFile=1, diffHunk=1, maxBytes=40)
    assert len(hunk) > 1 and "".join(span["text"] for span in hunk).endswith("header\n+new\n\n")
    for wrong in ({"diffFile": 3}, {"diffFile": 2, "diffHunk": 2}, {"diffHunk": 1}):
        with pytest.raises(RefusedError, match="arguments-invalid"):
            source.window(**wrong)
    with pytest.raises(RefusedError, match="no diff"):
        source.window("b.txt", diffFile=1)


def test_the_files_with_the_most_hunks_become_one_span(bound):
    source = bound({"a.diff": plain("few", 2) + plain("many", 9)}, extractionMaxSpans=6)
    assert [span["text"] for span in source.spans(diffFile=2, diffHunk=4)] == [plain("many", 9)]
    assert len(source.spans(diffFile=1)) == 3


def test_kinds_of_change_and_labels(repo, bound):
    lines = "".join(f"{n}\n" for n in range(30))
    base = repo.commit({"gone": "g\n", "old name": lines, "kept": lines * 3, "mode": "m"})
    head = repo.commit(
        {"gone": None, "old name": None, "new name": lines, "copy": lines * 3, "empty": ""}
        | {"mode": ("100755", "m"), "Cargo.lock": "l\n", "vendor/v.c": "v\n", "image": b"\0\1"}
        | {"latin": b"caf\xe9\n", 'x"; +9 -9; labels: binary': "q\n"}
    )
    patch = git(repo, "diff", "--binary", "--find-copies-harder", base, head)
    source = bound({"a.diff": patch})
    assert [row.split(": ", 1)[1] for row in rows(source)] == [
        "10 files, 5 hunks, +4 -1 lines; 0 messages; left out: 1 binary payload, 1 non-utf8 hunk",
        'added "Cargo.lock"; +1 -0; 1 hunk; labels: lockfile',
        'copied "kept" -> "copy"; +0 -0; 0 hunks',
        'added "empty"; +0 -0; 0 hunks',
        'deleted "gone"; +0 -1; 1 hunk',
        'added "image"; +0 -0; 0 hunks; labels: binary',
        'added "latin"; +1 -0; 1 hunk; labels: non-utf8',
        'modified "mode"; +0 -0; 0 hunks',
        'renamed "old name" -> "new name"; +0 -0; 0 hunks',
        'added "vendor/v.c"; +1 -0; 1 hunk; labels: vendored',
        'added "x\\"; +9 -9; labels: binary"; +1 -0; 1 hunk',
    ]
    assert "literal" not in str(source.spans())
    (coverage,) = source.host("coverage")["sources"]
    assert (coverage["status"], coverage["limitations"]) == (
        "partial",
        ["non-text-content-excluded"],
    )


def test_a_combined_diff_and_a_message_that_is_not_utf8(bound):
    patch = b"caf\xe9\n\ndiff --cc f\nindex 1,2..3\n--- a/f\n+++ b/f\n"
    patch += b"@@@ -1,2 -1,2 +1,2 @@@\n  same\n- ours\n -theirs\n++both\n"
    assert rows(bound({"a.diff": patch})) == [
        "diff manifest: 1 file, 1 hunk, +1 -2 lines; 1 message; left out: 1 non-utf8 message",
        'file 1: modified "f"; +1 -2; 1 hunk; labels: combined',
    ]


@pytest.mark.parametrize("path", ["a\\033b", "a\\342\\200\\256b", "a\\\\b", "C:x", "caf\\351"])
def test_a_path_that_could_mislead_is_not_carried(bound, path):
    source = bound({"a.diff": f'--- "a/{path}"\n+++ "b/{path}"\n@@ -1 +1 @@\n-a\n+b\n'})
    assert rows(source)[1] == (
        "file 1: modified (path not carried); +1 -1; 1 hunk; labels: unrepresentable-path"
    )
    assert not {"oldPath", "newPath"} & set(source.spans()[1]["locator"])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (plain("caf\udce9"), "header at line 1 is not UTF-8"),
        (plain("f")[:-3], "declares more lines"),
        (plain("f").replace("-a\n", "-a\n-a\n"), "line 5 does not fit"),
        (plain("f") + "+more\n@@ -5 +5 @@\n-a\n+b\n", "line 7 begins a hunk of no file"),
        (plain("f").encode("utf-16"), "UTF-16"),
        ("only prose\n", "no unified diff"),
    ],
)
def test_what_is_no_sound_diff_is_refused(bind, content, cause):
    refusal = bind({"a.diff": content})
    assert refusal["code"] == "extractor-limitation" and cause in refusal["message"]


@pytest.mark.parametrize("flags", [[], ["-M", "-U0"], ["--no-binary", "--cover-letter"]])
def test_a_series_agrees_with_git_apply(history, repo, bound, flags):
    patch = git(history, "format-patch", "--stdout", "-60", *flags)
    source = bound({"series.patch": patch}, readResponseCeilingBytes=2**26)
    manifest = read_manifest(source.server)
    carried = [
        (row, counts)
        for row, counts in zip(manifest.splitlines()[1:], git_counts(repo, patch), strict=True)
        if "not carried" not in row
    ]
    kept = "\n".join(["", *(row for row, _ in carried)])
    assert len(carried) > 50 and manifest_counts(kept) == [counts for _, counts in carried]
