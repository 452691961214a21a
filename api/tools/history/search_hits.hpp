#pragma once

#include "api/screen/screen.hpp"
#include "diffcore/line_diff.hpp"
#include "fossick/pages.hpp"
#include "pickaxe/pickaxe.hpp"

namespace fossick {

// One file that a search has matched, ready to be served in as many parts as it takes. A *hit* is
// the least that a page can hold of it: the file, or in line mode one of its lines.
class FileHits {
 public:
  // With a `line_needle`, finds the lines that add or remove it, and returns nullopt if none does.
  static Result<std::optional<FileHits>> collect(ObjectReader& reader,
                                                 const Pickaxe::FileMatch& match,
                                                 std::string_view line_needle, const Screen& screen,
                                                 PausedDiffs& paused);

  const NeedleCounts& file() const { return file_; }
  size_t size() const { return std::max<size_t>(lines_.size(), 1); }
  // Only in line mode.
  ChangedLine line(size_t hit) const;

  size_t memory() const { return sizeof(FileHits) + vector_memory(lines_) + texts_.capacity(); }

 private:
  // A file may have millions, so they are far smaller than a ChangedLine.
  struct Line {
    uint32_t number = 0;
    uint32_t text_end = 0;  // Its text begins where that of the line before it ends.
    char sign = 0;
    bool truncated = false;
    bool lossy = false;
  };

  Status find_lines(ObjectReader& reader, const Change& change, std::string_view needle,
                    const Screen& screen, PausedDiffs& paused);
  void add_lines(char sign, const Lines& lines, Range range, std::string_view needle,
                 const Screen& screen);

  NeedleCounts file_;
  std::vector<Line> lines_;
  std::string texts_;
};

}  // namespace fossick
