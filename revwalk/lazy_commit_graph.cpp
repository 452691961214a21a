#include "revwalk/lazy_commit_graph.hpp"

#include "odb/tree.hpp"

namespace fossick {
namespace {

constexpr size_t kCommitsBeforeLooking = 128;
// Hashing this many bytes takes as long as reading a commit and its root tree.
constexpr size_t kHashedBytesPerCommit = 16 * kKiB;

}  // namespace

LazyCommitGraph::LazyCommitGraph(const Repository& repository, const ObjectId& pin, bool is_shallow)
    : repository_(repository),
      pin_(pin),
      is_shallow_(is_shallow),
      next_review_(kCommitsBeforeLooking) {}

void LazyCommitGraph::count_inflated_commit(ObjectReader& reader) {
  size_t review = next_review_.load(std::memory_order_relaxed);
  if (review == SIZE_MAX || inflated_.fetch_add(1, std::memory_order_relaxed) < review ||
      !next_review_.compare_exchange_strong(review, SIZE_MAX)) {
    return;
  }
  if (opened_) {
    const Status verified = verify(reader);
    if (!verified.ok() && verified.error().is_interruption()) next_review_ = review;
  } else if (open().ok()) {
    next_review_ = opened_.value().byte_size() / kHashedBytesPerCommit;
  }
}

Status LazyCommitGraph::check_now(ObjectReader& reader) {
  TRY(open());
  return verify(reader);
}

Status LazyCommitGraph::open() {
  opened_ = TRY(CommitGraph::open(repository_.layout(), repository_.format().hash));
  if (!opened_->has_reliable_dates() && !opened_->has_bloom_filters()) {
    return invalid("it is of generation version 1, whose dates cannot be relied on");
  }
  if (is_shallow_) return invalid("the clone is shallow");
  if (!repository_.format().allows_commit_graph) return invalid("core.commitGraph is off");
  return {};
}

Status LazyCommitGraph::verify(ObjectReader& reader) {
  const CommitGraph& graph = opened_.value();
  if (graph.has_bloom_filters() && !repository_.format().hides_submodule_changes) {
    const Result<bool> hides = pin_hides_submodule_changes(reader);
    if (!hides.ok() && hides.error().is_interruption()) return hides.error();
    filters_trusted_ = hides.ok() && !*hides;
  }
  if (!graph.checksums_match()) return corrupt("its checksum is wrong");
  trusted_.store(&graph, std::memory_order_release);
  return {};
}

Result<bool> LazyCommitGraph::pin_hides_submodule_changes(ObjectReader& reader) const {
  const ObjectId tree = TRY(read_commit_tree(reader, pin_));
  const Entry entry = TRY(read_tree_entry(reader, tree, ".gitmodules"));
  if (!entry.is_regular()) return false;
  const SharedBytes modules = TRY(reader.read(entry.id, ObjectType::kBlob));
  return hides_submodule_changes(TRY(parse_config(modules.view())));
}

}  // namespace fossick
