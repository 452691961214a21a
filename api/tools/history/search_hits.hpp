#pragma once

#include "api/screen/screen.hpp"
#include "api/screen/served.hpp"
#include "api/tools/history/included.hpp"
#include "diffcore/line_diff.hpp"
#include "fossick/tools/search.hpp"
#include "pickaxe/pickaxe.hpp"

namespace fossick {

// One file that a search has matched, ready to be served in as many parts as it takes. A *hit* is
// the least that a page can hold of it: the file, or in line mode one of its lines.
class FileHits {
 public:
  // With a `line_needle`, which may be null, finds the lines that add or remove it, and returns
  // nullopt if none does.
  static Result<std::optional<FileHits>> collect(ObjectReader& reader,
                                                 const Pickaxe::FileMatch& match,
                                                 const Pattern* line_needle, const Screen& screen,
                                                 PausedDiffs& paused);

  // In place of a file: what `include` adds to the commit.
  static FileHits of(Included included) {
    FileHits hits;
    hits.included_ = std::make_unique<Included>(std::move(included));
    return hits;
  }
  const Included* included() const { return included_.get(); }

  const std::optional<ServedText>& path() const { return path_; }
  Served<NeedleCounts> counts() const {
    return Served<NeedleCounts>::of(path_, count_before_, count_after_);
  }
  size_t size() const { return std::max<size_t>(lines_.size(), 1); }
  // Only in line mode.
  Served<ChangedLine> line(size_t hit) const;

  size_t memory() const {
    return sizeof(FileHits) + vector_memory(lines_) + texts_.memory() +
           (included_ ? included_->memory() : 0);
  }

 private:
  // A file may have millions, so they are far smaller than a ChangedLine.
  struct Line {
    uint32_t number = 0;
    char sign = 0;
    bool truncated = false;
    bool lossy = false;
  };

  Status find_lines(ObjectReader& reader, const Change& change, const Pattern& needle,
                    const Screen& screen, PausedDiffs& paused);
  void add_lines(char sign, const Lines& lines, Range range, const Pattern& needle,
                 const Screen& screen);

  std::optional<ServedText> path_;
  uint64_t count_before_ = 0;
  uint64_t count_after_ = 0;
  std::vector<Line> lines_;
  ServedTexts texts_;
  std::unique_ptr<const Included> included_;
};

}  // namespace fossick
