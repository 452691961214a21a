#include "revwalk/walk_rules.hpp"

#include <array>

namespace fossick {
namespace {

// Prepares the filter for the next few first parents, where a walk usually goes. Their number grows
// with the commit's index in the table, so that a short walk reads nothing extra.
void prepare_first_parents(ObjectReader& reader, const WalkRules& rules, const Commit& commit) {
  if (commit.indexed() || rules.table->graph().has_filters()) return;
  std::array<const Commit*, ObjectReader::kPrefetchedAtOnce> line{};
  const size_t wanted = std::min<size_t>(commit.index() / 8, line.size());
  size_t count = 0;
  for (const Commit* at = &commit; count < wanted && !at->parents().empty(); line[count++] = at) {
    at = at->parents().front();
    if (rules.filter->is_prepared(*at) || !rules.table->load(reader, *at, rules.inspector).ok())
      break;
  }
  if (count > 0) rules.filter->prepare(reader, std::span(line).first(count));
}

}  // namespace

Result<WalkRules::Step> WalkRules::step(ObjectReader& reader, const Commit& commit,
                                        FunctionRef<bool(const Commit&)> is_relevant) const {
  if (commit.date() < earliest_date) return Step{false};
  const Commit::List all = commit.parents();
  const Commit::List parents = first_parent && !all.empty() ? all.first(1) : all;
  if (!filter) {
    for (const Commit* parent : parents) TRY(table->load(reader, *parent, inspector));
    return Step{true, parents, parents};
  }
  if (parents.empty()) return Step{TRY(filter->selects_any_file(reader, commit))};

  prepare_first_parents(reader, *this, commit);
  bool differs_from_relevant = false;
  bool differs_from_any = false;
  bool has_relevant = false;
  for (size_t i = 0; i < parents.size(); ++i) {
    TRY(table->load(reader, *parents[i], inspector));
    const bool same = TRY(filter->is_same(reader, commit, i));
    const bool relevant = is_relevant(*parents[i]);
    if (same && relevant && !full_history)
      return Step{false, parents.subspan(i, 1), parents.first(i + 1), true};
    has_relevant |= relevant;
    differs_from_relevant |= relevant && !same;
    differs_from_any |= !same;
  }
  // Even on a first-parent walk, git lets a relevant second parent outrank an irrelevant first.
  const bool outranked = parents.size() < all.size() && is_relevant(*all[1]);
  const bool listed = differs_from_relevant || (differs_from_any && !has_relevant && !outranked);
  if (for_blame && parents.size() == 1 &&
      !TRY(filter->entry_in(reader, *parents.front())).is_regular()) {
    return Step{listed, {}, parents};
  }
  return Step{listed, for_blame ? parents.first(1) : parents, parents};
}

}  // namespace fossick
