// The tool history_show. docs/tools.md describes it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "fossick/tools/common.hpp"

namespace fossick {

struct ShowPage : PageBase {
  std::string commit;
  std::string path;
  Piece bytes;
  std::optional<Piece> lines;  // If lines were asked for. From 1, and `end` is included.
  std::string text;
  bool lossy = false;
  std::optional<std::string> encoding;  // What the text was converted from, if anything.
};

struct ShowRequest {
  using Page = ShowPage;
  static constexpr const char* kTool = "history_show";

  std::string path;
  std::string revision;
  std::optional<int64_t> start_line;
  std::optional<int64_t> end_line;
  bool lossy = false;
  std::string cursor;
  std::string function;          // In place of the lines.
  std::optional<int64_t> stage;  // Of a conflict, from 1. Not for models.
};

}  // namespace fossick
