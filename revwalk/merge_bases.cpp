#include "revwalk/merge_bases.hpp"

#include "revwalk/commit_walk.hpp"

namespace fossick {
namespace {

// Spreads a mark from each side down the history, newest first, until all that is left lies below a
// commit that has both.
class CommonAncestors {
 public:
  enum Mark : uint8_t { kFromOne = 1, kFromOthers = 2, kBelowCommon = 4, kCommon = 8 };

  Status find(ObjectReader& reader, CommitTable& table, const Commit& one, Commit::List others) {
    mark(one, kFromOne);
    for (const Commit* other : others) mark(*other, kFromOthers);
    while (queue_.any_of([this](const Commit& commit) { return !has(commit, kBelowCommon); })) {
      const Commit& commit = queue_.top();
      queue_.pop();
      auto spread = static_cast<uint8_t>(marks_[&commit] & ~kCommon);
      if (spread == (kFromOne | kFromOthers)) {
        if (!has(commit, kCommon)) common_.push_back(&commit);
        marks_[&commit] |= kCommon;
        spread |= kBelowCommon;
      }
      for (const Commit* parent : commit.parents()) {
        TRY(table.load(reader, *parent));
        if ((marks_[parent] & spread) != spread) mark(*parent, spread);
      }
      TRY(reader.deadline().check());
    }
    std::erase_if(common_, [this](const Commit* commit) { return has(*commit, kBelowCommon); });
    return {};
  }

  bool has(const Commit& commit, Mark wanted) { return (marks_[&commit] & wanted) != 0; }
  const std::vector<const Commit*>& common() const { return common_; }

 private:
  void mark(const Commit& commit, uint8_t marks) {
    marks_[&commit] |= marks;
    queue_.push(commit);
  }

  HashMap<const Commit*, uint8_t> marks_;
  DateQueue queue_;
  std::vector<const Commit*> common_;
};

// Each commit's set of the `tips` that reach it, as bits, by the commit's index.
std::vector<uint64_t> reaching_tips(Commit::List history, Commit::List tips,
                                    std::vector<uint32_t> waiting_children) {
  std::vector<uint64_t> reached(waiting_children.size());
  for (size_t i = 0; i < tips.size(); ++i) reached[tips[i]->index()] |= uint64_t{1} << i;
  std::vector<const Commit*> ready;
  for (const Commit* commit : history) {
    if (waiting_children[commit->index()] == 0) ready.push_back(commit);
  }
  while (!ready.empty()) {
    const Commit* commit = ready.back();
    ready.pop_back();
    for (const Commit* parent : commit->parents()) {
      reached[parent->index()] |= reached[commit->index()];
      if (--waiting_children[parent->index()] == 0) ready.push_back(parent);
    }
  }
  return reached;
}

}  // namespace

Result<std::vector<const Commit*>> merge_bases(ObjectReader& reader, CommitTable& table,
                                               const Commit& one, Commit::List others) {
  CommonAncestors search;
  TRY(search.find(reader, table, one, others));
  std::vector<const Commit*> bases;
  for (const Commit* candidate : search.common()) {
    std::vector<const Commit*> rest = search.common();
    std::erase(rest, candidate);
    CommonAncestors among;
    if (!rest.empty()) TRY(among.find(reader, table, *candidate, rest));
    if (!among.has(*candidate, CommonAncestors::kFromOthers)) bases.push_back(candidate);
  }
  std::ranges::stable_sort(bases, std::greater(), &Commit::date);
  return bases;
}

Result<Divergence> divergence_of(ObjectReader& reader, const std::shared_ptr<CommitTable>& table,
                                 const ObjectId& tip, const ObjectId& base) {
  if (tip == base) return Divergence();
  const Commit* ours = TRY(table->load(reader, tip));
  const Commit* theirs = TRY(table->load(reader, base));
  const std::vector<const Commit*> shared = TRY(merge_bases(reader, *table, *ours, {&theirs, 1}));
  const auto count = [&](const Commit& side) -> Result<size_t> {
    CommitWalk walk({.table = table});
    for (const Commit* commit : shared) walk.exclude(*commit);
    walk.include(side);
    TRY(walk.list(reader, SIZE_MAX));
    return walk.listed().size();
  };
  return Divergence{TRY(count(*ours)), TRY(count(*theirs))};
}

Result<std::vector<Divergence>> divergences(ObjectReader& reader,
                                            const std::shared_ptr<CommitTable>& table,
                                            const Commit& base, Commit::List tips) {
  constexpr size_t kTipsAtOnce = 63;
  CommitWalk walk(WalkRules{table});
  walk.include(base);
  for (const Commit* tip : tips) walk.include(*tip);
  TRY(walk.list(reader, SIZE_MAX));
  std::vector<uint32_t> children(std::ranges::max(walk.listed(), {}, &Commit::index)->index() + 1);
  for (const Commit* commit : walk.listed()) {
    for (const Commit* parent : commit->parents()) ++children[parent->index()];
  }

  std::vector<Divergence> counts(tips.size());
  for (size_t first = 0; first < tips.size(); first += kTipsAtOnce) {
    std::vector<const Commit*> marked = {&base};
    marked.append_range(tips.subspan(first, std::min(kTipsAtOnce, tips.size() - first)));
    const uint64_t all = UINT64_MAX >> (64 - marked.size());
    for (const uint64_t reached : reaching_tips(walk.listed(), marked, children)) {
      const bool is_in_base = (reached & 1) != 0;
      for (uint64_t differing = is_in_base ? all & ~reached : reached; differing != 0;
           differing &= differing - 1) {
        Divergence& count = counts[first + static_cast<size_t>(std::countr_zero(differing)) - 1];
        ++(is_in_base ? count.behind : count.ahead);
      }
    }
    TRY(reader.deadline().check());
  }
  return counts;
}

}  // namespace fossick
