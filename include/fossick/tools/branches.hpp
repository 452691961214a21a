// The tool history_branches. docs/tools.md describes it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "fossick/tools/common.hpp"

namespace fossick {

struct BranchEntry : CommitNote {
  std::optional<std::string> name;
  std::string commit;
  uint64_t ahead = 0;
  uint64_t behind = 0;
  bool current = false;
  std::optional<std::string> upstream;
};

struct BranchesPage : PageBase {
  std::string base;
  std::vector<BranchEntry> branches;
};

struct BranchesRequest {
  using Page = BranchesPage;
  static constexpr const char* kTool = "history_branches";

  std::string prefix;
  std::string base;
  std::string contains;
  std::optional<int64_t> limit;
  std::string cursor;
};

}  // namespace fossick
