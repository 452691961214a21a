#include "revwalk/route.hpp"

namespace fossick {
namespace {

// A walk mostly goes on to first parents. The longer it has been, the more of them are read at
// once.
void read_ahead(ObjectReader& reader, const Route& route, const Commit& start) {
  if (route.table->graph_gate().has_filters() || route.filter->is_prepared(start)) return;
  std::array<const Commit*, ObjectReader::kExpectedAtOnce> line{};
  const size_t wanted = std::min<size_t>(start.index() / 8, line.size());
  size_t count = 0;
  for (const Commit* commit = &start; count < wanted && !route.filter->is_prepared(*commit);
       commit = commit->parents().front()) {
    if (!route.table->load(reader, *commit, route.inspector).ok()) break;
    line[count++] = commit;
    if (commit->parents().empty()) break;
  }
  route.filter->prepare(reader, std::span(line).first(count));
}

}  // namespace

Result<Route::Step> Route::step(ObjectReader& reader, const Commit& commit,
                                FunctionRef<bool(const Commit&)> is_relevant) const {
  const Commit::List all = commit.parents();
  const Commit::List parents = first_parent && !all.empty() ? all.first(1) : all;
  if (!filter) {
    for (const Commit* parent : parents) TRY(table->load(reader, *parent, inspector));
    return Step{true, parents, parents};
  }
  if (parents.empty()) return Step{TRY(filter->selects_any_file(reader, commit))};

  bool differs_from_relevant = false;
  bool differs_from_any = false;
  for (size_t i = 0; i < parents.size(); ++i) {
    if (i == 0) read_ahead(reader, *this, *parents[i]);
    TRY(table->load(reader, *parents[i], inspector));
    const bool same = TRY(filter->is_same(reader, commit, i));
    const bool relevant = is_relevant(*parents[i]);
    if (same && relevant) return Step{false, parents.subspan(i, 1), parents.first(i + 1), true};
    differs_from_relevant |= relevant;
    differs_from_any |= !same;
  }
  // Even on a first-parent walk, git lets a relevant second parent outrank an irrelevant first.
  const bool outranked = parents.size() < all.size() && is_relevant(*all[1]);
  const bool listed = differs_from_relevant || (differs_from_any && !outranked);
  if (ends_where_absent && parents.size() == 1 &&
      !TRY(filter->entry_in(reader, *parents.front())).is_regular()) {
    return Step{listed, {}, parents};
  }
  return Step{listed, parents, parents};
}

}  // namespace fossick
