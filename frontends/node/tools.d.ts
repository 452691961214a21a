// Generated from the tool table by frontends/binding_types/generate.py. Do not edit.

export interface BlameLine {
  line: number;
  commit: Array<number> | null;
  sourceLine: number;
  sourcePath?: string;
  sourcePathWithheld?: boolean;
  previous?: PreviousVersion;
  text: string;
}

export interface BlamePage {
  commit: string;
  path: string;
  totalLines: number;
  startLine?: number;
  endLine?: number;
  lines?: Array<BlameLine>;
  runs?: Array<BlameRun>;
  commits?: Record<string, BlamedCommit>;
  lossy?: boolean;
  encoding?: string;
  labels: Array<string>;
  nextCursor?: string;
}

export interface BlameRun {
  startLine: number;
  commit: Array<number> | null;
  sourceLine: number;
  sourcePath?: string;
  sourcePathWithheld?: boolean;
  previous?: PreviousVersion;
  text: string;
}

export interface BlamedCommit {
  date: string | null;
  author?: Person;
  subject: string | null;
  subjectWithheld?: boolean;
  subjectTruncated?: boolean;
  previous?: PreviousVersion;
}

export interface BranchEntry {
  name: string | null;
  commit: string;
  date: string | null;
  author?: Person;
  subject: string | null;
  subjectWithheld?: boolean;
  subjectTruncated?: boolean;
  ahead: number;
  behind: number;
  current?: boolean;
  upstream?: string;
}

export interface BranchesPage {
  base: string;
  branches: Array<BranchEntry>;
  labels: Array<string>;
  nextCursor?: string;
}

export interface ChangedLine {
  path: string | null;
  sign: string;
  line: number;
  text: string;
  truncated?: boolean;
  lossy?: boolean;
}

export interface Citation {
  tool: string;
  revisions: Array<string>;
  paths: Array<string | null>;
  ranges: Array<CitedRange>;
  labels: Array<string>;
  sha256: string;
  excludedPathCount?: number;
  matchedCommits?: Array<string>;
  spanIds?: Array<string>;
  sentenceDigests?: Array<string>;
  cursor?: string;
  nextCursor?: string;
}

export interface CitationCheck {
  limitation?: string;
  checkedSentences: number;
  uncited: Array<UncitedSentence>;
  uncheckedPaths: Array<string>;
}

export interface CitePage {
  accepted: boolean;
  spanIds: Array<string>;
  labels: Array<string>;
}

export interface CitedRange {
  path: string | null;
  unit: string;
  start: number;
  end: number;
}

export interface CommitPage {
  commit: string;
  parents: Array<string>;
  parentCount?: number;
  date: string | null;
  author?: Person;
  subject: string | null;
  subjectWithheld?: boolean;
  subjectTruncated?: boolean;
  body: string | null;
  startByte?: number;
  endByte?: number;
  totalBytes?: number;
  bodyWithheld?: boolean;
  redacted?: boolean;
  firstTags: Array<string | null>;
  outOfScopeTagCount: number;
  files: Array<DiffFile> | null;
  excludedPathCount: number;
  labels: Array<string>;
  nextCursor?: string;
}

export interface Coverage {
  step: number;
  budgetBytes: number;
  remainingBudgetBytes: number;
  limit?: string;
  remediation?: string;
  sources: Array<SourceCoverage>;
}

export interface DiffFile {
  path: string | null;
  oldPath?: string;
  status?: string;
  added?: number | null;
  removed?: number | null;
  patch?: string;
  startByte?: number;
  endByte?: number;
  totalBytes?: number;
  lossy?: boolean;
  withheld?: string;
}

export interface DiffPage {
  base: string | null;
  head: string;
  files: Array<DiffFile>;
  excludedPathCount: number;
  unmatchedPaths?: Array<string>;
  labels: Array<string>;
  nextCursor?: string;
}

export interface FileEntry {
  path: string | null;
  kind: string;
  bytes: number | null;
}

