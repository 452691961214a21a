"""Screened paths, the host's secrets and folders, and people's names."""

import json

import pytest

from harness.client import Server, run

pytestmark = pytest.mark.indexed

EXCLUDED = ["history-paths-excluded"]
SECRET = "s3cr3t-Token-0123456789"
WITH_SECRET = ("--secret-env", "TOKEN")

SCREENED = """
    .env a/.ENV .env.local .env.example.bak .env-production .env_dev .env~ .npmrc .pypirc x/.netrc
    _netrc .pgpass .htpasswd .git-credentials credentials.json client_secret_12.json
    prod.env app.Staging.env secrets-db.env prod.env.bak secret.auto.tfvars
    terraform.tfstate terraform.tfstate.1699.backup a.pem d/A.KEY .p12 a.pfx release.jks tls.key.old
    id_rsa id_rsa.bak id_rsa~ id_dsa id_ecdsa id_ed25519 id_ecdsa_sk id_ed25519_sk id_ed25519_deploy
    etc/ssh_host_rsa_key .aws/config h/.ssh/k/x h/.config/gcloud/db .ssh/a.example .kube/config
    h/.docker/config.json .cargo/credentials.toml .gnupg/a
    w/node_modules/a.js __pycache__/a w/.next/a .cache/a Build/a dist/a/b coverage/a target/a
""".split()  # noqa: SIM905
SERVED = """
    .env.example .env.sample .env.template .env.prod.dist .env-example .env.d.ts .envrc a.env
    board/am62x.env include/env/ti/device.env prod.example.env docs/CREDENTIALS.md lib/netrc.c
    id_rsa.pub id_rsa_test.go id_ed25519_deploy.pub etc/ssh_host_rsa_key.pub a.pem.txt b.key/readme
    man/key.1 d/.ssh .config/other/gcloud/x gcloud/x .cargo/config.toml docker/config.json
    build src/build/a lib/Target/a node_modules my_node_modules/a
""".split()  # noqa: SIM905


def test_the_lists_of_screened_paths(repo):
    repo.commit(dict.fromkeys([*SCREENED, *SERVED, b"caf\xe9"], "text\n"))
    with Server(repo, responseMaxBytes=2000) as server:
        for path in SCREENED:
            for tool in ("show", "blame", "log", "files"):
                assert server.code(tool, path=path) == "history-path-refused", path
        assert server.code("search", needle="a", paths=["node_modules/"]) == "history-path-refused"
        pages = server.pages("diff")
        assert len(pages) > 1
        assert all(
            (page["excludedPathCount"], page["labels"]) == (len(SCREENED) + 1, EXCLUDED)
            for page in pages
        )
        for tool, arguments in (
            ("diff", {}),
            ("files", {"recursive": True}),
            ("grep", {"needle": "text"}),
        ):
            assert [entry["path"] for entry in server.answer(tool, **arguments)] == sorted(SERVED)
        assert server.answer("search", needle="text")[0]["files"] == sorted(SERVED)
        assert "dist" not in [entry["path"] for entry in server.answer("files")]


def test_the_host_extends_one_list_and_replaces_the_other(repo, tmp_path):
    repo.commit(
        dict.fromkeys(
            [".env", "a/vault.yml", "private/a", "vendor/a", "dist/a", "top.cfg", "a/top.cfg"],
            "x\n",
        )
    )
    config = {
        "credentialPaths": ["vault.*", "private", "/top.cfg", "!.env"],
        "generatedPaths": ["vendor/"],
    }
    (tmp_path / "config").write_text(json.dumps(config))
    for flags, served in (
        ([], ["a/top.cfg", "dist/a"]),
        (["--keep-generated"], ["a/top.cfg", "dist/a", "vendor/a"]),
    ):
        with Server(repo, "--config", tmp_path / "config", *flags) as server:
            assert [file["path"] for file in server.answer("diff")] == served


