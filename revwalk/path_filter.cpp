#include "revwalk/path_filter.hpp"

#include "diffcore/tree_diff.hpp"

namespace fossick {

PathFilter::PathFilter(const CommitTable& table, PathSet paths)
    : table_(table), paths_(std::move(paths)) {
  if (const HistoryIndex* index = table.history_index()) states_.emplace(*index, paths_);
  for (uint32_t node = 0; node < paths_.nodes().size(); ++node) {
    if (!paths_.nodes()[node].selects(Mode::kSubmodule)) continue;
    selected_.push_back(node);
    nothing_.emplace_back();
    std::vector<BloomKey>& keys = keys_.emplace_back();
    for (uint32_t at = node; at != 0; at = paths_.nodes()[at].parent) {
      keys.emplace_back(paths_.path_of(at));
    }
  }
}

// Working out the states takes a pass over all commits, so the first few questions go without.
bool PathFilter::is_worth_states(const Commit& commit) {
  constexpr uint32_t kCommitsPerColdQuestion = 4096;
  const uint32_t asked = questions_.load(std::memory_order_relaxed);
  if (asked >=
      table_.history_index()->segment(commit.indexed()).commit_count() / kCommitsPerColdQuestion)
    return true;
  questions_.store(asked + 1, std::memory_order_relaxed);
  return false;
}

Result<Entry> PathFilter::look_up(ObjectReader& reader, const ObjectId& tree, uint32_t node) {
  const std::string& name = paths_.nodes()[node].name;
  // Do not cache lookups in root trees: commits rarely share one.
  if (tree.empty() || paths_.nodes()[node].parent == 0) return read_tree_entry(reader, tree, name);
  const size_t place = (tree.hash() + node) % kLookups;
  if (const Lock guard(lock_); lookups_[place].tree == tree && lookups_[place].node == node)
    return lookups_[place].entry;
  const Entry entry = TRY(read_tree_entry(reader, tree, name));
  const Lock guard(lock_);
  lookups_[place] = {tree, node, entry};
  return entry;
}

// Looks up one path segment in all commits at a time, so that their trees are prefetched together.
Status PathFilter::learn(ObjectReader& reader, Commit::List commits, Entries likely) {
  const size_t width = paths_.nodes().size();
  std::vector<Entry> found(commits.size() * width);
  std::vector<ObjectId> trees(commits.size());
  for (size_t i = 0; i < commits.size(); ++i)
    found[i * width] = {Mode::kFolder, commits[i]->tree()};
  for (uint32_t node = 1; node < width; ++node) {
    const uint32_t folder = paths_.nodes()[node].parent;
    for (size_t i = 0; i < trees.size(); ++i) trees[i] = found[i * width + folder].folder_id();
    if (trees.size() > 1) reader.prefetch_all(trees);
    for (size_t i = 0; i < trees.size(); ++i) {
      found[i * width + node] = i > 0 && trees[i] == trees[i - 1]
                                    ? found[(i - 1) * width + node]
                                    : TRY(look_up(reader, trees[i], node));
    }
  }

  for (size_t i = 0; i < commits.size(); ++i) {
    const std::span<Entry> entries = std::span(found).subspan(i * width, selected_.size());
    for (size_t j = 0; j < entries.size(); ++j) entries[j] = found[i * width + selected_[j]];
    if (!std::equal(entries.begin(), entries.end(), likely)) {
      const Lock guard(lock_);
      likely = arena_.copy<Entry>(entries).data();
    }
    memos_[commits[i]->index()].entries.store(likely, std::memory_order_release);
  }
  return {};
}

void PathFilter::prepare(ObjectReader& reader, Commit::List commits) {
  std::ignore = learn(reader, commits, nothing_.data());
}

Result<PathFilter::Entries> PathFilter::entries_of(ObjectReader& reader, const Commit& commit,
                                                   Entries likely) {
  if (const Entries known = known_entries(commit)) return known;
  TRY(learn(reader, std::array{&commit}, likely));
  return known_entries(commit);
}

Result<bool> PathFilter::differ(ObjectReader& reader, Entries before, Entries after) const {
  for (size_t i = 0; i < selected_.size(); ++i) {
    if (before[i] == after[i]) continue;
    const PathSet::Node& node = paths_.nodes()[selected_[i]];
    const auto is_selected_file = [&node](const Entry& entry) {
      return entry.exists() && !entry.is_folder() && node.selects(entry.mode);
    };
    if (is_selected_file(before[i]) || is_selected_file(after[i])) return true;
    if (node.selects_folder &&
        TRY(has_changes(reader, {before[i].folder_id(), after[i].folder_id()}))) {
      return true;
    }
  }
  return false;
}

Result<bool> PathFilter::compare(ObjectReader& reader, const Commit& commit, size_t parent) {
  const Entries after = TRY(entries_of(reader, commit, nothing_.data()));
  const Entries before = TRY(entries_of(reader, *commit.parents()[parent], after));
  if (!paths_.has_patterns()) return !TRY(differ(reader, before, after));
  return std::equal(before, before + selected_.size(), after) ||
         !TRY(has_changes(reader, {commit.parents()[parent]->tree(), commit.tree()}, paths_));
}

Result<bool> PathFilter::is_same(ObjectReader& reader, const Commit& commit, size_t parent) {
  if (const auto state = state_of(reader, commit)) {
    if (const auto older = state_of(reader, *commit.parents()[parent])) return state == older;
  }
  const auto may_have_changed = [&](const std::vector<BloomKey>& keys) {
    return std::ranges::all_of(
        keys, [&](const BloomKey& key) { return table_.may_have_changed(commit, key); });
  };
  if (parent == 0 && std::ranges::none_of(keys_, may_have_changed)) return true;

  constexpr size_t kRememberedParents = 16;
  if (parent >= kRememberedParents) return compare(reader, commit, parent);
  std::atomic<uint32_t>& verdicts = memos_[commit.index()].verdicts;
  const uint32_t known = verdicts.load(std::memory_order_relaxed) >> 2 * parent;
  if ((known & 1) != 0) return (known & 2) != 0;
  const bool same = TRY(compare(reader, commit, parent));
  verdicts.fetch_or((same ? 3U : 1U) << 2 * parent, std::memory_order_relaxed);
  return same;
}

Result<bool> PathFilter::selects_any_file(ObjectReader& reader, const Commit& commit) {
  if (const auto state = state_of(reader, commit)) return state != PathStates::kNoFile;
  if (paths_.has_patterns()) return has_changes(reader, {.after = commit.tree()}, paths_);
  const Entries entries = TRY(entries_of(reader, commit, nothing_.data()));
  return differ(reader, nothing_.data(), entries);
}

Result<Entry> PathFilter::entry_in(ObjectReader& reader, const Commit& commit) {
  const auto state = state_of(reader, commit);
  if (const auto entry = state && states_ ? states_->entry_of(*state) : std::nullopt) return *entry;
  return *TRY(entries_of(reader, commit, nothing_.data()));
}

const Commit* PathFilter::skip_unchanged(CommitTable& table, const Commit* commit) const {
  if (!states_ || !commit->indexed() || !states_->is_ready(commit->indexed())) return commit;
  const Commit* last = table.load_whole(states_->last_alike(commit->indexed()));
  return last != nullptr ? last : commit;
}

size_t PathFilter::memory() const {
  const size_t states = states_ ? states_->memory() : 0;
  const Lock guard(lock_);
  return arena_.memory() + memos_.memory() + states;
}

}  // namespace fossick