export interface FilesPage {
  commit: string;
  entries: Array<FileEntry>;
  excludedPathCount: number;
  labels: Array<string>;
  nextCursor?: string;
}

export interface GrepFile {
  path: string | null;
  count: number;
}

export interface GrepMatch {
  path: string | null;
  line: number;
  text: string;
  before?: Array<string>;
  after?: Array<string>;
  truncated?: boolean;
  lossy?: boolean;
}

export interface GrepPage {
  commit: string;
  matches: Array<GrepMatch>;
  files?: Array<GrepFile>;
  unmatchedPaths?: Array<string>;
  labels: Array<string>;
  nextCursor?: string;
}

export interface HistoryEntry {
  id: string;
  distance?: number;
  timestamp: string;
  intent: string;
  action: string;
  outcome: string;
  files?: Array<string>;
  tags: Array<string>;
  metadata?: Record<string, unknown> | null;
  machine: string | null;
  truncated?: Record<string, number>;
  withheld?: boolean;
}

export interface HistoryPage {
  entries: Array<HistoryEntry>;
  total: number;
  mode: string;
  omitted?: number;
  instruction?: string;
  indexed?: number;
  entryCount?: number;
  workspace: string;
  pid: number;
  history_last_error?: string;
  labels: Array<string>;
  nextCursor?: string;
}

export interface Locator {
  kind: string;
  line?: number;
  document?: number;
  pointer?: string;
  nodePath?: string;
  part?: string;
  paragraph?: number;
  cell?: number;
  row?: number;
  column?: number;
  cellKind?: string;
  page?: number;
  file?: number;
  oldPath?: string;
  newPath?: string;
  hunk?: number;
  oldStart?: number;
  oldLines?: number;
  newStart?: number;
  newLines?: number;
  startByte?: number;
  endByte?: number;
}

export interface LogEntry {
  commit: string;
  parents: Array<string>;
  parentCount?: number;
  date: string | null;
  author?: Person;
  subject: string | null;
  subjectWithheld?: boolean;
  subjectTruncated?: boolean;
  path?: string;
  pathWithheld?: boolean;
  continued?: boolean;
  committer?: Person;
  refs?: Array<string>;
  body?: string;
  startByte?: number;
  endByte?: number;
  totalBytes?: number;
  changes?: Array<DiffFile>;
  patch?: Array<DiffFile>;
}

export interface LogPage {
  startLine?: number;
  endLine?: number;
  commits: Array<LogEntry>;
  unmatchedPaths?: Array<string>;
  labels: Array<string>;
  nextCursor?: string;
}

export interface NeedleCounts {
  path: string | null;
  before: number;
  after: number;
}

export interface Person {
  name: string;
  email: string;
  date: string | null;
}

export interface Preload {
  sources: Array<PreloadedSource>;
  coverage: Coverage;
}

export interface PreloadedSource {
  path: string;
  spans: Array<SpanText>;
}

export interface PreviousVersion {
  commit: string;
  path: string | null;
}

export interface Refusal {
  code: string;
  category: string;
  message: string;
  remediation: string;
  skipCursor?: string;
}

export interface ScanRange {
  start: number;
  end: number;
}

export interface SearchMatch {
  commit: string;
  parents: Array<string>;
  parentCount?: number;
  date: string | null;
  author?: Person;
  subject: string | null;
  subjectWithheld?: boolean;
  subjectTruncated?: boolean;
  files: Array<string | null>;
  counts?: Array<NeedleCounts>;
  lines?: Array<ChangedLine>;
  atShallowCut?: boolean;
  continued?: boolean;
  committer?: Person;
  refs?: Array<string>;
  body?: string;
  startByte?: number;
  endByte?: number;
  totalBytes?: number;
  changes?: Array<DiffFile>;
  patch?: Array<DiffFile>;
}

export interface SearchPage {
  matches: Array<SearchMatch>;
  scanRange: ScanRange;
  unmatchedPaths?: Array<string>;
  labels: Array<string>;
  nextCursor?: string;
}

