// The JSON form of the pages and the host's results that concern bound sources.
#pragma once

#include "fossick/evidence.hpp"

namespace fossick {

void describe(auto& json, const Locator& locator) {
  json.field("kind", locator.kind);
  json.optional("line", locator.line);
  json.optional("document", locator.document);
  json.optional("pointer", locator.pointer);
  json.optional("nodePath", locator.node_path);
  json.optional("part", locator.part);
  json.optional("paragraph", locator.paragraph);
  json.optional("cell", locator.cell);
  json.optional("cellKind", locator.cell_kind);
  json.optional("page", locator.page);
  json.optional("file", locator.file);
  json.optional("oldPath", locator.old_path);
  json.optional("newPath", locator.new_path);
  json.optional("hunk", locator.hunk);
  json.optional("oldStart", locator.old_start);
  json.optional("oldLines", locator.old_lines);
  json.optional("newStart", locator.new_start);
  json.optional("newLines", locator.new_lines);
  json.optional("startByte", locator.start_byte);
  json.optional("endByte", locator.end_byte);
}

void describe(auto& json, const SourceEntry& source) {
  json.field("observationId", source.observation_id);
  json.field("representationId", source.representation_id);
  json.field("path", source.path);
  json.field("mediaType", source.media_type);
  json.field("spanCount", source.span_count);
  json.field("bytes", source.bytes);
  json.optional("diffFiles", source.diff_files);
  json.field("limitations", source.limitations);
}

void describe(auto& json, const SpanEntry& span) {
  json.field("spanId", span.span_id);
  json.field("representationId", span.representation_id);
  json.field("startByte", span.start_byte);
  json.field("endByte", span.end_byte);
  json.field("locator", span.locator);
}

void describe(auto& json, const SourceListPage& page) {
  json.field("sources", page.sources);
  json.field("spans", page.spans);
  json.field("labels", page.labels);
  json.optional("nextCursor", page.next_cursor);
}

void describe(auto& json, const SpanText& span) {
  json.field("spanId", span.span_id);
  json.field("locator", span.locator);
  json.field("text", span.text);
}

void describe(auto& json, const SourceTextPage& page) {
  json.field("spans", page.spans);
  json.field("withheldSpanIds", page.withheld_span_ids);
  json.optional("nextFromByte", page.next_from_byte);
  json.field("remainingBudgetBytes", page.remaining_budget_bytes);
  json.field("labels", page.labels);
}

void describe(auto& json, const CitePage& page) {
  json.field("accepted", page.accepted);
  json.field("spanIds", page.span_ids);
  json.field("labels", page.labels);
}

void describe(auto& json, const SourceCoverage& source) {
  json.field("path", source.path);
  json.field("status", source.status);
  json.field("readBytes", source.read_bytes);
  json.field("withheldBytes", source.withheld_bytes);
  json.field("totalBytes", source.total_bytes);
  json.field("limitations", source.limitations);
}

void describe(auto& json, const Coverage& coverage) {
  json.field("step", coverage.step);
  json.field("budgetBytes", coverage.budget_bytes);
  json.field("remainingBudgetBytes", coverage.remaining_budget_bytes);
  json.optional("limit", coverage.limit);
  json.optional("remediation", coverage.remediation);
  json.field("sources", coverage.sources);
}

void describe(auto& json, const PreloadedSource& source) {
  json.field("path", source.path);
  json.field("spans", source.spans);
}

void describe(auto& json, const Preload& preload) {
  json.field("sources", preload.sources);
  json.field("coverage", preload.coverage);
}

void describe(auto& json, const UncitedSentence& sentence) {
  json.field("page", sentence.page);
  json.field("line", sentence.line);
}

void describe(auto& json, const CitationCheck& check) {
  json.optional("limitation", check.limitation);
  json.field("checkedSentences", check.checked_sentences);
  json.field("uncited", check.uncited);
  json.field("uncheckedPaths", check.unchecked_paths);
}

}  // namespace fossick
