"""What drawn lines do not reach: states of a checkout, failures, settings, and the screen."""

import json
import shlex
import subprocess

import pytest

from harness.checkouts import Checkout
from harness.client import ROOT, run
from harness.git import GIT
from harness.git_lines import PLAIN, World
from harness.repo import Repo

pytestmark = pytest.mark.needs_git(2, 56)
SECRET = "not-a-real-token"
STATE_LINES = """
    status
    status -sb
    status --porcelain=v2 --branch
    branch -vv
    diff
    diff --stat
    diff --name-only --diff-filter=U
    diff --cached --name-status
    diff --check
    ls-files -u
    ls-files -m -d
    describe --always --dirty
    rev-parse --abbrev-ref HEAD
    symbolic-ref -q HEAD
"""


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    return World(tmp_path_factory.mktemp("world"), 99)


def assert_equal_git(world, lines, **options):
    differences = [
        world.compare(shlex.split(line), **options) for line in lines.strip().splitlines()
    ]
    assert not any(differences), "\n".join(filter(None, differences))


def test_failures_and_bare_statuses(world):
    assert_equal_git(
        world,
        """
        log none
        log HEAD~999
        log -- none
        rev-parse none
        rev-parse -q --verify none
        rev-parse --short none
        rev-list
        show HEAD:none
        blame new.txt
        blame -L 9999,10000 src/long.c
        grep nowhere
        grep -q alpha
        diff --quiet
        diff --quiet HEAD HEAD
        merge-base --is-ancestor first HEAD
        merge-base --is-ancestor HEAD first
        cat-file -e 1111111111111111111111111111111111111111
        describe --exact-match
        ls-files --error-unmatch new.txt
        check-ignore new.txt
        show-ref --verify -q refs/heads/none
        config user.nobody
        --version
        """,
    )


def test_a_path_within_an_untracked_folder_opens_it(world):
    assert_equal_git(world, "status -s . '*.c'\nstatus -s src src/fresh/y.c\nstatus -s . 'src/f*'")


def test_paths_chosen_by_attributes(world):
    lines = """
        ls-files ':(attr:export-ignore)'
        ls-files -s . ':(exclude,attr:export-ignore)'
        ls-files ':(exclude,attr:-diff)src'
        -C src ls-files ':(attr:mark=py !diff)' ':(top)docs' ':!core'
        -C src ls-files ':(exclude,attr:mark=py)'
        ls-files -o ':(attr:!mark)*.txt'
    """
    assert_equal_git(world, lines)
    assert_equal_git(world, "check-attr -z --stdin export-ignore mark", input=b"docs/\0docs\0a.py")


def test_settings_and_variables(world):
    assert_equal_git(
        world,
        """
        -c core.abbrev=11 -c log.date=short -c color.ui=false log -3 --format='%h %ad'
        -c core.quotePath=false -c diff.noprefix diff first HEAD
        -c advice.statusHints=false -c status.showUntrackedFiles=no status
        -c tag.sort=-version:refname tag
        -c grep.lineNumber=true -c grep.patternType=extended grep 'alpha[0-9]+'
        -c user.name=Other config user.name
        --git-dir .git --work-tree . -C . status -s
        --literal-pathspecs log --oneline -- '*.c'
        log --oneline --follow -S beta -- src/long.c
        diff HEAD~3:src/long.c HEAD:src/long.c
        blame -L 1,2 -L 5,6 HEAD src/long.c
        config --get-regexp ^Remote
        """,
    )
    names = b"HEAD\nHEAD:src/long.c\nv1.9\nHEAD:src\nnone\n"
    assert_equal_git(world, "cat-file --batch\ncat-file --batch-check", input=names)
    assert_equal_git(world, "check-ignore --stdin -vn", input=b"a.log\nkeep.log\nnew.txt\n")
    assert_equal_git(world, "shortlog -s", input=world.git("log", "-20").encode())
    assert_equal_git(
        world,
        "rev-parse --git-dir --git-common-dir\nbranch\nworktree list",
        cwd=world.root / "../linked",
    )


