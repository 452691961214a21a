"""Generated from the tool table by frontends/binding_types/generate.py. Do not edit."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from os import PathLike
from typing import Literal, TypedDict, cast

from fossick._core import Cancellation, Connection

__all__ = [
    "BlameLine",
    "BlamePage",
    "BlameRun",
    "BlamedCommit",
    "BranchEntry",
    "BranchesPage",
    "ChangedLine",
    "Citation",
    "CitationCheck",
    "CitePage",
    "CitedRange",
    "CommitPage",
    "Coverage",
    "DiffFile",
    "DiffPage",
    "FileEntry",
    "FilesPage",
    "GrepFile",
    "GrepMatch",
    "GrepPage",
    "HistoryEntry",
    "HistoryPage",
    "Limits",
    "Locator",
    "LogEntry",
    "LogPage",
    "NeedleCounts",
    "Person",
    "Preload",
    "PreloadedSource",
    "PreviousVersion",
    "Range",
    "Reader",
    "Refusal",
    "ScanRange",
    "SearchMatch",
    "SearchPage",
    "ShowPage",
    "SourceCoverage",
    "SourceEntry",
    "SourceListPage",
    "SourceTextPage",
    "SpanEntry",
    "SpanText",
    "StatsPage",
    "StatsRow",
    "StatusEntry",
    "StatusPage",
    "TagEntry",
    "TagsPage",
    "UncitedSentence",
]


class _BlameLine(TypedDict):
    line: int
    commit: list[int] | None
    sourceLine: int
    text: str


class BlameLine(_BlameLine, total=False):
    sourcePath: str
    sourcePathWithheld: bool
    previous: PreviousVersion


class _BlamePage(TypedDict):
    commit: str
    path: str
    totalLines: int
    labels: list[str]


class BlamePage(_BlamePage, total=False):
    startLine: int
    endLine: int
    lines: list[BlameLine]
    runs: list[BlameRun]
    commits: dict[str, BlamedCommit]
    lossy: bool
    encoding: str
    nextCursor: str


class _BlameRun(TypedDict):
    startLine: int
    commit: list[int] | None
    sourceLine: int
    text: str


class BlameRun(_BlameRun, total=False):
    sourcePath: str
    sourcePathWithheld: bool
    previous: PreviousVersion


class _BlamedCommit(TypedDict):
    date: str | None
    subject: str | None


class BlamedCommit(_BlamedCommit, total=False):
    author: Person
    subjectWithheld: bool
    subjectTruncated: bool
    previous: PreviousVersion


class _BranchEntry(TypedDict):
    name: str | None
    commit: str
    date: str | None
    subject: str | None
    ahead: int
    behind: int


class BranchEntry(_BranchEntry, total=False):
    author: Person
    subjectWithheld: bool
    subjectTruncated: bool
    current: bool
    upstream: str


class _BranchesPage(TypedDict):
    base: str
    branches: list[BranchEntry]
    labels: list[str]


class BranchesPage(_BranchesPage, total=False):
    nextCursor: str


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
    spanIds: list[str]
    sentenceDigests: list[str]
    cursor: str
    nextCursor: str


class _CitationCheck(TypedDict):
    checkedSentences: int
    uncited: list[UncitedSentence]
    uncheckedPaths: list[str]


class CitationCheck(_CitationCheck, total=False):
    limitation: str


class CitePage(TypedDict):
    accepted: bool
    spanIds: list[str]
    labels: list[str]


class CitedRange(TypedDict):
    path: str | None
    unit: str
    start: int
    end: int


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
    parentCount: int
    author: Person
    subjectWithheld: bool
    subjectTruncated: bool
    startByte: int
    endByte: int
    totalBytes: int
    bodyWithheld: bool
    redacted: bool
    nextCursor: str


class _Coverage(TypedDict):
    step: int
    budgetBytes: int
    remainingBudgetBytes: int
    sources: list[SourceCoverage]


class Coverage(_Coverage, total=False):
    limit: str
    remediation: str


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


class GrepFile(TypedDict):
    path: str | None
    count: int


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
    files: list[GrepFile]
    unmatchedPaths: list[str]
    nextCursor: str


class _HistoryEntry(TypedDict):
    id: str
    timestamp: str
    intent: str
    action: str
    outcome: str
    tags: list[str]
    machine: str | None


class HistoryEntry(_HistoryEntry, total=False):
    distance: float
    files: list[str]
    metadata: dict[str, object] | None
    truncated: dict[str, int]
    withheld: bool


class _HistoryPage(TypedDict):
    entries: list[HistoryEntry]
    total: int
    mode: str
    workspace: str
    pid: int
    labels: list[str]


class HistoryPage(_HistoryPage, total=False):
    omitted: int
    instruction: str
    indexed: int
    entryCount: int
    history_last_error: str
    nextCursor: str


class _Locator(TypedDict):
    kind: str


class Locator(_Locator, total=False):
    line: int
    document: int
    pointer: str
    nodePath: str
    part: str
    paragraph: int
    cell: int
    row: int
    column: int
    cellKind: str
    page: int
    file: int
    oldPath: str
    newPath: str
    hunk: int
    oldStart: int
    oldLines: int
    newStart: int
    newLines: int
    startByte: int
    endByte: int


class _LogEntry(TypedDict):
    commit: str
    parents: list[str]
    date: str | None
    subject: str | None


class LogEntry(_LogEntry, total=False):
    parentCount: int
    author: Person
    subjectWithheld: bool
    subjectTruncated: bool
    path: str
    pathWithheld: bool
    continued: bool
    committer: Person
    refs: list[str]
    body: str
    startByte: int
    endByte: int
    totalBytes: int
    changes: list[DiffFile]
    patch: list[DiffFile]


class _LogPage(TypedDict):
    commits: list[LogEntry]
    labels: list[str]


class LogPage(_LogPage, total=False):
    startLine: int
    endLine: int
    unmatchedPaths: list[str]
    nextCursor: str


class NeedleCounts(TypedDict):
    path: str | None
    before: int
    after: int


class Person(TypedDict):
    name: str
    email: str
    date: str | None


class Preload(TypedDict):
    sources: list[PreloadedSource]
    coverage: Coverage


class PreloadedSource(TypedDict):
    path: str
    spans: list[SpanText]


class PreviousVersion(TypedDict):
    commit: str
    path: str | None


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
    parentCount: int
    author: Person
    subjectWithheld: bool
    subjectTruncated: bool
    counts: list[NeedleCounts]
    lines: list[ChangedLine]
    atShallowCut: bool
    continued: bool
    committer: Person
    refs: list[str]
    body: str
    startByte: int
    endByte: int
    totalBytes: int
    changes: list[DiffFile]
    patch: list[DiffFile]


class _SearchPage(TypedDict):
    matches: list[SearchMatch]
    scanRange: ScanRange
    labels: list[str]


class SearchPage(_SearchPage, total=False):
    unmatchedPaths: list[str]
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
    encoding: str
    nextCursor: str


class SourceCoverage(TypedDict):
    path: str
    status: str
    readBytes: int
    withheldBytes: int
    totalBytes: int
    limitations: list[str]


class _SourceEntry(TypedDict):
    observationId: str
    representationId: str
    path: str
    mediaType: str
    spanCount: int
    bytes: int
    limitations: list[str]


class SourceEntry(_SourceEntry, total=False):
    diffFiles: int


class _SourceListPage(TypedDict):
    sources: list[SourceEntry]
    spans: list[SpanEntry]
    labels: list[str]


class SourceListPage(_SourceListPage, total=False):
    nextCursor: str


class _SourceTextPage(TypedDict):
    spans: list[SpanText]
    withheldSpanIds: list[str]
    remainingBudgetBytes: int
    labels: list[str]


class SourceTextPage(_SourceTextPage, total=False):
    nextFromByte: int


class SpanEntry(TypedDict):
    spanId: str
    representationId: str
    startByte: int
    endByte: int
    locator: Locator


class SpanText(TypedDict):
    spanId: str
    locator: Locator
    text: str


class _StatsPage(TypedDict):
    rows: list[StatsRow]
    commitCount: int
    labels: list[str]


class StatsPage(_StatsPage, total=False):
    unmatchedPaths: list[str]
    nextCursor: str


class StatsRow(TypedDict):
    key: str
    commits: int
    added: int
    removed: int
    lastDate: str | None


class _StatusEntry(TypedDict):
    path: str | None
    staged: str | None
    unstaged: str | None


class StatusEntry(_StatusEntry, total=False):
    oldPath: str
    conflict: str
    notCompared: bool


class _StatusPage(TypedDict):
    commit: str | None
    branch: str | None
    upstream: str | None
    ahead: int | None
    behind: int | None
    operation: str | None
    entries: list[StatusEntry]
    labels: list[str]


class StatusPage(_StatusPage, total=False):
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


class UncitedSentence(TypedDict):
    page: str
    line: int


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
    extractionMaxOriginalBytes: int
    extractionMaxDerivativeBytes: int
    extractionMaxSpans: int
    extractionMaxSpanBytes: int
    readResponseCeilingBytes: int
    readInputWindowShare: float
    inputWindowTokens: int
    contextReserveTokens: int
    claimMinWords: int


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
        live: bool | None = None,
        all_branches: bool | None = None,
        revision_names: bool | None = None,
        authors: bool | None = None,
        work_tree: bool | None = None,
        attributes: bool | None = None,
        screened_names: bool | None = None,
        sealed: bool | None = None,
        page_format: str | None = None,
        allowed_roots: Sequence[str] | None = None,
        secrets: Sequence[str] | None = None,
        mask_roots: Sequence[str] | None = None,
        credential_paths: Sequence[str] | None = None,
        generated_paths: Sequence[str] | None = None,
        tools: Sequence[str] | None = None,
        tool_prefix: str | None = None,
        cursor_key: str | None = None,
        record: str | None = None,
        sources: Sequence[str] | None = None,
        text_sources: Sequence[str] | None = None,
        changes: Sequence[str] | None = None,
        read_scope: Sequence[str] | None = None,
        pdfium_library: str | None = None,
        journal: bool | None = None,
        journal_library: str | None = None,
        fallback_journal: str | None = None,
        model: str | None = None,
        index: bool | None = None,
        index_dir: str | None = None,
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
            "live": live,
            "allBranches": all_branches,
            "revisionNames": revision_names,
            "authors": authors,
            "workTree": work_tree,
            "attributes": attributes,
            "screenedNames": screened_names,
            "sealed": sealed,
            "pageFormat": page_format,
            "allowedRoots": allowed_roots,
            "secrets": secrets,
            "maskRoots": mask_roots,
            "credentialPaths": credential_paths,
            "generatedPaths": generated_paths,
            "tools": tools,
            "toolPrefix": tool_prefix,
            "cursorKey": cursor_key,
            "record": record,
            "sources": sources,
            "textSources": text_sources,
            "changes": changes,
            "readScope": read_scope,
            "pdfiumLibrary": pdfium_library,
            "journal": journal,
            "journalLibrary": journal_library,
            "fallbackJournal": fallback_journal,
            "model": model,
            "index": index,
            "indexDir": index_dir,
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
        function: str | None = None,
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
            "function": function,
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
        function: str | None = None,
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
            "function": function,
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
        glob: bool | None = None,
        merge_base: bool | None = None,
        context: int | None = None,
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
            "glob": glob,
            "mergeBase": merge_base,
            "context": context,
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
        glob: bool | None = None,
        merge_base: bool | None = None,
        context: int | None = None,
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
            "glob": glob,
            "mergeBase": merge_base,
            "context": context,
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
        paths: Sequence[str] | None = None,
        all: bool | None = None,
        merges: Literal["none", "only"] | None = None,
        author: str | None = None,
        status: Sequence[Literal["added", "deleted", "modified", "typechanged", "renamed"]] | None = None,
        renames: bool | None = None,
        regex: bool | None = None,
        ignore_case: bool | None = None,
        glob: bool | None = None,
        reverse: bool | None = None,
        include: Sequence[Literal["body", "changes", "patch", "refs", "committer"]] | None = None,
        start_line: int | None = None,
        end_line: int | None = None,
        function: str | None = None,
        cancellation: Cancellation | None = None,
    ) -> LogPage:
        """List commits, newest first. Use it to learn when a path, some lines or a function
        changed, or what lies between two releases; include adds messages and patches."""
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
            "paths": paths,
            "all": all,
            "merges": merges,
            "author": author,
            "status": status,
            "renames": renames,
            "regex": regex,
            "ignoreCase": ignore_case,
            "glob": glob,
            "reverse": reverse,
            "include": include,
            "startLine": start_line,
            "endLine": end_line,
            "function": function,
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
        paths: Sequence[str] | None = None,
        all: bool | None = None,
        merges: Literal["none", "only"] | None = None,
        author: str | None = None,
        status: Sequence[Literal["added", "deleted", "modified", "typechanged", "renamed"]] | None = None,
        renames: bool | None = None,
        regex: bool | None = None,
        ignore_case: bool | None = None,
        glob: bool | None = None,
        reverse: bool | None = None,
        include: Sequence[Literal["body", "changes", "patch", "refs", "committer"]] | None = None,
        start_line: int | None = None,
        end_line: int | None = None,
        function: str | None = None,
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
            "paths": paths,
            "all": all,
            "merges": merges,
            "author": author,
            "status": status,
            "renames": renames,
            "regex": regex,
            "ignoreCase": ignore_case,
            "glob": glob,
            "reverse": reverse,
            "include": include,
            "startLine": start_line,
            "endLine": end_line,
            "function": function,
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
        since: str | None = None,
        until: str | None = None,
        message: str | None = None,
        all: bool | None = None,
        merges: Literal["none", "only"] | None = None,
        author: str | None = None,
        status: Sequence[Literal["added", "deleted", "modified", "typechanged", "renamed"]] | None = None,
        renames: bool | None = None,
        regex: bool | None = None,
        ignore_case: bool | None = None,
        glob: bool | None = None,
        reverse: bool | None = None,
        include: Sequence[Literal["body", "changes", "patch", "refs", "committer"]] | None = None,
        cancellation: Cancellation | None = None,
    ) -> SearchPage:
        """Find the commits that added or removed a text (git log -S), newest first; use mode
        "lines" for a changed value (-G). No matches with a nextCursor means go on."""
        arguments = {
            "needle": needle,
            "range": range,
            "paths": paths,
            "untilMatch": until_match,
            "mode": mode,
            "counts": counts,
            "firstParent": first_parent,
            "cursor": cursor,
            "since": since,
            "until": until,
            "message": message,
            "all": all,
            "merges": merges,
            "author": author,
            "status": status,
            "renames": renames,
            "regex": regex,
            "ignoreCase": ignore_case,
            "glob": glob,
            "reverse": reverse,
            "include": include,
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
        since: str | None = None,
        until: str | None = None,
        message: str | None = None,
        all: bool | None = None,
        merges: Literal["none", "only"] | None = None,
        author: str | None = None,
        status: Sequence[Literal["added", "deleted", "modified", "typechanged", "renamed"]] | None = None,
        renames: bool | None = None,
        regex: bool | None = None,
        ignore_case: bool | None = None,
        glob: bool | None = None,
        reverse: bool | None = None,
        include: Sequence[Literal["body", "changes", "patch", "refs", "committer"]] | None = None,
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
            "since": since,
            "until": until,
            "message": message,
            "all": all,
            "merges": merges,
            "author": author,
            "status": status,
            "renames": renames,
            "regex": regex,
            "ignoreCase": ignore_case,
            "glob": glob,
            "reverse": reverse,
            "include": include,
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
        function: str | None = None,
        moves: bool | None = None,
        copies: bool | None = None,
        ignore_revisions: Sequence[str] | None = None,
        ignore_revisions_file: str | None = None,
        previous: bool | None = None,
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
            "function": function,
            "moves": moves,
            "copies": copies,
            "ignoreRevisions": ignore_revisions,
            "ignoreRevisionsFile": ignore_revisions_file,
            "previous": previous,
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
        function: str | None = None,
        moves: bool | None = None,
        copies: bool | None = None,
        ignore_revisions: Sequence[str] | None = None,
        ignore_revisions_file: str | None = None,
        previous: bool | None = None,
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
            "function": function,
            "moves": moves,
            "copies": copies,
            "ignoreRevisions": ignore_revisions,
            "ignoreRevisionsFile": ignore_revisions_file,
            "previous": previous,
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
        contains: str | None = None,
        cancellation: Cancellation | None = None,
    ) -> TagsPage:
        """List tags, newest first, with their commits. Use it to find a release."""
        arguments = {
            "prefix": prefix,
            "limit": limit,
            "cursor": cursor,
            "contains": contains,
        }
        return cast(TagsPage, self._page("history_tags", arguments, cancellation))

    def iter_tags(
        self,
        prefix: str | None = None,
        *,
        limit: int | None = None,
        cursor: str | None = None,
        contains: str | None = None,
        cancellation: Cancellation | None = None,
    ) -> Iterator[TagsPage]:
        """Every page of tags(), each read when it is asked for."""
        arguments = {
            "prefix": prefix,
            "limit": limit,
            "cursor": cursor,
            "contains": contains,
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
        regex: bool | None = None,
        glob: bool | None = None,
        files_only: bool | None = None,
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
            "regex": regex,
            "glob": glob,
            "filesOnly": files_only,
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
        regex: bool | None = None,
        glob: bool | None = None,
        files_only: bool | None = None,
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
            "regex": regex,
            "glob": glob,
            "filesOnly": files_only,
        }
        return cast(Iterator[GrepPage], self._pages("history_grep", arguments, cancellation))

    def branches(
        self,
        prefix: str | None = None,
        *,
        base: str | None = None,
        contains: str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
        cancellation: Cancellation | None = None,
    ) -> BranchesPage:
        """List branches, newest first, with how far each is ahead of and behind base."""
        arguments = {
            "prefix": prefix,
            "base": base,
            "contains": contains,
            "limit": limit,
            "cursor": cursor,
        }
        return cast(BranchesPage, self._page("history_branches", arguments, cancellation))

    def iter_branches(
        self,
        prefix: str | None = None,
        *,
        base: str | None = None,
        contains: str | None = None,
        limit: int | None = None,
        cursor: str | None = None,
        cancellation: Cancellation | None = None,
    ) -> Iterator[BranchesPage]:
        """Every page of branches(), each read when it is asked for."""
        arguments = {
            "prefix": prefix,
            "base": base,
            "contains": contains,
            "limit": limit,
            "cursor": cursor,
        }
        return cast(Iterator[BranchesPage], self._pages("history_branches", arguments, cancellation))

    def stats(
        self,
        by: Literal["file", "folder", "partner", "author", "month"] | None = None,
        *,
        depth: int | None = None,
        limit: int | None = None,
        range: Range | None = None,
        paths: Sequence[str] | None = None,
        first_parent: bool | None = None,
        since: str | None = None,
        until: str | None = None,
        message: str | None = None,
        cursor: str | None = None,
        all: bool | None = None,
        merges: Literal["none", "only"] | None = None,
        author: str | None = None,
        status: Sequence[Literal["added", "deleted", "modified", "typechanged", "renamed"]] | None = None,
        renames: bool | None = None,
        regex: bool | None = None,
        ignore_case: bool | None = None,
        glob: bool | None = None,
        cancellation: Cancellation | None = None,
    ) -> StatsPage:
        """Count commits and changed lines. Use it to find hot spots, what changes with a path
        (partner), who knows it, or when it was active."""
        arguments = {
            "by": by,
            "depth": depth,
            "limit": limit,
            "range": range,
            "paths": paths,
            "firstParent": first_parent,
            "since": since,
            "until": until,
            "message": message,
            "cursor": cursor,
            "all": all,
            "merges": merges,
            "author": author,
            "status": status,
            "renames": renames,
            "regex": regex,
            "ignoreCase": ignore_case,
            "glob": glob,
        }
        return cast(StatsPage, self._page("history_stats", arguments, cancellation))

    def iter_stats(
        self,
        by: Literal["file", "folder", "partner", "author", "month"] | None = None,
        *,
        depth: int | None = None,
        limit: int | None = None,
        range: Range | None = None,
        paths: Sequence[str] | None = None,
        first_parent: bool | None = None,
        since: str | None = None,
        until: str | None = None,
        message: str | None = None,
        cursor: str | None = None,
        all: bool | None = None,
        merges: Literal["none", "only"] | None = None,
        author: str | None = None,
        status: Sequence[Literal["added", "deleted", "modified", "typechanged", "renamed"]] | None = None,
        renames: bool | None = None,
        regex: bool | None = None,
        ignore_case: bool | None = None,
        glob: bool | None = None,
        cancellation: Cancellation | None = None,
    ) -> Iterator[StatsPage]:
        """Every page of stats(), each read when it is asked for."""
        arguments = {
            "by": by,
            "depth": depth,
            "limit": limit,
            "range": range,
            "paths": paths,
            "firstParent": first_parent,
            "since": since,
            "until": until,
            "message": message,
            "cursor": cursor,
            "all": all,
            "merges": merges,
            "author": author,
            "status": status,
            "renames": renames,
            "regex": regex,
            "ignoreCase": ignore_case,
            "glob": glob,
        }
        return cast(Iterator[StatsPage], self._pages("history_stats", arguments, cancellation))

    def status(
        self,
        paths: Sequence[str] | None = None,
        *,
        untracked: Literal["normal", "all", "none"] | None = None,
        ignored: bool | None = None,
        cursor: str | None = None,
        glob: bool | None = None,
        cancellation: Cancellation | None = None,
    ) -> StatusPage:
        """List staged, unstaged and untracked changes, and the branch. To read them, diff with
        head "worktree"."""
        arguments = {
            "paths": paths,
            "untracked": untracked,
            "ignored": ignored,
            "cursor": cursor,
            "glob": glob,
        }
        return cast(StatusPage, self._page("history_status", arguments, cancellation))

    def iter_status(
        self,
        paths: Sequence[str] | None = None,
        *,
        untracked: Literal["normal", "all", "none"] | None = None,
        ignored: bool | None = None,
        cursor: str | None = None,
        glob: bool | None = None,
        cancellation: Cancellation | None = None,
    ) -> Iterator[StatusPage]:
        """Every page of status(), each read when it is asked for."""
        arguments = {
            "paths": paths,
            "untracked": untracked,
            "ignored": ignored,
            "cursor": cursor,
            "glob": glob,
        }
        return cast(Iterator[StatusPage], self._pages("history_status", arguments, cancellation))

    def list_sources(
        self,
        cursor: str | None = None,
        *,
        cancellation: Cancellation | None = None,
    ) -> SourceListPage:
        """List the sources that you must read, then their spans, without text. The first page is
        enough to start: read each source by its representationId."""
        arguments = {
            "cursor": cursor,
        }
        return cast(SourceListPage, self._page("list_sources", arguments, cancellation))

    def iter_list_sources(
        self,
        cursor: str | None = None,
        *,
        cancellation: Cancellation | None = None,
    ) -> Iterator[SourceListPage]:
        """Every page of list_sources(), each read when it is asked for."""
        arguments = {
            "cursor": cursor,
        }
        return cast(Iterator[SourceListPage], self._pages("list_sources", arguments, cancellation))

    def read_source(
        self,
        span_ids: Sequence[str] | None = None,
        *,
        representation_id: str | None = None,
        from_byte: int | None = None,
        max_bytes: int | None = None,
        diff_file: int | None = None,
        diff_hunk: int | None = None,
        cancellation: Cancellation | None = None,
    ) -> SourceTextPage:
        """Read spans of a source, within this step's budget. A diff begins with a manifest of
        its files."""
        arguments = {
            "spanIds": span_ids,
            "representationId": representation_id,
            "fromByte": from_byte,
            "maxBytes": max_bytes,
            "diffFile": diff_file,
            "diffHunk": diff_hunk,
        }
        return cast(SourceTextPage, self._page("read_source", arguments, cancellation))

    def cite_source(
        self,
        sentence: str | None = None,
        *,
        span_ids: Sequence[str] | None = None,
        cancellation: Cancellation | None = None,
    ) -> CitePage:
        """Name the spans that support one sentence. Call it for each sentence that you add."""
        arguments = {
            "sentence": sentence,
            "spanIds": span_ids,
        }
        return cast(CitePage, self._page("cite_source", arguments, cancellation))

    def read_history(
        self,
        query: str | None = None,
        *,
        limit: int | None = None,
        offset: int | None = None,
        since: str | None = None,
        machine: str | None = None,
        entry_id: str | None = None,
        workspace: str | None = None,
        source: Literal["journal", "commits"] | None = None,
        cursor: str | None = None,
        cancellation: Cancellation | None = None,
    ) -> HistoryPage:
        """Review past work and decisions: the newest entries, those nearest to a query, or one
        whole. Use it when you do not know the exact words. Listings hold previews."""
        arguments = {
            "query": query,
            "limit": limit,
            "offset": offset,
            "since": since,
            "machine": machine,
            "entry_id": entry_id,
            "workspace": workspace,
            "source": source,
            "cursor": cursor,
        }
        return cast(HistoryPage, self._page("read_history", arguments, cancellation))

    def iter_read_history(
        self,
        query: str | None = None,
        *,
        limit: int | None = None,
        offset: int | None = None,
        since: str | None = None,
        machine: str | None = None,
        entry_id: str | None = None,
        workspace: str | None = None,
        source: Literal["journal", "commits"] | None = None,
        cursor: str | None = None,
        cancellation: Cancellation | None = None,
    ) -> Iterator[HistoryPage]:
        """Every page of read_history(), each read when it is asked for."""
        arguments = {
            "query": query,
            "limit": limit,
            "offset": offset,
            "since": since,
            "machine": machine,
            "entry_id": entry_id,
            "workspace": workspace,
            "source": source,
            "cursor": cursor,
        }
        return cast(Iterator[HistoryPage], self._pages("read_history", arguments, cancellation))
