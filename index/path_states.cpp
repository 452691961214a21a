#include "index/path_states.hpp"

namespace fossick {

PathStates::State PathStates::share_of(std::string_view path, const Entry& entry) {
  if (!entry.exists()) return kNoFile;
  const State share = quick_hash(path, entry.id.hash() + static_cast<State>(entry.mode));
  if (path == sole_path_) entries_.emplace(share, entry);
  return share;
}

std::vector<PathStates::State> PathStates::differences_in(const Segment& segment) {
  std::vector<State> differences(segment.commit_count());
  segment.visit_paths_near(paths_, [&](uint32_t /*number*/, Segment::Path path) {
    mutex_.assert_held();
    if (!paths_.visits(path.name, Mode::kSubmodule) || paths_.hides(path.name)) return;
    const bool selects_file = paths_.visits(path.name, Mode::kFile);
    for (uint32_t number = path.changes.begin; number < path.changes.end; ++number) {
      const Segment::ChangeRow row = segment.change(number);
      if (row.commit >= differences.size()) segment.file().fail();
      if ((row.flags & Segment::ChangeRow::kOtherParent) != 0) continue;
      if (const Entry after = segment.after(row); selects_file || !after.is_blob())
        differences[row.commit] += share_of(path.name, after);
      if (const Entry before = segment.before(row); selects_file || !before.is_blob())
        differences[row.commit] -= share_of(path.name, before);
    }
  });
  return differences;
}

PathStates::State PathStates::read_state(ObjectReader& reader, const ObjectId& commit) {
  State state = kNoFile;
  const auto add = [&](std::string_view path, const Entry& /*before*/, const Entry& entry) {
    mutex_.assert_held();
    if (!paths_.hides(path)) state += share_of(path, entry);
    return true;
  };
  const Result<ObjectId> tree = read_commit_tree(reader, commit);
  return tree.ok() && visit_changes(reader, {.after = *tree}, paths_, SIZE_MAX, add).ok()
             ? state
             : kUnknown;
}

// NOLINTBEGIN(misc-no-recursion): each segment is begun once.
PathStates::State PathStates::state_elsewhere(ObjectReader& reader, const ObjectId& commit) {
  const IndexedCommit indexed = index_.find(commit);
  const State state = index_.knows_changes_of(indexed) ? find(reader, indexed) : kUnknown;
  return state != kUnknown ? state : read_state(reader, commit);
}

PathStates::State PathStates::find(ObjectReader& reader, IndexedCommit commit) {
  OfSegment& own = states_[commit.segment];
  if (std::exchange(own.is_begun, true))
    return own.states.empty() ? kUnknown : own.states[commit.number];
  const Segment& segment = index_.segment(commit);
  std::vector<State> states = differences_in(segment);
  const Segment::FirstParents first_parents = segment.first_parents();
  for (uint32_t number = segment.commit_count(); number-- > 0;) {
    const uint32_t parent = first_parents[number];
    State base = kNoFile;
    if (parent != index_format::kNone)
      base = parent < states.size() ? states[parent] : state_elsewhere(reader, segment.id(parent));
    if (states[number] == 0 && segment.has_unlisted_commits() && !segment.places_of(number)) {
      states[number] = read_state(reader, segment.id(number));
    } else {
      states[number] = base == kUnknown ? kUnknown : base + states[number];
    }
  }
  own.states = std::move(states);
  own.ready.store(own.states.data(), std::memory_order_release);
  return own.states[commit.number];
}
// NOLINTEND(misc-no-recursion)

PathStates::State PathStates::work_out(ObjectReader& reader, IndexedCommit commit) {
  const Lock lock(mutex_);
  return find(reader, commit);
}

IndexedCommit PathStates::last_alike(IndexedCommit commit) const {
  const State* states = states_[commit.segment].ready.load(std::memory_order_acquire);
  const Segment& segment = index_.segment(commit);
  const Segment::FirstParents first_parents = segment.first_parents();
  const State own = states[commit.number];
  for (uint32_t parent = first_parents[commit.number];
       own != kUnknown && parent < segment.commit_count() && states[parent] == own;
       parent = first_parents[parent])
    commit.number = parent;
  return commit;
}

std::optional<Entry> PathStates::entry_of(State state) const {
  if (state == kNoFile) return Entry();
  const Lock lock(mutex_);
  const auto found = entries_.find(state);
  return found == entries_.end() ? std::nullopt : std::optional(found->second);
}

size_t PathStates::memory() const {
  const Lock lock(mutex_);
  size_t bytes = table_memory(entries_);
  for (const OfSegment& segment : states_) bytes += vector_memory(segment.states);
  return bytes;
}

}  // namespace fossick
