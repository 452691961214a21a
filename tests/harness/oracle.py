"""What git answers, in the shapes of Fossick's joined pages.

Each method takes the arguments of the tool of its name. Generated paths are kept, so the reader
under test needs --keep-generated.
"""

import hashlib
import itertools
import os
import re
import shutil
import tempfile
from pathlib import Path

from harness.git import git, git_text

# The credential paths that public repositories have. tests/api has the whole list.
CREDENTIAL = re.compile(
    rb"(^|/)(\.env([._-][^/]*)?(?<!example)(?<!sample)(?<!template)(?<!dist)|\.npmrc|\.pypirc"
    rb"|[._]netrc|\.git-credentials|\.htpasswd|credentials\.json|secring\.gpg"
    rb"|[^/]*\.(pem|key|p8|p12|pfx|jks|keystore)|id_(rsa|dsa|ecdsa|ed25519)[^/.]*)\Z"
    rb"|(^|/)(\.aws|\.ssh|\.gnupg|\.kube|\.config/gcloud)/",
    re.IGNORECASE,
)
FORMAT = "--format=%x00%x00%H%x00%P%x00%cI%x00%s%x00"
STATUSES = {"A": "added", "D": "deleted", "M": "modified", "T": "typechanged", "R": "renamed"}
KINDS = {b"040000": "folder", b"120000": "symlink", b"160000": "submodule"}


def lossy(data):
    return data.decode(errors="replace")


def is_utf8(data):
    return lossy(data).encode() == data


def is_served(path):
    return is_utf8(path) and not CREDENTIAL.search(path)


def unquote(name):
    if not name.startswith(b'"'):
        return name
    return name[1:-1].decode("unicode_escape").encode("latin-1")


def flags_for(arguments, **spellings):
    return [flag for name, flag in spellings.items() if arguments.get(name)]


def commit_entry(commit, parents, date, subject):
    entry = {"commit": commit.decode(), "parents": parents.decode().split()}
    entry["date"] = None if date in (b"%cI", b"") else date.decode().replace("+00:00", "Z")
    served = lossy(subject).encode()
    entry["subject"] = served[:1024].decode(errors="ignore")
    return entry | ({"subjectTruncated": True} if len(served) > 1024 else {})


