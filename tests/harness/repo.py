"""Builds repositories with git, with the same ids on every run."""

import shutil
from pathlib import Path

from harness.git import git, git_text

EPOCH = 1_600_000_000
FILE, EXECUTABLE, SYMLINK, SUBMODULE = "100644", "100755", "120000", "160000"


def as_bytes(text):
    return text.encode(errors="surrogateescape") if isinstance(text, str) else text


def data(content):
    return b"data %d\n%s\n" % (len(as_bytes(content)), as_bytes(content))


def file_command(path, entry):
    """`entry` is None to delete, a file's content, or a mode with the content."""
    quoted = b'"%s"' % b"".join(b"\\%03o" % byte for byte in as_bytes(path))
    if entry is None:
        return b"D %s\n" % quoted
    mode, content = entry if isinstance(entry, tuple) else (FILE, entry)
    if mode == SUBMODULE:
        return b"M 160000 %s %s\n" % (as_bytes(content), quoted)
    return b"M %s inline %s\n%s" % (mode.encode(), quoted, data(content))


def commit_command(mark, files, message, parents, date, branch="main", zone="+0000", author=None):
    """A commit for `git fast-import`. `files` are its changes from the first parent."""
    lines = [f"reset refs/heads/{branch}", f"commit refs/heads/{branch}", f"mark :{mark}"]
    lines += [f"author {author} {date - 60} {zone}"] if author else []
    lines.append(f"committer Test Writer <writer@example.invalid> {date} {zone}\n")
    links = [f"{'merge' if i else 'from'} {parent}\n" for i, parent in enumerate(parents)]
    in_order = sorted(files.items(), key=lambda item: item[1] is not None)
    changes = [file_command(path, entry) for path, entry in in_order]
    return "\n".join(lines).encode() + data(message) + "".join(links).encode() + b"".join(changes)


class Repo:
    def __init__(self, path, *init_flags, bare=True):
        self.path = Path(path)
        self.path.mkdir(parents=True, exist_ok=True)
        self.git_dir = self.path if bare else self.path / ".git"
        self.head = None
        self.clock = EPOCH
        self.git("init", "--template=", "-b", "main", *init_flags, *(["--bare"] if bare else []))

    def __fspath__(self):
        return str(self.path)

    def git(self, *arguments, **options):
        return git_text(self.path, *arguments, **options)

    def fast_import(self, stream):
        return self.git("-c", "fastimport.unpackLimit=0", "fast-import", "--force", stdin=stream)

    def commits(self, changes, parents=None, branch="main"):
        """Makes a line of commits from pairs of files and a message, and returns their ids."""
        if parents is None:
            parents = [self.head] if self.head else []
        stream = []
        for mark, (files, message) in enumerate(changes, 1):
            self.clock += 3600
            stream.append(commit_command(mark, files, message, parents, self.clock, branch))
            stream.append(b"\nget-mark :%d\n" % mark)
            parents = [f":{mark}"]
        ids = self.fast_import(b"".join(stream)).split()
        if branch == "main":
            self.head = ids[-1]
        return ids

    def commit(self, files, message="change", **options):
        return self.commits([(files, message)], **options)[0]

    def put(self, kind, content):
        """Stores a loose object without checking it, and returns its id."""
        return self.git("hash-object", "-w", "-t", kind, "--literally", "--stdin", stdin=content)

    def packs(self):
        return sorted((self.git_dir / "objects/pack").glob("*.pack"))

    def repack(self, *flags):
        self.git("repack", "-adfq", *flags)
        return self

    def unpack(self):
        """Makes every object loose."""
        contents = [pack.read_bytes() for pack in self.packs()]
        shutil.rmtree(self.git_dir / "objects/pack")
        for content in contents:
            self.git("unpack-objects", "-q", stdin=content)
        return self

    def loose_path(self, name):
        object_id = self.git("rev-parse", name)
        return self.git_dir / "objects" / object_id[:2] / object_id[2:]


def clone(source, target, *flags):
    """A bare clone that cannot reach its origin afterwards."""
    git(source, "config", "uploadpack.allowFilter", "true")
    git(source, "clone", "-q", "--bare", "--template=", *flags, f"file://{Path(source)}", target)
    git(target, "config", "remote.origin.url", "/nonexistent")
    return Path(target)


def overwrite(path, content):
    """Replaces a file, even a read-only one, without touching other links to it."""
    Path(path).unlink()
    Path(path).write_bytes(content)
