#include "odb/layout.hpp"

#include <algorithm>

#include "base/c_quote.hpp"

namespace fossick {
namespace {

Result<FileStatus> status_in(const std::string& folder, std::string_view name) {
  Result<FileStatus> status = file_status(concat(folder, '/', name));
  return status.ok() ? status : status.error().at(name);
}

// One search for a repository.
class Discovery {
 public:
  Discovery(std::string start, const AllowedRoots& roots, const GitEnvironment& environment)
      : start_(std::move(start)), roots_(roots), environment_(environment) {}

  Result<Layout> run() const {
    Layout layout = TRY(environment_.git_dir.empty() ? search_upwards() : open_named());
    layout.staging_file = environment_.staging_file.empty()
                              ? layout.git_dir + "/index"
                              : TRY(from_variable("GIT_INDEX_FILE", environment_.staging_file));
    if (!environment_.work_tree.empty()) {
      layout.work_tree = TRY(from_variable("GIT_WORK_TREE", environment_.work_tree));
    }
    for (const std::string& alternate : environment_.alternates) {
      TRY(add_alternate(layout.object_dirs, real_path(alternate, start_)));
    }
    TRY(add_listed_alternates(layout.object_dirs));
    return layout;
  }

 private:
  Result<std::string> from_variable(std::string_view name, const std::string& value) const {
    Result<std::string> path = real_path(value, start_);
    return path.ok() ? path : path.error().at(name);
  }

  // Resolves `target` relative to `base`. `source` is the file that named it, for error messages.
  Result<std::string> follow(std::string_view source, std::string_view target,
                             const std::string& base) const {
    Result<std::string> path = roots_.resolve(target, base);
    if (path.ok()) return path;
    const bool is_outside = real_path(target, base).ok();
    return is_outside ? Error(ErrorKind::kIo, source, " leads outside the allowed roots")
                      : path.error().at("the folder that ", source, " points to");
  }

  Result<std::string> enter(const std::string& base, std::string_view name) const {
    std::string path = concat(base == "/" ? "" : base, '/', name);
    if (!link_target(path)) return path;
    return follow(concat("the link ", name), name, base);
  }

  Result<std::string> read_pointer(const std::string& folder, std::string_view name) const {
    const FileBytes file = TRY(roots_.read_optional(folder, name));
    return std::string(trim_end(file.view(), "\r\n"));
  }

  Result<std::string> common_dir_of(const std::string& git_dir) const {
    if (!environment_.common_dir.empty()) {
      return from_variable("GIT_COMMON_DIR", environment_.common_dir);
    }
    const std::string named = TRY(read_pointer(git_dir, "commondir"));
    return named.empty() ? git_dir : follow("commondir", named, git_dir);
  }

  // Returns nullopt if `git_dir` is not a git directory.
  Result<std::optional<Layout>> try_git_dir(const std::string& git_dir) const {
    const FileStatus head = TRY(link_status(git_dir + "/HEAD"));
    if (!head.exists() || head.is_folder()) return std::nullopt;
    Layout layout{.roots = roots_, .git_dir = git_dir, .common_dir = TRY(common_dir_of(git_dir))};
    // Archives and copying tools drop an empty `refs` folder, so packed refs may stand in for it.
    if (!TRY(status_in(layout.common_dir, "refs")).is_folder() &&
        !TRY(status_in(layout.common_dir, "packed-refs")).exists()) {
      return std::nullopt;
    }
    if (!environment_.object_dir.empty()) {
      layout.object_dirs = {TRY(from_variable("GIT_OBJECT_DIRECTORY", environment_.object_dir))};
    } else if (TRY(status_in(layout.common_dir, "objects")).is_folder()) {
      layout.object_dirs = {TRY(enter(layout.common_dir, "objects"))};
    } else {
      return std::nullopt;
    }
    return layout;
  }

  Result<Layout> open_gitfile(const std::string& folder, std::string_view name) const {
    const std::string content = TRY(read_pointer(folder, name));
    const std::string source = concat("the file ", name);
    std::string_view target = content;
    if (!skip_prefix(target, "gitdir: ")) return corrupt(source, " lacks 'gitdir: PATH'");
    std::optional<Layout> layout = TRY(try_git_dir(TRY(follow(source, target, folder))));
    if (!layout) return corrupt(source, " does not point to a git directory");
    return std::move(*layout);
  }

