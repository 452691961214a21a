#include "worktree/work_tree_scan.hpp"

#include "base/digest.hpp"
#include "base/quick_hash.hpp"
#include "worktree/verified_files.hpp"

namespace fossick {
namespace {

// What all threads of a scan share.
struct ScanContext {
  const std::string& root;
  const StagedFiles& staged;
  const FileCleaner& cleaner;
  const WorkTreeScan::Settings& settings;
  const CheckoutSettings& checkout;
  IgnoreRules ignore_rules;
  const VerifiedFiles verified{settings.verified_files};
  const bool heeds_execute_bit = checkout.config.flag("core.fileMode", true);
  const bool has_links = checkout.config.flag("core.symlinks", true);
  // In a sparse checkout, a file that is there after all counts.
  const bool checks_skipped = checkout.config.flag("core.sparseCheckout", false) &&
                              !checkout.config.flag("sparse.expectFilesOutsideOfPatterns", false);
  const bool selects_all = settings.paths.root().selects_folder && !settings.paths.has_patterns();
};

// One thread's share of a scan: some entries, and the folders that begin among them.
class PartScan : public WorkTreeScan {
 public:
  PartScan(ScanContext& context, ObjectReader& reader)
      : context_(context), reader_(reader), folders_(context.root) {}

  Status run(Range entries) {
    const auto all = context_.staged.folders();
    const auto first_entry = [](const auto& folder) { return folder.entries.begin; };
    for (auto folder = std::ranges::lower_bound(all, entries.begin, {}, first_entry);
         context_.settings.untracked && folder != all.end() && first_entry(*folder) < entries.end;
         ++folder)
      TRY(find_untracked(static_cast<uint32_t>(folder - all.begin())));
    if (!context_.settings.checks_tracked) return {};
    for (uint32_t at = entries.begin; at < std::min<size_t>(entries.end, staged().size()); ++at)
      TRY(check(at));
    return {};
  }

  std::vector<VerifiedFiles::Key> verified;
  size_t newly_verified = 0;

 private:
  std::span<const StagedEntry> staged() const { return context_.staged.entries(); }

  uint64_t key_of(std::string_view name) const {
    return context_.checkout.ignores_case ? quick_hash(lower_case(name)) : quick_hash(name);
  }

  // The kinds of file that the staged names of a folder stand for, by a hash of each name.
  static constexpr unsigned kFiles = 1;
  static constexpr unsigned kFolders = 2;
  void gather_names(uint32_t folder, size_t path_size) {
    tracked_.clear();
    const auto add = [&](std::string_view path, unsigned covers) {
      tracked_[key_of(trim_end(path.substr(path_size), "/"))] |= covers;
    };
    // git lists a folder that has replaced a file only if it lists each file.
    const bool hides_folders = !context_.settings.untracked->lists_each_file;
    context_.staged.visit(
        folder,
        [&](uint32_t at) {
          const StagedEntry& entry = staged()[at];
          const bool is_folder = entry.mode == Mode::kSubmodule || entry.mode == Mode::kFolder;
          add(entry.path, (entry.mode == Mode::kFolder ? 0U : kFiles) |
                              (is_folder || hides_folders ? kFolders : 0U));
        },
        [&](uint32_t inner) { add(context_.staged.folders()[inner].path, kFolders); });
  }

  Status find_untracked(uint32_t number) {
    const std::string_view path = context_.staged.folders()[number].path;
    const Folder* folder =
        context_.settings.paths.may_select_within(path) ? TRY(folders_.open(path)) : nullptr;
    if (folder == nullptr) return {};
    gather_names(number, path.size());
    std::vector<std::pair<std::string, FileKind>> others;
    TRY(folder->list([&](std::string_view name, FileKind kind) {
      const auto known = tracked_.find(key_of(name));
      if (known == tracked_.end() ||
          (known->second & (kind == FileKind::kFolder ? kFolders : kFiles)) == 0)
        others.emplace_back(concat(path, name), kind);
    }));
    UntrackedSearch search(folders_, context_.ignore_rules, context_.settings.paths,
                           reader_.deadline(), context_.settings.untracked.value());
    for (const auto& [other, kind] : others) TRY(search.add(other, kind, untracked));
    return {};
  }

  Mode mode_of(const FileStamp& stamp, Mode staged_mode) const {
    if (stamp.kind == FileKind::kAbsent) return Mode::kAbsent;
    if (stamp.kind == FileKind::kFolder) return Mode::kSubmodule;
    if (stamp.kind == FileKind::kLink || (staged_mode == Mode::kSymlink && !context_.has_links))
      return Mode::kSymlink;
    const bool is_executable =
        context_.heeds_execute_bit ? stamp.is_executable : staged_mode == Mode::kExecutable;
    return is_executable ? Mode::kExecutable : Mode::kFile;
  }

  // Of a conflict's entries, the work tree is compared with ours, or else with the first.
  bool stands_for_its_path(uint32_t at) const {
    const auto has_stage = [&](size_t other, auto test) {
      return other < staged().size() && staged()[other].path == staged()[at].path &&
             test(staged()[other].stage);
    };
    return staged()[at].stage == 2 || (!has_stage(size_t{at} - 1, [](auto) { return true; }) &&
                                       !has_stage(at + 1, [](auto stage) { return stage == 2; }));
  }

