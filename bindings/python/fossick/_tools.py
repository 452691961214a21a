"""Generated from the tool table by bindings/types/generate.py. Do not edit."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from os import PathLike
from typing import Literal, TypedDict, cast

from fossick._core import Cancellation, Connection

__all__ = [
    "BlameLine",
    "BlamePage",
    "BlameRun",
    "ChangedLine",
    "Citation",
    "CitedRange",
    "CommitNote",
    "CommitPage",
    "DiffFile",
    "DiffPage",
    "FileEntry",
    "FilesPage",
    "GrepMatch",
    "GrepPage",
    "Limits",
    "LogEntry",
    "LogPage",
    "NeedleCounts",
    "Range",
    "Reader",
    "Refusal",
    "ScanRange",
    "SearchMatch",
    "SearchPage",
    "ShowPage",
    "TagEntry",
    "TagsPage",
]


class _BlameLine(TypedDict):
    line: int
    commit: str
    sourceLine: int
    text: str


class BlameLine(_BlameLine, total=False):
    sourcePath: str
    sourcePathWithheld: bool


class _BlamePage(TypedDict):
    commit: str
    path: str
    totalLines: int
    labels: list[str]


class BlamePage(_BlamePage, total=False):
    lines: list[BlameLine]
    runs: list[BlameRun]
    commits: dict[str, CommitNote]
    lossy: bool
    nextCursor: str


class _BlameRun(TypedDict):
    startLine: int
    commit: str
    sourceLine: int
    text: str


class BlameRun(_BlameRun, total=False):
    sourcePath: str
    sourcePathWithheld: bool


class _ChangedLine(TypedDict):
    path: str | None
    sign: str
    line: int
    text: str


class ChangedLine(_ChangedLine, total=False):
    truncated: bool
    lossy: bool


class _Citation(TypedDict):
    tool: str
    revisions: list[str]
    paths: list[str | None]
    ranges: list[CitedRange]
    labels: list[str]
    sha256: str


class Citation(_Citation, total=False):
    excludedPathCount: int
    matchedCommits: list[str]
    cursor: str
    nextCursor: str


class CitedRange(TypedDict):
    path: str | None
    unit: str
    start: int
    end: int


class _CommitNote(TypedDict):
    date: str | None
    subject: str | None


class CommitNote(_CommitNote, total=False):
    subjectWithheld: bool
    subjectTruncated: bool


class _CommitPage(TypedDict):
    commit: str
    parents: list[str]
    date: str | None
    subject: str | None
    body: str | None
    firstTags: list[str | None]
    outOfScopeTagCount: int
    files: list[DiffFile] | None
    excludedPathCount: int
    labels: list[str]


class CommitPage(_CommitPage, total=False):
    subjectWithheld: bool
    subjectTruncated: bool
    startByte: int
    endByte: int
    totalBytes: int
    bodyWithheld: bool
    redacted: bool
    nextCursor: str


class _DiffFile(TypedDict):
    path: str | None


class DiffFile(_DiffFile, total=False):
    oldPath: str
    status: str
    added: int | None
    removed: int | None
    patch: str
    startByte: int
    endByte: int
    totalBytes: int
    lossy: bool
    withheld: str


class _DiffPage(TypedDict):
    base: str | None
    head: str
    files: list[DiffFile]
    excludedPathCount: int
    labels: list[str]


class DiffPage(_DiffPage, total=False):
    unmatchedPaths: list[str]
    nextCursor: str


class FileEntry(TypedDict):
    path: str | None
    kind: str
    bytes: int | None


class _FilesPage(TypedDict):
    commit: str
    entries: list[FileEntry]
    excludedPathCount: int
    labels: list[str]


class FilesPage(_FilesPage, total=False):
    nextCursor: str


class _GrepMatch(TypedDict):
    path: str | None
    line: int
    text: str


class GrepMatch(_GrepMatch, total=False):
    before: list[str]
    after: list[str]
    truncated: bool
    lossy: bool


class _GrepPage(TypedDict):
    commit: str
    matches: list[GrepMatch]
    labels: list[str]


class GrepPage(_GrepPage, total=False):
    nextCursor: str


class _LogEntry(TypedDict):
    commit: str
    parents: list[str]
    date: str | None
    subject: str | None


class LogEntry(_LogEntry, total=False):
    subjectWithheld: bool
    subjectTruncated: bool
    path: str
    pathWithheld: bool


class _LogPage(TypedDict):
    commits: list[LogEntry]
    labels: list[str]


class LogPage(_LogPage, total=False):
    nextCursor: str


class NeedleCounts(TypedDict):
    path: str | None
    before: int
    after: int


class _Refusal(TypedDict):
    code: str
    category: str
    message: str
    remediation: str


class Refusal(_Refusal, total=False):
    skipCursor: str


class ScanRange(TypedDict):
    start: int
    end: int


class _SearchMatch(TypedDict):
    commit: str
    parents: list[str]
    date: str | None
    subject: str | None
    files: list[str | None]


class SearchMatch(_SearchMatch, total=False):
    subjectWithheld: bool
    subjectTruncated: bool
    counts: list[NeedleCounts]
    lines: list[ChangedLine]
    atShallowCut: bool


class _SearchPage(TypedDict):
    matches: list[SearchMatch]
    scanRange: ScanRange
    labels: list[str]


class SearchPage(_SearchPage, total=False):
    nextCursor: str


class _ShowPage(TypedDict):
    commit: str
    path: str
    startByte: int
    endByte: int
    totalBytes: int
    text: str
    labels: list[str]


class ShowPage(_ShowPage, total=False):
    startLine: int
    endLine: int
    totalLines: int
    lossy: bool
    nextCursor: str


class TagEntry(TypedDict):
    name: str | None
    commit: str
    date: str | None


class _TagsPage(TypedDict):
    tags: list[TagEntry]
    outOfScopeTagCount: int
    labels: list[str]


class TagsPage(_TagsPage, total=False):
    nextCursor: str


Range = TypedDict("Range", {"from": str, "to": str}, total=False)


class Limits(TypedDict, total=False):
    logMaxEntries: int
    responseMaxBytes: int
    toolOutputCapBytes: int
    pathsMaxPerCall: int
    cursorsMaxPerToolSet: int
    revisionMinHexChars: int
    blameMaxLines: int
    pickaxeMaxCommitsScanned: int
    searchMaxWindowsPerCall: int
    searchNeedleMaxBytes: int
    timeoutMs: int
    outputMaxBytes: int
    objectMaxBytes: int
    cacheMaxBytes: int
    maxToolCalls: int


class Reader(Connection):
    """One open repository. Any number of threads may use it at once."""

    def __init__(
        self,
        repository: str | PathLike[str] | None = None,
        *,
        revision: str | None = None,
        also_revisions: Sequence[str] | None = None,
        all_tags: bool | None = None,
        follow: bool | None = None,
        allowed_roots: Sequence[str] | None = None,
        secrets: Sequence[str] | None = None,
        mask_roots: Sequence[str] | None = None,
        credential_paths: Sequence[str] | None = None,
        generated_paths: Sequence[str] | None = None,
        tools: Sequence[str] | None = None,
        tool_prefix: str | None = None,
        cursor_key: str | None = None,
        record: str | None = None,
        threads: int | None = None,
        limits: Limits | None = None,
    ) -> None:
        """Opens it. Raises UsageError."""
        arguments = {
            "repository": repository,
            "revision": revision,
            "alsoRevisions": also_revisions,
            "allTags": all_tags,
            "follow": follow,
            "allowedRoots": allowed_roots,
            "secrets": secrets,
            "maskRoots": mask_roots,
            "credentialPaths": credential_paths,
            "generatedPaths": generated_paths,
            "tools": tools,
            "toolPrefix": tool_prefix,
            "cursorKey": cursor_key,
            "record": record,
            "threads": threads,
            "limits": limits,
        }
        super().__init__(arguments)

    def show(
        self,
        path: str | None = None,
        *,
        revision: str | None = None,
        start_line: int | None = None,
        end_line: int | None = None,
        lossy: bool | None = None,
        cursor: str | None = None,
        cancellation: Cancellation | None = None,
    ) -> ShowPage:
        """Read a text file, or some of its lines, as it was at a commit. Use it to see the old
        behaviour before a change."""
        arguments = {
            "path": path,
            "revision": revision,
            "startLine": start_line,
            "endLine": end_line,
            "lossy": lossy,
            "cursor": cursor,
        }
        return cast(ShowPage, self._page("history_show", arguments, cancellation))

    def iter_show(
        self,
        path: str | None = None,
        *,
        revision: str | None = None,
        start_line: int | None = None,
        end_line: int | None = None,
        lossy: bool | None = None,
        cursor: str | None = None,
        cancellation: Cancellation | None = None,
    ) -> Iterator[ShowPage]:
        """Every page of show(), each read when it is asked for."""
        arguments = {
            "path": path,
            "revision": revision,
            "startLine": start_line,
            "endLine": end_line,
            "lossy": lossy,
            "cursor": cursor,
        }
        return cast(Iterator[ShowPage], self._pages("history_show", arguments, cancellation))

    def diff(
        self,
        base: str | None = None,
        *,
        head: str | None = None,
        paths: Sequence[str] | None = None,
        summary: bool | None = None,
        status: Sequence[Literal["added", "deleted", "modified", "typechanged", "renamed"]] | None = None,
        renames: bool | None = None,
        ignore_whitespace: bool | None = None,
        cursor: str | None = None,
        cancellation: Cancellation | None = None,
    ) -> DiffPage:
        """Show what changed between two commits, or in one (give only head), as a patch for each
        file. For a wide range, start with summary: true, then ask for paths."""
        arguments = {
            "base": base,
            "head": head,
            "paths": paths,
            "summary": summary,
            "status": status,
            "renames": renames,
            "ignoreWhitespace": ignore_whitespace,
            "cursor": cursor,
        }
        return cast(DiffPage, self._page("history_diff", arguments, cancellation))

    def iter_diff(
        self,
        base: str | None = None,
        *,
        head: str | None = None,
        paths: Sequence[str] | None = None,
        summary: bool | None = None,
        status: Sequence[Literal["added", "deleted", "modified", "typechanged", "renamed"]] | None = None,
        renames: bool | None = None,
        ignore_whitespace: bool | None = None,
        cursor: str | None = None,
        cancellation: Cancellation | None = None,
    ) -> Iterator[DiffPage]:
        """Every page of diff(), each read when it is asked for."""
        arguments = {
            "base": base,
            "head": head,
            "paths": paths,
            "summary": summary,
            "status": status,
            "renames": renames,
            "ignoreWhitespace": ignore_whitespace,
            "cursor": cursor,
        }
        return cast(Iterator[DiffPage], self._pages("history_diff", arguments, cancellation))

    def log(
        self,
        path: str | None = None,
        *,
        range: Range | None = None,
        follow: bool | None = None,
        limit: int | None = None,
        since: str | None = None,
        until: str | None = None,
        message: str | None = None,
        first_parent: bool | None = None,
        cursor: str | None = None,
        cancellation: Cancellation | None = None,
    ) -> LogPage:
        """List commits, newest first: id, parents, date and subject. Use it to learn when a path
        changed, or what lies between two releases."""
        arguments = {
            "path": path,
            "range": range,
            "follow": follow,
            "limit": limit,
            "since": since,
            "until": until,
            "message": message,
            "firstParent": first_parent,
            "cursor": cursor,
        }
        return cast(LogPage, self._page("history_log", arguments, cancellation))

    def iter_log(
        self,
        path: str | None = None,
        *,
        range: Range | None = None,
        follow: bool | None = None,
        limit: int | None = None,
        since: str | None = None,
        until: str | None = None,
        message: str | None = None,
        first_parent: bool | None = None,
        cursor: str | None = None,
        cancellation: Cancellation | None = None,
    ) -> Iterator[LogPage]:
        """Every page of log(), each read when it is asked for."""
        arguments = {
            "path": path,
            "range": range,
            "follow": follow,
            "limit": limit,
            "since": since,
            "until": until,
            "message": message,
            "firstParent": first_parent,
            "cursor": cursor,
        }
        return cast(Iterator[LogPage], self._pages("history_log", arguments, cancellation))

    def search(
        self,
        needle: str | None = None,
        *,
        range: Range | None = None,
        paths: Sequence[str] | None = None,
        until_match: bool | None = None,
        mode: Literal["count", "lines"] | None = None,
        counts: bool | None = None,
        first_parent: bool | None = None,
        cursor: str | None = None,
        cancellation: Cancellation | None = None,
    ) -> SearchPage:
        """Find the commits that changed how often a text occurs in a file (git log -S), newest
        first. Use it to learn when a symbol or option appeared or vanished, and mode "lines"
        for a changed value. A page scans one window of commits: no matches with a nextCursor
        means go on."""
        arguments = {
            "needle": needle,
            "range": range,
            "paths": paths,
            "untilMatch": until_match,
            "mode": mode,
            "counts": counts,
            "firstParent": first_parent,
            "cursor": cursor,
        }
        return cast(SearchPage, self._page("history_search", arguments, cancellation))

    def iter_search(
        self,
        needle: str | None = None,
        *,
        range: Range | None = None,
        paths: Sequence[str] | None = None,
        until_match: bool | None = None,
        mode: Literal["count", "lines"] | None = None,
        counts: bool | None = None,
        first_parent: bool | None = None,
        cursor: str | None = None,
        cancellation: Cancellation | None = None,
    ) -> Iterator[SearchPage]:
        """Every page of search(), each read when it is asked for."""
        arguments = {
            "needle": needle,
            "range": range,
            "paths": paths,
            "untilMatch": until_match,
            "mode": mode,
            "counts": counts,
            "firstParent": first_parent,
            "cursor": cursor,
        }
        return cast(Iterator[SearchPage], self._pages("history_search", arguments, cancellation))

    def blame(
        self,
        path: str | None = None,
        *,
        revision: str | None = None,
        start_line: int | None = None,
        end_line: int | None = None,
        grouped: bool | None = None,
        ignore_whitespace: bool | None = None,
        lossy: bool | None = None,
        cursor: str | None = None,
        cancellation: Cancellation | None = None,
    ) -> BlamePage:
        """Find the commit that last changed each line of a file, through renames. Use it to
        trace known lines to their change; give a line range and grouped: true."""
        arguments = {
            "path": path,
            "revision": revision,
            "startLine": start_line,
            "endLine": end_line,
            "grouped": grouped,
            "ignoreWhitespace": ignore_whitespace,
            "lossy": lossy,
            "cursor": cursor,
        }
        return cast(BlamePage, self._page("history_blame", arguments, cancellation))

    def iter_blame(
        self,
        path: str | None = None,
        *,
        revision: str | None = None,
        start_line: int | None = None,
        end_line: int | None = None,
        grouped: bool | None = None,
        ignore_whitespace: bool | None = None,
        lossy: bool | None = None,
        cursor: str | None = None,
        cancellation: Cancellation | None = None,
    ) -> Iterator[BlamePage]:
        """Every page of blame(), each read when it is asked for."""
        arguments = {
            "path": path,
            "revision": revision,
            "startLine": start_line,
            "endLine": end_line,
            "grouped": grouped,
            "ignoreWhitespace": ignore_whitespace,
            "lossy": lossy,
            "cursor": cursor,
        }
        return cast(Iterator[BlamePage], self._pages("history_blame", arguments, cancellation))

    def commit(
        self,
        revision: str | None = None,
        *,
        cursor: str | None = None,
        cancellation: Cancellation | None = None,
    ) -> CommitPage:
        """Read one commit: its whole message, its changed files, and the first tags that contain
        it. Use it to learn why a change was made, and which release first had it."""
        arguments = {
            "revision": revision,
            "cursor": cursor,
        }
        return cast(CommitPage, self._page("history_commit", arguments, cancellation))

    def iter_commit(
        self,
        revision: str | None = None,
        *,
        cursor: str | None = None,
        cancellation: Cancellation | None = None,
    ) -> Iterator[CommitPage]:
        """Every page of commit(), each read when it is asked for."""
        arguments = {
            "revision": revision,
            "cursor": cursor,
        }
        return cast(Iterator[CommitPage], self._pages("history_commit", arguments, cancellation))

    def tags(
        self,
        prefix: str | None = None,
        *,
        limit: int | None = None,
        cursor: str | None = None,
        cancellation: Cancellation | None = None,
    ) -> TagsPage:
        """List tags, newest first, with their commits. Use it to get the commit id of a release,
        since the other tools take ids and not names."""
        arguments = {
            "prefix": prefix,
            "limit": limit,
            "cursor": cursor,
        }
        return cast(TagsPage, self._page("history_tags", arguments, cancellation))

    def iter_tags(
        self,
        prefix: str | None = None,
        *,
        limit: int | None = None,
        cursor: str | None = None,
        cancellation: Cancellation | None = None,
    ) -> Iterator[TagsPage]:
        """Every page of tags(), each read when it is asked for."""
        arguments = {
            "prefix": prefix,
            "limit": limit,
            "cursor": cursor,
        }
        return cast(Iterator[TagsPage], self._pages("history_tags", arguments, cancellation))

    def files(
        self,
        path: str | None = None,
        *,
        revision: str | None = None,
        recursive: bool | None = None,
        cursor: str | None = None,
        cancellation: Cancellation | None = None,
    ) -> FilesPage:
        """List a folder as it was at a commit, with kinds and sizes. Use it to find a path."""
        arguments = {
            "path": path,
            "revision": revision,
            "recursive": recursive,
            "cursor": cursor,
        }
        return cast(FilesPage, self._page("history_files", arguments, cancellation))

    def iter_files(
        self,
        path: str | None = None,
        *,
        revision: str | None = None,
        recursive: bool | None = None,
        cursor: str | None = None,
        cancellation: Cancellation | None = None,
    ) -> Iterator[FilesPage]:
        """Every page of files(), each read when it is asked for."""
        arguments = {
            "path": path,
            "revision": revision,
            "recursive": recursive,
            "cursor": cursor,
        }
        return cast(Iterator[FilesPage], self._pages("history_files", arguments, cancellation))

    def grep(
        self,
        needle: str | None = None,
        *,
        revision: str | None = None,
        paths: Sequence[str] | None = None,
        ignore_case: bool | None = None,
        context: int | None = None,
        cursor: str | None = None,
        cancellation: Cancellation | None = None,
    ) -> GrepPage:
        """Find the lines that hold a text in the files of one commit. Use it to get the path and
        line numbers for show or blame."""
        arguments = {
            "needle": needle,
            "revision": revision,
            "paths": paths,
            "ignoreCase": ignore_case,
            "context": context,
            "cursor": cursor,
        }
        return cast(GrepPage, self._page("history_grep", arguments, cancellation))

    def iter_grep(
        self,
        needle: str | None = None,
        *,
        revision: str | None = None,
        paths: Sequence[str] | None = None,
        ignore_case: bool | None = None,
        context: int | None = None,
        cursor: str | None = None,
        cancellation: Cancellation | None = None,
    ) -> Iterator[GrepPage]:
        """Every page of grep(), each read when it is asked for."""
        arguments = {
            "needle": needle,
            "revision": revision,
            "paths": paths,
            "ignoreCase": ignore_case,
            "context": context,
            "cursor": cursor,
        }
        return cast(Iterator[GrepPage], self._pages("history_grep", arguments, cancellation))
