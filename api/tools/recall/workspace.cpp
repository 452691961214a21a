#include "api/tools/recall/workspace.hpp"

#include "base/encoding.hpp"
#include "odb/tree.hpp"

namespace fossick {
namespace {

std::string top_of(const Layout& layout) { return layout.work_tree.value_or(layout.git_dir); }

bool is_folder(const std::string& path) {
  const Result<FileStatus> status = file_status(path);
  return status.ok() && status->is_folder();
}

Result<std::string> read_pinned_journal(Call& call) {
  const ObjectId tree = TRY(read_commit_tree(call.reader, call.commits->scope()->pin()));
  const Entry entry = TRY(read_path(call.reader, tree, kJournalName));
  if (!entry.is_regular()) return std::string();
  const SharedBytes blob =
      TRY(call.reader.read_hashed_blob(entry.id, call.limits.output_max_bytes));
  std::string converted;
  return std::string(TRY(as_plain_text(blob.view(), converted)));
}

}  // namespace

// Every cause gets the same refusal, so that a model cannot probe the host's folders.
Answer<Workspace> Workspace::choose(const Call& call, const Options& options,
                                    const std::string& named) {
  const Layout& own = call.repository.layout();
  Workspace own_workspace{top_of(own), own, true};
  const auto serves_as_own = [&](const std::string& path) {
    return is_within(path, own_workspace.folder) || is_within(path, kRootPlaceholder) ||
           path == unwrapped(call.screen.text(own_workspace.folder));
  };
  if (named.empty()) return own_workspace;

  const Result<std::string> real = named.starts_with('/') ? real_path(named) : missing("");
  if (real.ok() && options.journal && own.roots.contains(*real) && is_folder(*real)) {
    const Result<Layout> other = Layout::discover(*real, own.roots);
    if (other.ok() && other->git_dir == own.git_dir) return own_workspace;
    if (other.ok() && other->work_tree && own.roots.contains(*other->work_tree)) {
      return Workspace{top_of(*other), *other};
    }
    return Workspace{*real};
  }
  if (serves_as_own(named) || (real.ok() && serves_as_own(*real))) return own_workspace;
  return Failure(codes::kWorkspaceRefused,
                 "the workspace is neither this repository nor a folder that the host has allowed");
}

Result<JournalFiles> Workspace::read_journal(Call& call, const Options& options,
                                             bool wants_archives) const {
  JournalFiles files(call.limits.output_max_bytes);
  if (!project) {
    const std::string& path = options.fallback_journal;
    const std::string_view name = base_name(path);
    if (!path.empty()) files.add_own(name == path ? "." : path.substr(0, path.rfind('/')), name);
    return files;
  }
  if (!project->work_tree) {
    files.add_own_text(TRY(read_pinned_journal(call)));
  } else {
    if (wants_archives || !options.journal_library.empty()) files.add_archives(folder);
    files.add_own(folder, kJournalName);
  }
  if (!options.journal_library.empty()) files.add_library(options.journal_library, *project);
  return files;
}

}  // namespace fossick
