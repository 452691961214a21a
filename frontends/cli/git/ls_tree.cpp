#include <ranges>

#include "diffcore/tree_diff.hpp"
#include "frontends/cli/git/git_commands.hpp"
#include "frontends/cli/print/text_width.hpp"
#include "frontends/cli/typed/typed_objects.hpp"
#include "frontends/cli/typed/typed_paths.hpp"

namespace fossick {
namespace {

constexpr auto kLsTreeFlags = std::to_array<Flag>({
    {"-r", "", "Go into folders"},
    {"-t", "", "List those too"},
    {"-d", "", "List only folders"},
    {"-l,--long", "", "Print sizes"},
    {"--name-status,--name-only", "", "Print only names"},
    {"--object-only", "", "Print only ids"},
    {"--full-name", "", "Print paths from the root"},
    {"--full-tree", "", "The same, and read paths from there"},
    {"--abbrev", "[N]", "Shorten ids to so many digits"},
    {"-z", "", "End names with NUL, and do not quote them"},
});

class TreeLister {
 public:
  // `base` is where the tree lies, and `paths` start within it.
  TreeLister(Invocation& run, std::string base, std::vector<std::string> paths)
      : run_(run), base_(std::move(base)), paths_(std::move(paths)) {}

  // NOLINTBEGIN(misc-no-recursion): the depth is bounded.
  Status list(const ObjectId& tree, const std::string& folder, size_t depth = 0) {
    if (depth > kMaxTreeDepth)
      return Error(ErrorKind::kOutputTooLarge, "folders nest more than ", kMaxTreeDepth, " deep");
    return visit_folder(
        run_, tree, folder, [&](const std::string& whole, const Entry& entry) -> Status {
          const std::string path = whole.substr(base_.size());
          const std::string within = path + '/';
          const bool leads_on =
              !entry.is_blob() && std::ranges::any_of(paths_, [&](const std::string& typed) {
                return typed.starts_with(within);
              });
          const bool is_named =
              paths_.empty() || std::ranges::any_of(paths_, [&](const std::string& typed) {
                return typed == path ||
                       path.starts_with(typed.empty() || typed.ends_with('/') ? typed
                                                                              : typed + '/');
              });
          if (!is_named && !leads_on) return {};
          const bool goes_in = entry.is_folder() && (is_recursive_ || leads_on);
          if (goes_in ? lists_entered_ : !(lists_only_folders_ && entry.is_blob()))
            TRY(print(path, entry));
          return goes_in ? list(entry.id, whole + '/', depth + 1) : Status();
        });
  }
  // NOLINTEND(misc-no-recursion)

 private:
  Status print(const std::string& path, const Entry& entry) {
    constexpr size_t kSizeWidth = 7;
    std::string name =
        has_full_names_
            ? path
            : path_from_here(run_, entry.is_folder() && run_.prefix.starts_with(path + '/')
                                       ? path + '/'
                                       : path);
    if (!ends_by_nul_) name = run_.quote(name);
    if (form_ != "--name-only") {
      const std::string id(
          run_.shorten(entry.id.empty() ? run_.zero_id() : entry.id.hex(), id_length_));
      const bool has_size = form_ == "--long" && entry.is_blob() && !entry.id.empty();
      const std::string size = has_size ? concat(TRY(run_.reader.blob_size(entry.id))) : "-";
      name =
          form_ == "--object-only"
              ? id
              : concat(mode_and_type_of(entry), ' ', id,
                       form_ == "--long" ? ' ' + aligned(size, kSizeWidth, Alignment::kRight) : "",
                       '\t', name);
    }
    run_.print_record(name);
    return {};
  }

  Invocation& run_;
  const TypedFlags& flags_ = run_.flags;
  const std::string base_;
  const std::vector<std::string> paths_;
  const std::string_view form_ = flags_.last_of({"--long", "--name-only", "--object-only"});
  const bool is_recursive_ = flags_.has("-r");
  const bool lists_only_folders_ = flags_.has("-d");
  const bool lists_entered_ = flags_.has("-t") || (is_recursive_ && lists_only_folders_);
  const bool has_full_names_ = flags_.has("--full-name") || flags_.has("--full-tree");
  const bool ends_by_nul_ = flags_.has("-z");
  const size_t id_length_ =
      flags_.has("--abbrev") ? typed_id_length(flags_.number("--abbrev")) : SIZE_MAX;
};

Answer<ExitStatus> run_ls_tree(Invocation& run) {
  const std::vector<std::string> words = run.line.all_words();
  if (words.empty()) return wrong_usage("ls-tree needs a revision");
  const TypedObject tree =
      TRY(TRY(TypedObject::find(run, words.front())).peeled_to(run, ObjectType::kTree));
  const bool starts_at_root = run.flags.has("--full-tree");
  std::vector<std::string> paths;
  for (const std::string& word : words | std::views::drop(1)) {
    const bool is_folder = base_name(word) == "." || base_name(word) == "..";
    paths.push_back(TRY(path_from_root(run, is_folder ? word + '/' : word, starts_at_root)));
  }
  if (paths.empty() && !starts_at_root) paths.push_back(run.prefix);
  const std::string base = TRY(tree.locate(run)).folder();
  TRY(TreeLister(run, base, std::move(paths)).list(tree.id, base));
  return ExitStatus::kServed;
}

}  // namespace

Command ls_tree_command() {
  return {.name = "ls-tree",
          .usage = "REV [PATH...]",
          .help = "List a folder as it was",
          .groups = {{.flags = kLsTreeFlags}},
          .run = run_ls_tree,
          .exclusive_flags = " --long --name-only --object-only "};
}

}  // namespace fossick