export interface ShowPage {
  commit: string;
  path: string;
  startByte: number;
  endByte: number;
  totalBytes: number;
  startLine?: number;
  endLine?: number;
  totalLines?: number;
  text: string;
  lossy?: boolean;
  encoding?: string;
  labels: Array<string>;
  nextCursor?: string;
}

export interface SourceCoverage {
  path: string;
  status: string;
  readBytes: number;
  withheldBytes: number;
  totalBytes: number;
  limitations: Array<string>;
}

export interface SourceEntry {
  observationId: string;
  representationId: string;
  path: string;
  mediaType: string;
  spanCount: number;
  bytes: number;
  diffFiles?: number;
  limitations: Array<string>;
}

export interface SourceListPage {
  sources: Array<SourceEntry>;
  spans: Array<SpanEntry>;
  labels: Array<string>;
  nextCursor?: string;
}

export interface SourceTextPage {
  spans: Array<SpanText>;
  withheldSpanIds: Array<string>;
  nextFromByte?: number;
  remainingBudgetBytes: number;
  labels: Array<string>;
}

export interface SpanEntry {
  spanId: string;
  representationId: string;
  startByte: number;
  endByte: number;
  locator: Locator;
}

export interface SpanText {
  spanId: string;
  locator: Locator;
  text: string;
}

export interface StatsPage {
  rows: Array<StatsRow>;
  commitCount: number;
  unmatchedPaths?: Array<string>;
  labels: Array<string>;
  nextCursor?: string;
}

export interface StatsRow {
  key: string;
  commits: number;
  added: number;
  removed: number;
  lastDate: string | null;
}

export interface StatusEntry {
  path: string | null;
  staged: string | null;
  oldPath?: string;
  unstaged: string | null;
  conflict?: string;
  notCompared?: boolean;
}

export interface StatusPage {
  commit: string | null;
  branch: string | null;
  upstream: string | null;
  ahead: number | null;
  behind: number | null;
  operation: string | null;
  entries: Array<StatusEntry>;
  labels: Array<string>;
  nextCursor?: string;
}

export interface TagEntry {
  name: string | null;
  commit: string;
  date: string | null;
}

export interface TagsPage {
  tags: Array<TagEntry>;
  outOfScopeTagCount: number;
  labels: Array<string>;
  nextCursor?: string;
}

export interface UncitedSentence {
  page: string;
  line: number;
}

export interface Range {
  /** Left out, with its ancestors. */
  from?: string;
  /** Branch, tag, id or the like. */
  to?: string;
}

export interface Limits {
  logMaxEntries?: number;
  responseMaxBytes?: number;
  toolOutputCapBytes?: number;
  pathsMaxPerCall?: number;
  cursorsMaxPerToolSet?: number;
  revisionMinHexChars?: number;
  blameMaxLines?: number;
  pickaxeMaxCommitsScanned?: number;
  searchMaxWindowsPerCall?: number;
  searchNeedleMaxBytes?: number;
  timeoutMs?: number;
  outputMaxBytes?: number;
  objectMaxBytes?: number;
  cacheMaxBytes?: number;
  maxToolCalls?: number;
  extractionMaxOriginalBytes?: number;
  extractionMaxDerivativeBytes?: number;
  extractionMaxSpans?: number;
  extractionMaxSpanBytes?: number;
  readResponseCeilingBytes?: number;
  readInputWindowShare?: number;
  inputWindowTokens?: number;
  contextReserveTokens?: number;
  claimMinWords?: number;
}

