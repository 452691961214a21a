"""Draws command lines from the program's own tables of flags, and runs them as git."""

import functools
import random
import re
import subprocess

from harness.client import FOSSICK, run
from harness.git import ENVIRONMENT, GIT
from harness.histories import NAMES, edited, fill
from harness.repo import Repo

PLAIN = ENVIRONMENT | {"GIT_LITERAL_PATHSPECS": "0", "GIT_OPTIONAL_LOCKS": "0", "TZ": "EST5EDT"}
FORMATS = [
    *["oneline", "short", "medium", "full", "fuller", "raw", "reference", "format:%h %s", ""],
    "%H %T %t %P %p %an %aN %ae %aE %al %cn %cL %m %e %Z %%",
    "%ad|%aD|%at|%ai|%aI|%as|%ah|%cr|%cd",
    "tformat:%d%n%D%n%f%x09%b%+N%-b% s%B",
    "%<(12,trunc)%s|%>(20)%an|%><(9,mtrunc)%ae|%<|(60)%h%Cred%C(bold blue)%C(auto)%d",
    "%gd %gD %gs %gn %w(12,2,4)%s",
    "%(trailers)|%(trailers:key=Fixes,valueonly,separator=%x2C)|%(trailers:only,unfold)",
]
FIELDS = [
    "%(refname) %(refname:short) %(refname:lstrip=-1) %(refname:rstrip=1) %(symref) %(HEAD)",
    "%(objectname:short=9) %(objecttype) %(objectsize) %(*objectname) %(tree) %(parent) %(tag)",
    "%(upstream:short) %(upstream:track) %(upstream:trackshort) %(upstream:remotename)%09%%",
    "%(authorname) %(taggeremail) %(creatordate:short) %(committerdate) %(creator) %(*authordate)",
    "%(subject)|%(body)|%(contents:lines=2)|%(contents)|%(worktreepath)",
    "%(align:20,right)%(refname:short)%(end)%(if)%(upstream)%(then)a%(else)b%(end)",
]
VALUES = {
    "N": ["0", "1", "2", "5", "12"],
    "REV": ["HEAD~3", "side", "origin/main", "HEAD~20", "first"],
    "DATE": ["2020-09-14 03:00", "2020-09-13T22:00:00+02:00", "Sep 15 2020", "2 years ago"],
    "PATTERN": ["alpha", "^be", r"a\|x", "(alpha|beta) 1", r"\<Late", "a+[^a-z]", "Writer <o", "E"],
    "TEXT": ["alpha", "return beta", "aa", "Because"],
    "GLOB": ["v*", "s*", "origin", "light[1-4]*", "refs/tags/*"],
    "FORMAT": FORMATS,
    "FIELDS": FIELDS,
    "FIELD": ["-refname", "version:refname", "-creatordate", "objecttype", "taggerdate"],
    "STYLE": [
        *["relative", "local", "iso", "iso-strict", "rfc", "short", "raw", "unix", "human"],
        *["iso-local", "format:%d %b %Y %z", "format-local:%H:%M"],
    ],
    "LETTERS": ["A", "MD", "d", "R", "ACMR", "U"],
    "SCORE": ["90%", "3", "100%"],
    "WIDTH,NAME,COUNT": ["50", "200,12", "70,30,2"],
    "FOLDER": ["src"],
    "PREFIX": ["x/", "old-"],
    "START,END": ["1,3", "2,+2", "3,-2", ",2", "2", "/alpha/,+2", ":int"],
    "MARK": ["+"],
    "PATH": ["ignored-revs"],
    "NAME": ["hooks", "index", "HEAD", "objects/pack"],
    "VALUE": ["1"],
}
# Colours may differ, and these read standard input or the clock.
LEFT_OUT = {"--color", "--stdin", "--batch", "--batch-check"}
PATHS = ["src", ".", "*.c", "docs", ":!src", "two words", "a.c", ":/notes.txt"]
RANGES = [
    "",
    "",
    "HEAD~4",
    "side",
    "side..main",
    "main...side",
    "HEAD~2^!",
    "^HEAD~9 side",
    "@{u}..",
]


