#include "api/call/reply_json.hpp"
#include "api/tools/history/text_file.hpp"
#include "api/tools/history/tools.hpp"
#include "diffcore/tree_diff.hpp"
#include "odb/read_ahead.hpp"

namespace fossick {
namespace {

std::string kind_name(const Entry& entry) {
  if (entry.is_regular()) return "file";
  if (entry.is_folder()) return "folder";
  return entry.is_blob() ? "symlink" : "submodule";
}

// Position: the entries that earlier pages served.
class FilesQuery final : public Query {
 public:
  FilesQuery(const Call& call, const Request& request)
      : screen_(call.screen),
        repository_(call.repository),
        frame_{.commit = request.text("revision")},
        entries_(
            [this](ObjectReader& reader, size_t index) { return render(reader, listed_[index]); }) {
    if (request.has("path")) asked_path_ = screen_.serve(request.text("path"));
  }

  static Answer<std::unique_ptr<Query>> open(Call& call, const Request& request) {
    const Commit& commit =
        *TRY(call.commits->table()->load(call.reader, request.commit("revision")));
    const Entry entry = TRY(find_existing(call, commit, request.text("path")));
    const std::string path(trim_end(request["path"].text(), "/"));
    auto query = std::make_unique<FilesQuery>(call, request);
    if (!entry.is_folder()) {
      query->add(path, entry);
    } else if (query->prefix_ = path.empty() ? "" : path + '/'; request.flag("recursive")) {
      query->tree_diff_.emplace(TreePair{.after = entry.id}, query->everything_,
                                call.limits.output_max_bytes);
    } else {
      TRY(query->add_folder(call, entry.id));
    }
    return query;
  }

  Answer<Draft> page(Call& call, const Position& position) override {
    if (tree_diff_) {
      TRY(tree_diff_->finish(call.reader,
                             [this](std::string_view path, const Entry&, const Entry& entry) {
                               add(concat(prefix_, path), entry);
                               return true;
                             }));
    }
    entries_.resize(listed_.size());
    FilesPage page = frame_;
    call.budget.start(json_size(page));
    call.budget.label(label_if(page.excluded_path_count > 0, kPathsExcluded));
    size_t index = position[0];
    entries_.begin_page(index);
    for (; index < listed_.size(); ++index) {
      FileEntry entry = TRY(entries_.seek(call.reader, index, listed_.size()))->entry;
      if (!TRY(add_entry(call.budget, page.entries, std::move(entry),
                         {.is_last = index + 1 == listed_.size()}, "one entry",
                         Position{index + 1}))) {
        break;
      }
    }
    Draft draft{.citation = {.revisions = {page.commit},
                             .ranges = {{asked_path_, "entries", position[0], index}},
                             .excluded_path_count = page.excluded_path_count}};
    if (asked_path_) draft.citation.paths = {asked_path_};
    if (index < listed_.size()) draft.next = {index};
    draft.page = std::move(page);
    return draft;
  }

  size_t memory() const override { return listed_bytes_ + entries_.memory(); }

 private:
  struct Listed {
    std::string path;
    Entry entry;
  };
  struct Rendered {
    FileEntry entry;

    size_t memory() const { return sizeof(Rendered) + entry.path.value_or("").size(); }
  };

  void add(std::string path, const Entry& entry) {
    if (screen_.excludes(entry.is_folder() ? path + '/' : path)) {
      ++frame_.excluded_path_count;
      return;
    }
    listed_bytes_ += sizeof(Listed) + path.size();
    listed_.push_back({std::move(path), entry});
  }

  Status add_folder(Call& call, const ObjectId& tree) {
    const SharedBytes bytes = TRY(call.reader.read(tree, ObjectType::kTree));
    for (std::string_view rest = bytes.view(); !rest.empty();) {
      const Result<TreeEntry> entry = take_tree_entry(rest, call.reader.hash());
      if (!entry.ok()) return entry.error().at("tree ", tree.hex());
      if (listed_.size() == kMaxChangedEntries) {
        return Error(ErrorKind::kOutputTooLarge, "the folder has more than ", kMaxChangedEntries,
                     " entries");
      }
      add(concat(prefix_, entry->name), entry->entry());
    }
    return {};
  }

  Result<std::optional<Rendered>> render(ObjectReader& reader, const Listed& listed) const {
    FileEntry entry{screen_.serve(listed.path), kind_name(listed.entry)};
    if (listed.entry.is_blob()) {
      const Result<uint64_t> size = reader.blob_size(listed.entry.id);
      if (size.ok()) entry.bytes = *size;
      if (!size.ok() && !is_expected(size.error(), repository_)) return size.error();
    }
    return Rendered{std::move(entry)};
  }

  const Screen& screen_;
  const Repository& repository_;
  FilesPage frame_;
  std::optional<std::string> asked_path_;
  std::string prefix_;
  const PathSet everything_;
  std::optional<TreeDiff> tree_diff_;  // For a recursive list.
  std::vector<Listed> listed_;
  size_t listed_bytes_ = 0;
  ReadAhead<Rendered> entries_;
};

constexpr auto kFilesArguments = std::to_array<Argument>({
    {"path", Argument::Kind::kPath, "A folder. Default: the root."},
    kRevisionArgument,
    {"recursive", Argument::Kind::kFlag, "List every file beneath it."},
    kCursorArgument,
});

}  // namespace

const Tool kFilesTool = {
    "history_files",
    "List a folder as it was at a commit, with kinds and sizes. Use it to find a path.",
    kFilesArguments, FilesQuery::open};

}  // namespace fossick
