"""What pinned, live and sealed readers may tell."""

import json
import random

import pytest

from harness.client import Server, run
from harness.git import git
from harness.histories import fill

pytestmark = pytest.mark.indexed

SECRET = "hunter2hunter2"


def tools_of(server):
    tools = server.request("tools/list")["result"]["tools"]
    return {tool["name"]: tool["inputSchema"]["properties"] for tool in tools}


def test_what_is_not_granted_is_absent_and_its_refusal_names_the_option(repo):
    repo.commit({"a": "1"})
    with Server(repo) as pinned, Server(repo, "--live") as live:
        assert "history_branches" not in tools_of(pinned) and "history_branches" in tools_of(live)
        assert "author" not in tools_of(pinned)["history_log"]
        assert "authors" in pinned.refusal("log", author="a")["message"]
        assert "authors" in pinned.refusal("log", include=["committer"])["message"]
        assert (
            "allBranches"
            in pinned.request("tools/call", name="history_branches")["error"]["message"]
        )
        assert pinned.code("log", range={"to": "main"}) == "history-revision-invalid"
        assert "Writer" not in pinned.text("log", include=["body", "refs", "patch"])
        assert len(json.dumps(live.request("tools/list"), separators=(",", ":"))) < 18_000
    assert run("-C", repo, "--live", "--sealed", "serve").returncode == 2


def test_each_option_can_be_set_alone(repo, tmp_path):
    repo.commit({".mailmap": "Proper Name <writer@example.invalid>\n"})
    side = repo.commit({"a": "1"}, branch="side")
    (tmp_path / "config").write_text('{"live": true, "authors": false}')
    with Server(repo, "--config", tmp_path / "config") as server:
        assert "author" not in server.page("commit", revision="side")
    with Server(repo, "--authors", "--revision-names") as server:
        assert server.page("commit", revision="main")["author"]["name"] == "Proper Name"
        for name in ("side", side):
            assert server.code("commit", revision=name) == "history-revision-out-of-scope"


def test_a_wrong_name_gets_the_nearest_that_may_be_served(repo):
    repo.commit({"a": "1"})
    repo.git("branch", "release")
    repo.git("tag", f"relea{SECRET}")
    with Server(repo, "--live", "--secret-env", "S", env={"S": SECRET}) as server:
        assert "are release." in server.refusal("commit", revision="relaese~1")["remediation"]
        assert (
            "nearest" not in server.refusal("commit", revision=f"relea{SECRET[:-1]}")["remediation"]
        )


def test_a_bad_pattern_is_refused_with_its_reason_and_not_echoed(repo):
    repo.commit({"a": "a" * 100_000})
    with Server(repo) as server:
        for tool, name in (("grep", "needle"), ("search", "needle"), ("log", "message")):
            message = server.refusal(tool, regex=True, **{name: "(private"})["message"]
            assert "missing )" in message and "private" not in message
        assert server.answer("search", needle="(a+)+b", regex=True) == []
        assert "magic" in server.refusal("log", paths=[":(attr:a)b"], glob=True)["message"]


@pytest.mark.parametrize("flags", [[], ["--live"]])
def test_no_wildcard_or_pattern_spells_out_what_is_screened(repo, flags):
    repo.commit({"d/a": "1"})
    repo.commit(
        {f"d/{SECRET}": "x", "d/.env": "KEY=abc", "d/m": "/srv/quartz", "d/srv/quartz": "x"}
    )
    flags = [*flags, "--secret-env", "S", "--mask-root", "/srv/quartz"]
    guesses = [
        ("d/hunter*", "d/hinter*"),
        ("d/srv/qu*", "d/srv/qi*"),
        (":!d/hunter*", ":!d/hinter*"),
    ]
    guesses += [] if "--live" in flags else [("d/.e*", "d/.x*"), (":(icase)d/.E*", ":(icase)d/.X*")]
    with Server(repo, *flags, env={"S": SECRET}) as server:
        for right, wrong in guesses:
            for tool, more in (
                ("log", {}),
                ("diff", {}),
                ("search", {"needle": "x"}),
                ("grep", {"needle": "x"}),
            ):
                one, other = (
                    server.text(tool, paths=[each], glob=True, **more) for each in (right, wrong)
                )
                assert one.replace(right, wrong) == other, (tool, right)
        for tool in ("search", "grep"):
            assert server.answer(tool, needle="KEY=a|/srv/qu", regex=True) == []


