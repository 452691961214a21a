"""Compares Fossick's answers with git's, on samples of one repository."""

import contextlib
import json
import random
import re

from harness.client import Server
from harness.git import git_version
from harness.oracle import Oracle, is_served, is_utf8


class Comparison:
    def __init__(self, server, oracle, seed=0):
        self.server = server
        self.oracle = oracle
        self.seed = seed
        self.commits = oracle.log()

    def sample(self, population, count, purpose):
        population = list(population)
        return random.Random(f"{self.seed} {purpose}").sample(
            population, min(count, len(population))
        )

    def check(self, tool, **arguments):
        """Returns the answer on which both agree."""
        expected = getattr(self.oracle, tool)(**arguments)
        assert_same(self.server.answer(tool, **arguments), expected, f"{tool} {arguments}")
        return expected

    def tree(self, revision):
        """The served paths of a commit, with their modes."""
        rows = self.oracle.git("ls-tree", "-r", "-t", "-z", revision).split(b"\0")[:-1]
        return {
            name.decode(): facts[:6]
            for facts, name in (row.split(b"\t", 1) for row in rows)
            if is_served(name)
        }

    def revisions(self, count, purpose):
        return [entry["commit"] for entry in self.sample(self.commits, count, purpose)]

    def paths(self, count, purpose):
        """Files and folders, of the pin and of older commits."""
        trees = [self.tree(revision) for revision in [self.oracle.pin, *self.revisions(3, purpose)]]
        folders = sorted(
            {path for tree in trees for path, mode in tree.items() if mode == b"040000"}
        )
        chosen = self.sample(folders, count // 4, purpose)
        return chosen + self.sample(sorted(set().union(*trees)), count - len(chosen), purpose)

    def text_files(self, count, purpose, revision=None):
        """Yields paths, with their numbers of lines."""
        revision = revision or self.oracle.pin
        files = [path for path, mode in self.tree(revision).items() if mode.startswith(b"100")]
        for path in self.sample(files, len(files), purpose):
            content = self.oracle.git("cat-file", "blob", f"{revision}:{path}")
            if count > 0 and content and b"\0" not in content and is_utf8(content):
                count -= 1
                yield path, len(re.findall(rb"[^\n]*\n|[^\n]+", content))
            if count == 0:
                return

    def ranges(self, count, purpose):
        """Pairs of any two commits, so that many are unrelated or the wrong way round."""
        pairs = zip(
            self.revisions(count, purpose), self.revisions(count, purpose + " to"), strict=True
        )
        return [{"from": start, "to": end} for start, end in pairs]

    def needles(self, count):
        words = set()
        for revision in self.revisions(count, "needles"):
            for path, _ in self.text_files(2, "needles", revision):
                words |= set(re.findall(r"\w{4,40}", self.oracle.show(path, revision), re.ASCII))
        return self.sample(sorted(words), count, "needles")

    def check_logs(self, count):
        self.check("log")
        paths = self.paths(count, "log")
        for path in paths:
            self.check("log", path=path)
        for span in self.ranges(count, "log"):
            self.check("log", range=span)
        for path, span in zip(paths, self.ranges(count, "path log"), strict=False):
            self.check("log", path=path, range=span)

    def check_patches(self, count):
        for entry in self.sample(self.commits, count, "patches"):
            if entry["parents"] or not (self.oracle.view / "shallow").exists():
                expected = self.oracle.diff(next(iter(entry["parents"]), None), entry["commit"])
                assert_same(
                    self.server.answer("diff", head=entry["commit"]), expected, entry["commit"]
                )

    def check_blames(self, count, **arguments):
        for path, lines in self.text_files(count, f"blame {arguments}"):
            self.check("show", path=path)
            whole = self.check("blame", path=path, **arguments)
            start = random.Random(path).randint(1, lines)
            end = min(lines, start + 39)
            part = self.server.answer(
                "blame", path=path, startLine=start, endLine=end, grouped=True, **arguments
            )
            assert_same(part, whole[start - 1 : end], f"blame {path} {start},{end}")

    def check_searches(self, needles):
        return sum(len(self.check("search", needle=needle)) for needle in needles)

    def check_five_tools(self, count, needles):
        self.check_logs(count)
        self.check_patches(4 * count)
        self.check_blames(2 * count)
        assert self.check_searches(needles) > 0

    def check_line_search(self, needle, **arguments):
        """git names the commits and files. The lines are checked against its patches."""
        found = self.server.answer("search", needle=needle, mode="lines", **arguments)
        lines = {match["commit"]: match.pop("lines") for match in found}
        assert_same(
            found, self.oracle.search(needle, mode="lines", **arguments), f"lines of {needle}"
        )
        for match in self.sample(found, 5, needle):
            files = self.oracle.diff(
                next(iter(match["parents"]), None), match["commit"], match["files"]
            )
            # A change of type is one comparison for -G, and two sections in a patch.
            files = [
                file
                for file in files
                if file["patch"].count("\ndiff --git ") == 0 and file["path"] in match["files"]
            ]
            expected = [
                line for file in files for line in changed_lines(file) if needle in line["text"]
            ]
            served = [
                line
                for line in lines[match["commit"]]
                if any(line["path"] == file["path"] for file in files)
            ]
            assert_same(
                uncut(served, expected), expected, f"lines of {needle} in {match['commit']}"
            )

    def check_grep(self, needle, **arguments):
        expected = self.oracle.grep(needle, **arguments)
        found = self.server.answer("grep", needle=needle, **arguments)
        assert_same(uncut(found, expected), expected, f"grep {needle} {arguments}")

    def check_follow(self, path):
        expected = self.oracle.log(path=path, follow=True)
        found = self.server.answer("log", path=path, follow=True)
        statuses = self.oracle.git(
            "log", "--follow", "--name-status", "--format=", "HEAD", "--", path
        )
        follows_a_copy = re.search(rb"(?m)^C\d+\t", statuses)
        assert_same(found[: len(expected)] if follows_a_copy else found, expected, f"follow {path}")

    def check_tags(self, count):
        newest_first = sorted(self.oracle.tags(), key=lambda tag: -tag[0])
        served = [(tag["name"], tag["commit"]) for tag in self.server.answer("tags")]
        assert_same(served, [(name, commit) for _, name, commit in newest_first], "tags")
        for entry in self.sample(self.commits, count, "commit"):
            page = self.server.answer("commit", revision=entry["commit"])
            assert_same([{key: page.get(key) for key in entry}], [entry], "commit")
            assert page["firstTags"] == [
                name for _, name, _ in self.oracle.tags("--contains", entry["commit"])[:5]
            ]
            if page["files"] is not None:
                expected = self.oracle.diff(
                    next(iter(entry["parents"]), None), entry["commit"], summary=True
                )
                assert_same(page["files"], expected, f"files of {entry['commit']}")

    def check_options(self, count, needles):
        """Everything beyond the five tools' plain forms."""
        self.check_tags(count)
        self.check("log", firstParent=True)
        dates = sorted(entry["date"] for entry in self.sample(self.commits, 2, "dates"))
        self.check("log", since=dates[0], until=dates[-1])
        for path, span in zip(
            self.paths(count, "first"), self.ranges(count, "first"), strict=False
        ):
            self.check("log", path=path, firstParent=True)
            self.check("log", path=path, range=span, firstParent=True)
        for revision in self.revisions(count, "files"):
            self.check("files", revision=revision)
            self.check("files", revision=revision, recursive=True)
        for needle, revision in zip(needles, self.revisions(len(needles), "grep"), strict=False):
            self.check_grep(needle, revision=revision)
            self.check_grep(needle.swapcase(), ignoreCase=True)
            self.check_line_search(needle)
            self.check("search", needle=needle, firstParent=True, untilMatch=True)

    def check_diff_options(self, spans):
        for span in spans:
            ends = {"base": span["from"], "head": span["to"]}
            self.check("diff", **ends, summary=True)
            self.check("diff", **ends, summary=True, status=["added", "typechanged"])
            self.check("diff", **ends, ignoreWhitespace=True)
            self.check("diff", **ends, ignoreWhitespace=True, summary=True)
            # Fossick pairs no screened name, so git is shown none.
            names = self.oracle.git(
                "diff", "--name-only", "--no-renames", "-z", span["from"], span["to"]
            )
            if git_version() >= (2, 44) and all(map(is_served, names.split(b"\0"))):
                self.check("diff", **ends, renames=True)
                self.check(
                    "diff", **ends, renames=True, summary=True, status=["renamed", "deleted"]
                )


def changed_lines(file):
    numbers = {}
    for line in file["patch"].split("\n"):
        if header := re.match(r"@@ -(\d+)\S* \+(\d+)", line):
            numbers = {"-": int(header[1]), "+": int(header[2])}
        elif numbers and line[:1] in ("+", "-"):
            yield {
                "path": file["path"],
                "sign": line[0],
                "line": numbers[line[0]],
                "text": line[1:],
            }
            numbers[line[0]] += 1
        elif numbers and line[:1] == " ":
            numbers = {sign: number + 1 for sign, number in numbers.items()}


def uncut(served, expected):
    """Gives each long line that was cut its whole text back, if it is a part of that."""
    for line, whole in zip(served, expected, strict=False):
        line.pop("lossy", None)
        if line.pop("truncated", False) and line["text"] in whole["text"]:
            line["text"] = whole["text"]
    return served


def is_screened_form(ours, theirs):
    """True if an entry differs from git's only by a private key or by people in its subject."""
    if not isinstance(ours, dict):
        return False
    if ours.get("withheld") == "credential":
        return ours["path"] == theirs["path"]
    subject = theirs.get("subject", "")
    if not re.search(r"(?i)@|[- ](by|to) ?:|\b(cc|author):", subject):
        return False
    rest = iter(subject)
    is_part = all(character in rest for character in ours["subject"].replace("<email>", ""))
    others = {"subject": "", "subjectTruncated": True}
    return (is_part or "subjectTruncated" in theirs) and ours | others == theirs | others


def assert_same(actual, expected, what):
    """Reports only the first difference, since answers can be huge."""
    if actual != expected and isinstance(actual, list):
        pairs = zip(actual, expected, strict=False)
        screened = [
            theirs if ours != theirs and is_screened_form(ours, theirs) else ours
            for ours, theirs in pairs
        ]
        actual = screened + actual[len(screened) :]
    if actual == expected:
        return
    pairs = enumerate(zip(actual, expected, strict=False))
    index = next(
        (i for i, (ours, theirs) in pairs if ours != theirs), min(len(actual), len(expected))
    )
    raise AssertionError(
        f"{what}: {len(actual)} against git's {len(expected)}; they differ at {index}:\n"
        f"ours: {str(actual[index : index + 1])[:3000]}\n"
        f"git:  {str(expected[index : index + 1])[:3000]}"
    )


@contextlib.contextmanager
def compare(repository, seed=0, oracle_repository=None, **limits):
    with Server(repository, "--keep-generated", **limits) as server:
        yield Comparison(server, Oracle(oracle_repository or repository), seed)


def compare_partial(copy, origin):
    """A partial clone must answer as its origin does, or refuse. Returns which it did."""
    outcomes = set()
    with (
        compare(copy, oracle_repository=origin) as comparison,
        Server(origin, "--keep-generated") as whole,
    ):
        comparison.check("log")
        calls = [("diff", {"head": commit}) for commit in comparison.revisions(20, "partial")]
        for path, _ in comparison.text_files(8, "partial"):
            calls += [(tool, {"path": path}) for tool in ("show", "blame", "log")]
        for tool, arguments in calls:
            result = comparison.server.result(tool, **arguments)
            outcomes.add(result["isError"])
            if result["isError"]:
                assert result["_meta"]["fossick/refusal"]["code"] == "history-object-unavailable"
                continue
            page, expected = json.loads(result["content"][0]["text"]), whole.page(tool, **arguments)
            assert set(page.pop("labels")) == {"history-partial-clone", *expected.pop("labels")}
            key = {"diff": "files", "show": "text", "blame": "lines", "log": "commits"}[tool]
            assert page[key][:3] == expected[key][:3]
    return outcomes
