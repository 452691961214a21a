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
  // Appends the changes, and returns their numbers.
  Range add(std::span<const Change> changes);
  Change operator[](uint32_t number) const;

  // Queues the unread blobs of these changes for the next read().
  void request(Range changes);

  // Runs `matcher` on the queued blobs. Fails only if interrupted, and keeps its findings so far.
  Status read(ObjectReader& reader, const BlobMatcher& matcher);

  struct Findings {
    BlobMatcher::Finding before;
    BlobMatcher::Finding after;
  };
  // Requires that the change's blobs were queued for the last read(), or read by an earlier one.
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