class World:
    """A dirty checkout with branches, tags, notes, a mailmap, stashes and a second work tree."""

    def __init__(self, folder, seed):
        self.rng = random.Random(seed)
        self.link = folder / "bin" / "git"
        self.link.parent.mkdir()
        self.link.symlink_to(FOSSICK)
        names = [name for name in NAMES if name != "x.pem"]
        self.repo = fill(Repo(folder / "work", bare=False), seed, 60, names)
        self.root = self.repo.path
        self.git("reset", "--hard")
        self.add_refs()
        self.add_commits()
        self.git("worktree", "add", "-b", "linked", "../linked", "HEAD~1")
        self.change_files()
        self.git("stash")
        self.change_files()

    def git(self, *words):
        return self.repo.git(*words, accepted=(0, 1), environment=PLAIN)

    def add_refs(self):
        commits = self.git("rev-list", "HEAD").split()
        self.git("tag", "-a", "-m", "First\n\nof all", "first", commits[-1])
        self.git("tag", "v1.10", commits[8])
        self.git("tag", "-a", "-m", "Nine", "v1.9", commits[12])
        self.git("remote", "add", "origin", "https://example.invalid/work.git")
        self.git("update-ref", "refs/remotes/origin/main", commits[3])
        self.git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/main")
        self.git("branch", "--set-upstream-to=origin/main")
        self.repo.commit({"side.c": "beta\n"}, "Side", parents=[commits[6]], branch="side")
        self.git("branch", "--set-upstream-to=main", "side")
        self.git("notes", "add", "-m", "Noted\n\ntwice", commits[1])

    def add_commits(self):
        # Only git lets an attribute change the score of a renamed file with CRLF.
        has_crlf = self.git("log", "--all", "-1", "--no-renames", "--text", "-G\r", "--", "*b.c")
        files = {
            ".mailmap": "Mapped Wrïter <mapped@example.invalid> <late@example.invalid>\n",
            ".gitignore": "*.log\n!keep.log\nout/\n",
            ".gitattributes": ("" if has_crlf else "b.c -diff\n")
            + "docs/ export-ignore\n*.py export-ignore mark=py\n",
            "ignored-revs": self.git("rev-parse", "HEAD~1") + "\n",
            "src/long.c": "".join(f"int alpha{n}() {{\n  beta({n});\n}}\n" for n in range(9)),
        }
        for name, text in files.items():
            (self.root / name).parent.mkdir(exist_ok=True)
            (self.root / name).write_text(text)
        self.git("add", "--", *files)
        message = "[PATCH] Two\nlines 漢字\n\nA\ttab. \n\n"
        message += "Fixes: one\n  more\nSigned-off-by: A <a@example.invalid>"
        self.git("commit", "--cleanup=verbatim", "-m", message)
        for _ in range(11):
            self.change_files()
            self.git("commit", "--allow-empty", "-am", self.rng.choice(["alpha 1", "Beta."]))
        self.git("commit", "--allow-empty", "-m", "last")

    def files(self):
        listed = self.git("ls-files", "-z").split("\0")
        return [
            name
            for name in listed
            if (self.root / name).is_file()
            and name[0] != "."
            and name != "ignored-revs"
            and not (self.root / name).is_symlink()
        ]

    def change_files(self):
        rng = self.rng
        for name in [*rng.sample(self.files(), 2), "src/long.c"]:
            path = self.root / name
            text = edited(rng, path.read_text(errors="surrogateescape")) + rng.choice(["", " \n"])
            path.write_text(text, errors="surrogateescape")
            if rng.random() < 0.4:
                self.git("add", "--", name)
        moved = rng.choice([name for name in self.files() if name != "src/long.c"])
        if rng.random() < 0.5:
            self.git("mv", "--", moved, f"src/moved{rng.randrange(999)}.c")
        for name in ("new.txt", "a.log", "keep.log", "out/x", "src/fresh/y.c"):
            (self.root / name).parent.mkdir(exist_ok=True)
            (self.root / name).write_text("alpha\n")

    def words_for(self, command):
        rng = self.rng

        def any_of(*choices):
            return rng.choice(choices).split()

        paths = ["--", *rng.sample(PATHS, rng.choice([1, 1, 2]))] if rng.random() < 0.4 else []
        revision = any_of(*VALUES["REV"], "HEAD", "v1.9")
        merge = self.git("rev-list", "--merges", "-3", "HEAD").split()
        objects = [
            *merge,
            "HEAD",
            "v1.9",
            "HEAD:src",
            "HEAD~1:src/long.c",
            ":src/long.c",
            "@^{tree}",
        ]
        walk = any_of(*RANGES) + paths
        return {
            "log": walk
            if rng.random() < 0.85
            else ["--follow", "--", ":/" + rng.choice(self.files())],
            "rev-list": any_of(*RANGES[2:]) + paths,
            "shortlog": any_of(*RANGES[2:]) + paths,
            "show": rng.sample(objects, rng.choice([0, 1, 1, 2])) + paths,
            "reflog": any_of("", "show side", "main", "HEAD@{2}"),
            "stash": any_of("list", "show"),
            "diff": any_of("", "HEAD", "HEAD~7 HEAD", "first..side", "side...main", "HEAD~2^!")
            + paths,
            "status": paths,
            "blame": [
                *any_of("", "HEAD~2"),
                "--",
                str(self.root / rng.choice(["src/long.c", *self.files()])),
            ],
            "grep": ["-e", rng.choice(VALUES["PATTERN"]), *any_of("", "", "HEAD~3"), *paths],
            "rev-parse": any_of(
                "", "HEAD", "v1.9^{}", "main side", "@{u}", "none", "HEAD:src", "HEAD~2^@"
            ),
            "branch": any_of("", "", "--list s*"),
            "tag": any_of("", "", "-l v1.*"),
            "for-each-ref": any_of("", "refs/heads", "refs/*/v*"),
            "show-ref": any_of("", "main", "refs/tags/v1.9", "none"),
            "symbolic-ref": any_of("HEAD", "refs/remotes/origin/HEAD", "refs/heads/main"),
            "describe": any_of("", rng.choice(self.git("rev-list", "HEAD").split())),
            "merge-base": revision + any_of("side", "HEAD", "side HEAD~5"),
            "ls-files": paths,
            "ls-tree": revision + any_of("", "src", "src/", "src/core docs", "."),
            "cat-file": [*any_of("-p", "-t", "-s", "-e"), rng.choice(objects)],
            "check-ignore": any_of("a.log", "keep.log new.txt", "out/x out", "src/long.c"),
            "check-attr": any_of("diff b.c src/b.c", "diff mark -- b.c docs/ src/long.c"),
            "config": any_of("core.bare", "remote.origin.url", "branch.side.merge", "no.such"),
            "remote": any_of("", "get-url origin", "get-url none"),
            "worktree": ["list"],
        }[command]

    def draw(self, command):
        rng = self.rng
        line = []
        for names, value in rng.sample(
            flags_of(command), min(rng.choice([0, 1, 1, 2, 2, 3, 4]), len(flags_of(command)))
        ):
            line += self.spell(rng.choice(names), value)
        words = self.words_for(command)
        if command in ("stash", "worktree") or words[:1] == ["show"]:
            return [command, words[0], *line, *words[1:]]
        return [*rng.choice([[], [], ["-C", "src"]]), command, *line, *words]

    def spell(self, name, value):
        rng = self.rng
        is_attached, kind = value.startswith("["), value.strip(" []=")
        if name == "-N":
            return [f"-{rng.randrange(1, 9)}"]
        if not kind or (is_attached and rng.random() < 0.5):
            return [name]
        if kind == "START,END:PATH":
            return [name, f"{rng.choice(VALUES['START,END'])}:{self.root}/src/long.c"]
        text = rng.choice(VALUES.get(kind) or kind.split("|"))
        if name.startswith("--"):
            is_apart = (
                not is_attached
                and name not in ("--format", "--path-format", "--since", "--after")
                and rng.random() < 0.3
            )
            return [name, text] if is_apart or name == "--git-path" else [f"{name}={text}"]
        return [name + text] if is_attached or rng.random() < 0.5 else [name, text]

    def run(self, program, line, **options):
        done = subprocess.run(
            [program, *line],
            capture_output=True,
            check=False,
            timeout=120,
            **{"cwd": self.root, "env": PLAIN, "input": b""} | options,
        )
        assert done.returncode >= 0 and b"Sanitizer" not in done.stderr, (line, done.stderr)
        return done

    def compare(self, line, **options):
        """Returns how the two differ, or None."""
        theirs, ours = (self.run(program, line, **options) for program in (GIT, self.link))
        return self.difference(line, theirs, ours)

    @staticmethod
    def difference(line, theirs, ours):
        if has_fault_of_git(line, theirs.stdout):
            return None
        wanted, got = (comparable(line, done.stdout) for done in (theirs, ours))
        if (theirs.returncode, wanted) == (ours.returncode, got):
            return None
        at = next(
            (n for n, pair in enumerate(zip(wanted, got, strict=False)) if pair[0] != pair[1]),
            min(len(wanted), len(got)),
        )
        return (
            f"{line}: {theirs.returncode} {wanted[at : at + 1]} {theirs.stderr[:70]} != "
            f"{ours.returncode} {got[at : at + 1]} {ours.stderr[:90]} at {at}"
        )