export interface Options {
  repository?: string;
  revision?: string;
  alsoRevisions?: ReadonlyArray<string>;
  allTags?: boolean;
  follow?: boolean;
  live?: boolean;
  allBranches?: boolean;
  revisionNames?: boolean;
  authors?: boolean;
  workTree?: boolean;
  attributes?: boolean;
  screenedNames?: boolean;
  sealed?: boolean;
  pageFormat?: string;
  allowedRoots?: ReadonlyArray<string>;
  secrets?: ReadonlyArray<string>;
  maskRoots?: ReadonlyArray<string>;
  credentialPaths?: ReadonlyArray<string>;
  generatedPaths?: ReadonlyArray<string>;
  tools?: ReadonlyArray<string>;
  toolPrefix?: string;
  cursorKey?: string;
  record?: string;
  sources?: ReadonlyArray<string>;
  textSources?: ReadonlyArray<string>;
  changes?: ReadonlyArray<string>;
  readScope?: ReadonlyArray<string>;
  pdfiumLibrary?: string;
  journal?: boolean;
  journalLibrary?: string;
  fallbackJournal?: string;
  model?: string;
  index?: boolean;
  indexDir?: string;
  threads?: number;
  limits?: Limits;
}

export interface ShowArguments {
  /** Required. File path from the repository root. */
  path?: string;
  /** Branch, tag, id or the like. Or "staged", "worktree". */
  revision?: string;
  /** First line, from 1. */
  startLine?: number;
  /** Last line, included. Default: the file's last. */
  endLine?: number;
  /** Serve text that is not UTF-8, with U+FFFD. */
  lossy?: boolean;
  /** A nextCursor; other arguments may then be omitted. */
  cursor?: string;
  /** Only this definition's lines. */
  function?: string;
}

export interface DiffArguments {
  /** Older revision. Default: head's first parent. Or "staged", "worktree". */
  base?: string;
  /** Branch, tag, id or the like. Or "staged", "worktree". */
  head?: string;
  /** Only these files or folders. */
  paths?: ReadonlyArray<string>;
  /** Status and line counts in place of patches. Much smaller. */
  summary?: boolean;
  /** Only such changes. */
  status?: ReadonlyArray<"added" | "deleted" | "modified" | "typechanged" | "renamed">;
  /** Detect renames. */
  renames?: boolean;
  /** As git's -w. */
  ignoreWhitespace?: boolean;
  /** A nextCursor; other arguments may then be omitted. */
  cursor?: string;
  /** Paths are git pathspecs: *.c, :!tests. */
  glob?: boolean;
  /** Start at the merge base, as base...head. */
  mergeBase?: boolean;
  /** Lines of context; 3. */
  context?: number;
}

export interface LogArguments {
  /** Only commits that change this file or folder. */
  path?: string;
  range?: Range;
  /** Go on through the file's renames. */
  follow?: boolean;
  /** Commits on a page. */
  limit?: number;
  /** Earliest date, ISO 8601. */
  since?: string;
  /** Latest date. */
  until?: string;
  /** Text in the message. */
  message?: string;
  /** Follow only first parents. */
  firstParent?: boolean;
  /** A nextCursor; other arguments may then be omitted. */
  cursor?: string;
  /** Several of them. */
  paths?: ReadonlyArray<string>;
  /** Start at every tip. */
  all?: boolean;
  /** Which merges. */
  merges?: "none" | "only";
  /** Text in name or email. */
  author?: string;
  /** Only such changes. */
  status?: ReadonlyArray<"added" | "deleted" | "modified" | "typechanged" | "renamed">;
  /** Detect renames. */
  renames?: boolean;
  /** Patterns are RE2. */
  regex?: boolean;
  /** Ignore case. */
  ignoreCase?: boolean;
  /** Paths are git pathspecs: *.c, :!tests. */
  glob?: boolean;
  /** Oldest first. */
  reverse?: boolean;
  /** Add these to each commit. */
  include?: ReadonlyArray<"body" | "changes" | "patch" | "refs" | "committer">;
  /** Follow these lines of path. */
  startLine?: number;
  /** Included. */
  endLine?: number;
  /** Only this definition's lines. */
  function?: string;
}

