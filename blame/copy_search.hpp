#pragma once

#include <deque>
#include <functional>

#include "blame/runs.hpp"
#include "diffcore/tree_diff.hpp"

namespace fossick {

// Looks for a blame's remaining lines anywhere in some files of a parent, as `git blame -M` and
// `-C` do. A run gives up the block with the most letters and digits that a diff pairs with a
// file's lines, if it has enough of them. Then what lies before and after the block is tried in
// turn.
class CopySearch {
 public:
  // Files that are never looked into. Both are called from several threads.
  struct Barred {
    std::function<bool(std::string_view path)> by_path = [](auto) { return false; };
    std::function<bool(std::string_view content)> by_content = [](auto) { return false; };
  };
  struct File {
    std::string path;
    Entry entry;
  };

  // The blamed version, whose lines are what is looked for.
  class Target {
   public:
    explicit Target(SharedBytes bytes);

    const Lines& lines() const { return lines_; }
    uint32_t letters_in(uint32_t first, uint32_t count) const {
      return letters_before_[first + count] - letters_before_[first];
    }
    size_t memory() const { return bytes_.size() + 2 * vector_memory(letters_before_); }

   private:
    SharedBytes bytes_;
    Lines lines_;
    std::vector<uint32_t> letters_before_;
  };

  // `target` and `barred` are borrowed. One of the next two functions must follow.
  CopySearch(const Target& target, std::span<const LineRun> runs, Whitespace whitespace,
             const Barred& barred);
  // For lines that moved within a file.
  void look_in(File file);
  // For lines from the older version of any file that changed, but one.
  void look_in_changes(const TreePair& trees, std::string except);

  // A failure loses no work.
  Status run(ObjectReader& reader);

  // Each with `source` counted in that file.
  const std::vector<std::pair<File, LineRun>>& found() const { return found_; }
  const std::vector<LineRun>& rest() const { return rest_; }

 private:
  struct Source : File {
    bool is_read = false;
    SharedBytes bytes;
    std::optional<Lines> lines;  // Only if it may have a block.
    std::vector<bool> has_line;  // By the number of a wanted text.
  };

  void number_wanted_lines();
  Status read(ObjectReader& reader, Source& source) const;
  bool may_have_block(const Source& source, LineRun run) const;
  Result<LineRun> best_block(const Source& source, LineRun run, const Deadline& deadline);
  Status split_last(ObjectReader& reader);

  const Target& target_;
  const Whitespace whitespace_;
  const Barred& barred_;
  uint32_t fewest_letters_ = 0;
  const PathSet everything_;
  std::optional<TreeDiff> changes_;
  std::string except_;
  std::deque<Source> sources_;
  HashMap<uint64_t, uint32_t> wanted_texts_;  // Numbers them by their hash.
  HashMap<uint32_t, uint32_t> text_of_line_;
  PausedDiffs paused_;
  std::vector<LineRun> open_;
  std::vector<LineRun> rest_;
  std::vector<std::pair<File, LineRun>> found_;
};

}  // namespace fossick
