"""The commands for people, and `call`."""

import json
import os
import pty
import subprocess

import pytest

from harness.client import FOSSICK, run
from harness.git import git
from harness.repo import Repo


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("work"), bare=False)
    repo.ids = [
        repo.commit(
            {"a.txt": "one\ntwo\n", "src/b.c": "--flag\n", "build/out": "made\n", "x:y": "colon\n"},
            "First",
        ),
        repo.commit(
            {"a.txt": "one\n2\n", "wide": "w" * 50_000 + "\n" * 3000},
            "Second\n\nWhy.\n\nCc: Someone",
        ),
        repo.commit(
            {"src/b.c": None, "src/c.c": "--flag\n", "evil": "\x1b]0;x\x07\u202e\x9b\n"},
            "Third \x1b[2J",
        ),
    ]
    repo.side = repo.commit({"side": "s\n"}, "Side", parents=[repo.ids[0]], branch="topic")
    repo.git("tag", "-a", "-m", "v1", "v1", repo.ids[1])
    repo.git("reset", "--hard")
    return repo


def output(repo, *arguments, **options):
    done = run(*arguments, cwd=repo, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout.decode()


def commits_in(text):
    return [line.split()[1] for line in text.splitlines() if line.startswith("commit ")]


def test_log(work):
    first, second, third = work.ids
    assert (
        output(work, "--pinned", "log", "-n", "1", "v1")
        == f"commit {second}\nDate:   Sun Sep 13 14:26:40 2020 +0000\n\n"
        "    Second\n    \n    Why.\n"
    )
    for arguments, expected in [
        ([], [third, second, first]),
        (["-n2"], [third, second]),
        (["v1.."], [third]),
        (["main..topic"], [work.side]),
        (["HEAD~2^0"], [first]),
        ([second[:5].upper() + "^"], [first]),
        (["--", "src"], [third, first]),
        (["v1", "a.txt"], [second, first]),
        (["--", "src/b.c"], [third, first]),
        (["--follow", "src/c.c"], [third, first]),
        (["--grep", "Why", "."], [second]),
    ]:
        assert commits_in(output(work, "log", *arguments)) == expected


def test_json_gives_one_page_a_line(history):
    pages = [json.loads(line) for line in output(history, "log", "--json", "-n", "70").splitlines()]
    assert sum(len(page["commits"]) for page in pages) == 70
    assert len(commits_in(output(history, "log", "-n", "101"))) == 101


def test_paths_are_relative_to_the_current_folder(work):
    src = work.path / "src"
    assert (
        output(src, "show", "c.c")
        == output(src, "show", "v1:./b.c")
        == output(work, "show", "-C", "src", "c.c")
        == "--flag\n"
    )
    assert output(src, "show", work.path / "a.txt") == output(src, "show", "../a.txt") == "one\n2\n"
    assert output(src, "grep", "-e", "l") == "c.c:--flag\n"
    assert output(work, "show", "x:y") == output(work, "show", "v1:x:y") == "colon\n"
    assert b"outside the repository" in run("show", "../../x", cwd=src).stderr


def test_diff_is_what_git_prints(work):
    def expected(*arguments):
        return git(work, "diff", *arguments).decode()

    assert output(work, "diff", "--pinned", "-M") == expected("HEAD^", "HEAD")
    assert output(work, "diff", "v1^..") == expected("v1^", "HEAD")
    assert output(work, "diff", "topic", "v1", "--", "a.txt", "side") == expected(
        "topic", "v1", "--", "a.txt", "side"
    )
    for flags in (["--no-renames"], ["--diff-filter=R"], ["--diff-filter=r"]):
        assert output(work, "diff", *flags, "HEAD^..") == expected(*flags, "HEAD^", "HEAD")


def test_search(work):
    text = output(work, "search", "--no-renames", "-e", "--flag")
    assert commits_in(text) == [work.ids[2], work.ids[0]] and "\n\nsrc/b.c\nsrc/c.c\n\n" in text
    assert commits_in(output(work, "search", "two", "v1^..v1", "--", "a.txt")) == [work.ids[1]]
    assert "\na.txt:2:-two\n" in output(work, "search", "-G", "two")
    assert "\na.txt\t1 -> 0\n" in output(work, "search", "--counts", "two")


def test_a_pinned_blame_names_no_people(work):
    first, second = work.ids[:2]
    assert output(work, "--pinned", "blame", "a.txt") == (
        f"^{first[:7]} (2020-09-13 13:26:40 +0000 1) one\n"
        f"{second[:8]} (2020-09-13 14:26:40 +0000 2) 2\n"
    )
    assert (
        output(work, "--pinned", "blame", "-s", "-L", "2,+1", "v1^", "--", "a.txt")
        == f"^{first[:7]} 2) two\n"
    )
    assert len(output(work, "--pinned", "blame", "-L1,2500", "wide").splitlines()) == 2500


def test_commit_tags_and_files(work):
    assert output(work, "--pinned", "commit", "v1").endswith(
        "    Second\n\n    Why.\n\n1\t1\ta.txt\n3000\t0\twide\n\nFirst tags: v1\n"
    )
    assert output(work, "tags") == f"{work.ids[1][:12]} 2020-09-13 v1\n"
    assert output(work, "files", "v1", "src").split() == ["file", "7", "src/b.c"]


def test_grep_context_is_what_git_prints(repo):
    matches = {1, 2, 4, 9, 15, 21, 30}
    text = "".join(f"{'hit' if n in matches else 'line'} {n}\n" for n in range(1, 31))
    repo.commit({"a": text, "b": text[20:-20]})
    expected = git(repo, "grep", "-n", "-C2", "hit", "HEAD").decode().replace("HEAD:", "")
    assert output(repo, "grep", "-n", "--context=2", "hit") == expected


def test_screened_paths_are_said_on_standard_error(work):
    assert b"history-paths-excluded" in run("--pinned", "search", "made", cwd=work).stderr
    done = run("--pinned", "show", "build/out", cwd=work)
    assert (done.returncode, done.stdout) == (1, b"") and b"--keep-generated" in done.stderr
    assert output(work, "show", "build/out", "--keep-generated") == "made\n"


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["show", "absent"], "history-path-missing"),
        (["log", "nonsense"], "history-revision-invalid"),
        (["log", "HEAD~9"], "history-revision-invalid"),
        (["log", "HEAD@{99}"], "history-revision-invalid"),
        (["log", "main...tropic"], "history-revision-invalid"),
        (["diff", "0" * 40], "history-object-missing"),
        (["blame", "-L", "5,6", "a.txt"], "history-line-range-invalid"),
        (["search", ""], "history-arguments-invalid"),
    ],
)
def test_a_refusal_exits_with_1(work, arguments, code):
    done = run(*arguments, cwd=work)
    assert (done.returncode, done.stdout) == (1, b"") and code.encode() in done.stderr
    done = run(*arguments, "--json", cwd=work)
    assert (done.returncode, done.stderr, json.loads(done.stdout)["refusal"]["code"]) == (
        1,
        b"",
        code,
    )


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ([], "name a command"),
        (["lgo"], "unknown command 'lgo'"),
        (["log", "--frob"], "unknown option --frob"),
        (["log", "-n", "many"], "--max-count"),
        (["blame", "--", "a", "b"], "one path"),
        (["search"], "needs a needle"),
        (["search", "--flag"], "put -e before"),
        (["blame"], "needs a path"),
        (["blame", "-L", "x", "a.txt"], "-L needs"),
        (["call", "history_nothing", "{}"], "history_show"),
        (["call", "--page", "2", "history_log", "{}"], "no page 2"),
        (["--limit", "logMax=1", "log"], "unknown limit 'logMax'"),
        (["--limit", "logMaxEntries=0", "log"], "logMaxEntries"),
        (["--limit", "pickaxeMaxCommitsScanned=1000001", "log"], "to 1000000"),
        (["--tools", "log", "serve"], "unknown tool 'log'"),
        (["--revision", "nonsense", "log"], "nonsense"),
        (["--config", "absent.json", "log"], "absent.json"),
    ],
)
def test_a_wrong_command_line_exits_with_2(work, arguments, said):
    done = run(*arguments, cwd=work)
    assert (done.returncode, done.stdout) == (2, b"") and said in done.stderr.decode()