export interface SearchArguments {
  /** Required. The text. */
  needle?: string;
  range?: Range;
  /** Only these files or folders. */
  paths?: ReadonlyArray<string>;
  /** Skip windows without a match. Usually wanted. */
  untilMatch?: boolean;
  /** "lines" shows each changed line that holds it. */
  mode?: "count" | "lines";
  /** Give each file's count before and after. */
  counts?: boolean;
  /** Follow only first parents. */
  firstParent?: boolean;
  /** A nextCursor; other arguments may then be omitted. */
  cursor?: string;
  /** Earliest date, ISO 8601. */
  since?: string;
  /** Latest date. */
  until?: string;
  /** Text in the message. */
  message?: string;
  /** Start at every tip. */
  all?: boolean;
  /** Which merges. */
  merges?: "none" | "only";
  /** Text in name or email. */
  author?: string;
  /** Only such changes. */
  status?: ReadonlyArray<"added" | "deleted" | "modified" | "typechanged" | "renamed">;
  /** Detect renames. */
  renames?: boolean;
  /** Patterns are RE2. */
  regex?: boolean;
  /** Ignore case. */
  ignoreCase?: boolean;
  /** Paths are git pathspecs: *.c, :!tests. */
  glob?: boolean;
  /** Oldest first. */
  reverse?: boolean;
  /** Add these to each commit. */
  include?: ReadonlyArray<"body" | "changes" | "patch" | "refs" | "committer">;
}

export interface BlameArguments {
  /** Required. File path from the repository root. */
  path?: string;
  /** Branch, tag, id or the like. Or "staged", "worktree". */
  revision?: string;
  /** First line, from 1. */
  startLine?: number;
  /** Last line, included. Default: the file's last. */
  endLine?: number;
  /** Runs of lines, with each commit's date and subject. Smaller. */
  grouped?: boolean;
  /** As git's -w. */
  ignoreWhitespace?: boolean;
  /** Serve text that is not UTF-8, with U+FFFD. */
  lossy?: boolean;
  /** A nextCursor; other arguments may then be omitted. */
  cursor?: string;
  /** Only this definition's lines. */
  function?: string;
  /** Follow lines moved within the file. */
  moves?: boolean;
  /** Also from files changed with it. */
  copies?: boolean;
  /** Commits to look through. */
  ignoreRevisions?: ReadonlyArray<string>;
  /** A tracked list of such ids. */
  ignoreRevisionsFile?: string;
  /** Name the version before each commit. */
  previous?: boolean;
}

export interface CommitArguments {
  /** Branch, tag, id or the like. */
  revision?: string;
  /** A nextCursor; other arguments may then be omitted. */
  cursor?: string;
}

export interface TagsArguments {
  /** Only names that begin so. */
  prefix?: string;
  /** Tags on a page. */
  limit?: number;
  /** A nextCursor; other arguments may then be omitted. */
  cursor?: string;
  /** Only those that contain it. */
  contains?: string;
}

export interface FilesArguments {
  /** A folder. Default: the root. */
  path?: string;
  /** Branch, tag, id or the like. Or "staged", "worktree". */
  revision?: string;
  /** List every file beneath it. */
  recursive?: boolean;
  /** A nextCursor; other arguments may then be omitted. */
  cursor?: string;
}

export interface GrepArguments {
  /** Required. The text. */
  needle?: string;
  /** Branch, tag, id or the like. Or "staged", "worktree". */
  revision?: string;
  /** Only these files or folders. */
  paths?: ReadonlyArray<string>;
  /** Ignore case. */
  ignoreCase?: boolean;
  /** Lines before and after. */
  context?: number;
  /** A nextCursor; other arguments may then be omitted. */
  cursor?: string;
  /** Patterns are RE2. */
  regex?: boolean;
  /** Paths are git pathspecs: *.c, :!tests. */
  glob?: boolean;
  /** Only paths and counts. */
  filesOnly?: boolean;
}

export interface BranchesArguments {
  /** Only names that begin so. */
  prefix?: string;
  /** Branch, tag, id or the like. */
  base?: string;
  /** Only those that contain it. */
  contains?: string;
  /** Branches on a page. */
  limit?: number;
  /** A nextCursor; other arguments may then be omitted. */
  cursor?: string;
}

