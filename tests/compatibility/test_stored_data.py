"""What Fossick 0.1.0 stored still opens. It wrote the files in 0.1.0/, which never change."""

import json
import os
import shutil
from pathlib import Path

import pytest

from harness.client import run

STORED = Path(__file__).with_name("0.1.0")


@pytest.fixture
def project(repo):
    """The repository that the files were written for."""
    repo.commit(
        {"notes.md": "Uploads time out after a minute.\n\nRetry them.\n"}, "Stop uploads timing out"
    )
    repo.commit({"a": "needle\n"}, "Hash passwords before storing them")
    return repo


def test_the_record_verifies():
    assert (
        run("verify-record", STORED / "record.jsonl").stdout == b"The record is valid: 13 calls.\n"
    )


def test_the_record_resumes_with_what_was_read_and_cited(project, tmp_path):
    record = shutil.copy(STORED / "record.jsonl", tmp_path)
    flags = ["-C", project, "--source", "notes.md", "--record", record, "--json"]
    assert json.loads(run(*flags, "coverage").stdout)["sources"][0]["status"] == "complete"
    patch = "--- /dev/null\n+++ b/new.md\n@@ -0,0 +1,2 @@\n"
    patch += "+Uploads fail after one minute.\n+Nothing supports this other sentence.\n"
    check = json.loads(run(*flags, "check-citations", "-", input=patch.encode()).stdout)
    assert check["uncited"] == [{"page": "new.md", "line": 2}]
    assert Path(record).read_bytes().startswith((STORED / "record.jsonl").read_bytes())


@pytest.mark.unsanitized  # ONNX Runtime is built without them.
def test_the_embeddings_are_used_as_they_are(project, tmp_path):
    model = os.environ.get("FOSSICK_MODEL") or pytest.skip("needs scripts/get-model's folder")
    (tmp_path / "index").mkdir()
    file = Path(shutil.copy(STORED / "embeddings", tmp_path / "index"))
    written = file.stat().st_mtime_ns
    flags = ["-C", project, "--model", model, "--index-dir", file.parent, "--json"]
    page = json.loads(run(*flags, "recall", "keep login secrets safe").stdout)
    assert (page["indexed"], page["entries"][0]["intent"]) == (
        2,
        "Hash passwords before storing them",
    )
    assert file.stat().st_mtime_ns == written
