#include "worktree/staged_files.hpp"

#include "diffcore/tree_diff.hpp"

namespace fossick {

Result<std::unique_ptr<StagedFiles>> StagedFiles::read(const Repository& repository,
                                                       ObjectReader& reader) {
  const Layout& layout = repository.layout();
  auto files = std::make_unique<StagedFiles>();
  const Status status = [&]() -> Status {
    // If git replaces the file just now, the older time is the safe one.
    files->written_ns_ = TRY(file_status(layout.staging_file)).modified_ns;
    files->bytes_[0] = TRY(layout.roots.read_optional(
        trim_end(folder_part(layout.staging_file), "/"), base_name(layout.staging_file)));
    files->file_ = TRY(StagingFile::parse(files->bytes_[0].view(), reader.hash()));
    if (const auto& link = files->file_.link) {
      files->bytes_[1] =
          TRY(layout.roots.read(concat(layout.git_dir, "/sharedindex.", link->base.hex())));
      files->base_ = TRY(StagingFile::parse(files->bytes_[1].view(), reader.hash()));
      TRY(files->file_.join(files->base_));
    }
    TRY(files->file_.check_paths());
    TRY(files->open_sparse_folders(reader, layout.work_tree.value()));
    return files->find_folders();
  }();
  if (!status.ok()) return status.error().at("git's staging file");
  return files;
}

Status StagedFiles::verify(HashKind hash) const {
  for (const FileBytes& bytes : bytes_) {
    if (!StagingFile::has_right_checksum(bytes.view(), hash))
      return corrupt("git's staging file: its checksum is wrong");
  }
  return {};
}

Status StagedFiles::open_sparse_folders(ObjectReader& reader, const std::string& root) {
  if (!std::ranges::contains(file_.entries, Mode::kFolder, &StagedEntry::mode)) return {};
  FolderOpener folders(root);
  const auto keep = [this](const std::string& text) {
    return std::string_view(file_.names->copy<char>(text));
  };
  for (const StagedEntry& entry : std::exchange(file_.entries, {})) {
    if (entry.mode != Mode::kFolder || TRY(folders.open(entry.path)) == nullptr) {
      file_.entries.push_back(entry);
      continue;
    }
    TRY(visit_changes(
        reader, {.after = entry.entry().id}, PathSet(), 256 * kMiB,
        [&](std::string_view path, const Entry&, const Entry& file) {
          file_.entries.push_back(
              {keep(concat(entry.path, path)),
               keep(concat(std::string(StagedEntry::kStampBytes, '\0'), file.id.raw())), file.mode,
               0, StagedEntry::kSkipped});
          return true;
        }));
  }
  return file_.check_paths();
}

Status StagedFiles::find_folders() {
  folders_ = {{}};
  std::vector<uint32_t> open = {0};
  const auto close = [&](size_t end) {
    folders_[open.back()].entries.end = static_cast<uint32_t>(end);
    folders_[open.back()].next = static_cast<uint32_t>(folders_.size());
    open.pop_back();
  };
  for (uint32_t at = 0; at < file_.entries.size(); ++at) {
    const std::string_view path = file_.entries[at].path;
    while (!path.starts_with(folders_[open.back()].path)) close(at);
    for (size_t slash = path.find('/', folders_[open.back()].path.size()); slash < path.size() - 1;
         slash = path.find('/', slash + 1)) {
      open.push_back(static_cast<uint32_t>(folders_.size()));
      folders_.push_back({path.substr(0, slash + 1), {at, at}});
    }
    if (open.size() > kMaxTreeDepth) return corrupt("a path is nested too deeply");
  }
  while (!open.empty()) close(file_.entries.size());
  return {};
}

std::optional<ObjectId> StagedFiles::stored_tree(std::string_view folder) const {
  const auto found = file_.trees.find(std::string(folder));
  return found == file_.trees.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace fossick
