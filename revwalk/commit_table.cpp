#include "revwalk/commit_table.hpp"

#include <ranges>

namespace fossick {

CommitTable::CommitTable(const Repository& repository, const ObjectId& pin,
                         HashSet<ObjectId> shallow_cuts, bool keeps_authors,
                         std::shared_ptr<const HistoryIndex> index)
    : shallow_cuts_(std::move(shallow_cuts)),
      keeps_authors_(keeps_authors),
      index_(index && !index->members().empty() ? std::move(index) : nullptr),
      graph_(repository, pin, !shallow_cuts_.empty()),
      by_number_(index_ ? index_->members().size() : 0) {}

Result<const Commit*> CommitTable::load(ObjectReader& reader, const ObjectId& id,
                                        const CommitInspector& inspector) {
  const Commit* commit = nullptr;
  {
    const Lock guard(lock_);
    commit = &intern(id);
  }
  TRY(load(reader, *commit, inspector));
  return commit;
}

const Commit* CommitTable::load_whole(IndexedCommit indexed) {
  if (!shallow_cuts_.empty()) return nullptr;
  const Commit* commit = nullptr;
  {
    const Lock guard(lock_);
    commit = indexed.segment == 0 ? &intern(indexed)
                                  : &intern(index_->segment(indexed).id(indexed.number));
  }
  if (!commit->is_loaded()) fetch_from_index(*commit);
  return commit;
}

Commit& CommitTable::append() {
  auto& commit = arena_.make<Commit>();
  commit.index_ = size_++;
  return commit;
}

const Commit& CommitTable::intern(IndexedCommit indexed) {
  const Commit*& known = by_number_[indexed.segment][indexed.number];
  if (known == nullptr) {
    Commit& commit = append();
    commit.segment_ = &index_->segment(indexed);
    commit.indexed_ = indexed;
    known = &commit;
  }
  return *known;
}

const Commit& CommitTable::intern(const ObjectId& id) {
  if (const IndexedCommit indexed = index_ ? index_->find(id) : IndexedCommit())
    return intern(indexed);
  const auto is_it = [&](uint32_t known) {
    lock_.assert_held();
    return unindexed_[known]->id() == id;
  };
  const auto add = [&] {
    lock_.assert_held();
    Commit& commit = append();
    commit.id_bytes_ = static_cast<uint8_t>(id.raw().size());
    commit.own_ids_ = arena_.make_array<char>(2 * id.raw().size()).data();
    std::ranges::copy(id.raw(), commit.own_ids_);
    unindexed_.push_back(&commit);
  };
  return *unindexed_[by_id_.find_or_add(id.hash(), is_it, add)];
}

void CommitTable::publish(const Commit& commit, const ObjectId& tree, uint64_t date,
                          Commit::List parents) {
  tree.raw().copy(commit.own_ids_ + commit.id_bytes_, commit.id_bytes_);
  publish(commit, date, parents);
}

void CommitTable::publish(const Commit& commit, uint64_t date, Commit::List parents) {
  commit.date_ = date;
  commit.parents_ = parents.data();
  commit.parent_count_ = static_cast<uint32_t>(parents.size());
  commit.loaded_.store(true, std::memory_order_release);
}

CommitSummary CommitTable::summary_of(std::string_view commit) const {
  const CommitText text(commit);
  return {text.time(), text.subject(), std::string(keeps_authors_ ? text.author_line() : "")};
}

void CommitTable::keep(const Commit& commit, const CommitSummary& summary) {
  constexpr size_t kMaxKeptBytes = 4 * kKiB;
  if (summary.subject.size() + summary.author.size() > kMaxKeptBytes) return;
  const Lock guard(lock_);
  const std::span<char> text =
      arena_.make_array<char>(summary.subject.size() + summary.author.size());
  std::ranges::copy(summary.author, std::ranges::copy(summary.subject, text.begin()).out);
  auto& kept = arena_.make<Commit::KeptSummary>();
  kept = {summary.time, {text.data(), text.size()}, summary.subject.size()};
  commit.summary_.store(&kept, std::memory_order_release);
}

// Two threads may read one commit at once. The first to take the lock publishes it.
Status CommitTable::fetch(ObjectReader& reader, const Commit& commit,
                          const CommitInspector& inspector) {
  if (is_reading_index() != static_cast<bool>(commit.indexed()))
    is_reading_index_.store(!is_reading_index(), std::memory_order_relaxed);
  if (commit.indexed()) {
    fetch_from_index(commit);
    return {};
  }
  if (!inspector.wants_all && fetch_from_graph(commit)) return {};
  const SharedBytes bytes = TRY(reader.read(commit.id(), ObjectType::kCommit));
  if (!inspector.wants_all) graph_.count_inflated_commit(reader);
  const Result<CommitHeader> header = CommitHeader::parse(bytes.view(), reader.hash());
  if (!header.ok()) return header.error().at("commit ", commit.id().hex());
  if (header->parent_count() > 0) reader.prefetch(header->parent(0).value_or(commit.id()));
  const bool at_cut = header->parent_count() > 0 && shallow_cuts_.contains(commit.id());
  if (inspector.inspect) inspector.inspect(commit, bytes.view());

  const Lock guard(lock_);
  if (commit.is_loaded()) return {};
  const auto parents = arena_.make_array<const Commit*>(at_cut ? 0 : header->parent_count());
  for (size_t i = 0; i < parents.size(); ++i) {
    const std::optional<ObjectId> parent = header->parent(i);
    if (!parent) return corrupt("commit ", commit.id().hex(), ": it has a damaged parent line");
    parents[i] = &intern(*parent);
  }
  commit.at_shallow_cut_ = at_cut;
  publish(commit, header->tree(), header->order_date(), parents);
  return {};
}

void CommitTable::fetch_from_index(const Commit& commit) {
  const auto [member, number] = commit.indexed();
  const Segment& segment = *commit.segment_;
  const Segment::CommitRow row = segment.commit(number);
  const Lock guard(lock_);
  if (commit.is_loaded()) return;
  segment.parents(number, row, parent_numbers_);
  commit.at_shallow_cut_ =
      !shallow_cuts_.empty() && !parent_numbers_.empty() && shallow_cuts_.contains(commit.id());
  const auto parents =
      arena_.make_array<const Commit*>(commit.at_shallow_cut_ ? 0 : parent_numbers_.size());
  for (size_t i = 0; i < parents.size(); ++i) {
    // An earlier segment may have the same commit, and then that one counts.
    const uint32_t parent = parent_numbers_[i];
    parents[i] = member == 0 && parent < segment.commit_count()
                     ? &intern(IndexedCommit{member, parent})
                     : &intern(segment.id(parent));
  }
  publish(commit, row.date, parents);
}

std::optional<uint32_t> CommitTable::graph_position(const Commit& commit,
                                                    const CommitGraph& graph) {
  const uint32_t position = commit.graph_position_.load(std::memory_order_relaxed);
  return position != Commit::kUnplaced ? position : graph.find(commit.id());
}

bool CommitTable::fetch_from_graph(const Commit& commit) {
  const CommitGraph* graph = graph_.get();
  const auto position = graph == nullptr ? std::nullopt : graph_position(commit, *graph);
  if (!position) return false;

  const Lock guard(lock_);
  if (commit.is_loaded()) return true;
  if (!graph->read(*position, graph_row_)) return false;
  const auto parents = arena_.make_array<const Commit*>(graph_row_.parents.size());
  for (size_t i = 0; i < parents.size(); ++i) {
    parents[i] = &intern(graph->id_at(graph_row_.parents[i]));
    parents[i]->graph_position_.store(graph_row_.parents[i], std::memory_order_relaxed);
  }
  publish(commit, graph_row_.tree, graph_row_.date, parents);
  return true;
}

Result<TreePair> CommitTable::trees_of(ObjectReader& reader, const Commit& commit) {
  if (commit.parents().empty()) return TreePair{.after = commit.tree()};
  TRY(load(reader, *commit.parents().front()));
  return TreePair{commit.parents().front()->tree(), commit.tree()};
}

Result<CommitSummary> CommitTable::summarise(ObjectReader& reader, const Commit& commit) {
  if (const Commit::KeptSummary* kept = commit.summary_.load(std::memory_order_acquire)) {
    return CommitSummary{kept->time, std::string(kept->text.substr(0, kept->subject_size)),
                         std::string(kept->text.substr(kept->subject_size))};
  }
  if (const auto stored =
          commit.indexed() ? commit.segment_->summary(commit.indexed().number) : std::nullopt)
    return CommitSummary{stored->time, std::string(stored->subject),
                         keeps_authors_ ? concat(stored->author, stored->author_time) : ""};
  const SharedBytes bytes = TRY(reader.read(commit.id(), ObjectType::kCommit));
  CommitSummary summary = summary_of(bytes.view());
  keep(commit, summary);
  return summary;
}

CommitInspector CommitTable::summary_keeper() {
  return {
      [this](const Commit& commit, std::string_view bytes) { keep(commit, summary_of(bytes)); }};
}

Status CommitTable::prepare_summaries(ObjectReader& reader, Commit::List commits) {
  constexpr size_t kCommitsPerTask = 128;
  const auto lacks_it = [](const Commit* commit) {
    return !commit->indexed() && commit->summary_.load(std::memory_order_relaxed) == nullptr;
  };
  const auto lacking = commits | std::views::filter(lacks_it) | std::ranges::to<std::vector>();
  return reader.for_each(lacking.size(), kCommitsPerTask,
                         [&](ObjectReader& own, size_t i) -> Status {
                           TRY(summarise(own, *lacking[i]));
                           return {};
                         });
}

bool CommitTable::may_have_changed(const Commit& commit, const BloomKey& key) const {
  if (!graph_.has_filters()) return true;
  const std::optional<uint32_t> position = graph_position(commit, *graph_.get());
  return !position || graph_.get()->may_have_changed(*position, key);
}

size_t CommitTable::memory() const {
  const Lock guard(lock_);
  size_t bytes = arena_.memory() + by_id_.memory() + vector_memory(unindexed_);
  for (const auto& numbers : by_number_) bytes += numbers.memory();
  return bytes;
}

}  // namespace fossick
