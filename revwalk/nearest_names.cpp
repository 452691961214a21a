#include "revwalk/nearest_names.hpp"

#include <ranges>

#include "revwalk/date_queue.hpp"

namespace fossick {
namespace {

// Walks by date, and notes for each commit which candidates reach it.
class CandidateWalk {
 public:
  CandidateWalk(ObjectReader& reader, CommitTable& table, const Commit& start)
      : reader_(reader), table_(table) {
    queue_.push(start);
    reached_by_[&start] = 0;
  }

  bool finished() const { return queue_.empty(); }
  const Commit& next() const { return queue_.top(); }
  uint32_t& candidates_at(const Commit& commit) { return reached_by_[&commit]; }
  bool has_waiting_beyond(uint32_t candidate) {
    return queue_.any_of(
        [&](const Commit& commit) { return (candidates_at(commit) & candidate) == 0; });
  }
  void pop() { queue_.pop(); }

  Status pass_on(const Commit& commit, bool first_parent) {
    const uint32_t candidates = candidates_at(commit);
    for (const Commit* parent : commit.parents() | std::views::take(first_parent ? 1 : INT32_MAX)) {
      TRY(table_.load(reader_, *parent));
      if (!reached_by_.contains(parent)) queue_.push(*parent);
      reached_by_[parent] |= candidates;
    }
    return reader_.deadline().check();
  }

 private:
  ObjectReader& reader_;
  CommitTable& table_;
  DateQueue queue_;
  HashMap<const Commit*, uint32_t> reached_by_;
};

// How a commit is reached from a name. A step to a further parent counts for very many.
struct Way {
  static constexpr uint64_t kSideStep = 65'535;

  size_t name = 0;
  uint64_t length = 0;
  size_t first_parents = 0;  // At its end.
  std::shared_ptr<const std::string> earlier_steps = std::make_shared<const std::string>();

  uint64_t cost() const { return length + (first_parents > 0 ? kSideStep : 0); }
  std::string steps() const {
    return concat(*earlier_steps, first_parents > 0 ? concat('~', first_parents) : "");
  }
  Way to_parent(size_t index) const {
    if (index == 0) return {name, length + 1, first_parents + 1, earlier_steps};
    return {name, length + kSideStep, 0,
            std::make_shared<const std::string>(concat(steps(), '^', index + 1))};
  }
};

}  // namespace

Result<std::optional<NearestName>> find_nearest_name(ObjectReader& reader, CommitTable& table,
                                                     const Commit& start,
                                                     std::span<const NamedCommit> names,
                                                     NameSearch search) {
  HashMap<const Commit*, size_t> places;
  for (size_t place = 0; place < names.size(); ++place) places.emplace(names[place].commit, place);
  std::vector<NearestName> found;
  const auto nearest = [&found] {
    return static_cast<size_t>(std::ranges::min_element(found, {}, &NearestName::distance) -
                               found.begin());
  };
  bool has_annotated = false;
  CandidateWalk walk(reader, table, start);
  for (size_t walked = 0; !walk.finished() && found.size() < search.max_candidates; ++walked) {
    const Commit& commit = walk.next();
    walk.pop();
    if (const auto place = places.find(&commit); place != places.end()) {
      walk.candidates_at(commit) |= 1U << found.size();
      found.push_back({place->second, walked});
      has_annotated |= names[place->second].is_annotated;
    }
    const uint32_t candidates = walk.candidates_at(commit);
    for (size_t i = 0; i < found.size(); ++i)
      found[i].distance += (candidates >> i & 1) == 0 ? 1 : 0;
    // On a last line that all the nearest reach, nothing nearer can come.
    bool is_decided = has_annotated && walk.finished();
    for (size_t i = 0; is_decided && i < found.size(); ++i)
      is_decided = found[i].distance > found[nearest()].distance || (candidates >> i & 1) != 0;
    if (is_decided) break;
    TRY(walk.pass_on(commit, search.first_parent));
  }
  if (found.empty()) return std::nullopt;
  const size_t best = nearest();
  while (walk.has_waiting_beyond(1U << best)) {
    const Commit& commit = walk.next();
    walk.pop();
    found[best].distance += (walk.candidates_at(commit) >> best & 1) == 0 ? 1 : 0;
    TRY(walk.pass_on(commit, false));
  }
  return found[best];
}

// Commits that are over a day older than the goal are taken not to lead to it.
Result<std::optional<WayDown>> find_way_down(ObjectReader& reader, CommitTable& table,
                                             const Commit& goal,
                                             std::span<const NamedCommit> names) {
  constexpr uint64_t kDay = 86'400;
  HashMap<const Commit*, Way> ways;
  std::vector<const Commit*> pending;
  const auto offer = [&](const Commit* commit, Way way) {
    const auto known = ways.find(commit);
    if (commit->date() + kDay < goal.date() ||
        (known != ways.end() && known->second.cost() <= way.cost()))
      return;
    ways.insert_or_assign(commit, std::move(way));
    pending.push_back(commit);
  };
  for (size_t name = 0; name < names.size(); ++name) {
    for (offer(names[name].commit, {name}); !pending.empty();) {
      const Commit& commit = *pending.back();
      pending.pop_back();
      const Way way = ways.at(&commit);
      for (size_t index = commit.parents().size(); index-- > 0;) {
        TRY(table.load(reader, *commit.parents()[index]));
        offer(commit.parents()[index], way.to_parent(index));
      }
      TRY(reader.deadline().check());
    }
  }
  if (!ways.contains(&goal)) return std::nullopt;
  return WayDown{ways.at(&goal).name, ways.at(&goal).steps()};
}

}  // namespace fossick
