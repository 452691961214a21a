// The JSON of refusals and citations. See base/json_writer.hpp.
#pragma once

#include "base/json_writer.hpp"
#include "fossick/reply.hpp"

namespace fossick {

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
