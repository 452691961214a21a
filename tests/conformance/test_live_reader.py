"""Names, patterns and walks of a live reader, against git."""

import pytest

from harness.client import Server
from harness.histories import fill
from harness.questions import Questions
from harness.repo import Repo

pytestmark = [pytest.mark.indexed, pytest.mark.needs_git(2, 56)]

GLOBS = [
    "*.c",
    "src",
    "./docs/",
    ":(glob)src/**/*.py",
    ":(glob)*.txt",
    ":!src/core",
    "src/*a*",
    "d?/[a-m]*",
    ":(icase)SRC/A.C",
    ".",
]
WORDS = ["alpha", "Writer", "late@", "Other", "of [ab]", "ALPHA", "^beta"]
PATTERNS = [
    "alpha",
    "return (alpha|beta)",
    "^int [a-z]+[0-9]",
    "a+\\(",
    "= [0-4];$",
    "BETA",
    "x_1|aaaa_2",
]


@pytest.fixture
def questions(repo, seed):
    fill(repo, seed)
    for number, commit in enumerate(repo.git("rev-list", "HEAD").split()[3::17]):
        tip = repo.commit({"a.c": f"{number}\n"}, parents=[commit], branch=f"side/{number}")
        repo.git("update-ref", f"refs/remotes/origin/r{number}", tip if number % 2 else commit)
    repo.git("remote", "add", "origin", "/nonexistent")
    repo.git("branch", "--set-upstream-to=origin/r0", "main")
    with Server(repo, "--live", responseMaxBytes=[32768, 3000][seed % 2]) as server:
        yield Questions(server, repo, seed)


def without_keys(walk):
    """A credential file is never paired as a rename, so neither side is asked about one."""
    return walk | {"paths": [*walk.get("paths", []), ":!*.pem"]} if "status" in walk else walk


@pytest.mark.seeds(6)
def test_walks(questions):
    for _ in range(25):
        questions.check_log(**without_keys(questions.random_walk(GLOBS, WORDS)))
    for _ in range(3):
        questions.check_included(**without_keys(questions.random_walk(GLOBS, WORDS)))


@pytest.mark.seeds(6)
def test_searches(questions):
    for needle in PATTERNS:
        for mode in ("count", "lines"):
            walk = questions.random_walk(GLOBS, WORDS) | {"regex": not needle.isalpha()}
            walk["paths"] = [*walk.get("paths", []), ":!*.pem"]
            questions.check_search(needle=needle, mode=mode, **walk)
        paths = questions.rng.sample(GLOBS, 2)
        questions.check_grep(needle, paths, regex=not needle.isalpha(), ignoreCase=needle.isupper())


@pytest.mark.seeds(4)
def test_branches_tags_and_merge_bases(questions):
    rng = questions.rng
    for _ in range(6):
        one, other = rng.sample(questions.commits, 2)
        questions.check_branches(one, rng.choice([None, other]))
        questions.check_tags(other)
        questions.check_diff(one, other, rng.choice([0, 1, 9]), [rng.choice(GLOBS), ":!*.pem"])


@pytest.mark.parametrize("storage", ["files", "reftable"])
def test_names(tmp_path, storage):
    repo = Repo(tmp_path / "repo", f"--ref-format={storage}", bare=False)
    ids = repo.commits([({"a": str(n)}, "change") for n in range(5)])
    repo.git("reset", "--hard")
    for words in (
        ["tag", "-a", "-m", "v", "v1", ids[1]],
        ["branch", "v1", ids[0]],
        ["remote", "add", "origin", "/nonexistent"],
        ["update-ref", "refs/remotes/origin/main", ids[3]],
        ["symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/main"],
        ["branch", "-u", "origin/main"],
        ["checkout", "-b", "topic", ids[2]],
        ["reset", "--hard", ids[1]],
        ["checkout", "--detach", ids[0]],
        ["checkout", "main"],
    ):
        repo.git(*words)
    (repo.path / "a").write_text("edited")
    repo.git("stash")
    names = "HEAD @ main v1 heads/v1 origin origin/main~2 main^ main^^0 main^2 v1^{} main~9 nothing"
    names += " @{u} main@{upstream}~1 topic@{u} @{-1} @{-2} @{-9} @{0}"
    names += " HEAD@{2} HEAD@{3} topic@{1} topic@{7}"
    with Server(repo, "--live", "--also-revision", "stash") as server:
        questions = Questions(server, repo)
        for name in [*names.split(), "stash@{0}", ids[2][:9].upper(), repo.git("describe")]:
            questions.check_name(name)
        refs = server.page("log", include=["refs"])["commits"]
        shown = repo.git("log", "--format=%D", "--decorate-refs-exclude=refs/stash")
        assert "\n".join(", ".join(entry["refs"]) for entry in refs) == shown
