#include "pack/delta_forest.hpp"

#include <algorithm>
#include <map>

#include "base/index_table.hpp"

namespace fossick {

Result<DeltaForest> DeltaForest::plan(std::span<const PackedObject> wanted, WorkerPool& pool,
                                      const Deadline& deadline) {
  DeltaForest forest;
  forest.nodes_.reserve(wanted.size() + wanted.size() / 4);
  for (uint32_t i = 0; i < wanted.size(); ++i) {
    const auto& [pack, position] = wanted[i];
    if (pack == nullptr) continue;
    forest.nodes_.push_back(
        {.pack = pack, .entry = {.offset = wanted[i].offset()}, .wanted = i, .position = position});
  }
  TRY(forest.find_bases(pool, deadline));
  forest.place_bases();
  forest.link_trees();
  return forest;
}

// Each round reads the headers of the newest nodes on all cores, then adds their bases as nodes.
Status DeltaForest::find_bases(WorkerPool& pool, const Deadline& deadline) {
  constexpr size_t kHeadersPerTask = 512;
  constexpr size_t kHeadersAhead = 16;
  IndexTable known(nodes_.capacity());
  const auto hash_of = [](const Pack* pack, uint64_t offset) {
    return PackOffset::Hash()({pack->serial(), offset});
  };
  for (const Node& node : nodes_) {
    known.find_or_add(hash_of(node.pack, node.entry.offset), [](uint32_t) { return false; }, [] {});
  }
  const auto node_at = [&](const Pack* pack, uint64_t offset) {
    return known.find_or_add(
        hash_of(pack, offset),
        [&](uint32_t node) {
          return nodes_[node].pack == pack && nodes_[node].entry.offset == offset;
        },
        [&] { nodes_.push_back({.pack = pack, .entry = {.offset = offset}}); });
  };

  for (size_t begin = 0, end = nodes_.size(); begin < end;
       begin = std::exchange(end, nodes_.size())) {
    TRY(deadline.check());
    pool.for_each(end - begin, kHeadersPerTask, [&](size_t i) {
      // Prefetch only within this task's batch: other threads may be writing the nodes beyond it.
      if (i % kHeadersPerTask + kHeadersAhead < kHeadersPerTask &&
          begin + i + kHeadersAhead < end) {
        const Node& later = nodes_[begin + i + kHeadersAhead];
        later.pack->prefetch_entry(later.entry.offset, 1);
      }
      Node& node = nodes_[begin + i];
      const Result<PackEntry> entry = node.pack->entry_at(node.entry.offset);
      if (entry.ok()) node.entry = *entry;
    });
    for (size_t i = begin; i < end; ++i) {
      if (!nodes_[i].entry.is_delta()) continue;
      const uint32_t base = node_at(nodes_[i].pack, nodes_[i].entry.base_offset);
      nodes_[i].base = base;
    }
  }
  return {};
}

// Finds the index positions of bases in packs that cannot look up CRCs by offset. Without one,
// every blob built on the base must be hashed. Skips a pack if hashing costs less than the scan.
void DeltaForest::place_bases() {
  constexpr size_t kRowsPerHashedBlob = 2048;
  std::map<const Pack*, std::vector<Node*>> unplaced;
  for (Node& node : nodes_) {
    if (node.position == kNone && !node.pack->finds_crcs()) unplaced[node.pack].push_back(&node);
  }
  for (const auto& [pack, bases] : unplaced) {
    if (bases.size() * kRowsPerHashedBlob < pack->index().size()) continue;
    std::vector<uint64_t> offsets;
    offsets.reserve(bases.size());
    for (const Node* base : bases) offsets.push_back(base->entry.offset);
    pack->index().find_offsets(
        offsets, [&bases = bases](size_t i, uint32_t position) { bases[i]->position = position; });
  }
}

// A node whose chain of bases ends in no whole blob, as in a cycle, is left out of every tree.
void DeltaForest::link_trees() {
  constexpr uint64_t kDeltaWeight = 1024;
  std::vector<uint32_t> unlinked_children(nodes_.size());
  for (const Node& node : nodes_) {
    if (node.base != kNone) ++unlinked_children[node.base];
  }
  std::vector<uint32_t> last_child(nodes_.size(), kNone);

  // Climb from each leaf, linking every node whose children are all linked.
  for (uint32_t leaf = 0; leaf < nodes_.size(); ++leaf) {
    for (uint32_t at = leaf; at != kNone && unlinked_children[at] == 0; at = nodes_[at].base) {
      unlinked_children[at] = kNone;
      Node& node = nodes_[at];
      node.weight += node.entry.size + kDeltaWeight;
      if (node.base == kNone) {
        if (node.entry.type == ObjectType::kBlob) roots_.push_back(at);
        break;
      }
      // The heaviest child goes last, because a base is released before its last child is visited.
      // The number of blobs held at once then grows only with the logarithm of the tree's weight.
      Node& base = nodes_[node.base];
      uint32_t& last = last_child[node.base];
      base.weight += node.weight;
      --unlinked_children[node.base];
      if (last == kNone || node.weight > nodes_[last].weight) {
        (last == kNone ? base.first_child : nodes_[last].next_sibling) = at;
        last = at;
      } else {
        node.next_sibling = std::exchange(base.first_child, at);
      }
    }
  }
  std::ranges::sort(roots_, std::greater(), [this](uint32_t root) { return nodes_[root].weight; });
}

// A depth-first pass over one tree. It reuses a few buffers to keep them in the CPU's cache.
class DeltaForest::TreeVisit {
 public:
  TreeVisit(const std::vector<Node>& nodes, Unpacker& unpacker, BlobVisitor visitor)
      : nodes_(nodes), unpacker_(unpacker), visitor_(visitor) {}

