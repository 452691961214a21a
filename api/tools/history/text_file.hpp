#pragma once

#include <string>

#include "api/call/call.hpp"
#include "diffcore/lines.hpp"
#include "fossick/reply.hpp"
#include "odb/tree.hpp"

namespace fossick {

// A file as show and blame serve it.
struct TextFile {
  const Commit* commit = nullptr;
  ServedText revision;
  Entry entry;
  ServedText path;
  ServedText text;
  bool lossy = false;
  bool is_raw = false;
  std::optional<ServedText> encoding;  // What it was converted from, if anything.
  // For a converted file: the LF bytes of the stored one, by which git counts lines.
  size_t stored_line_ends = 0;

  // `revision` is admitted. Text that is not UTF-8 is refused, unless it `may_be_lossy`. Where
  // the screen passes any bytes, so does this. A `stage` selects a side of a conflict.
  static Answer<TextFile> read(Call& call, std::string_view revision, const std::string& path,
                               bool may_be_lossy, size_t stage = 0);

  // Fails if git would count other lines than the served text has.
  Answer<> check_line_ends() const;

  Citation cite(std::string_view unit, uint64_t start, uint64_t end) const {
    return {.revisions = {*revision},
            .paths = {*path},
            .ranges = {{*path, std::string(unit), start, end}}};
  }
};

// Looks up a path that must exist.
Answer<Entry> find_existing(Call& call, std::string_view revision, const std::string& path);

// The `startLine` and `endLine` of a request, or its `function`.
struct AskedLines {
  std::optional<int64_t> start;
  std::optional<int64_t> end;
  std::string_view function;

  static AskedLines of(const auto& request) {
    return {request.start_line, request.end_line, request.function};
  }

  bool is_set() const { return start || end || !function.empty(); }
  Answer<> check() const;
  // The lines, counted from 0. An end past the file's is refused, unless the range `is_cut` there.
  Answer<Range> within(const TextFile& file, const Lines& lines, bool is_cut) const;
};

}  // namespace fossick
