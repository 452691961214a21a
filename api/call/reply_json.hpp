// The JSON form of every page, in the order in which keys are served. See base/json_writer.hpp.
#pragma once

#include "api/tools/sources/evidence_json.hpp"
#include "base/json_writer.hpp"
#include "fossick/reply.hpp"

namespace fossick {

// Lists the members of a part that may be absent as members of its owner.
template <class Part>
void describe_part(auto& json, const std::optional<Part>& part, const auto& describe_members) {
  if constexpr (requires { json.maybe(describe_members, Part()); }) {
    json.maybe(describe_members, Part());
  } else if (part) {
    describe_members(*part);
  }
}

void describe_piece(auto& json, const Piece& piece) {
  json.field("startByte", piece.start);
  json.field("endByte", piece.end);
  json.field("totalBytes", piece.total);
}

void describe_ending(auto& json, const PageBase& page) {
  json.field("labels", page.labels);
  json.optional("nextCursor", page.next_cursor);
}

void describe(auto& json, const ShowPage& page) {
  json.field("commit", page.commit);
  json.field("path", page.path);
  describe_piece(json, page.bytes);
  describe_part(json, page.lines, [&json](const Piece& lines) {
    json.field("startLine", lines.start);
    json.field("endLine", lines.end);
    json.field("totalLines", lines.total);
  });
  json.field("text", page.text);
  json.optional("lossy", page.lossy);
  json.optional("encoding", page.encoding);
  describe_ending(json, page);
}

void describe(auto& json, const DiffFile& file) {
  json.field("path", file.path);
  json.optional("oldPath", file.old_path);
  json.optional("status", file.status);
  describe_part(json, file.counts, [&json](const LineCounts& counts) {
    json.field("added", counts.added);
    json.field("removed", counts.removed);
  });
  json.optional("patch", file.patch);
  describe_part(json, file.piece, [&json](const Piece& piece) { describe_piece(json, piece); });
  json.optional("lossy", file.lossy);
  json.optional("withheld", file.withheld);
}

void describe(auto& json, const DiffPage& page) {
  json.field("base", page.base);
  json.field("head", page.head);
  json.field("files", page.files);
  json.field("excludedPathCount", page.excluded_path_count);
  json.optional("unmatchedPaths", page.unmatched_paths);
  describe_ending(json, page);
}

void describe(auto& json, const CommitNote& note) {
  json.field("date", note.date);
  json.field("subject", note.subject);
  json.optional("subjectWithheld", note.subject_withheld);
  json.optional("subjectTruncated", note.subject_truncated);
}

void describe_commit(auto& json, const CommitInfo& info) {
  json.field("commit", info.commit);
  json.field("parents", info.parents);
  json.optional("parentCount", info.parent_count);
  describe(json, static_cast<const CommitNote&>(info));
}

void describe(auto& json, const LogEntry& entry) {
  describe_commit(json, entry);
  json.optional("path", entry.path);
  json.optional("pathWithheld", entry.path_withheld);
}

void describe(auto& json, const LogPage& page) {
  json.field("commits", page.commits);
  json.optional("unmatchedPaths", page.unmatched_paths);
  describe_ending(json, page);
}

void describe(auto& json, const NeedleCounts& counts) {
  json.field("path", counts.path);
  json.field("before", counts.before);
  json.field("after", counts.after);
}

void describe(auto& json, const ChangedLine& line) {
  json.field("path", line.path);
  json.field("sign", line.sign);
  json.field("line", line.line);
  json.field("text", line.text);
  json.optional("truncated", line.truncated);
  json.optional("lossy", line.lossy);
}

void describe(auto& json, const SearchMatch& match) {
  describe_commit(json, match);
  json.field("files", match.files);
  json.optional("counts", match.counts);
  json.optional("lines", match.lines);
  json.optional("atShallowCut", match.at_shallow_cut);
}

void describe(auto& json, const ScanRange& range) {
  json.field("start", range.start);
  json.field("end", range.end);
}

void describe(auto& json, const SearchPage& page) {
  json.field("matches", page.matches);
  json.field("scanRange", page.scan_range);
  json.optional("unmatchedPaths", page.unmatched_paths);
  describe_ending(json, page);
}

void describe_source(auto& json, const BlameSource& source) {
  json.field("commit", source.commit);
  json.field("sourceLine", source.source_line);
  json.optional("sourcePath", source.source_path);
  json.optional("sourcePathWithheld", source.source_path_withheld);
}

void describe(auto& json, const BlameLine& line) {
  json.field("line", line.line);
  describe_source(json, line);
  json.field("text", line.text);
}

void describe(auto& json, const BlameRun& run) {
  json.field("startLine", run.start_line);
  describe_source(json, run);
  json.field("text", run.text);
}

void describe(auto& json, const BlamePage& page) {
  json.field("commit", page.commit);
  json.field("path", page.path);
  json.field("totalLines", page.total_lines);
  json.optional("lines", page.lines);
  json.optional("runs", page.runs);
  json.optional("commits", page.commits);
  json.optional("lossy", page.lossy);
  json.optional("encoding", page.encoding);
  describe_ending(json, page);
}

void describe(auto& json, const CommitPage& page) {
  describe_commit(json, page);
  json.field("body", page.body);
  describe_part(json, page.body_piece,
                [&json](const Piece& piece) { describe_piece(json, piece); });
  json.optional("bodyWithheld", page.body_withheld);
  json.optional("redacted", page.redacted);
  json.field("firstTags", page.first_tags);
  json.field("outOfScopeTagCount", page.out_of_scope_tag_count);
  json.field("files", page.files);
  json.field("excludedPathCount", page.excluded_path_count);
  describe_ending(json, page);
}

void describe(auto& json, const TagEntry& tag) {
  json.field("name", tag.name);
  json.field("commit", tag.commit);
  json.field("date", tag.date);
}

void describe(auto& json, const TagsPage& page) {
  json.field("tags", page.tags);
  json.field("outOfScopeTagCount", page.out_of_scope_tag_count);
  describe_ending(json, page);
}

void describe(auto& json, const FileEntry& entry) {
  json.field("path", entry.path);
  json.field("kind", entry.kind);
  json.field("bytes", entry.bytes);
}

void describe(auto& json, const FilesPage& page) {
  json.field("commit", page.commit);
  json.field("entries", page.entries);
  json.field("excludedPathCount", page.excluded_path_count);
  describe_ending(json, page);
}

void describe(auto& json, const GrepMatch& match) {
  json.field("path", match.path);
  json.field("line", match.line);
  json.field("text", match.text);
  json.optional("before", match.before);
  json.optional("after", match.after);
  json.optional("truncated", match.truncated);
  json.optional("lossy", match.lossy);
}

void describe(auto& json, const GrepPage& page) {
  json.field("commit", page.commit);
  json.field("matches", page.matches);
  json.optional("unmatchedPaths", page.unmatched_paths);
  describe_ending(json, page);
}

void describe(auto& json, const HistoryEntry& entry) {
  json.field("id", entry.id);
  json.optional("distance", entry.distance);
  json.field("timestamp", entry.timestamp);
  json.field("intent", entry.intent);
  json.field("action", entry.action);
  json.field("outcome", entry.outcome);
  json.optional("files", entry.files);
  json.field("tags", entry.tags);
  describe_part(json, entry.metadata_json,
                [&json](const std::string& text) { json.field("metadata", RawJson{text}); });
  json.field("machine", entry.machine);
  json.optional("truncated", entry.truncated);
  json.optional("withheld", entry.withheld);
}

void describe(auto& json, const HistoryPage& page) {
  json.field("entries", page.entries);
  json.field("total", page.entries.size());
  json.field("mode", page.mode);
  json.optional("omitted", page.omitted);
  json.optional("instruction", page.instruction);
  json.optional("indexed", page.indexed);
  json.optional("entryCount", page.entry_count);
  json.field("workspace", page.workspace);
  json.field("pid", page.pid);
  json.optional("history_last_error", page.history_last_error);
  json.field("labels", page.labels);
}

void describe(auto& json, const Refusal& refusal) {
  json.field("code", refusal.code);
  json.field("category", refusal.category);
  json.field("message", refusal.message);
  json.field("remediation", refusal.remediation);
  json.optional("skipCursor", refusal.skip_cursor);
}

void describe(auto& json, const CitedRange& range) {
  json.field("path", range.path);
  json.field("unit", range.unit);
  json.field("start", range.start);
  json.field("end", range.end);
}

void describe(auto& json, const Citation& citation) {
  json.field("tool", citation.tool);
  json.field("revisions", citation.revisions);
  json.field("paths", citation.paths);
  json.field("ranges", citation.ranges);
  json.field("labels", citation.labels);
  json.field("sha256", citation.sha256);
  json.optional("excludedPathCount", citation.excluded_path_count);
  json.optional("matchedCommits", citation.matched_commits);
  json.optional("spanIds", citation.span_ids);
  json.optional("sentenceDigests", citation.sentence_digests);
  json.optional("cursor", citation.cursor);
  json.optional("nextCursor", citation.next_cursor);
}

}  // namespace fossick