  Status check(uint32_t at) {
    const StagedEntry& entry = staged()[at];
    const bool is_skipped = entry.has(StagedEntry::kSkipped);
    if (entry.mode == Mode::kFolder || (entry.stage > 0 && !stands_for_its_path(at)) ||
        (!context_.selects_all && !context_.settings.paths.visits(entry.path, entry.mode)))
      return {};
    const bool is_assumed =
        entry.has(StagedEntry::kAssumedUnchanged) || (is_skipped && !context_.checks_skipped);
    const FileStamp stamp = is_assumed ? FileStamp() : TRY(folders_.stamp(entry.path));
    if (!is_assumed && (!is_skipped || stamp.kind != FileKind::kAbsent)) return compare(at, stamp);
    if (entry.has(StagedEntry::kIntendedToAdd))
      changed.push_back({{std::string(entry.path), stamp, entry.entry()}, at, entry.entry()});
    return {};
  }

  Status compare(uint32_t at, const FileStamp& stamp) {
    const StagedEntry& entry = staged()[at];
    const Mode mode = mode_of(stamp, entry.mode);
    const bool is_plain = entry.stage == 0 && !entry.has(StagedEntry::kIntendedToAdd);
    const bool is_file = stamp.kind == FileKind::kFile || stamp.kind == FileKind::kLink;
    const bool may_be_same = is_plain && is_file && mode == entry.mode;
    if (may_be_same && entry.has_stamp(stamp) && context_.staged.trusts(stamp) && stamp.size > 0)
      return {};
    const VerifiedFiles::Key key = VerifiedFiles::key_of(entry, stamp);
    if (may_be_same && context_.verified.contains(key)) {
      verified.push_back(key);
      return {};
    }

    WorkFile file{{std::string(entry.path), stamp, entry.stage % 2 == 0 ? entry.entry() : Entry()},
                  at,
                  {mode}};
    const bool has_other_size =
        entry.size() != 0 && entry.size() != static_cast<uint32_t>(stamp.size);
    TRY(identify(file, !is_plain || context_.settings.needs_content || !has_other_size));
    if (!is_plain || file.entry != file.staged || file.has_changes_within ||
        file.has_untracked_within) {
      changed.push_back(std::move(file));
    } else if (is_file && !has_other_size && context_.verified.may_remember(stamp)) {
      verified.push_back(key);
      newly_verified += stamp.size > 0 ? 1 : 0;
    }
    return {};
  }

  Status identify(WorkFile& file, bool may_read) {
    const FileStamp& stamp = file.stamp;
    if (stamp.kind == FileKind::kAbsent) return {};
    if (stamp.kind == FileKind::kFolder)
      return context_.settings.look_into_submodule(reader_, file);
    if (!may_read || stamp.kind == FileKind::kSpecial) {
      file.entry.id =
          digest(reader_.hash(), {concat(file.path, ' ', stamp.size, ' ', stamp.changed_ns)});
      return {};
    }
    const FileCleaner::Blob blob =
        stamp.size == 0 ? FileCleaner::Blob{hash_object(reader_.hash(), ObjectType::kBlob, "")}
                        : TRY(context_.cleaner.clean(reader_, folders_, file));
    file.entry.id = blob.id;
    file.needs_filter = blob.needs_filter;
    return reader_.deadline().check();
  }

  ScanContext& context_;
  ObjectReader& reader_;
  FolderOpener folders_;
  HashMap<uint64_t, unsigned> tracked_;
};

Result<HashMap<std::string, std::string>> read_left_out_rules(ObjectReader& reader,
                                                              const StagedFiles& staged) {
  HashMap<std::string, std::string> texts;
  for (const StagedEntry& entry : staged.entries()) {
    if (!entry.has(StagedEntry::kSkipped) || base_name(entry.path) != ".gitignore" ||
        !entry.entry().is_regular())
      continue;
    const auto text = reader.read(entry.entry().id, ObjectType::kBlob, kMaxRuleFileBytes);
    if (text.ok()) texts.emplace(folder_part(entry.path), text->view());
    if (!text.ok() && text.error().kind() != ErrorKind::kMissing) return text.error();
  }
  return texts;
}

}  // namespace

Result<WorkTreeScan> WorkTreeScan::run(ObjectReader& reader, const std::string& root,
                                       const StagedFiles& staged, const CheckoutSettings& checkout,
                                       const FileCleaner& cleaner, const Settings& settings) {
  constexpr uint32_t kEntriesPerPart = 256;
  constexpr size_t kWorthSaving = 32;
  ScanContext context{root,     staged,   cleaner,
                      settings, checkout, {checkout, TRY(read_left_out_rules(reader, staged))}};
  WorkTreeScan scan;
  std::vector<VerifiedFiles::Key> verified;
  size_t newly_verified = 0;
  Mutex mutex;
  const Status status = reader.for_each(
      staged.entries().size() / kEntriesPerPart + 2, 1, [&](ObjectReader& own, size_t task) {
        if (task == 0) return staged.verify(own.hash());
        const auto first = static_cast<uint32_t>(task - 1) * kEntriesPerPart;
        PartScan part(context, own);
        Status outcome = part.run({first, first + kEntriesPerPart});
        const Lock lock(mutex);
        std::ranges::move(part.changed, std::back_inserter(scan.changed));
        std::ranges::move(part.untracked, std::back_inserter(scan.untracked));
        verified.append_range(part.verified);
        newly_verified += part.newly_verified;
        return outcome;
      });
  // Also after a timeout, so that the next call gets further.
  if (newly_verified >= kWorthSaving || (newly_verified > 0 && !status.ok()))
    context.verified.save(std::move(verified), !status.ok() || !context.selects_all);
  TRY(status);
  std::ranges::sort(scan.changed, {}, &WorkFile::number);
  std::ranges::sort(scan.untracked, {}, &UntrackedPath::path);
  return scan;
}

}  // namespace fossick
