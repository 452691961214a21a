// The tool history_tags. docs/tools.md describes it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "fossick/tools/common.hpp"

namespace fossick {

struct TagEntry {
  std::optional<std::string> name;
  std::string commit;
  std::optional<std::string> date;
};

struct TagsPage : PageBase {
  std::vector<TagEntry> tags;
  uint64_t out_of_scope_tag_count = 0;
};

struct TagsRequest {
  using Page = TagsPage;
  static constexpr const char* kTool = "history_tags";

  std::string prefix;
  std::optional<int64_t> limit;
  std::string cursor;
  std::string contains;
};

}  // namespace fossick
