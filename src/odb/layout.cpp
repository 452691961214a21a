#include "odb/layout.hpp"

#include "base/c_quote.hpp"
#include "base/file.hpp"

namespace fossick {
namespace {

// Resolves the paths that a repository's files point to, and keeps them within the allowed roots.
class Pointers {
 public:
  static Result<Pointers> within(std::span<const std::string> allowed_roots) {
    Pointers pointers;
    for (const std::string& root : allowed_roots) {
      Result<std::string> path = real_path(root);
      if (!path.ok()) return path.error().at("the allowed root ", root);
      pointers.roots_.push_back(path.take());
    }
    return pointers;
  }

  // `source` is the file that names `target`, and `base` the folder that it is relative to.
  Result<std::string> follow(std::string_view source, std::string_view target,
                             const std::string& base) const {
    Result<std::string> path = real_path(target, base);
    if (!path.ok()) return path.error().at("the folder that ", source, " points to");
    const auto holds_path = [&path](const std::string& root) { return is_within(*path, root); };
    if (!roots_.empty() && std::ranges::none_of(roots_, holds_path)) {
      return invalid(source, " leads outside the allowed roots");
    }
    return path;
  }

  // A subfolder is a pointer only if it is a symbolic link.
  Result<std::string> enter(const std::string& base, std::string_view name) const {
    std::string path = concat(base == "/" ? "" : base, '/', name);
    if (!link_target(path)) return path;
    return follow(concat("the link ", name), name, base);
  }

 private:
  std::vector<std::string> roots_;
};

Result<std::string> read_pointer_file(const std::string& folder, std::string_view name) {
  const FileBytes file = TRY(read_optional_file(folder, name));
  return std::string(trim_end(file.view(), "\r\n"));
}

// Returns nullopt if `git_dir` is no git directory.
Result<std::optional<Layout>> try_git_dir(const std::string& git_dir, const Pointers& pointers) {
  const std::optional<FileStatus> head = file_status(git_dir + "/HEAD");
  if (head ? head->is_directory : !link_target(git_dir + "/HEAD")) return std::nullopt;
  Layout layout{.git_dir = git_dir, .common_dir = git_dir};
  if (const std::string common = TRY(read_pointer_file(git_dir, "commondir")); !common.empty()) {
    layout.common_dir = TRY(pointers.follow("commondir", common, git_dir));
  }
  // Archives and copying tools drop an empty `refs` folder, so packed refs may stand in for it.
  const bool has_refs =
      is_directory(layout.common_dir + "/refs") || file_status(layout.common_dir + "/packed-refs");
  if (!has_refs || !is_directory(layout.common_dir + "/objects")) return std::nullopt;
  layout.object_dirs.push_back(TRY(pointers.enter(layout.common_dir, "objects")));
  return layout;
}

Result<std::optional<Layout>> try_work_tree(const std::string& folder, const Pointers& pointers) {
  const std::optional<FileStatus> dot_git = file_status(folder + "/.git");
  if (!dot_git) return std::nullopt;
  std::optional<Layout> layout;
  if (dot_git->is_directory) {
    const std::string git_dir = TRY(pointers.enter(folder, ".git"));
    layout = TRY(try_git_dir(git_dir, pointers));
    // Going on to an enclosing repository would answer about the wrong one.
    if (!layout && !TRY(list_directory(git_dir)).empty()) {
      return corrupt("its .git folder lacks HEAD, objects or refs");
    }
  } else {
    const std::string content = TRY(read_pointer_file(folder, ".git"));
    std::string_view target = content;
    if (!skip_prefix(target, "gitdir: ")) return corrupt("the file .git lacks 'gitdir: PATH'");
    const std::string git_dir = TRY(pointers.follow("the file .git", target, folder));
    layout = TRY(try_git_dir(git_dir, pointers));
    if (!layout) return corrupt("the file .git does not point to a git directory");
  }
  if (layout) layout->work_tree = folder;
  return layout;
}

// As in git, repeats and folders that do not exist are skipped, and so is the seventh link.
Status add_alternates(std::vector<std::string>& object_dirs, const Pointers& pointers) {
  constexpr int kMaxLinks = 6;
  size_t next = 0;
  for (int link = 0; link < kMaxLinks; ++link) {
    for (const size_t end = object_dirs.size(); next < end; ++next) {
      const std::string borrower = object_dirs[next];
      const std::string list = TRY(read_pointer_file(borrower, "info/alternates"));
      for (std::string_view rest = list; !rest.empty();) {
        const std::string_view line = trim_end(take_line(rest), "\r");
        if (line.empty() || line.starts_with('#')) continue;
        const std::string target = c_unquote(line).value_or(std::string(line));
        Result<std::string> lender = pointers.follow("objects/info/alternates", target, borrower);
        if (!lender.ok() && lender.error().kind() == ErrorKind::kInvalid) return lender.error();
        if (lender.ok() && is_directory(*lender) && std::ranges::count(object_dirs, *lender) == 0) {
          object_dirs.push_back(lender.take());
        }
      }
    }
  }
  return {};
}

}  // namespace

Result<Layout> Layout::discover(const std::string& folder,
                                std::span<const std::string> allowed_roots) {
  const Pointers pointers = TRY(Pointers::within(allowed_roots));
  std::string at = TRY(real_path(folder));
  if (!is_directory(at)) return invalid("it is not a folder");
  while (true) {
    std::optional<Layout> layout = TRY(try_work_tree(at, pointers));
    if (!layout) layout = TRY(try_git_dir(at, pointers));
    if (layout) {
      TRY(add_alternates(layout->object_dirs, pointers));
      return std::move(*layout);
    }
    if (at == "/") return missing("it is not in a git repository");
    at.resize(std::max<size_t>(at.rfind('/'), 1));
  }
}

}  // namespace fossick
