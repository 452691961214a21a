// The JSON of what the host of bound sources learns. See base/json_writer.hpp.
#pragma once

#include "base/json_writer.hpp"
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
  json.optional("row", locator.row);
  json.optional("column", locator.column);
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

void describe(auto& json, const SpanText& span) {
  json.field("spanId", span.span_id);
  json.field("locator", span.locator);
  json.field("text", span.text);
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
