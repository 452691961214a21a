"""Asks a live reader and git the same questions, and compares the answers."""

import random
import re

from harness.git import git
from harness.oracle import CREDENTIAL, STATUSES, lossy

WALK_FLAGS = {
    "firstParent": lambda _: ["--first-parent"],
    "all": lambda _: ["--branches", "--remotes", "--tags", "HEAD"],
    "merges": lambda which: ["--no-merges" if which == "none" else "--merges"],
    "author": lambda text: [f"--author={text}"],
    "message": lambda text: [f"--grep={text}"],
    "since": lambda date: [f"--since-as-filter={date}"],
    "until": lambda date: [f"--until={date}"],
    "status": lambda names: ["--diff-filter=" + "".join(name[0].upper() for name in names)],
    "reverse": lambda _: ["--reverse"],
    "ignoreCase": lambda _: ["-i"],
    "range": lambda ends: [f"{ends['from']}..{ends['to']}" if "from" in ends else ends["to"]],
}


def walk_flags(arguments):
    flags = [
        word
        for name, value in arguments.items()
        for word in WALK_FLAGS.get(name, lambda _: [])(value)
    ]
    flags += ["-E" if arguments.get("regex") else "-F"]
    flags += [] if arguments.get("renames", True) else ["--no-renames"]
    return [*flags, "--", *arguments.get("paths", [])]


def joined(parts):
    """Commits that went on over a page's end, made whole again."""
    commits = []
    for part in parts:
        if not commits or commits[-1]["commit"] != part["commit"]:
            commits.append(part)
            continue
        commits[-1] |= {key: part[key] for key in ("committer",) if key in part}
        for key in ("files", "body", "changes", "patch"):
            if key in part:
                commits[-1][key] = commits[-1].get(key, part[key][:0]) + part[key]
    return commits


def sections_of(patch):
    """A patch's sections, without those of credential files."""
    sections = re.split(r"(?m)^(?=diff --git )", patch)[1:]
    names = (re.findall(r'^diff --git "?a/(.*?)"? "?b/(.*?)"?\n', each)[0] for each in sections)
    return [
        each
        for each, pair in zip(sections, names, strict=True)
        if not any(CREDENTIAL.search(name.encode()) for name in pair)
    ]


