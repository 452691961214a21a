#include "frontends/cli/typed/typed_paths.hpp"

#include "diffcore/pathspec.hpp"
#include "odb/tree.hpp"
#include "worktree/checkout.hpp"

namespace fossick {
namespace {

// Resolves the shortest beginning of an absolute path that leads into `root`, if there is one. The
// rest stays as it is, since it names what the repository holds, or once held.
std::string through_links(const std::string& path, const std::string& root) {
  for (size_t end = 0; end != kNotFound;) {
    end = path.find('/', end + 1);
    const Result<std::string> real = real_path(path.substr(0, end));
    if (real.ok() && is_within(*real, root)) return *real + path.substr(std::min(end, path.size()));
  }
  return path;
}

}  // namespace

Answer<std::string> path_from_root(const Invocation& run, const std::string& typed,
                                   bool starts_at_root) {
  const std::optional<std::string>& top = run.repository.layout().work_tree;
  const std::string root = top.value_or("/");
  const std::string start = starts_at_root ? root : concat(root, '/', run.prefix);
  const std::string whole = typed.starts_with('/') && top ? typed : concat(start, '/', typed);

  std::vector<std::string_view> segments;
  bool escapes = typed.starts_with('/') && !top;
  for (const std::string_view segment : split(whole, '/')) {
    if (segment == "..") {
      escapes |= segments.empty();
      if (!segments.empty()) segments.pop_back();
    } else if (!segment.empty() && segment != ".") {
      segments.push_back(segment);
    }
  }
  std::string absolute = '/' + join(segments, "/");
  if (!is_within(absolute, root)) absolute = through_links(absolute, root);
  if (escapes || !is_within(absolute, root)) {
    return Failure(codes::kPathRefused, "the path ", run.screen.quote(typed),
                   " lies outside the repository");
  }
  const std::string_view path = trim_start(std::string_view(absolute).substr(root.size()), "/");
  return concat(path, !path.empty() && typed.ends_with('/') ? "/" : "");
}

bool has_pathspecs(const Invocation& run) {
  return run.screen.grants().live || run.flags.has("--glob-paths");
}

Answer<std::vector<std::string>> paths_from_root(const Invocation& run,
                                                 std::span<const std::string> typed) {
  const bool is_literal = run.line.general.has("--literal-pathspecs");
  std::vector<std::string> paths;
  for (const std::string& word : typed) {
    if (word.empty()) return wrong_usage("a path is empty; . stands for all");
    if (!has_pathspecs(run)) {
      paths.push_back(TRY(path_from_root(run, word)));
      continue;
    }
    const bool has_magic = word.starts_with(':') && !is_literal;
    const std::string from_root = has_magic ? "" : TRY(path_from_root(run, word));
    const bool has_wildcard = !is_literal && Wildcard::fixed_start(word) != word;
    const Result<Pathspec> spec =
        has_magic ? Pathspec::parse(word, run.prefix)
                  : Pathspec::parse(concat(has_wildcard ? ":()" : ":(literal)", from_root));
    if (!spec.ok())
      return Failure(codes::kPathRefused, "the path ", run.screen.quote(word), ' ',
                     spec.error().message());
    paths.push_back(has_magic || !from_root.empty() ? spec->text() : ".");
  }
  if (std::ranges::contains(paths, "")) paths.clear();
  return paths;
}

Answer<std::vector<std::string>> paths_within_here(const Invocation& run,
                                                   std::vector<std::string> typed) {
  const auto excludes = [](std::string_view word) {
    const Result<Pathspec::Magic> magic = Pathspec::take_magic(word);
    return magic.ok() && magic->excludes;
  };
  if (!run.prefix.empty() && std::ranges::all_of(typed, excludes)) typed.emplace_back(".");
  return paths_from_root(run, typed);
}

Answer<> add_paths(const Invocation& run, std::span<const std::string> typed, Json& arguments) {
  const std::vector<std::string> paths = TRY(paths_from_root(run, typed));
  if (!paths.empty()) arguments.add("paths", Json::array_of(paths));
  return {};
}

Answer<std::vector<std::string>> paths_on_input(const Invocation& run) {
  const bool ends_by_nul = run.flags.has("-z");
  const std::string input = TRY(read_stream(kStandardInput, run.call.limits.output_max_bytes));
  std::vector<std::string> paths;
  for (const std::string_view line : split(input, ends_by_nul ? '\0' : '\n'))
    paths.push_back(ends_by_nul ? std::string(line)
                                : c_unquote(line).value_or(std::string(trim_end(line, "\r"))));
  return paths;
}

bool path_exists(Invocation& run, const std::string& typed) {
  const Answer<std::string> path = path_from_root(run, typed);
  if (!path.ok()) return false;
  if (path->empty()) return true;
  if (run.reads_work) {
    const Result<FileStamp> stamp =
        FolderOpener(run.repository.layout().work_tree.value()).stamp(trim_end(*path, "/"));
    if (stamp.ok() && stamp->kind != FileKind::kAbsent) return true;
  }
  if (!run.session.scope() || (run.reads_work && run.line.is_git)) return false;
  const Result<ObjectId> tree = read_commit_tree(run.reader, run.session.scope()->pin());
  const Result<Entry> entry = tree.ok() ? read_path(run.reader, *tree, *path) : tree.error();
  return entry.ok() && entry->exists();
}

std::string path_from_here(const Invocation& run, std::string_view path) {
  std::string way;
  std::string_view folder = run.prefix;
  for (; !path.starts_with(folder); way += "../") folder = folder_part(trim_end(folder, "/"));
  way += path.substr(folder.size());
  return way.empty() ? "./" : way;
}

}  // namespace fossick
