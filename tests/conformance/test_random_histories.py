import random

import pytest

from harness.comparison import compare
from harness.git import git_version
from harness.histories import NEEDLES, edited, fill, random_lines

pytestmark = pytest.mark.indexed


def store(repo, seed):
    if seed % 3 == 0:
        return repo.unpack()
    if seed % 3 == 1:
        return repo.repack()
    repo.git("-c", "repack.useDeltaBaseOffset=false", "repack", "-adfq")
    return repo


@pytest.mark.seeds(9)
def test_walks_patches_and_searches(repo, seed):
    with compare(store(fill(repo, seed), seed), seed) as comparison:
        comparison.check_logs(16)
        comparison.check_patches(25)
        assert comparison.check_searches(NEEDLES) > 0
        paths = comparison.paths(8, "search")
        for i, span in enumerate(comparison.ranges(4, "search")):
            comparison.check("search", needle="alpha", paths=paths[2 * i : 2 * i + 2])
            comparison.check("search", needle="e", paths=paths[i:], range=span)
            comparison.check("diff", base=span["from"], head=span["to"])
            comparison.check("diff", base=span["from"], head=span["to"], paths=paths[i:])
        for path in ("df", "df/", "src/df/", "src/core/"):
            comparison.check("log", path=path)


@pytest.mark.needs_git(2, 44)  # Older ones score renames differently.
@pytest.mark.seeds(9)
def test_blames(repo, seed):
    with compare(store(fill(repo, seed), seed), seed) as comparison:
        comparison.check_blames(30)
        comparison.check_blames(8, ignoreWhitespace=True)
        for revision in comparison.revisions(3, "old"):
            for path, _ in comparison.text_files(3, "old", revision):
                comparison.check("blame", path=path, revision=revision)


@pytest.mark.needs_git(2, 44)
@pytest.mark.seeds(4)
def test_further_tools_and_arguments(repo, seed):
    with compare(store(fill(repo, seed), seed), seed) as comparison:
        comparison.check_options(4, ["alpha", "aa", "return beta"])
        comparison.check_diff_options(comparison.ranges(4, "options"))
        comparison.check("log", message="of gamma")
        for path, _ in comparison.text_files(2, "filters"):
            comparison.check("log", path=path, message="a", since="2020-09-13T14:00:00Z")


@pytest.mark.needs_git(2, 56)  # Older ones follow one name on all branches at once.
@pytest.mark.seeds(4)
def test_follow(repo, seed):
    """Each file has words of its own, so that git finds no copy to follow."""
    rng = random.Random(seed)
    trees = {}
    tips = []
    for number in range(60):
        parents = rng.sample(tips[-5:], min(len(tips), rng.choice([1, 1, 1, 2])))
        before = trees[parents[0]] if parents else {}
        files = dict(before) or {
            f"f{i}": [f"file {i} line {n}\n" * 2 for n in range(30)] for i in range(3)
        }
        name = rng.choice(sorted(files))
        lines = list(files.pop(name))
        lines[rng.randrange(3)] = f"{lines[-1].split()[1]} changed in {number}\n"
        files[name if rng.random() < 0.7 else f"{name[:2]}-{number}"] = lines
        changes = dict.fromkeys(before) | {path: "".join(text) for path, text in files.items()}
        tips.append(repo.commit(changes, parents=parents))
        trees[tips[-1]] = files
    with compare(repo) as comparison:
        for path in trees[repo.head]:
            assert len(comparison.check("log", path=path, follow=True)) > 1
            comparison.check("log", path=path, follow=True, firstParent=True)


def test_a_history_long_enough_for_all_threads(history):
    with compare(history, pickaxeMaxCommitsScanned=100) as comparison:
        comparison.check_logs(4)
        assert comparison.check_searches(NEEDLES[:4]) > 0
        if git_version() >= (2, 44):
            comparison.check_blames(6)


@pytest.mark.seeds(2)
def test_line_diffs(repo, seed):
    rng = random.Random(seed)
    old, new = {}, {}
    for number in range(500):
        name = f"code{number}"
        old[name] = "".join(random_lines(rng, rng.choice([2, 10, 50, 400])))
        new[name] = edited(rng, old[name], rng.choice([1, 3, 30]))
    for number in range(500):  # Few distinct lines make many equally short scripts.
        for files in (old, new):
            choices = ["a\n", "b\n", "\n", " c\n", "\td\n"][: 2 + number % 4]
            files[f"ties{number}"] = "".join(
                rng.choices(choices, k=rng.randrange(30))
            ) + rng.choice(["", "a"])
    base, head = repo.commit(old), repo.commit(new)
    with compare(repo, seed) as comparison:
        comparison.check("diff", base=base, head=head)
        comparison.check("diff", base=base, head=head, ignoreWhitespace=True)
        comparison.check_blames(40)


@pytest.mark.seeds(1)
def test_diffs_too_costly_to_be_shortest(repo, seed):
    """Long files that differ much make git cap its search, or cut it at a long equal run."""
    rng = random.Random(seed)
    lines = [f"{rng.randrange(20_000)}\n" for _ in range(45_000)]
    moved = [lines[i : i + 30] for i in range(0, len(lines), 30)]
    for _ in range(150):
        moved.insert(rng.randrange(len(moved)), moved.pop(rng.randrange(len(moved))))
    short = lines[:3000]
    base = repo.commit({"runs": "".join(lines), "capped": "".join(short)})
    rng.shuffle(short)
    head = repo.commit({"runs": "".join(map("".join, moved)), "capped": "".join(short)})
    with compare(repo) as comparison:
        comparison.check("diff", base=base, head=head)


@pytest.mark.needs_git(2, 44)
@pytest.mark.seeds(3)
def test_renames_among_many_similar_files(repo, seed):
    rng = random.Random(seed)
    texts = ["".join(random_lines(rng, 25)) for _ in range(3)] + [""]

    def relatives(folder):
        return {
            f"{folder}{rng.randrange(9)}/{rng.randrange(25)}.c": rng.choice(
                [text, edited(rng, text)]
            )
            for text in rng.choices(texts, k=60)
        }

    old = relatives("old")
    base, head = repo.commit(old), repo.commit(dict.fromkeys(old) | relatives("new"))
    with compare(repo, seed) as comparison:
        assert any(
            "oldPath" in file
            for file in comparison.check("diff", base=base, head=head, renames=True)
        )
        comparison.check_blames(60)