class Oracle:
    """Asks git through a bare view of the objects, where no setting or attribute applies.

    With a `cache` folder, each of git's answers is kept for later runs.
    """

    def __init__(self, repository, cache=None):
        self.pin = git_text(repository, "rev-parse", "HEAD")
        self.cache = cache
        self.scratch = tempfile.TemporaryDirectory(prefix="fossick-oracle-")
        self.view = Path(self.scratch.name)
        common = Path(repository, git_text(repository, "rev-parse", "--git-common-dir")).resolve()
        object_format = "sha1" if len(self.pin) == 40 else "sha256"
        git(self.view, "init", "--bare", "--template=", f"--object-format={object_format}")
        git(self.view, "config", "core.commitGraph", "false")
        (self.view / "objects/info/alternates").write_text(f"{common}/objects\n")
        (self.view / "HEAD").write_text(self.pin + "\n")
        tags = git(repository, "for-each-ref", "--format=%(objectname) %(refname)", "refs/tags")
        (self.view / "packed-refs").write_bytes(tags)
        if (common / "shallow").exists():
            shutil.copy(common / "shallow", self.view)

    def git(self, *arguments, **options):
        if self.cache is None:
            return git(self.view, *arguments, **options)
        key = hashlib.sha256(repr((self.pin, arguments, options)).encode()).hexdigest()
        kept = Path(self.cache, key)
        if not kept.exists():
            kept.with_suffix(".part").write_bytes(git(self.view, *arguments, **options))
            kept.with_suffix(".part").rename(kept)
        return kept.read_bytes()

    def walk(self, arguments, *flags, paths=()):
        """Yields each commit's entry, and the bytes that git prints after it."""
        ends = arguments.get("range", {})
        span = (ends["from"] + ".." if "from" in ends else "") + ends.get("to", "HEAD")
        flags += tuple(flags_for(arguments, firstParent="--first-parent"))
        output = self.git("log", FORMAT, *flags, span, "--", *paths)
        fields = re.split(rb"\0\0([0-9a-f]{40,64})\0([^\0]*)\0([^\0]*)\0([^\0]*)\0", output)
        for i in range(1, len(fields), 5):
            yield commit_entry(*fields[i : i + 4]), fields[i + 4]

    def log(self, **arguments):
        flags = flags_for(arguments, follow="--follow")
        for name, flag in (
            ("since", "--since-as-filter"),
            ("until", "--until"),
            ("message", "--grep"),
        ):
            flags += [f"{flag}={arguments[name]}", "-F"] if name in arguments else []
        paths = [arguments["path"]] if "path" in arguments else []
        if not arguments.get("follow"):
            return [entry for entry, _ in self.walk(arguments, *flags, paths=paths)]
        entries = []
        for entry, rest in self.walk(arguments, *flags, "--name-status", paths=paths):
            status, *names = rest.strip(b"\n").split(b"\t")
            name = unquote(names[-1]).decode()
            entries.append(entry | ({} if name == paths[0] else {"path": name}))
            if status.startswith(b"C"):  # Fossick follows no copies.
                break
        return entries

    def search(self, needle, paths=(), mode="count", **arguments):
        pattern = re.sub(r"[][\\.*^$+?(){}|]", r"\\\g<0>", needle)
        flag = "-S" + needle if mode == "count" else "-G" + pattern
        cuts = (self.view / "shallow").read_text() if (self.view / "shallow").exists() else ""
        matches = []
        for entry, rest in self.walk(arguments, flag, "--no-renames", "--name-only", paths=paths):
            names = [unquote(name) for name in rest.split(b"\n") if name]
            if files := [name.decode() for name in names if is_served(name)]:
                cut = entry["commit"] in cuts and b"\nparent " in self.git(
                    "cat-file", "commit", entry["commit"]
                )
                matches.append(entry | {"files": files} | ({"atShallowCut": True} if cut else {}))
        return matches

    def show(self, path, revision="HEAD", **_):
        return lossy(self.git("cat-file", "blob", f"{revision}:{path}"))

    def blame(self, path, revision="HEAD", **arguments):
        flags = flags_for(arguments, ignoreWhitespace="-w")
        if "startLine" in arguments:
            flags.append(f"-L{arguments['startLine']},{arguments.get('endLine', '')}")
        output = self.git("blame", "--line-porcelain", *flags, revision, "--", path)
        pattern = rb"^([0-9a-f]{40,64}) (\d+) (\d+).*\n(?:.*\n)*?filename (.*)\n\t(.*)"
        lines = []
        for commit, source, line, quoted, text in re.findall(pattern, output, re.MULTILINE):
            entry = {"line": int(line), "commit": commit.decode(), "sourceLine": int(source)}
            if (name := unquote(quoted)) != path.encode():
                entry |= (
                    {"sourcePath": name.decode()}
                    if is_served(name)
                    else {"sourcePathWithheld": True}
                )
            lines.append(entry | {"text": lossy(text)})
        return lines

    def diff(self, base, head, paths=(), **arguments):
        if base is None:
            base = git_text(self.view, "hash-object", "-t", "tree", os.devnull)
        renames = "-M" if arguments.get("renames") else "--no-renames"

        def ask(*flags):
            return self.git("diff", renames, *flags, base, head, "--", *paths)

        fields = iter(ask("--name-status", "-z").split(b"\0")[:-1])
        changes = []
        for status in fields:
            old = {"oldPath": next(fields)} if status.startswith(b"R") else {}
            changes.append({"status": STATUSES[chr(status[0])], "path": next(fields)} | old)
        spacing = flags_for(arguments, ignoreWhitespace="-w")
        if arguments.get("summary"):
            files = with_counts(changes, ask("--numstat", "-z", *spacing))
        else:
            files = with_patches(changes, ask("--full-index", *spacing))
        return [
            {
                key: value.decode() if isinstance(value, bytes) else value
                for key, value in file.items()
            }
            for status, file in files
            if is_served(file["path"]) and status in arguments.get("status", STATUSES.values())
        ]

    def files(self, path="", revision="HEAD", recursive=False):
        flags = ["-r"] if recursive else []
        output = self.git(
            "ls-tree", "-l", "-z", *flags, revision, "--", *([path + "/"] if path else [])
        )
        entries = []
        for row in output.split(b"\0")[:-1]:
            facts, name = row.split(b"\t", 1)
            mode, _, _, size = facts.split()
            if is_served(name + (b"/" if mode == b"040000" else b"")):
                size = None if size == b"-" else int(size)
                entries.append(
                    {"path": name.decode(), "kind": KINDS.get(mode, "file"), "bytes": size}
                )
        return entries

    def grep(self, needle, revision="HEAD", paths=(), **arguments):
        flags = ["-F", "-I", "-n", "-z", *flags_for(arguments, ignoreCase="-i")]
        output = self.git("grep", *flags, "-e", needle, revision, "--", *paths, accepted=(0, 1))
        rows = re.findall(rb"[^:]*:([^\0]*)\0(\d+)\0(.*)\n", output)
        return [
            {"path": name.decode(), "line": int(line), "text": lossy(text)}
            for name, line, text in rows
            if is_served(name)
        ]

    def tags(self, *flags):
        """The names of the tags in scope, oldest first, with their commits and dates."""
        names = self.git("tag", "--merged", "HEAD", *flags).decode().split()
        peeled = "".join(f"refs/tags/{name}^{{commit}}\n" for name in names).encode()
        commits = self.git("cat-file", "--batch-check=%(objectname)", stdin=peeled).decode().split()
        shown = self.git("log", "--no-walk", "--format=%H %ct", "HEAD", *commits).decode()
        dates = dict(line.split() for line in shown.splitlines())
        return sorted(
            (int(dates[commit]), name, commit) for name, commit in zip(names, commits, strict=True)
        )


def with_counts(changes, numstat):
    counts = {}
    fields = iter(numstat.split(b"\0")[:-1])
    for field in fields:
        added, removed, path = field.split(b"\t", 2)
        path = path or [next(fields), next(fields)][1]
        counts[path] = (
            {"added": None, "removed": None}
            if added == b"-"
            else {"added": int(added), "removed": int(removed)}
        )
    return [
        (change["status"], change | counts[change["path"]])
        for change in changes
        if change["path"] in counts
    ]


def with_patches(changes, output):
    sections = re.split(rb"(?m)^(?=diff --git )", output)[1:]
    by_header = itertools.groupby(sections, key=lambda section: section.split(b"\n", 1)[0])
    patches = [(unquote_header(header), b"".join(group)) for header, group in by_header][::-1]
    files = []
    for change in changes:
        # With -w, git leaves out a file in which nothing else changed.
        if patches and patches[-1][0] == b"diff --git a/%s b/%s" % (
            change.get("oldPath", change["path"]),
            change["path"],
        ):
            patch = patches.pop()[1]
            file = {key: value for key, value in change.items() if key != "status"} | {
                "patch": lossy(patch)
            }
            files.append((change["status"], file | ({} if is_utf8(patch) else {"lossy": True})))
    assert not patches
    return files


def unquote_header(header):
    return re.sub(rb'"(?:[^"\\]|\\.)*"', lambda quoted: unquote(quoted[0]), header)
