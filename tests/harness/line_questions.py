"""Compares logs of lines, blames through moves, and statistics with git's."""

import re
import time
from collections import defaultdict

from harness.comparison import assert_same
from harness.git import git
from harness.oracle import CREDENTIAL, is_served, is_utf8
from harness.questions import Questions, joined, walk_flags

BLAME_FLAGS = {"moves": "-M", "copies": "-C", "ignoreWhitespace": "-w"}


class LineQuestions(Questions):
    def random_ranges(self, count, longest=40):
        """Yields a text file of HEAD, and its first and last line."""
        rows = git(self.repository, "ls-tree", "-r", "-z", "HEAD").split(b"\0")[:-1]
        names = [row.split(b"\t", 1)[1] for row in rows if row.startswith(b"100")]
        names = [name.decode() for name in names if is_served(name)]
        while count > 0:
            path = self.rng.choice(names)
            content = git(self.repository, "cat-file", "blob", f"HEAD:{path}")
            if (lines := content.count(b"\n")) and b"\0" not in content and is_utf8(content):
                start = self.rng.randint(1, lines)
                yield path, start, min(lines, start + self.rng.randrange(longest))
                count -= 1

    def check_line_log(self, path, start, end, **walk):
        asked = {"path": path, "startLine": start, "endLine": end, **walk}
        served = joined(self.listed("log", "commits", include=["patch"], **asked))
        flags = [f"-L{start},{end}:{path}", "--full-index", *walk_flags(walk)[:-1]]
        printed = re.split("\x01([0-9a-f]{40})\n", self.git("log", "--format=%x01%H", *flags))[1:]
        if any(entry.get("pathWithheld") for entry in served):
            return
        assert [entry["commit"] for entry in served] == printed[::2], asked
        for entry, patch in zip(served, printed[1::2], strict=True):
            if not any("withheld" in each for each in entry["patch"]):
                text = "".join(each["patch"] for each in entry["patch"])
                lines = (each.strip("\n").split("\n") for each in (text, patch))
                assert_same(*lines, f"{asked} {entry['commit']}")

    def check_blame(self, path, start, end, ignoreRevisions=(), **options):  # noqa: N803
        flags = [BLAME_FLAGS[name] for name in options]
        flags += [f"--ignore-rev={commit}" for commit in ignoreRevisions]
        printed = self.git(
            "blame", "--line-porcelain", *flags, f"-L{start},{end}", "HEAD", "--", path
        )
        expected = re.findall(
            r"(?ms)^([0-9a-f]{40}) (\d+) .*?^(?:previous (\w+) [^\n]*\n)?filename ([^\n]*)", printed
        )
        if any(CREDENTIAL.search(each[3].strip('"').encode()) for each in expected):
            return
        asked = {"path": path, "startLine": start, "endLine": end, "previous": True, **options}
        pages = self.server.pages("blame", ignoreRevisions=ignoreRevisions, **asked)
        served = [
            (
                run["commit"],
                str(run["sourceLine"] + i),
                (page["commits"][run["commit"]] | run).get("previous", {}).get("commit", ""),
                run.get("sourcePath", path),
            )
            for page in pages
            for run in page["runs"]
            for i in range(run["text"].count("\n") + 1)
        ]
        # git quotes some names.
        assert [each[:3] for each in served] == [each[:3] for each in expected], asked
        assert all(a[3] == b[3] or b[3][0] == '"' for a, b in zip(served, expected, strict=True))

    def numstat(self, walk, *flags):
        """Yields each commit's time, date and author, and its files with their counts."""
        shape = "--format=%x01%ct%x02%cI%x02%aN%x02"
        printed = self.git("log", "--numstat", "-z", shape, *flags, *walk_flags(walk))
        for commit in re.split("\x01(?=\\d+\x02)", printed)[1:]:
            seconds, date, author, files = commit.split("\x02", 3)
            rows = re.findall(r"(\d+|-)\t(\d+|-)\t(?:\0[^\0]*\0)?([^\0]*)\0", files)
            counts = {name: [int(n.replace("-", "0")) for n in pair] for *pair, name in rows}
            yield int(seconds), date, author, counts

    def check_stats(self, by, depth=1, **walk):
        rows, total = defaultdict(lambda: [set(), 0, 0, (-1, "")]), 0
        for total, (seconds, date, author, counts) in enumerate(
            self.numstat(walk, *["--full-diff"] * (by == "partner")), 1
        ):
            shared = {"author": author, "month": time.strftime("%Y-%m", time.gmtime(seconds))}.get(
                by
            )
            for path, (added, removed) in [*counts.items(), *[("", (0, 0))] * bool(shared)]:
                if by == "partner" and f"{path}/".startswith(f"{walk['paths'][0]}/"):
                    continue
                folder = "/".join(path.split("/")[:-1][:depth]) or "."
                row = rows[shared or (folder if by == "folder" else path)]
                row[0].add(total)
                is_read = not CREDENTIAL.search(path.encode())
                row[1:3] = row[1] + added * is_read, row[2] + removed * is_read
                row[3] = max(row[3], (seconds, date), key=lambda pair: pair[0])
        expected = [
            {
                "key": key,
                "commits": len(ids),
                "added": added,
                "removed": removed,
                "lastDate": last[1],
            }
            for key, (ids, added, removed, last) in sorted(rows.items(), reverse=by == "month")
        ]
        if by != "month":
            expected.sort(key=lambda row: -row["commits"])
        pages = self.server.pages("stats", by=by, depth=depth, limit=500, **walk)
        assert [row for page in pages for row in page["rows"]] == expected, (by, walk)
        assert pages[0]["commitCount"] == total