  Status run(uint32_t root) {
    std::ignore = visit_root(nodes_[root]);
    while (!bases_.empty()) {
      TRY(unpacker_.deadline().check());
      const Node& node = nodes_[bases_.back().next_child];
      bases_.back().next_child = node.next_sibling;
      prefetch(node.first_child);
      prefetch(node.next_sibling);
      Result<Blob> blob = rebuild(node, bases_.back());
      if (node.next_sibling == kNone) {
        spare_buffers_.push_back(std::move(bases_.back().buffer));
        bases_.pop_back();
      }
      if (blob.ok()) std::ignore = visit(node, blob.take());
    }
    return unpacker_.deadline().check();
  }

 private:
  struct Blob {
    SharedBytes buffer;
    size_t size = 0;
    Proof proof;
    bool has_no_match = false;
    uint32_t next_child = kNone;

    std::string_view bytes() const { return buffer.view().substr(0, size); }
  };

  static Unpacker::Step step_for(const Node& node, Proof& proof) {
    const auto position = node.position == kNone ? std::nullopt : std::optional(node.position);
    return {*node.pack, node.entry, position, proof};
  }

  // Prefetches a node's pack entry, and the nodes of its first child and next sibling.
  void prefetch(uint32_t index) const {
    if (index == kNone) return;
    const Node& node = nodes_[index];
    node.pack->prefetch_entry(node.entry.offset, std::min<size_t>(node.entry.size + 16, 512));
    for (const uint32_t next : {node.first_child, node.next_sibling}) {
      if (next != kNone) prefetch_memory(&nodes_[next]);
    }
  }

  Status visit_root(const Node& node) {
    Blob blob;
    blob.buffer = TRY(unpacker_.inflate_whole(step_for(node, blob.proof)));
    blob.size = blob.buffer.size();
    return visit(node, std::move(blob));
  }

  Result<Blob> rebuild(const Node& node, const Blob& base) {
    Blob blob{.proof = base.proof};
    const Delta delta = TRY(unpacker_.inflate_delta(step_for(node, blob.proof)));
    blob.size = delta.result_size();
    if (!spare_buffers_.empty()) {
      blob.buffer = std::move(spare_buffers_.back());
      spare_buffers_.pop_back();
    }
    if (blob.buffer.size() <= blob.size) blob.buffer = SharedBytes(blob.size + blob.size / 8 + 1);
    copied_.clear();
    TRY(delta.apply(base.bytes(), blob.buffer.writable(), base.has_no_match ? &copied_ : nullptr));
    return blob;
  }

  Status visit(const Node& node, Blob blob) {
    BlobVisit visit{.bytes = blob.bytes(), .skippable = copied_};
    if (node.wanted != kNone) {
      TRY(Unpacker::prove({node.pack, node.position}, ObjectType::kBlob, visit.bytes, blob.proof));
      visit.wanted = node.wanted;
    }
    blob.has_no_match = visitor_(visit);
    blob.next_child = node.first_child;
    if (blob.next_child == kNone) {
      spare_buffers_.push_back(std::move(blob.buffer));
    } else {
      bases_.push_back(std::move(blob));
    }
    return {};
  }

  const std::vector<Node>& nodes_;
  Unpacker& unpacker_;
  BlobVisitor visitor_;
  std::vector<Blob> bases_;  // Blobs that still have a child to rebuild.
  std::vector<SharedBytes> spare_buffers_;
  std::vector<Range> copied_;
};

Status DeltaForest::visit_tree(size_t tree, Unpacker& unpacker, BlobVisitor visitor) const {
  return TreeVisit(nodes_, unpacker, visitor).run(roots_[tree]);
}

}  // namespace fossick
