#pragma once

#include <functional>

#include "blame/file_versions.hpp"

namespace fossick {

// A change of a file that touches followed lines.
struct LineChange {
  FileChange change;
  std::vector<Range> lines;  // Of the newer version. They are in order, and do not touch.
  bool came_from_barred_name = false;
};

// Follows a range of lines back through history, as `git log -L` does. Lines that an edit has
// replaced are followed in place of those that it made.
class LineHistory {
 public:
  struct Start {
    const Commit& commit;  // Must be loaded.
    std::string path;
    Entry file;
    Range lines;
  };

  // A file that was renamed from a path that `is_barred` counts as new.
  LineHistory(std::shared_ptr<CommitTable> table, const Start& start, bool first_parent,
              std::function<bool(std::string_view)> is_barred);

  // Returns a commit's changes of the lines, and none if it is not to be listed. For a merge they
  // are those from its first parent. Pass each commit before its parents, and again after a
  // failure.
  Result<std::vector<LineChange>> visit(ObjectReader& reader, const Commit& commit);

  // True once no commit that is still to come can change the lines.
  bool has_ended() const { return expected_.empty(); }
  size_t memory() const { return versions_.memory() + table_memory(expected_); }

 private:
  struct Followed : FileVersions::Version {
    std::vector<Range> lines;
  };
  // What becomes of a commit's lines in one parent.
  struct Step {
    std::vector<Followed> older;
    std::vector<LineChange> changes;
  };

  Status step_back(ObjectReader& reader, const Followed& newer, size_t parent, Step& step);
  void expect(Followed followed);

  FileVersions versions_;
  const bool first_parent_;
  const std::function<bool(std::string_view)> is_barred_;
  HashMap<const Commit*, std::vector<Followed>> expected_;  // Each list is in the order of paths.
};

}  // namespace fossick