class Questions:
    def __init__(self, server, repository, seed=0):
        self.server, self.repository, self.rng = server, repository, random.Random(seed)
        self.commits = self.git("rev-list", "HEAD").split()

    def git(self, *arguments, **options):
        plain = {"GIT_LITERAL_PATHSPECS": "0"}
        return lossy(git(self.repository, *arguments, environment=plain, **options))

    def listed(self, tool, key, **arguments):
        return [entry for page in self.server.pages(tool, **arguments) for entry in page[key]]

    def check_log(self, **arguments):
        served = [entry["commit"] for entry in self.listed("log", "commits", **arguments)]
        assert served == self.git("log", "-s", "--format=%H", *walk_flags(arguments)).split(), (
            arguments
        )

    def check_included(self, tool="log", flags=(), **arguments):
        include = ["body", "changes", "patch", "committer"]
        key = "commits" if tool == "log" else "matches"
        served = joined(self.listed(tool, key, include=include, **arguments))
        shape = "--format=%x01%H%x02%aN <%aE> %aI%x02%cN%x02%b%x02"
        printed = self.git("log", "-p", "--full-index", shape, *flags, *walk_flags(arguments))
        expected = [
            each.split("\x02", 4) for each in re.split("\x01(?=[0-9a-f]{40}\x02)", printed)[1:]
        ]
        if tool == "search":  # It never looks into a credential file.
            expected = [each for each in expected if sections_of(each[4])]
        assert [entry["commit"] for entry in served] == [each[0] for each in expected], arguments
        for entry, (commit, author, committer, body, patch) in zip(served, expected, strict=True):
            assert "{name} <{email}> {date}".format(**entry["author"]) == author
            assert (entry["committer"]["name"], entry["body"]) == (committer, body)
            if not any("withheld" in each for each in entry["patch"]) and ".pem" not in patch:
                assert "".join(each["patch"] for each in entry["patch"]) == patch.lstrip("\n"), (
                    commit
                )
            assert {each["path"] for each in entry["changes"]} == {
                each["path"] for each in entry["patch"]
            }

    def check_search(self, **arguments):
        needle, is_regex = arguments["needle"], arguments.get("regex")
        if arguments.get("mode") == "lines":
            flags = ["-G", needle if is_regex else re.escape(needle)]
        else:
            flags = ["-S", needle, *(["--pickaxe-regex"] if is_regex else [])]
        self.check_included("search", flags, **arguments)

    def check_grep(self, needle, paths=(), **arguments):
        flags = [
            "-E" if arguments.get("regex") else "-F",
            *(["-i"] if arguments.get("ignoreCase") else []),
        ]
        printed = self.git(
            "grep", "-I", "-c", "-z", *flags, "-e", needle, "HEAD", "--", *paths, accepted=(0, 1)
        )
        expected = [
            (path, int(count)) for path, count in re.findall(r"HEAD:([^\0]*)\0(\d+)\n", printed)
        ]
        served = self.listed(
            "grep", "files", needle=needle, paths=paths, filesOnly=True, **arguments
        )
        assert [(each["path"], each["count"]) for each in served] == [
            each for each in expected if not CREDENTIAL.search(each[0].encode())
        ], needle

    def check_diff(self, base, head, context=3, paths=()):
        if not self.git("merge-base", base, head, accepted=(0, 1)):
            assert (
                self.server.code("diff", base=base, head=head, mergeBase=True)
                == "history-revision-invalid"
            )
            return
        arguments = {"base": base, "head": head, "mergeBase": True, "paths": paths}
        served = "".join(
            each.get("patch", "")
            for each in self.listed("diff", "files", context=context, **arguments)
        )
        printed = self.git("diff", "--full-index", f"-U{context}", f"{base}...{head}", "--", *paths)
        assert served == printed, arguments
        statuses = self.git("diff", "--name-status", f"{base}...{head}", "--", *paths)
        served = [
            each["status"] for each in self.listed("diff", "files", summary=True, **arguments)
        ]
        assert served == [STATUSES[line[0]] for line in statuses.splitlines()]

    def check_branches(self, base, contains=None):
        shape = f"--format=%(refname:lstrip=2) %(objectname) %(ahead-behind:{base})"
        shape += " %(upstream:lstrip=2)"
        flags = [f"--contains={contains}"] if contains else []
        expected = self.git(
            "for-each-ref", shape, *flags, "refs/heads", "refs/remotes"
        ).splitlines()
        served = [
            "{name} {commit} {ahead} {behind} ".format(**each) + each.get("upstream", "")
            for each in self.listed("branches", "branches", base=base, contains=contains)
        ]
        assert sorted(served) == sorted(line for line in expected if "/HEAD " not in line)

    def check_tags(self, contains):
        served = [each["name"] for each in self.listed("tags", "tags", contains=contains)]
        assert sorted(served) == sorted(self.git("tag", "--contains", contains).split())

    def check_name(self, name):
        expected = self.git(
            "rev-parse", "-q", "--verify", f"{name}^{{commit}}", accepted=(0, 1, 128)
        ).strip()
        if expected:
            assert (
                self.server.page("log", range={"to": name}, limit=1)["commits"][0]["commit"]
                == expected
            ), name
        else:
            assert self.server.code("log", range={"to": name}) == "history-revision-invalid", name

    def random_walk(self, globs, words, span=None):
        """Some of the arguments that log and search share."""
        rng, start = self.rng, self.rng.randrange(len(self.commits))
        end = self.commits[min(start + (span or len(self.commits) // 2), len(self.commits) - 1)]
        choices = {
            "firstParent": True,
            "all": True,
            "merges": rng.choice(["none", "only"]),
            "author": rng.choice(words),
            "message": rng.choice(words),
            "until": self.git("log", "-1", "--format=%cI", self.commits[start // 2]).strip(),
            "status": rng.sample(sorted(STATUSES.values()), 2),
            "reverse": True,
            "ignoreCase": True,
            "regex": True,
            "renames": False,
            "paths": rng.sample(globs, rng.choice([1, 1, 2])),
            "range": {"from": end, "to": self.commits[start]},
        }
        walk = {name: value for name, value in choices.items() if rng.random() < 0.22}
        if span:
            walk["range"] = choices["range"]
        if "range" in walk:
            walk.pop("all", None)
        return walk
