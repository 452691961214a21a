// The tool read_source. docs/evidence.md describes it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "fossick/tools/common.hpp"
#include "fossick/tools/spans.hpp"

namespace fossick {

struct SourceTextPage : PageBase {
  std::vector<SpanText> spans;
  std::vector<std::string> withheld_span_ids;
  std::optional<uint64_t> next_from_byte;
  uint64_t remaining_budget_bytes = 0;
};

struct ReadSourceRequest {
  using Page = SourceTextPage;
  static constexpr const char* kTool = "read_source";

  std::vector<std::string> span_ids;  // Either these, or a window:
  std::string representation_id;
  std::optional<int64_t> from_byte;
  std::optional<int64_t> max_bytes;
  std::optional<int64_t> diff_file;
  std::optional<int64_t> diff_hunk;
};

}  // namespace fossick