@pytest.mark.parametrize("word", ["log", "serve", "tags", "-", "--", "a b", "[a,b]"])
def test_any_word_can_be_a_needle_or_a_path(repo, word):
    commit = repo.commit({word: word + "\n"})
    assert commits_in(output(repo, "search", "-e", word, "--", word)) == [commit]
    if not word.startswith("-"):
        assert commits_in(output(repo, "search", word)) == [commit]
        assert output(repo, "show", word) == word + "\n"


def test_call(work):
    flags = ["--limit", "logMaxEntries=1", "call"]
    pages = output(work, *flags, "--all", "history_log", "{}").splitlines(keepends=True)
    assert [json.loads(page)["commits"][0]["commit"] for page in pages] == work.ids[::-1]
    assert output(work, *flags, "history_log", "-", input=b"{}") == pages[0]
    assert output(work, *flags, "--page", "2", "history_log", "{}") == pages[1]
    done = run(
        *flags, "history_log", json.dumps({"cursor": json.loads(pages[0])["nextCursor"]}), cwd=work
    )
    assert done.returncode == 1 and "--page" in json.loads(done.stdout)["refusal"]["remediation"]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (
            b'\xef\xbb\xbf{\r\n "revision": "topic",\r\n'
            b' "limits": {"logMaxEntries": 7, "timeoutMs": 5e3}\r\n}\r\n',
            None,
        ),
        (b'{"revison": "topic"}', "unknown option 'revison'"),
        (b'{"threads": "2"}', "threads"),
        (b'{"secrets": ["hunter2hunter2"]}', "--secret-env"),
        (b'{"credentialPaths": ["a"], "credentialPaths": []}', "twice"),
        (b'{"credentialPaths": ["**/a"]}', "**/a"),
        (b'{\n"revision": "topic",\n}', "line 3"),
        ('{"revision": "topic"}'.encode("utf-16"), "UTF-8"),
    ],
)
def test_the_config_file(work, tmp_path, content, said):
    (tmp_path / "config").write_bytes(content)
    flags = ["--config", tmp_path / "config"]
    if said:
        done = run(*flags, "log", cwd=work)
        assert (
            done.returncode == 2 and said in done.stderr.decode() and b"hunter2" not in done.stderr
        )
        return
    assert commits_in(output(work, *flags, "log"))[0] == work.side
    assert commits_in(output(work, "--revision", "main", *flags, "log"))[0] == work.head
    limits = json.loads(
        output(work, "--limit", "logMaxEntries=9", *flags, "doctor", "--limits", "--json")
    )
    assert (limits["logMaxEntries"], limits["timeoutMs"]) == (9, 5000)


