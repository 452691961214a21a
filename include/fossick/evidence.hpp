// What the host of bound sources learns. docs/evidence.md describes it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "fossick/tools/spans.hpp"

namespace fossick {

// The bytes are those of the extracted text.
struct SourceCoverage {
  std::string path;
  std::string status;  // "unread", "partial", or "complete": all was read, and nothing left out.
  uint64_t read_bytes = 0;
  uint64_t withheld_bytes = 0;
  uint64_t total_bytes = 0;
  std::vector<std::string> limitations;
};

struct Coverage {
  uint64_t step = 0;
  uint64_t budget_bytes = 0;
  uint64_t remaining_budget_bytes = 0;
  // If the budget has cut a read short: the limit that set it, and how to raise it.
  std::optional<std::string> limit;
  std::optional<std::string> remediation;
  std::vector<SourceCoverage> sources;
};

struct PreloadedSource {
  std::string path;
  std::vector<SpanText> spans;
};

struct Preload {
  std::vector<PreloadedSource> sources;
  Coverage coverage;
};

struct UncitedSentence {
  std::string page;
  uint64_t line = 0;
};

struct CitationCheck {
  std::optional<std::string> limitation;  // "source-citation-gaps", if any sentence is uncited.
  uint64_t checked_sentences = 0;
  std::vector<UncitedSentence> uncited;
  std::vector<std::string> unchecked_paths;  // They gained lines, and are not Markdown.
};

}  // namespace fossick