@pytest.mark.parametrize(
    "arguments", [{}, {"untilMatch": True}, {"mode": "lines"}, {"counts": True, "paths": ["a"]}]
)
def test_a_match_in_screened_content_looks_like_no_match(repo, arguments):
    hidden = {
        "a/.env": "HIDDEN",
        "a/node_modules/x": "HIDDEN",
        b"a/\xff": "HIDDEN",
        "a/leak": f"HIDDEN {SECRET}",
    }
    repo.commits(
        [
            ({"a/plain": "1"}, "plain"),
            *(({path: text}, "x" * 5000) for path, text in hidden.items()),
        ]
    )
    repo.commit({"a/leak": "was a secret"})

    def observe(server, tool, **arguments):
        results = [server.result(tool, **arguments)]
        while cursor := results[-1]["_meta"]["fossick/citation"].get("nextCursor"):
            results.append(server.result(tool, cursor=cursor))
        text = json.dumps(results)
        for citation in (result["_meta"]["fossick/citation"] for result in results):
            text = text.replace(citation["sha256"], "").replace(
                citation.get("nextCursor", "none"), ""
            )
        return text

    with Server(
        repo, *WITH_SECRET, env={"TOKEN": SECRET}, pickaxeMaxCommitsScanned=1, outputMaxBytes=4000
    ) as server:
        for needle in ("HIDDEN", SECRET[:9]):
            assert observe(server, "search", needle=needle, **arguments) == observe(
                server, "search", needle="ABSENT", **arguments
            )
            assert observe(server, "grep", needle=needle) == observe(
                server, "grep", needle="ABSENT"
            )
        assert [page["labels"] for page in server.pages("search", needle="ABSENT")] == [
            EXCLUDED
        ] * 5 + [[]]
        assert server.page("search", needle="1", paths=["a/plain"])["labels"] == []


def test_a_needle_is_never_echoed(sample, tmp_path):
    needle = "Distinctive"
    with Server(sample.repo, "--record", tmp_path / "record") as server:
        results = [
            server.result("search", **arguments)
            for arguments in (
                {"needle": needle},
                {"needle": needle * 99},
                {"needle": needle + "\0"},
                {"needle": [needle]},
                {"needle": needle, "cursor": "x"},
                {"needle": needle, "paths": ["/"]},
            )
        ]
    broken = run("-C", sample.repo, "call", "history_search", '{"needle": "' + needle)
    assert broken.returncode == 1
    assert needle not in json.dumps(results) + (tmp_path / "record").read_text() + repr(
        broken.stdout + broken.stderr
    )


@pytest.mark.parametrize("old_name", [".env", "node_modules/a", b"caf\xe9"])
def test_a_screened_former_name_is_withheld(repo, old_name):
    text = "".join(f"line {n}\n" for n in range(20))
    repo.commit({old_name: text})
    renamed = repo.commit({old_name: None, "new": text + "renamed\n"})
    repo.commit({"new": text + "renamed\nlater\n"})
    with Server(repo) as server:
        pages = [server.page("blame", path="new", startLine=n, endLine=n) for n in (20, 21, 22)]
        assert [page["labels"] for page in pages] == [EXCLUDED, EXCLUDED, []]
        assert [page["lines"][0].get("sourcePathWithheld") for page in pages] == [True, None, None]
        assert "sourcePath" not in pages[0]["lines"][0]
        assert [
            entry.get("pathWithheld") for entry in server.answer("log", path="new", follow=True)
        ] == [None, True]
        files = server.answer("diff", head=renamed, renames=True, summary=True)
        assert files == [{"path": "new", "status": "added", "added": 21, "removed": 0}]


