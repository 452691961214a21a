#pragma once

#include <string>

#include "api/call/tool.hpp"
#include "diffcore/lines.hpp"
#include "odb/tree.hpp"

namespace fossick {

// The file that a request's `path` and `revision` name, as show and blame serve it.
struct TextFile {
  const Commit* commit = nullptr;
  Entry entry;
  std::string path;  // As served.
  std::string text;  // As served.
  bool lossy = false;
  std::optional<std::string> encoding;  // What it was converted from, if anything.
  size_t stored_line_ends =
      0;  // If so, the LF bytes of the stored file, by which git counts lines.

  Citation cite(std::string_view unit, uint64_t start, uint64_t end) const {
    return {.revisions = {commit->id().hex()},
            .paths = {path},
            .ranges = {{path, std::string(unit), start, end}}};
  }
};

Answer<TextFile> read_text_file(Call& call, const Request& request);

// Looks up a path that must exist.
Answer<Entry> find_existing(Call& call, const Commit& commit, const std::string& path);

// The lines that `startLine` and `endLine` ask for, counted from 0. An end past the file's is
// refused, unless the range `is_cut` there.
Answer<Range> asked_lines(const Request& request, const Lines& lines, bool is_cut);

}  // namespace fossick
