#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/index_table.hpp"
#include "diffcore/tree_diff.hpp"
#include "pickaxe/blob_matcher.hpp"

namespace fossick {

// The changes of many commits, and what a matcher has found in their blobs. Each path and each blob
// is kept once, and each blob is read once. Only const calls may overlap.
class ChangeTable {
 public:
  // Returns the numbers that the changes get.
  Range add(std::span<const Change> changes);
  Change operator[](uint32_t number) const;

  // Has the next read() include the blobs of these changes, unless they have been read.
  void request(Range changes);

  // Fails only if interrupted, and keeps what it has found until then.
  Status read(ObjectReader& reader, const BlobMatcher& matcher);

  struct Findings {
    BlobMatcher::Finding before;
    BlobMatcher::Finding after;
  };
  // Requires that the last read() included the change's blobs, or an earlier one found them.
  Result<Findings> findings(uint32_t number, const BlobMatcher& matcher) const;

  size_t memory() const;

 private:
  struct Side {
    Mode mode = Mode::kAbsent;
    uint32_t version = 0;
  };
  struct Row {
    uint32_t path = 0;
    Side before;
    Side after;
  };
  struct Version {
    enum class State : uint8_t { kUnread, kRequested, kRead };
    ObjectId id;
    State state = State::kUnread;
    BlobMatcher::Finding finding;
  };

  uint32_t intern(std::string_view path);
  Side intern(const Entry& entry);
  Entry entry_of(Side side) const { return {side.mode, versions_[side.version].id}; }
  Result<BlobMatcher::Finding> finding_of(Side side, const BlobMatcher& matcher) const;

  std::vector<Row> rows_;
  IndexTable path_numbers_;
  std::vector<std::string> paths_;
  size_t path_bytes_ = 0;
  IndexTable version_numbers_;
  std::vector<Version> versions_;
  std::vector<uint32_t> requested_;
  HashMap<uint32_t, Error> failures_;
};

}  // namespace fossick
