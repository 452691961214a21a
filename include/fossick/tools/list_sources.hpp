// The tool list_sources. docs/evidence.md describes it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "fossick/tools/common.hpp"
#include "fossick/tools/spans.hpp"

namespace fossick {

struct SourceEntry {
  std::string observation_id;
  std::string representation_id;
  std::string path;
  std::string media_type;
  uint64_t span_count = 0;
  uint64_t bytes = 0;
  std::optional<uint64_t> diff_files;
  std::vector<std::string> limitations;
};

struct SpanEntry {
  std::string span_id;
  std::string representation_id;
  uint64_t start_byte = 0;  // Of the extracted text.
  uint64_t end_byte = 0;
  Locator locator;
};

struct SourceListPage : PageBase {
  std::vector<SourceEntry> sources;
  std::vector<SpanEntry> spans;
};

struct ListSourcesRequest {
  using Page = SourceListPage;
  static constexpr const char* kTool = "list_sources";

  std::string cursor;
};

}  // namespace fossick