@pytest.mark.parametrize(
    "date",
    [
        *[
            "2020-03-01",
            "2020-07-01 10:00",
            "2020-07-01T10:00:05Z",
            "1.2.2020",
            "3/4/2020",
            "@1600000000",
        ],
        *[
            "Thu, 07 Apr 2005 22:13:13 +0200",
            "June 5th 2021",
            "yesterday",
            "yesterday noon",
            "today",
        ],
        *["midnight", "3.weeks.ago", "1 year 2 months ago", "last friday", "two days ago", "5pm"],
    ],
)
def test_dates(world, date):
    theirs, ours = (
        int(world.run(program, ["rev-parse", f"--since={date}"]).stdout[10:])
        for program in (GIT, world.link)
    )
    assert 0 <= ours - theirs < 30


@pytest.mark.parametrize(
    "steps",
    [
        ["merge side"],
        ["merge side", "add ."],
        ["rebase side"],
        ["rebase --apply side"],
        ["-c sequence.editor='sed -i 1s/pick/edit/' rebase -i HEAD~2"],
        ["cherry-pick side"],
        ["revert --no-edit HEAD~1"],
        ["bisect start HEAD HEAD~2"],
        ["checkout side~0"],
        ["tag v side", "checkout v", "commit --allow-empty -m more"],
        ["checkout --orphan new"],
    ],
)
def test_operations_under_way(world, tmp_path, steps):
    repo = Repo(tmp_path / "work", bare=False)
    base = repo.commit({"a": "0\n", "gone": "0\n", "kept": "0\n"})
    repo.commit(
        {"a": "side\n", "gone": None, "both": "side\n"}, "Side", parents=[base], branch="side"
    )
    repo.commits([({"a": "1\n", "gone": "1\n", "both": "1\n"}, "One"), ({"a": "2\n"}, "Two")])
    repo.git("reset", "--hard")
    for step in steps:
        repo.git(*shlex.split(step), accepted=(0, 1))
    assert_equal_git(world, STATE_LINES, cwd=repo.path)
    if steps == ["merge side"]:
        assert_equal_git(world, "show :2:a :3:a\ndiff HEAD\ndiff --raw", cwd=repo.path)


@pytest.mark.seeds(3)
def test_random_checkouts(world, tmp_path, seed):
    checkout = Checkout(Repo(tmp_path / "work", bare=False), seed)
    for _ in range(3):
        for _ in range(12):
            checkout.step()
        assert_equal_git(
            world,
            "status -s --ignored\nstatus --porcelain=v2\nls-files -so\ndiff --numstat",
            cwd=checkout.root,
        )


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("commit -m x", "only reads"),
        ("branch new", "only reads"),
        ("branch -D side", "only reads"),
        ("tag v2", "only reads"),
        ("stash", "only reads"),
        ("config user.name Other", "only reads"),
        ("search alpha", "unknown command"),
        ("log --pinned", "--pinned"),
        ("log --word-diff", "--word-diff"),
        ("log --format=%G?", "%G"),
        ("log --since=whenever", "is no date"),
        (r"grep '\(a\)\1'", "back-reference"),
        ("-c diff.algorithm=patience diff", "diff.algorithm"),
    ],
)
def test_what_is_not_done_is_refused_by_name(world, line, said):
    done = world.run(world.link, shlex.split(line))
    assert (done.returncode >= 128, done.stdout) == (True, b"") and said in done.stderr.decode()


