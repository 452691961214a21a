#include "frontends/cli/git/annotations.hpp"

#include "base/platform/system.hpp"
#include "worktree/checkout.hpp"
#include "worktree/path_rule.hpp"

namespace fossick {

Result<const std::string*> Annotations::mailmap_text() {
  if (mailmap_text_) return &*mailmap_text_;
  const auto read = [this]() -> Result<std::string> {
    if (run_.reads_work)
      return FolderOpener(run_.repository.layout().work_tree.value())
          .read(".mailmap", kMaxRuleFileBytes);
    if (run_.call.commits->scope()->is_unborn()) return "";
    const Entry entry = TRY(read_path(
        run_.reader, TRY(run_.load(run_.call.commits->scope()->pin()))->tree(), ".mailmap"));
    return entry.is_regular()
               ? std::string(TRY(run_.reader.read(entry.id, ObjectType::kBlob)).view())
               : "";
  };
  const Result<std::string> text = run_.screen.grants().authors ? read() : "";
  if (!text.ok() && text.error().kind() != ErrorKind::kMissing) return text.error().at(".mailmap");
  mailmap_text_ = "#\n";
  for (const std::string_view line : split(text.ok() ? *text : std::string_view(), '\n'))
    append(*mailmap_text_, *run_.screen.text(std::string(line)).value_or(""), '\n');
  return &*mailmap_text_;
}

Result<Identity> Annotations::mapped(const Identity& identity) {
  if (!mailmap_) mailmap_.emplace(*TRY(mailmap_text()));
  return mailmap_->apply(identity);
}

Status Annotations::read_decorations() {
  std::vector<Ref> refs = TRY(refs_.under("refs/"));
  std::erase_if(refs, [](const Ref& ref) {
    return !ref.name.starts_with(kBranchPrefix) && !ref.name.starts_with(kRemotePrefix) &&
           !ref.name.starts_with(kTagPrefix) && ref.name != "refs/stash";
  });
  const Ref head = TRY(refs_.head());
  const bool has_branch =
      std::erase_if(refs, [&head](const Ref& ref) { return ref.name == head.target; }) > 0;

  auto& all = decorations_.emplace();
  for (const ObjectId& cut : run_.call.commits->scope()->shallow_cuts())
    all[cut].push_back({"grafted"});
  all[head.id].push_back({"HEAD", has_branch ? head.target : ""});
  const std::vector<Peeled> peeled = TRY(refs_.peel(refs));
  for (size_t i = refs.size(); i-- > 0;) all[peeled[i].id].push_back({std::move(refs[i].name)});
  return {};
}

Result<std::span<const Annotations::Decoration>> Annotations::decorations(const ObjectId& commit) {
  if (!decorations_) TRY(read_decorations());
  const auto found = decorations_->find(commit);
  return found == decorations_->end() ? std::span<const Decoration>() : found->second;
}

// A note's path is the commit's id, perhaps with its first pairs of digits as folders.
Result<std::string> Annotations::note(const std::string& commit) {
  if (!notes_tree_) {
    std::string name(
        environment_variable("GIT_NOTES_REF").value_or(run_.config.text("core.notesRef")));
    if (name.empty()) name = "refs/notes/commits";
    const std::optional<Ref> ref =
        name.starts_with("refs/notes/") ? TRY(refs_.find(name)) : std::nullopt;
    notes_tree_ = ref ? TRY(read_commit_tree(run_.reader, ref->id)) : ObjectId();
  }
  std::string_view rest = commit;
  for (ObjectId tree = *notes_tree_; !tree.empty() && rest.size() > 2; rest.remove_prefix(2)) {
    if (const Entry entry = TRY(read_tree_entry(run_.reader, tree, rest)); entry.is_regular()) {
      const SharedBytes bytes =
          TRY(run_.reader.read_hashed_blob(entry.id, run_.call.limits.output_max_bytes));
      const auto served = run_.screen.withholds(bytes.view())
                              ? std::nullopt
                              : run_.screen.body(std::string(bytes.view()));
      return served ? *served->text : std::string(kWithheld);
    }
    tree = TRY(read_tree_entry(run_.reader, tree, rest.substr(0, 2))).folder_id();
  }
  return "";
}

}  // namespace fossick
