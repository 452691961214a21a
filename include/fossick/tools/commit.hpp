// The tool history_commit. docs/tools.md describes it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "fossick/tools/common.hpp"
#include "fossick/tools/diff.hpp"

namespace fossick {

struct CommitPage : PageBase, CommitInfo {
  std::optional<std::string> body;
  std::optional<Piece> body_piece;
  bool body_withheld = false;
  bool redacted = false;
  std::vector<std::optional<std::string>> first_tags;
  uint64_t out_of_scope_tag_count = 0;
  std::optional<std::vector<DiffFile>> files;
  uint64_t excluded_path_count = 0;
};

struct CommitRequest {
  using Page = CommitPage;
  static constexpr const char* kTool = "history_commit";

  std::string revision;
  std::string cursor;
};

}  // namespace fossick