@pytest.fixture
def guarded(world, tmp_path):
    """Runs a line under a host's config, in a checkout that has a secret wherever one can be."""
    repo = Repo(tmp_path / "work", bare=False)
    repo.commit(
        {".env": "KEY=hidden-value\n", "a": f"{SECRET}\n", "ok": "old\n", SECRET: "x\n"},
        f"Uses {SECRET}",
    )
    repo.commit(
        {
            "ok": "new\n",
            ".mailmap": f"{SECRET} <writer@example.invalid>\n",
            ".gitignore": f"*{SECRET}*\n",
        }
    )
    repo.git("reset", "--hard")
    repo.git("tag", "-a", "-m", SECRET, "v1")
    repo.git("checkout", "-b", f"fix-{SECRET}")
    repo.git("notes", "add", "-m", SECRET)
    repo.git("remote", "add", "origin", "https://user:hidden-value@example.invalid/a.git")
    repo.git("config", "http.extraheader", "Authorization: hidden-value")
    repo.git("config", "url.https://hidden-value@example.invalid/.insteadOf", "https://user")
    repo.git("config", "user.name", SECRET)
    config = tmp_path / "config.json"
    config.write_text(json.dumps({"secretEnv": ["TOKEN"]}))
    env = PLAIN | {"FOSSICK_CONFIG": str(config), "TOKEN": SECRET}
    return repo, env, lambda line: world.run(world.link, shlex.split(line), cwd=repo.path, env=env)


def test_no_command_gets_round_the_screen(guarded):
    repo, _, git = guarded
    hidden_id, secret_id, old_id = (
        repo.git("rev-parse", name) for name in ("HEAD:.env", "HEAD:a", "HEAD~1:ok")
    )
    lines = f"""log -p --all --decorate; log --raw --no-abbrev --format=%aN%n%<(12,trunc)%B%N;
        show v1; show HEAD:.env; show :.env; show {hidden_id}; cat-file -p {hidden_id};
        cat-file blob {secret_id}; cat-file -p HEAD~1; cat-file -p v1; cat-file -p @^{{tree}};
        ls-tree -r HEAD; ls-files -s; rev-parse HEAD:.env; grep -e -; blame .env; blame a;
        blame -p ok; branch -vv; status; tag -n5; for-each-ref --format=%(refname)%(contents);
        show-ref; symbolic-ref HEAD; reflog; shortlog HEAD; rev-parse --abbrev-ref HEAD;
        describe --all; worktree list; remote -v; remote get-url origin; config -l;
        config user.name; config http.extraheader; config --get-regexp .;
        diff --check 4b825dc HEAD"""
    for line in lines.split(";"):
        done = git(line)
        said = (done.stdout + done.stderr).decode()
        assert (
            "not-a-real" not in said
            and "hidden-value" not in said
            and hidden_id not in done.stdout.decode()
        ), line
    assert git(f"cat-file -p {old_id}").stdout == b"old\n"
    assert b"REV:PATH" in git(f"show {hidden_id}").stderr
    assert git("config remote.origin.url").stdout == b"https://***@example.invalid/a.git\n"


def test_no_flag_loosens_the_hosts_config(guarded):
    repo, env, _ = guarded
    for flags in (
        ["--live"],
        ["--config", "/dev/null"],
        ["--limit", "timeoutMs=1"],
        ["--keep-generated"],
    ):
        done = run(*flags, "log", cwd=repo, env=env)
        assert done.returncode == 2 and b"could loosen" in done.stderr
    assert run("--pinned", "show", "a", cwd=repo, env=env).returncode == 1


def test_a_sealed_git_knows_nothing_later(world, tmp_path):
    config = tmp_path / "config.json"
    config.write_text(json.dumps({"sealed": True, "revision": "first"}))
    later = world.git("rev-parse", "v1.10")
    for line in [
        "log --all --decorate",
        "tag",
        "show-ref --head",
        "for-each-ref",
        "describe --all",
        "reflog",
        "rev-parse HEAD main",
        "cat-file -t " + later,
        "worktree list",
    ]:
        done = world.run(world.link, line.split(), env=PLAIN | {"FOSSICK_CONFIG": str(config)})
        assert b"v1." not in done.stdout and later[:7].encode() not in done.stdout, line
        assert done.returncode == (128 if line[:3] in ("ref", "rev", "cat", "wor") else 0), line


def test_output_begins_before_the_walk_ends(world, history):
    with subprocess.Popen(
        [world.link, "-C", history, "log", "-p"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        assert process.stdout.readline().startswith(b"commit ") and process.poll() is None
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_the_manual_has_the_table_of_flags():
    assert (
        run("manual", "--markdown").stdout.decode() in (ROOT / "docs/command-line.md").read_text()
    )
