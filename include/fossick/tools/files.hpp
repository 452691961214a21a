// The tool history_files. docs/tools.md describes it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "fossick/tools/common.hpp"

namespace fossick {

struct FileEntry {
  std::optional<std::string> path;
  std::string kind;  // "file", "folder", "symlink" or "submodule".
  std::optional<uint64_t> bytes;
};

struct FilesPage : PageBase {
  std::string commit;
  std::vector<FileEntry> entries;
  uint64_t excluded_path_count = 0;
};

struct FilesRequest {
  using Page = FilesPage;
  static constexpr const char* kTool = "history_files";

  std::string path;
  std::string revision;
  bool recursive = false;
  std::string cursor;
};

}  // namespace fossick