export interface StatsArguments {
  /** What a row is. */
  by?: "file" | "folder" | "partner" | "author" | "month";
  /** Of a folder. */
  depth?: number;
  /** Rows on a page. */
  limit?: number;
  range?: Range;
  /** Only these files or folders. */
  paths?: ReadonlyArray<string>;
  /** Follow only first parents. */
  firstParent?: boolean;
  /** Earliest date, ISO 8601. */
  since?: string;
  /** Latest date. */
  until?: string;
  /** Text in the message. */
  message?: string;
  /** A nextCursor; other arguments may then be omitted. */
  cursor?: string;
  /** Start at every tip. */
  all?: boolean;
  /** Which merges. */
  merges?: "none" | "only";
  /** Text in name or email. */
  author?: string;
  /** Only such changes. */
  status?: ReadonlyArray<"added" | "deleted" | "modified" | "typechanged" | "renamed">;
  /** Detect renames. */
  renames?: boolean;
  /** Patterns are RE2. */
  regex?: boolean;
  /** Ignore case. */
  ignoreCase?: boolean;
  /** Paths are git pathspecs: *.c, :!tests. */
  glob?: boolean;
}

export interface StatusArguments {
  /** Only these files or folders. */
  paths?: ReadonlyArray<string>;
  /** "all" lists each file of a new folder. */
  untracked?: "normal" | "all" | "none";
  /** List ignored names too. */
  ignored?: boolean;
  /** A nextCursor; other arguments may then be omitted. */
  cursor?: string;
  /** Paths are git pathspecs: *.c, :!tests. */
  glob?: boolean;
}

export interface ListSourcesArguments {
  /** A nextCursor; other arguments may then be omitted. */
  cursor?: string;
}

export interface ReadSourceArguments {
  /** Read exactly these spans, in place of a window. */
  spanIds?: ReadonlyArray<string>;
  /** The source to read a window of. */
  representationId?: string;
  /** Start at the span that holds this byte, such as a nextFromByte. */
  fromByte?: number;
  /** At most this much text. */
  maxBytes?: number;
  /** Only this file of a diff's manifest. */
  diffFile?: number;
  /** Only this hunk of diffFile. */
  diffHunk?: number;
}

export interface CiteSourceArguments {
  /** Required. The sentence, as you wrote it. */
  sentence?: string;
  /** Required. Spans that you have read, and that support it. */
  spanIds?: ReadonlyArray<string>;
}

export interface ReadHistoryArguments {
  /** What to look for, in your own words. */
  query?: string;
  /** Entries to give. Default: 20, or 5 with query. */
  limit?: number;
  /** Entries to skip first. */
  offset?: number;
  /** ISO 8601 prefix, in UTC; only entries at or after it. */
  since?: string;
  /** A machine's label, or "local" for this checkout's own. */
  machine?: string;
  /** Give this one entry whole, even an archived one. */
  entry_id?: string;
  /** Absolute path of the project. Default: this repository. */
  workspace?: string;
  /** Default: the journal if the host allows it, else the commits. */
  source?: "journal" | "commits";
  /** A nextCursor; other arguments may then be omitted. */
  cursor?: string;
}

export interface CallOptions {
  signal?: AbortSignal;
}

