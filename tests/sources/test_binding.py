import hashlib
import json

import pytest

from harness.client import Server, run
from harness.repo import SYMLINK, Repo

EXTENSIONS = "diff docx htm html ipynb js json markdown md mdx patch pdf toml ts txt xhtml yaml yml"


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


def test_the_binding_records_the_request_the_digests_and_the_locators(repo, bind):
    binding = bind({"docs/a.md": "one\r\ntwo"}, "--read-scope", "docs/")
    (source,) = binding["sources"]
    assert (binding["revision"], binding["readScope"]) == (repo.head, ["docs"])
    assert binding["request"] == {"sources": ["docs/a.md"], "changes": []}
    assert source["originalSha256"] == sha256("one\r\ntwo")
    assert source["derivativeSha256"] == sha256("one\ntwo")
    assert (source["extractor"], source["extractorVersion"]) == ("lines", 1)
    assert [(span["endByte"], span["locator"]["line"]) for span in source["spans"]] == [
        (4, 1),
        (7, 2),
    ]
    assert binding.pop("sha256") == sha256(json.dumps(binding, separators=(",", ":")))


def test_it_is_repeatable_and_ignores_the_work_tree(tmp_path):
    repo = Repo(tmp_path, bare=False)
    repo.commit({".bench/change.json": "[1]"})
    first = run("-C", repo, "bind", "--source", ".bench/change.json")
    (tmp_path / ".bench").mkdir()
    (tmp_path / ".bench/change.json").write_text("[2]")
    (tmp_path / "new.txt").write_text("untracked")
    again = run("-C", repo, "bind", "--source", ".bench/change.json", "--threads=1")
    assert first.stdout == again.stdout and sha256("[1]").encode() in again.stdout
    assert b"path-not-tracked" in run("-C", repo, "bind", "--source", "new.txt").stdout


@pytest.mark.parametrize(
    "path",
    [
        ".env",
        ".npmrc",
        ".pypirc",
        "a/credentials.json",
        "a.pem",
        "a.key",
        "id_rsa",
        ".aws/a.txt",
        ".ssh/a.txt",
        ".config/gcloud/a.json",
        "node_modules/a.js",
        "dist/a.js",
        "build/a.js",
        "coverage/a.txt",
        ".next/a.js",
        ".cache/a.txt",
        "target/a.txt",
        "__pycache__/a.txt",
    ],
)
def test_credentials_and_generated_files_are_not_tracked(bind, path):
    refusal = bind({path: "text"})
    assert refusal["code"] == "path-not-tracked" and "excluded" in refusal["message"]


def test_one_bad_source_fails_all(repo, bind):
    repo.commit({"folder.md/a": "", "link.md": (SYMLINK, "a.txt")})
    for other in ("absent.txt", "folder.md", "link.md", "/etc/a.txt", "../a.txt"):
        assert bind({"a.txt": "a"}, "--source", other)["code"] == "path-not-tracked"
    done = run("-C", repo, "serve", "--source", "absent.txt", input=b"")
    assert (done.returncode, done.stdout) == (1, b"") and b"path-not-tracked" in done.stderr


def test_the_read_scope_has_whole_folders(bind):
    assert bind({"docs2/a.md": "a"}, "--read-scope", "docs")["code"] == "path-out-of-scope"
    assert "sources" in bind({"docs2/a.md": "a"}, "--read-scope=docs", "--read-scope=./docs2")
    assert bind({"a.md": "a"}, "--read-scope", ".")["readScope"] == []


def test_only_the_extension_chooses_the_extractor(bind):
    refusal = bind({"a.rst": "{}"})
    assert refusal["code"] == "media-type-unsupported"
    assert " ".join("." + each for each in EXTENSIONS.split()) in refusal["message"]
    assert bind({"A.JSON": "{}"})["sources"][0]["extractor"] == "json"
    assert bind({"a.txt": "{}"})["sources"][0]["extractor"] == "lines"


@pytest.mark.parametrize("name", ["a.txt", "a.diff"])
@pytest.mark.parametrize(
    ("limit", "value"),
    [
        ("extractionMaxOriginalBytes", 20),
        ("extractionMaxDerivativeBytes", 20),
        ("extractionMaxSpans", 1),
    ],
)
def test_a_source_binds_whole_or_names_the_bound(bind, name, limit, value):
    refusal = bind({name: "--- a/f\n+++ b/f\n@@ -1 +1 @@\n-a\n+b\n"}, **{limit: value})
    assert (
        refusal["code"] == "input-over-limit" and f"{limit}, which is {value}" in refusal["message"]
    )


def test_running_out_of_time_is_no_limitation(bind):
    refusal = bind({"slow.html": "<p>text</p>" * 150_000}, timeoutMs=30)
    assert refusal["code"] == "extraction-timeout"
    assert "slow.html" in refusal["message"] and "30 ms" in refusal["message"]


def test_the_tools_exist_only_with_a_source_and_take_no_path(repo, bound):
    server = bound({"a.txt": "a"}).server
    tools = {tool["name"]: tool for tool in server.request("tools/list")["result"]["tools"]}
    for name in ("list_sources", "read_source", "cite_source"):
        assert not {"path", "paths", "url"} & set(tools[name]["inputSchema"]["properties"])
    assert len(json.dumps(list(tools.values()), separators=(",", ":"))) < 18_000
    assert "history_log" in tools
    with Server(repo) as plain:
        assert "read_source" not in str(plain.request("tools/list"))
        assert "no source is bound" in plain.request("fossick/beginStep")["error"]["message"]


def test_a_change_is_the_screened_diff_within_the_scope(repo):
    lines = "".join(f"{n}\n" for n in range(30))
    base = repo.commit({"src/old.c": lines, "other": "1\n"})
    repo.commit(
        {"src/old.c": None, "src/new.c": lines + "x\n", "other": "2\n"}
        | {"src/.env": "A=1\n", "src/token": "hunter2hunter2\n"}
    )
    flags = ["--change", "HEAD~1..main", "--read-scope", "src", "--secret-env", "S"]
    with Server(repo, *flags, env={"S": "hunter2hunter2"}) as server:
        server.prefix = ""
        (source,) = server.page("list_sources")["sources"]
        spans = server.page("read_source", representationId=source["representationId"])["spans"]
    assert source["path"] == f"{base}..{repo.head}"
    assert source["limitations"] == ["files-withheld", "paths-excluded"]
    assert 'file 1: renamed "src/old.c" -> "src/new.c"; +1 -0; 1 hunk\n' in spans[0]["text"]
    expected = repo.git("diff", "-M", "--full-index", base, "main", "--", "src/old.c", "src/new.c")
    assert (
        "".join(span["text"] for span in spans[1:]).split("@@")[1:]
        == (expected + "\n").split("@@")[1:]
    )
    for wrong in ("HEAD", "HEAD~1...HEAD", "nothing..HEAD", "HEAD..HEAD"):
        assert run("-C", repo, "bind", "--change", wrong).returncode == 1
