#pragma once

#include <functional>

#include "diffcore/tree_diff.hpp"

namespace fossick {

// What the builder's screen keeps out of the index. Both are called from several threads.
struct IndexScreen {
  std::function<bool(std::string_view path)> hides_content;
  std::function<bool(std::string_view text)> withholds;
};

// All that the index keeps of one commit.
struct CommitDigest {
  struct FileDigest : Change {
    uint16_t flags = 0;  // Of index_format::ChangeRow.
    ChangedLines lines;
    std::optional<std::string> edits;  // One or two lists, each behind its length.
    std::string words;                 // Each with an LF and then its signed count.
  };
  struct Summary {
    int32_t zone = 0;
    std::string author;
    std::string subject;
  };

  ObjectId tree;
  uint64_t date = 0;
  std::vector<ObjectId> parents;
  std::optional<Summary> summary;
  std::optional<std::vector<FileDigest>> changes;

  // Fails only if the commit itself cannot be read, or if it is interrupted.
  static Result<CommitDigest> read(ObjectReader& reader, const ObjectId& id,
                                   const IndexScreen& screen);
};

}  // namespace fossick
