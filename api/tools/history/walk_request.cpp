#include "api/tools/history/walk_request.hpp"

#include <ranges>

#include "api/call/tool.hpp"
#include "base/iso_date.hpp"

namespace fossick {

Answer<> WalkRequest::check(const Call& call) const {
  const bool reads_messages = !message.empty() || includes("body");
  if (reads_messages &&
      !std::ranges::contains(call.granted_tools, CommitRequest::kTool, &Tool::name)) {
    return Failure(codes::kArgumentsInvalid, "the argument ",
                   message.empty() ? "include" : "message",
                   " needs the tool history_commit, which is not granted");
  }
  if (includes("committer") && !call.screen.grants().authors)
    return Failure(codes::kArgumentsInvalid,
                   "to include the committer needs the host's option authors");
  return {};
}

ChangeList::Settings WalkRequest::change_settings() const {
  return {.paths = paths,
          .are_pathspecs = glob.has_value(),
          .statuses = status,
          .renames = renames.has_value(),
          .context = context,
          .style = style};
}

Result<std::unique_ptr<CommitWalk>> WalkRequest::open(Call& call, WalkRules rules) const {
  rules.table = call.commits->table();
  rules.first_parent = first_parent;
  rules.keeps_graph = !order.empty();
  rules.full_history = full_history;
  if (const auto period = parse_iso_date(since); period && stops_at_since)
    rules.earliest_date = static_cast<uint64_t>(std::max<int64_t>(period->first, 0));
  auto walk = std::make_unique<CommitWalk>(std::move(rules));
  const auto load = [&](std::string_view id) {
    return call.commits->table()->load(call.reader, call.id_of(id), walk->rules().inspector);
  };

  if (!range.from.empty()) walk->exclude(*TRY(call.load(range.from)));
  for (std::string_view revision : revisions) {
    const bool is_excluded = skip_prefix(revision, "^");
    const Commit& commit = *TRY(load(revision));
    is_excluded ? walk->exclude(commit) : walk->include(commit);
  }
  // Equal dates leave in this order, which is that of git's --branches --remotes --tags.
  if (all) {
    for (const Branch& branch : *TRY(call.commits->branches(call.reader)))
      walk->include(*branch.commit);
    for (const Commit* tip : *TRY(call.commits->tips(call.reader)) |
                                 std::views::drop(call.commits->scope()->tips().size()))
      walk->include(*tip);
    for (const Commit* tip : *TRY(call.commits->tips(call.reader))) walk->include(*tip);
  }
  if (revisions.empty()) walk->include(*TRY(load(range.to)));
  return walk;
}

Citation WalkRequest::cite(const Screen& screen) const {
  Citation citation;
  if (!range.from.empty()) citation.revisions.push_back(range.from);
  for (const std::string& revision : revisions)
    citation.revisions.emplace_back(trim_start(revision, "^"));
  if (revisions.empty()) citation.revisions.push_back(range.to);
  for (const std::string& path : paths) citation.paths.push_back(unwrapped(screen.text(path)));
  return citation;
}

}  // namespace fossick