def test_a_live_reader_names_a_credential_file_and_reads_none_of_it(repo):
    repo.commit({".env": "KEY=abc\n" * 9})
    repo.commit({".env": None, "copy": "KEY=abc\n" * 9 + "more\n", "id_rsa": "x"})
    with Server(repo, "--live") as server:
        files = {each["path"]: each.get("withheld") for each in server.answer("diff")}
        assert files == {".env": "credential", "copy": None, "id_rsa": "credential"}
        assert len(server.answer("log", path=".env")) == 2
        for tool in ("show", "blame"):
            assert server.code(tool, path="id_rsa") == "history-path-refused"


@pytest.mark.seeds(3)
def test_a_sealed_reader_answers_as_a_clone_of_its_scope(repo, tmp_path, seed):
    commits = fill(repo, seed).git("rev-list", "--all").split()
    rng, pin, clone = random.Random(seed), commits[len(commits) // 2], tmp_path / "clone"
    names = [*repo.git("tag").split(), "main", "HEAD", "HEAD~1", "@{1}", "main~60", "v", "pin"]
    names += [repo.git("rev-parse", f"{commits[0]}^{{tree}}"), "0" * 40]
    (repo.path / "refs/tags/broken").write_text("1" * 40 + "\n")
    repo.git("branch", "pin", pin)
    git(tmp_path, "init", "--bare", "-b", "pin", clone)
    tags = [
        f"refs/tags/{tag}:refs/tags/{tag}"
        for tag in repo.git("tag", "--merged", pin, accepted=(0, 128)).split()
    ]
    (repo.path / "refs/tags/broken").rename(tmp_path / "broken")
    git(clone, "fetch", "--no-tags", repo.path, "pin:pin", *tags)
    (tmp_path / "broken").rename(repo.path / "refs/tags/broken")
    for flags in ([], ["--revision-names"], ["--text"]):
        flags = ["--sealed", "--revision", pin, *flags]
        with Server(repo, *flags) as whole, Server(clone, *flags) as part:
            for name in [
                *names,
                *(each[: rng.choice([7, 40])] for each in rng.sample(commits, 25)),
            ]:
                for tool, arguments in (
                    ("commit", {"revision": name}),
                    ("tags", {"contains": name}),
                    ("log", {"range": {"from": name}, "all": True, "include": ["refs"]}),
                ):
                    assert whole.result(tool, **arguments) == part.result(tool, **arguments), name
    for name in names:
        one, other = (
            run("-C", each, "--sealed", "--revision", pin, "log", name) for each in (repo, clone)
        )
        assert (one.stdout, one.stderr) == (other.stdout, other.stderr)


def test_text_pages_fit_and_join_to_what_git_prints(history):
    with Server(history, "--live", "--text", responseMaxBytes=4000) as server:
        for tool, arguments, words in (
            ("diff", {"base": "main~9", "paths": ["*.c"]}, ["diff", "main~9", "main", "--", "*.c"]),
            ("log", {"range": {"from": "main~40"}}, ["log", "--format=%h %cs %s", "main~40.."]),
        ):
            text = ""
            while arguments:
                page = server.text(tool, **arguments)
                first, rest = page.split("\n", 1)
                assert len(page.encode()) <= 4000
                text += rest
                arguments = (cursor := json.loads(first).get("nextCursor")) and {"cursor": cursor}
            plain = {"GIT_LITERAL_PATHSPECS": "0"}
            printed = git(history, "-c", "core.abbrev=7", *words, environment=plain)
            assert text == printed.decode(errors="replace")
