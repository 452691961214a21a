"""Changes a checkout at random, and compares a live reader's view of it with git's."""

import os
import random
import re
import shutil

from harness.comparison import assert_same
from harness.git import git
from harness.histories import edited, random_lines
from harness.oracle import lossy

FOLDERS = ["", "", "src/", "src/core/", "docs/", "out/", "new/deep/"]
NAMES = ["a.c", "b.c", "c.txt", "d.log", "keep.log", "core", "two words", "e.bat"]
IGNORED = ["*.log", "!keep.log", "out/", "/c.txt", "core", "deep/*.c", "**/deep", "!*.c", "# a"]
ATTRIBUTES = ["*.txt text", "* text=auto", "*.bat eol=crlf", "b.c -diff", "src/*.c binary"]
LETTERS = {None: " ", "untracked": "?", "ignored": "!"}


class Checkout:
    def __init__(self, repo, seed):
        self.repo, self.root, self.rng = repo, repo.path, random.Random(seed)
        self.is_sparse = self.had_attributes = False
        for _ in range(14):
            self.write()
        self.git("add", "-A")
        self.git("commit", "-m", "first")

    def git(self, *arguments):
        """Many random commands fail, which does no harm."""
        plain = {"GIT_LITERAL_PATHSPECS": "0", "GIT_OPTIONAL_LOCKS": "0"}
        return lossy(git(self.root, *arguments, accepted=(0, 1, 2, 128), environment=plain))

    def any_path(self):
        return self.rng.choice(FOLDERS) + self.rng.choice(NAMES)

    def tracked(self):
        return self.rng.choice(self.git("ls-files", "-z").split("\0")[:-1] or ["a.c"])

    def clear(self, name):
        """Removes what is at a path, or in the way of it."""
        path = self.root / name
        for above in [*reversed(path.relative_to(self.root).parents)][1:]:
            if (self.root / above).is_symlink() or (self.root / above).is_file():
                (self.root / above).unlink()
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        path.unlink(missing_ok=True)
        return path

    def write(self):
        text = "".join(random_lines(self.rng, self.rng.choice([0, 5, 40])))
        ending = self.rng.choice(["\n", "\n", "\n", "\r\n"])
        self.clear(self.any_path()).write_bytes(text.replace("\n", ending).encode())

    def edit(self, name=None):
        path = self.root / (name or self.tracked())
        if path.is_file() and not path.is_symlink():
            text = path.read_bytes().decode()
            same_size = self.rng.random() < 0.3
            path.write_bytes((text.swapcase() if same_size else edited(self.rng, text)).encode())

    def toggle_mode(self):
        if (path := self.root / self.tracked()).is_file() and not path.is_symlink():
            path.chmod(path.stat().st_mode ^ 0o111)

    def touch(self):
        if (path := self.root / self.tracked()).exists():
            os.utime(path, (1, 1))

    def rules(self, name, lines):
        text = "\n".join(self.rng.sample(lines, 2))
        self.clear(self.rng.choice(FOLDERS[:3]) + name).write_text(text)

    def merge(self):
        names = [self.tracked() for _ in range(4)]
        self.git("config", "core.fileMode", "true")  # See docs/differences.md.
        self.git("add", "-A")
        self.git("commit", "-m", "base")
        start = self.git("rev-parse", "HEAD").strip()
        for branch in ("theirs", "ours"):
            self.git("checkout", "-f", "-B", branch, start)
            for name in names:
                self.edit(name) if self.rng.random() < 0.8 else self.clear(name)
            self.clear("both.c").write_text("".join(random_lines(self.rng, 9)))
            self.git("add", "-A")
            self.git("commit", "-m", branch)
        self.git("merge", "theirs")

    def make_sparse(self):
        """git cannot split a sparse staging file."""
        self.is_sparse = True
        self.git("update-index", "--no-split-index")
        self.git("sparse-checkout", "set", self.rng.choice(["--sparse-index", "--cone"]), "docs")

    def step(self):
        git, rng = self.git, self.rng
        steps = [
            *[self.write, self.edit, lambda: git("add", self.tracked())] * 3,
            *[self.toggle_mode, self.touch, self.merge],
            lambda: self.clear(self.tracked()),
            lambda: self.clear(self.any_path()).symlink_to(rng.choice(["a.c", "docs", "none"])),
            lambda: self.rules(".gitignore", IGNORED),
            lambda: self.rules(".gitattributes", ATTRIBUTES),
            lambda: git("add", rng.choice(["-A", "-N"]), rng.choice(FOLDERS) or "."),
            lambda: git("mv", self.tracked(), self.any_path()),
            lambda: git("rm", "--cached", "-f", self.tracked()),
            lambda: git("commit", "-m", "more"),
            lambda: git("update-index", "--refresh"),
            lambda: git("update-index", f"--index-version={rng.choice('234')}"),
            lambda: self.is_sparse or git("update-index", "--split-index"),
            lambda: git(
                "update-index",
                rng.choice(["--assume-unchanged", "--skip-worktree"]),
                self.tracked(),
            ),
            self.make_sparse,
            lambda: git("sparse-checkout", "disable"),
            lambda: git("config", "core.autocrlf", rng.choice(["true", "input", "false"])),
            lambda: git("ls-files", "-u") or git("config", "core.fileMode", "false"),
        ]
        before = self.conversions()
        rng.choice(steps)()
        if self.conversions() != before:
            self.change_all_stamps()

    def conversions(self):
        files = [path.read_bytes() for path in sorted(self.root.glob("**/.gitattributes"))]
        staged = (
            self.git("ls-files", "-s", "*.gitattributes") if files or self.had_attributes else ""
        )
        self.had_attributes |= bool(files)
        return files, staged, (self.repo.git_dir / "config").read_text()

    def change_all_stamps(self):
        """Otherwise git applies new rules only to the files that it saw within the last second."""
        seconds = self.rng.randrange(10**9)
        for path in self.root.rglob("*"):
            if ".git" not in path.parts:
                os.utime(path, (seconds, seconds), follow_symlinks=False)


def short_status(server, **arguments):
    def letter(status):
        return LETTERS.get(status) or status[0].upper()

    def line(entry):
        letters = entry.get("conflict") or letter(entry["staged"]) + letter(entry["unstaged"])
        old = f"{entry['oldPath']}\0" if "oldPath" in entry else ""
        return f"{letters.replace(' ?', '??').replace(' !', '!!')} {entry['path']}\0{old}"

    pages = server.pages("status", **arguments)
    return "".join(line(entry) for page in pages for entry in page["entries"])


def check_status(server, git, untracked="normal", ignored=False, paths=()):
    flags = [f"-u{untracked.replace('none', 'no')}", *["--ignored"] * ignored]
    served = short_status(server, untracked=untracked, ignored=ignored, paths=paths)
    printed = git("status", "-z", *flags, "--", *paths)
    assert_same(served.split("\0"), printed.split("\0"), f"status {flags} {paths}")


def check_diffs(server, git):
    for flags, arguments in (
        ([], {"base": "staged", "head": "worktree"}),
        (["--cached"], {"head": "staged"}),
        (["HEAD"], {"head": "worktree"}),
    ):
        served = "".join(file["patch"] for file in server.answer("diff", **arguments))
        sections = (sections_of(text) for text in (served, git("diff", "--full-index", *flags)))
        assert_same(*sections, f"diff {flags}")


def sections_of(patch):
    """git prints combined diffs before all others, and Fossick keeps the order of paths."""
    return sorted(re.split(r"(?m)^(?=diff --|\* Unmerged)", patch))