def on_terminal(work, *arguments, **env):
    leader, follower = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": ""} | env
    with subprocess.Popen(
        [FOSSICK, *arguments], cwd=work, stdout=follower, stderr=follower, env=environment
    ):
        os.close(follower)
        chunks = []
        try:
            while chunk := os.read(leader, 65536):
                chunks.append(chunk)
        except OSError:  # How Linux says that the other side has closed.
            os.close(leader)
    return b"".join(chunks).decode()


def test_colour_is_only_for_a_terminal(work):
    assert "\x1b[33mcommit" in on_terminal(work, "log") and "\x1b[32m+--flag\x1b[m" in on_terminal(
        work, "diff", "--no-renames", "HEAD^.."
    )
    assert "\x1b[33m" not in output(work, "log")
    assert "\x1b[33m" in output(work, "log", "--color=always")


def test_repository_text_cannot_steer_a_terminal(work):
    for command in (
        ["log"],
        ["diff"],
        ["show", "evil"],
        ["blame", "evil"],
        ["grep", "0;"],
        ["show", "\x1b[2J"],
        ["diff", "--json"],
    ):
        text = on_terminal(work, *command, NO_COLOR="1")
        assert not set(text) & set("\x1b\x07\x9b"), command
    assert on_terminal(work, "show", "evil") == "^[]0;x^G<U+202e><U+009b>\r\n"
    assert output(work, "show", "evil") == "\x1b]0;x\x07\u202e\x9b\n"


def test_a_closed_pipe_ends_it_quietly(history):
    with subprocess.Popen(
        [FOSSICK, "-C", history, "log"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_a_full_disk_is_an_error(work):
    with open("/dev/full", "wb") as full:
        done = subprocess.run(
            [FOSSICK, "log"], cwd=work, stdout=full, stderr=subprocess.PIPE, check=False
        )
    assert done.returncode == 2 and b"no space left" in done.stderr


def test_help_and_version(work):
    assert "fossick search parse_header" in output(work, "--help")
    assert "--first-parent" in output(work, "log", "--help")
    assert output(work, "--version").startswith("fossick 0.")


def test_habits_from_git_work_or_name_the_way(repo):
    repo.commits([({"a": "1", "b": "-1"}, "first"), ({"a": "2"}, "second -1")])

    def fossick(*words):
        done = run("-C", repo, *words)
        return (done.stdout + done.stderr).decode()

    expected = repo.git("log", "--oneline", "-1") + "\n"
    assert (
        fossick("log", "--oneline", "-1") == fossick("log", "--grep", "-1", "--oneline") == expected
    )
    assert fossick("grep", "-n", "-F", "2") == "a:1:2\n"
    assert "--oneline" in run("help", "log").stdout.decode()
    assert "only reads" in fossick("add", "a")


def test_a_count_holds_when_pages_are_short(repo):
    repo.commits([({}, "word " * 160)] * 120)
    pages = map(json.loads, run("-C", repo, "--json", "log", "-n", "50").stdout.splitlines())
    listed = [entry["commit"] for page in pages for entry in page["commits"]]
    assert listed == repo.git("rev-list", "-n", "50", "HEAD").split()


def test_a_range_of_lines_is_cut_at_the_end(repo):
    repo.commit({"a": "1\n2\n3\n"})
    assert run("-C", repo, "show", "-L", "2,9999", "a").stdout == b"2\n3\n"
    page = json.loads(run("-C", repo, "--json", "blame", "-L", "2,9999", "a").stdout)
    assert [line["line"] for line in page["lines"]] == [2, 3]
    assert run("-C", repo, "blame", "-L", "4,9", "a").returncode == 1
