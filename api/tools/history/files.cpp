#include "api/call/make_tool.hpp"
#include "api/tools/history/shared_arguments.hpp"
#include "api/tools/history/text_file.hpp"
#include "diffcore/tree_diff.hpp"
#include "odb/read_ahead.hpp"

namespace fossick {

void describe(auto& json, const FileEntry& entry) {
  json.field("path", entry.path);
  json.field("kind", entry.kind);
  json.field("bytes", entry.bytes);
}

void describe(auto& json, const FilesPage& page) {
  json.field("commit", page.commit);
  json.field("entries", page.entries);
  json.field("excludedPathCount", page.excluded_path_count);
  describe_ending(json, page);
}

class FilesQuery {
 public:
  using Request = FilesRequest;
  struct Position {
    uint64_t entries_served = 0;
  };

  static constexpr ToolInfo kInfo{
      .description =
          "List a folder as it was at a commit, with kinds and sizes. Use it to find a path.",
      .command = {"files", "[-r] [REV] [-- PATH]", "List a folder as it was"}};

  static void describe(Arguments& arguments, Request& request) {
    arguments.path(request.path, {"path", "A folder. Default: the root."});
    arguments.revision(request.revision, revision_or(Argument::Uncommitted::kUntracked));
    arguments.flag(request.recursive,
                   {"recursive", "List every file beneath it.", "-r,--recursive"});
    arguments.cursor(request.cursor);
  }

  FilesQuery(const Call& call, const Request& request)
      : request_(request),
        screen_(call.screen),
        repository_(call.repository),
        entries_([this](ObjectReader& reader, size_t index) {
          return render(reader, listed_[index]);
        }) {}

  Answer<> open(Call& call) {
    const Entry entry = TRY(find_existing(call, request_.revision, request_.path));
    const std::string path(trim_end(request_.path, "/"));
    if (!entry.is_folder()) {
      add(path, entry);
      return {};
    }
    if (!path.empty()) prefix_ = path + '/';
    if (!request_.recursive) return add_folder(call, entry.id);
    tree_diff_.emplace(TreePair{.after = entry.id}, everything_, call.limits.output_max_bytes);
    return {};
  }

  Answer<std::optional<Position>> fill(Call& call, Position from, Draft<FilesPage>& draft) {
    if (tree_diff_) {
      TRY(tree_diff_->finish(call.reader,
                             [this](std::string_view path, const Entry&, const Entry& entry) {
                               add(concat(prefix_, path), entry);
                               return true;
                             }));
    }
    entries_.resize(listed_.size());
    draft[&FilesPage::commit] = call.name_of(request_.revision);
    draft[&FilesPage::excluded_path_count] = excluded_count_;
    call.budget.start(json_size(*draft));
    call.budget.label(label_if(excluded_count_ > 0, kPathsExcluded));
    size_t index = from.entries_served;
    entries_.begin_page(index);
    for (; index < listed_.size(); ++index) {
      const Rendered& rendered = *TRY(entries_.seek(call.reader, index, listed_.size()));
      const bool fits = TRY(add_entry(call.budget, draft[&FilesPage::entries], rendered.entry,
                                      {.is_last = index + 1 == listed_.size()}, "one entry",
                                      Position{index + 1}));
      if (!fits) break;
    }

    const auto path = request_.path.empty() ? std::nullopt : unwrapped(screen_.text(request_.path));
    draft.citation = {.revisions = {request_.revision},
                      .ranges = {{path, "entries", from.entries_served, index}},
                      .excluded_path_count = excluded_count_};
    if (path) draft.citation.paths = {path};
    if (index == listed_.size()) return std::nullopt;
    return Position{index};
  }

  size_t memory() const { return vector_memory(listed_) + path_bytes_ + entries_.memory(); }

 private:
  struct Listed {
    std::string path;
    Entry entry;
  };
  struct Rendered {
    Served<FileEntry> entry;

    size_t memory() const { return sizeof(Rendered) + (entry->path ? entry->path->size() : 0); }
  };

  static ServedText kind_name(const Entry& entry) {
    if (entry.is_regular()) return "file";
    if (entry.is_folder()) return "folder";
    if (entry.is_blob()) return "symlink";
    return "submodule";
  }

  void add(std::string path, const Entry& entry) {
    if (screen_.excludes(entry.is_folder() ? path + '/' : path)) {
      ++excluded_count_;
      return;
    }
    path_bytes_ += path.size();
    listed_.push_back({std::move(path), entry});
  }

  Answer<> add_folder(Call& call, const ObjectId& tree) {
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
    auto entry = Served<FileEntry>::of(screen_.text(listed.path), kind_name(listed.entry));
    if (listed.entry.is_blob()) {
      const Result<uint64_t> size = reader.blob_size(listed.entry.id);
      if (size.ok()) entry[&FileEntry::bytes] = *size;
      if (!size.ok() && !is_expected(size.error(), repository_) &&
          size.error().kind() != ErrorKind::kFiltered)
        return size.error();
    }
    return Rendered{std::move(entry)};
  }

  const Request& request_;
  const Screen& screen_;
  const Repository& repository_;
  std::string prefix_;
  const PathSet everything_;
  std::optional<TreeDiff> tree_diff_;  // For a recursive list.
  std::vector<Listed> listed_;
  size_t path_bytes_ = 0;
  size_t excluded_count_ = 0;
  ReadAhead<Rendered> entries_;
};

template const Tool& tool_of<FilesQuery>();

}  // namespace fossick
