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
  // Which of the wanted blobs this is; nullopt for one that is only a base of others.
  std::optional<size_t> wanted;
  std::string_view bytes;
  // Stretches of `bytes`, in order, that are each copied whole from a blob that the visitor called
  // uninteresting. Nothing of interest can lie within one.
  std::span<const Range> uninteresting;
};

// Returns true if it found the blob uninteresting. Called from several threads at once.
using BlobVisitor = FunctionRef<bool(const BlobVisit&)>;

// A set of packed blobs and all their delta bases, arranged as the trees that they form. Rebuilding
// a tree from its root inflates each entry once, however small the cache is.
class DeltaForest {
 public:
  // An element of `wanted` without a pack is passed over. No object may occur twice.
  static Result<DeltaForest> plan(std::span<const PackedObject> wanted, WorkerPool& pool,
                                  const Deadline& deadline);

  // The trees are independent tasks, ordered so that the largest come first.
  size_t tree_count() const { return roots_.size(); }

  // Visits one tree's blobs, each proved if it is wanted. Fails only if interrupted: a blob that
  // cannot be rebuilt or proved is just not visited.
  Status visit_tree(size_t tree, Unpacker& unpacker, BlobVisitor visitor) const;

 private:
  static constexpr uint32_t kNone = UINT32_MAX;

  struct Node {
    const Pack* pack = nullptr;
    PackEntry entry;
    uint32_t wanted = kNone;
    uint32_t position = kNone;  // Known at least if it is wanted.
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