  Result<std::optional<Layout>> try_work_tree(const std::string& folder) const {
    const FileStatus dot_git = TRY(status_in(folder, ".git"));
    if (!dot_git.exists()) return std::nullopt;
    std::optional<Layout> layout;
    if (dot_git.is_folder()) {
      const std::string git_dir = TRY(enter(folder, ".git"));
      layout = TRY(try_git_dir(git_dir));
      // Fail here: searching further up could find an enclosing repository, which is the wrong one.
      if (!layout && !TRY(roots_.list(git_dir)).empty()) {
        return corrupt("its .git folder lacks HEAD, objects or refs");
      }
    } else {
      layout = TRY(open_gitfile(folder, ".git"));
    }
    if (layout) layout->work_tree = folder;
    return layout;
  }

  // As in git, a ceiling that is relative or does not exist is ignored.
  bool is_ceiling(const std::string& folder) const {
    for (const std::string& ceiling : environment_.ceilings) {
      if (!ceiling.starts_with('/')) continue;
      if (ceiling == folder) return true;
      const Result<std::string> real = real_path(ceiling);
      if (real.ok() && *real == folder) return true;
    }
    return false;
  }

  Result<Layout> search_upwards() const {
    for (std::string at = start_;;) {
      std::optional<Layout> layout = TRY(try_work_tree(at));
      if (!layout) layout = TRY(try_git_dir(at));
      if (layout) return std::move(*layout);
      if (at == "/") return missing("it is not in a git repository");
      at.resize(std::max<size_t>(at.rfind('/'), 1));
      if (is_ceiling(at)) {
        return missing("it is not in a git repository below GIT_CEILING_DIRECTORIES");
      }
    }
  }

  // Opens GIT_DIR. As in git, the work tree is the starting folder unless configured otherwise.
  Result<Layout> open_named() const {
    const std::string path = TRY(from_variable("GIT_DIR", environment_.git_dir));
    std::optional<Layout> layout =
        TRY(file_status(path)).is_folder()
            ? TRY(try_git_dir(path))
            : TRY(open_gitfile(path.substr(0, path.rfind('/')), base_name(path)));
    if (!layout) return missing("GIT_DIR names no git directory");
    layout->work_tree = start_;
    return std::move(*layout);
  }

  // As in git, repeats and folders that do not exist are skipped.
  static Status add_alternate(std::vector<std::string>& object_dirs, Result<std::string> folder) {
    if (!folder.ok())
      return folder.error().kind() == ErrorKind::kMissing ? Status() : folder.error();
    if (TRY(file_status(*folder)).is_folder() && !std::ranges::contains(object_dirs, *folder)) {
      object_dirs.push_back(folder.take());
    }
    return {};
  }

  Status add_listed_alternates(std::vector<std::string>& object_dirs) const {
    constexpr int kMaxLinks = 6;  // git's own bound.
    size_t next = 0;
    for (int link = 0; link < kMaxLinks; ++link) {
      for (const size_t end = object_dirs.size(); next < end; ++next) {
        const std::string borrower = object_dirs[next];
        const std::string list = TRY(read_pointer(borrower, "info/alternates"));
        for (std::string_view rest = list; !rest.empty();) {
          const std::string_view line = trim_end(take_line(rest), "\r");
          if (line.empty() || line.starts_with('#')) continue;
          const std::string target = c_unquote(line).value_or(std::string(line));
          TRY(add_alternate(object_dirs, follow("objects/info/alternates", target, borrower)));
        }
      }
    }
    return {};
  }

  const std::string start_;
  const AllowedRoots& roots_;
  const GitEnvironment& environment_;
};

}  // namespace

Result<Layout> Layout::discover(const std::string& folder, const AllowedRoots& roots,
                                const GitEnvironment& environment) {
  std::string start = TRY(real_path(folder));
  if (!TRY(file_status(start)).is_folder()) return invalid("it is not a folder");
  return Discovery(std::move(start), roots, environment).run();
}

Status Layout::check_outside(std::string folder) const {
  while (!TRY(file_status(folder)).exists() && base_name(folder) != "..") {
    folder = base_name(folder) == folder ? "."
                                         : folder.substr(0, std::max<size_t>(folder.rfind('/'), 1));
  }
  const std::string real = TRY(real_path(folder));
  for (const std::string& part : {git_dir, common_dir, work_tree.value_or(git_dir)}) {
    if (is_within(real, part))
      return invalid("it lies in the repository, which is never written to");
  }
  return {};
}

}  // namespace fossick
