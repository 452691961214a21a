#include "api/tools/history/branch_state.hpp"

#include "odb/upstream.hpp"
#include "revwalk/merge_bases.hpp"

namespace fossick {
namespace {

Result<std::optional<ServedText>> operation_in(const Repository& repository) {
  const auto has_file = [&](std::string_view name) -> Result<bool> {
    return TRY(link_status(concat(repository.layout().git_dir, '/', name))).exists();
  };
  if (TRY(has_file("MERGE_HEAD"))) return "merge";
  if (TRY(has_file("rebase-merge")) || TRY(has_file("rebase-apply"))) return "rebase";
  if (!TRY(repository.refs().resolve("CHERRY_PICK_HEAD")).empty()) return "cherry-pick";
  if (!TRY(repository.refs().resolve("REVERT_HEAD")).empty()) return "revert";
  if (TRY(has_file("BISECT_LOG"))) return "bisect";
  return std::nullopt;
}

}  // namespace

Status fill_branch_state(Call& call, ServedRef<StatusPage> page) {
  const Refs& refs = call.repository.refs();
  const ObjectId pin = call.commits->scope()->pin();
  if (!pin.empty()) page[&StatusPage::commit] = pin;
  page[&StatusPage::operation] = TRY(operation_in(call.repository));
  const Branch current{TRY(refs.final_name("HEAD"))};
  if (!current.ref.starts_with(kBranchPrefix)) return {};
  page[&StatusPage::branch] = call.screen.text(std::string(current.name()));
  if (!call.screen.grants().all_branches) return {};
  const Branch upstream{upstream_of(TRY(call.repository.read_config()), current.name())};
  if (!upstream.ref.starts_with(kBranchPrefix) && !upstream.ref.starts_with(kRemotePrefix))
    return {};
  page[&StatusPage::upstream] = call.screen.text(std::string(upstream.name()));
  const ObjectId theirs = TRY(refs.resolve(upstream.ref));
  if (pin.empty() || theirs.empty()) return {};
  const auto [ahead, behind] = TRY(divergence_of(call.reader, call.commits->table(), pin, theirs));
  page[&StatusPage::ahead] = ahead;
  page[&StatusPage::behind] = behind;
  return {};
}

}  // namespace fossick
