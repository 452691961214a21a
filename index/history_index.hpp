#pragma once

#include "index/segment.hpp"
#include "odb/repository.hpp"

namespace fossick {

// A commit's number within one of an index's segments.
struct IndexedCommit {
  uint32_t segment = index_format::kNone;
  uint32_t number = 0;

  explicit operator bool() const { return segment != index_format::kNone; }
};

// The segments that a folder had at one moment, the largest first. It holds only what follows from
// commits' ids, so it is true of every clone. Thread-safe, and any read may throw IndexDamaged.
class HistoryIndex {
 public:
  struct Member {
    std::string file_name;
    std::shared_ptr<const Segment> segment;
    // False if its builder may have read what this reader cannot. Then only its commits count.
    bool has_usable_changes = false;
  };
  struct Ignored {
    std::string file_name;
    Error reason;
  };

  // `max_bytes` is the least of the reader's limits on objects and files.
  static std::shared_ptr<const HistoryIndex> open(const std::string& folder,
                                                  const Repository& repository, size_t max_bytes);
  // Leaves out the segments in which damage was met.
  std::shared_ptr<const HistoryIndex> without_damage() const;

  const std::vector<Member>& members() const { return members_; }
  const std::vector<Ignored>& ignored() const { return ignored_; }
  const Segment& segment(IndexedCommit commit) const { return *members_[commit.segment].segment; }

  // In the first segment that has it.
  IndexedCommit find(const ObjectId& id) const;
  // The parents that no segment has.
  std::vector<ObjectId> unknown_parents() const;

  bool knows_changes_of(IndexedCommit commit) const {
    return commit && members_[commit.segment].has_usable_changes;
  }

 private:
  std::vector<Member> members_;
  std::vector<Ignored> ignored_;
};

// The names of a store's packs, a line each.
std::string pack_names_of(const ObjectStore& store);

}  // namespace fossick
