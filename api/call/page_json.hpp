// The JSON of what several pages have in common. See base/json_writer.hpp.
#pragma once

#include "base/json_writer.hpp"
#include "fossick/tools/common.hpp"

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

void describe_lines(auto& json, const std::optional<LineSpan>& lines) {
  describe_part(json, lines, [&json](const LineSpan& span) {
    json.field("startLine", span.start);
    json.field("endLine", span.end);
  });
}

void describe_ending(auto& json, const PageBase& page) {
  json.field("labels", page.labels);
  json.optional("nextCursor", page.next_cursor);
}

void describe(auto& json, const Person& person) {
  json.field("name", person.name);
  json.field("email", person.email);
  json.field("date", person.date);
}

void describe(auto& json, const CommitNote& note) {
  json.field("date", note.date);
  json.optional("author", note.author);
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

}  // namespace fossick