def has_fault_of_git(line, output):
    """Lines that git answers wrongly. docs/differences.md has them."""
    text = " ".join(line)
    skips_walk = "show" in line or "--no-walk" in text
    return bool(
        ("grep" in line and output.startswith(b"--\n"))
        or {"--summary", "--exit-code"} <= set(line)
        or ("--since-as-filter" in text and re.search(r"\^|\.\.|--not", text))
        or (skips_walk and "--" in line and re.search(r"--reverse|-order|--graph", text))
    )


def comparable(line, output):
    """Leaves out times that follow the clock, and a graph's drawing with its effect on bars."""
    lines = output.splitlines(keepends=True)
    if "blame" in line:
        is_now = re.compile(rb"(-time 1[7-9]|Not Committed Yet|not\.committed\.yet).*")
        return [is_now.sub(lambda match: re.sub(rb"\d", b"0", match[0]), each) for each in lines]
    if "rev-parse" in line and "ago" in " ".join(line):
        return [re.sub(rb"-age=\d+", b"-age", each) for each in lines]
    if "--graph" not in line:
        return lines
    if any(word.startswith("--stat") for word in line):
        lines = [each for each in lines if not re.search(rb"\w.* \| +\w", each)]
    return [rest for each in lines if (rest := each.lstrip(b"*<>|/\\_-. ")).strip(b"\n")]


@functools.cache
def git_commands():
    listed = run("manual", "--markdown").stdout.decode().split("\n\n")[0]
    return re.findall(r"(?m)^\| `([a-z-]+)[^`]*` \|", listed)


@functools.cache
def flags_of(command):
    """Pairs of a flag's names and its value, as the help has them."""
    text = re.sub(
        r"(?s)\n(Pages|Only under the name fossick):.*", "", run(command, "--help").stdout.decode()
    )
    rows = re.findall(r"(?m)^  ((?:-[\w-]+, )*-[\w-]+)(\S*(?: \S+)?)  ", text)
    return [(names.split(", "), value) for names, value in rows if names not in LEFT_OUT]