def test_a_planted_secret_appears_nowhere(repo, tmp_path):
    body = "".join(f"  statement {n};\n" for n in range(30))
    planted = {
        "file": f"token = {SECRET}\n",
        f"name-{SECRET}": "findable\n" * 9,
        "heading.c": f"void f_{SECRET}() {{\n{body}",
        "wide": "x" * 590 + SECRET,  # Crosses the end of a page.
        "binary": f"\0{SECRET}",
        "plain": "findable\n",
    }
    root = repo.commit(planted, f"Add {SECRET}")
    in_body = repo.commit(
        {"heading.c": planted["heading.c"] + "findable\n"}, f"Harmless\n\n{'x' * 3000} {SECRET}"
    )
    repo.commit(
        {f"name-{SECRET}": None, "renamed": "findable\n" * 9, "file": "clean\n"},
        "x" * 1015 + SECRET,
    )
    repo.git("tag", f"v-{SECRET}", root)

    seen = []
    flags = [*WITH_SECRET, "--record", tmp_path / "record"]
    with Server(repo, *flags, env={"TOKEN": SECRET}, responseMaxBytes=760) as server:

        def answer(tool, **arguments):
            seen.extend([server.result(tool, **arguments), server.texts(tool, **arguments)])
            return server.answer(tool, **arguments)

        for tool in ("show", "blame"):
            for path in ("heading.c", "wide", "binary", f"name-{SECRET}"):
                seen.append(server.refusal(tool, path=path))
                assert (seen[-1]["code"], seen[-1]["category"]) == (
                    "credential-isolation",
                    "denied-path",
                )
        withheld = [
            file["path"]
            for file in answer("diff", head=root)
            if file.get("withheld") == "credential"
        ]
        assert withheld == ["binary", "file", "heading.c", None, "wide"]
        assert answer("diff", head=in_body) == [{"path": "heading.c", "withheld": "credential"}]
        assert answer("diff", renames=True)[0] == {"path": "file", "withheld": "credential"}
        assert [(e["subject"], e.get("subjectWithheld")) for e in answer("log")] == [
            (None, True),
            ("Harmless", None),
            (None, True),
        ]
        assert [m["files"] for m in answer("search", needle="findable", counts=True)] == [
            [None, "renamed"],
            [None, "plain"],
        ]
        assert answer("blame", path="renamed", grouped=True)[0]["sourcePathWithheld"]
        message = answer("commit", revision=in_body)
        assert (message["subject"], message["body"], message["bodyWithheld"]) == (None, None, True)
        assert answer("log", message="Harmless") == answer("tags", prefix="v-") == []
        assert answer("commit", revision=root)["firstTags"] == [answer("tags")[0]["name"]] == [None]
        assert None in [entry["path"] for entry in answer("files", revision=root)]
        assert [match["path"] for match in answer("grep", needle="x", revision=root)] == []
        answer("search", needle="findable", mode="lines")
        answer("log", path="renamed", follow=True)
        for arguments in (
            {SECRET: 1},
            {"path": "/" + SECRET},
            {"range": {"to": SECRET}},
            {"cursor": SECRET},
        ):
            seen.append(server.refusal("log", **arguments))
        seen += [server.request(SECRET), server.request("tools/call", name=SECRET)]

    for command in (
        ["log"],
        ["diff", root],
        ["show", "wide"],
        ["search", "findable"],
        ["log", SECRET],
        ["doctor"],
    ):
        done = run("-C", repo, *flags, *command, env={"TOKEN": SECRET})
        seen.append(repr(done.stdout + done.stderr))
    everything = json.dumps(seen) + (tmp_path / "record").read_text()
    assert not any(SECRET[i : i + 6] in everything for i in range(len(SECRET) - 5))


def test_a_secret_of_several_lines_is_not_served_as_one_subject(repo):
    key = "first half\r\nsecond half\n"
    repo.commit({}, f"Key: {key}")
    with Server(repo, *WITH_SECRET, env={"TOKEN": key}) as server:
        assert server.answer("log")[0]["subjectWithheld"]


@pytest.mark.parametrize(
    ("env", "said"), [({}, b"TOKEN is not set"), ({"TOKEN": "1234567"}, b"fewer than 8")]
)
def test_an_unusable_secret_fails_the_open(sample, env, said):
    done = run("-C", sample.repo, *WITH_SECRET, "log", env=env)
    assert done.returncode == 2 and said in done.stderr and b"1234567" not in done.stderr


def test_host_folders_are_masked_and_ranges_count_the_masked_text(repo):
    repo.commit({"a": "at /srv/host/repo/x and /srv/host\n" * 40}, "Built in /srv/host/repo")
    masked = "at <host-root>/x and <host-root>\n"
    with Server(
        repo, "--mask-root", "/srv/host", "--mask-root", "/srv/host/repo/", responseMaxBytes=700
    ) as server:
        pages = server.pages("show", path="a")
        assert "".join(page["text"] for page in pages) == masked * 40
        assert pages[-1]["endByte"] == pages[-1]["totalBytes"] == len(masked) * 40
        assert server.answer("diff")[0]["patch"].endswith(f"+{masked}" * 40)
        assert server.answer("blame", path="a")[0]["text"] == masked[:-1]
        assert server.answer("log")[0]["subject"] == "Built in <host-root>"
        assert server.answer("grep", needle="at ")[0]["text"] == masked[:-1]
        assert server.answer("grep", needle="/srv") == server.answer("log", message="/srv") == []
        assert "/srv/host" not in server.refusal("show", path="/srv/host/a")["message"]


def test_a_message_loses_the_lines_and_addresses_that_name_people(repo):
    trailers = [
        "Signed-off-by: A",
        "  Co-Authored-By: B",
        "Reported by: C",
        "Thanks-to: D",
        "Author: E",
        "CC: F",
    ]
    prose = "Ask <a@example.invalid> or b.c+d@mail.example.invalid."
    prose += " Pin left-pad@1.3.0 as @team said.\nFixes: #1"
    repo.commit({}, "\n".join(["Subject\n", prose, *trailers]))
    with Server(repo) as server:
        page = server.page("commit")
        assert (
            page["body"] == "Ask <email> or <email>. Pin left-pad@1.3.0 as @team said.\nFixes: #1"
        )
        assert page["redacted"] is True
        found = [
            len(server.answer("log", message=text))
            for text in ("Subject", "left-pad", "b.c+d", "Signed")
        ]
        assert found == [1, 1, 0, 0]