export interface Tools {
  /** Read a text file, or some of its lines, as it was at a commit. Use it to see the old behaviour before a change. */
  show(args?: ShowArguments, options?: CallOptions): Promise<ShowPage>;
  showPages(args?: ShowArguments, options?: CallOptions): AsyncGenerator<ShowPage, void>;
  /** Show what changed between two commits, or in one (give only head), as a patch for each file. For a wide range, start with summary: true, then ask for paths. */
  diff(args?: DiffArguments, options?: CallOptions): Promise<DiffPage>;
  diffPages(args?: DiffArguments, options?: CallOptions): AsyncGenerator<DiffPage, void>;
  /** List commits, newest first. Use it to learn when a path, some lines or a function changed, or what lies between two releases; include adds messages and patches. */
  log(args?: LogArguments, options?: CallOptions): Promise<LogPage>;
  logPages(args?: LogArguments, options?: CallOptions): AsyncGenerator<LogPage, void>;
  /** Find the commits that added or removed a text (git log -S), newest first; use mode "lines" for a changed value (-G). No matches with a nextCursor means go on. */
  search(args?: SearchArguments, options?: CallOptions): Promise<SearchPage>;
  searchPages(args?: SearchArguments, options?: CallOptions): AsyncGenerator<SearchPage, void>;
  /** Find the commit that last changed each line of a file, through renames. Use it to trace known lines to their change; give a line range and grouped: true. */
  blame(args?: BlameArguments, options?: CallOptions): Promise<BlamePage>;
  blamePages(args?: BlameArguments, options?: CallOptions): AsyncGenerator<BlamePage, void>;
  /** Read one commit: its whole message, its changed files, and the first tags that contain it. Use it to learn why a change was made, and which release first had it. */
  commit(args?: CommitArguments, options?: CallOptions): Promise<CommitPage>;
  commitPages(args?: CommitArguments, options?: CallOptions): AsyncGenerator<CommitPage, void>;
  /** List tags, newest first, with their commits. Use it to find a release. */
  tags(args?: TagsArguments, options?: CallOptions): Promise<TagsPage>;
  tagsPages(args?: TagsArguments, options?: CallOptions): AsyncGenerator<TagsPage, void>;
  /** List a folder as it was at a commit, with kinds and sizes. Use it to find a path. */
  files(args?: FilesArguments, options?: CallOptions): Promise<FilesPage>;
  filesPages(args?: FilesArguments, options?: CallOptions): AsyncGenerator<FilesPage, void>;
  /** Find the lines that hold a text in the files of one commit. Use it to get the path and line numbers for show or blame. */
  grep(args?: GrepArguments, options?: CallOptions): Promise<GrepPage>;
  grepPages(args?: GrepArguments, options?: CallOptions): AsyncGenerator<GrepPage, void>;
  /** List branches, newest first, with how far each is ahead of and behind base. */
  branches(args?: BranchesArguments, options?: CallOptions): Promise<BranchesPage>;
  branchesPages(args?: BranchesArguments, options?: CallOptions): AsyncGenerator<BranchesPage, void>;
  /** Count commits and changed lines. Use it to find hot spots, what changes with a path (partner), who knows it, or when it was active. */
  stats(args?: StatsArguments, options?: CallOptions): Promise<StatsPage>;
  statsPages(args?: StatsArguments, options?: CallOptions): AsyncGenerator<StatsPage, void>;
  /** List staged, unstaged and untracked changes, and the branch. To read them, diff with head "worktree". */
  status(args?: StatusArguments, options?: CallOptions): Promise<StatusPage>;
  statusPages(args?: StatusArguments, options?: CallOptions): AsyncGenerator<StatusPage, void>;
  /** List the sources that you must read, then their spans, without text. The first page is enough to start: read each source by its representationId. */
  listSources(args?: ListSourcesArguments, options?: CallOptions): Promise<SourceListPage>;
  listSourcesPages(args?: ListSourcesArguments, options?: CallOptions): AsyncGenerator<SourceListPage, void>;
  /** Read spans of a source, within this step's budget. A diff begins with a manifest of its files. */
  readSource(args?: ReadSourceArguments, options?: CallOptions): Promise<SourceTextPage>;
  /** Name the spans that support one sentence. Call it for each sentence that you add. */
  citeSource(args?: CiteSourceArguments, options?: CallOptions): Promise<CitePage>;
  /** Review past work and decisions: the newest entries, those nearest to a query, or one whole. Use it when you do not know the exact words. Listings hold previews. */
  readHistory(args?: ReadHistoryArguments, options?: CallOptions): Promise<HistoryPage>;
  readHistoryPages(args?: ReadHistoryArguments, options?: CallOptions): AsyncGenerator<HistoryPage, void>;
}
