#include "frontends/cli/git/head_state.hpp"

#include <tuple>

namespace fossick {
namespace {

// A file that holds a branch or an id.
Result<std::string> read_branch_name(Invocation& run, std::string_view file) {
  const std::string text = TRY(read_state_file(run, file)).value_or("");
  std::string_view name = trim_end(text);
  if (const auto id = ObjectId::from_hex(name, run.reader.hash())) return run.short_id(*id);
  skip_prefix(name, kBranchPrefix);
  return std::string(name == "detached HEAD" ? "" : name);
}

Answer<> find_last_checkout(Invocation& run, RefList& refs, const ObjectId& head,
                            HeadState& state) {
  for (const ReflogEntry& entry : TRY(refs.reflog("HEAD"))) {
    const size_t to = entry.message.find(" to ");
    if (!entry.message.starts_with("checkout: moving from ") || to == kNotFound) continue;
    state.detached_from = run.short_id(entry.after);
    state.is_still_there = entry.after == head;
    std::vector<Ref> meant;
    for (const std::string& name : Refs::expansions(entry.message.substr(to + 4))) {
      if (auto ref = name == "HEAD" ? std::nullopt : TRY(refs.find(name)))
        meant.push_back(std::move(*ref));
    }
    if (meant.size() != 1 || TRY(refs.peel(meant)).front().id != entry.after) break;
    std::string_view name =
        meant.front().target.empty() ? meant.front().name : meant.front().target;
    if (!skip_prefix(name, kTagPrefix)) skip_prefix(name, kRemotePrefix);
    state.detached_from = name;
    break;
  }
  return {};
}

}  // namespace

Result<std::optional<std::string>> read_state_file(const Invocation& run, std::string_view name) {
  const Layout& layout = run.repository.layout();
  const FileStatus status = TRY(link_status(concat(layout.git_dir, '/', name)));
  if (!status.exists()) return std::nullopt;
  if (status.kind != FileStatus::Kind::kOther) return "";
  return run.served(std::string(TRY(layout.roots.read_optional(layout.git_dir, name)).view()));
}

Answer<HeadState> HeadState::read(Invocation& run, RefList& refs) {
  HeadState state;
  if (!run.screen.grants().live) return state;
  const auto has = [&run](std::string_view name) -> Result<bool> {
    return TRY(read_state_file(run, name)).has_value();
  };
  state.is_merging = TRY(has("MERGE_HEAD"));
  const std::string folder = TRY(has("rebase-apply")) ? "rebase-apply" : "rebase-merge";
  if (TRY(has(folder))) {
    state.is_applying_mail = TRY(has(folder + "/applying"));
    state.is_rebasing = !state.is_applying_mail;
    state.is_interactive = TRY(has(folder + "/interactive"));
    state.rebased_branch = TRY(read_branch_name(run, folder + "/head-name"));
    state.onto = TRY(read_branch_name(run, folder + "/onto"));
  }
  const std::string next_step = TRY(read_state_file(run, "sequencer/todo")).value_or("");
  for (const auto& [ref, verb, commit] : {std::tuple("CHERRY_PICK_HEAD", "pick ", &state.picked),
                                          {"REVERT_HEAD", "revert ", &state.reverted}}) {
    const ObjectId id = TRY(run.repository.refs().resolve(ref));
    if (!id.empty() || next_step.starts_with(verb)) *commit = run.short_id(id);
  }
  if (TRY(has("BISECT_LOG"))) state.bisected_from = TRY(read_branch_name(run, "BISECT_START"));
  if (const Ref head = TRY(refs.head()); head.target.empty())
    TRY(find_last_checkout(run, refs, head.id, state));
  return state;
}

std::string HeadState::detachment() const {
  return detached_from.empty()
             ? ""
             : concat("HEAD detached ", is_still_there ? "at " : "from ", detached_from);
}

}  // namespace fossick
