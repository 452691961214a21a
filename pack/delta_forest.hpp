#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/function_ref.hpp"
#include "base/worker_pool.hpp"
#include "pack/unpacker.hpp"

namespace fossick {

// A blob as a visitor sees it. The views last until the visitor returns.
struct BlobVisit {
  // The blob's index among the wanted ones, or nullopt if it is only a delta base of others.
  std::optional<size_t> wanted;
  std::string_view bytes;
  // Ranges of `bytes`, in order, each copied whole from a base in which the visitor found nothing.
  // No match can lie entirely within one range.
  std::span<const Range> skippable;
};

// Returns true if the blob has nothing that the visitor looks for. Called from several threads.
using BlobVisitor = FunctionRef<bool(const BlobVisit&)>;

// A set of packed blobs and all their delta bases, as trees in which each delta is a child of its
// base. Rebuilding a tree from its root inflates each entry once, however small the cache is.
class DeltaForest {
 public:
  // Skips elements of `wanted` that have no pack. No object may occur twice.
  static Result<DeltaForest> plan(std::span<const PackedObject> wanted, WorkerPool& pool,
                                  const Deadline& deadline);

  // The trees are independent tasks, ordered so that the largest come first.
  size_t tree_count() const { return roots_.size(); }

  // Visits one tree's blobs, and proves the wanted ones (see Pack). Fails only if interrupted: a
  // blob that cannot be rebuilt or proved is skipped.
  Status visit_tree(size_t tree, Unpacker& unpacker, BlobVisitor visitor) const;

 private:
  static constexpr uint32_t kNone = UINT32_MAX;

  struct Node {
    const Pack* pack = nullptr;
    PackEntry entry;
    uint32_t wanted = kNone;
    uint32_t position = kNone;  // In the pack's index. Always known for a wanted blob.
    uint32_t base = kNone;
    uint32_t first_child = kNone;
    uint32_t next_sibling = kNone;
    uint64_t weight = 0;  // Estimates the work of its subtree.
  };
  class TreeVisit;

  Status find_bases(WorkerPool& pool, const Deadline& deadline);
  void place_bases();
  void link_trees();

  std::vector<Node> nodes_;
  std::vector<uint32_t> roots_;
};

}  // namespace fossick
