#include "frontends/cli/positional_arguments.hpp"

#include <array>
#include <deque>

#include "base/digest.hpp"
#include "diffcore/pathspec.hpp"
#include "odb/tree.hpp"
#include "revwalk/merge_bases.hpp"

namespace fossick {
namespace {

// What a command takes after its flags, as its tool's arguments have it.
struct Shape {
  explicit Shape(const CommandLine& line) {
    for (const auto arguments = line.tool->arguments({});
         const BoundArgument& argument : arguments->all()) {
      if (argument.is_word && line.arguments[argument.name].is_null()) {
        word = argument.name;
        needs_word = argument.is_required;
      }
      if (argument.kind == ArgumentKind::kRevision && argument.name != "range.from" &&
          argument.name != "contains" && !argument.is_list())
        ++max_revisions;
      is_walk |= argument.name == "range.to";
      if (argument.kind == ArgumentKind::kFile) min_paths = max_paths = 1;
      if (argument.kind == ArgumentKind::kPath) max_paths = 1;
      takes_pathspecs |= argument.name == "glob";
      if (argument.kind == ArgumentKind::kPaths) max_paths = SIZE_MAX;
    }
    if (is_walk) max_revisions = SIZE_MAX;
    if (line.command == "show") max_revisions = 0;  // It takes REV:PATH.
  }

  std::string_view word;  // The argument that the first word gives, if any.
  bool needs_word = false;
  bool is_walk = false;
  bool takes_pathspecs = false;
  size_t max_revisions = 0;
  size_t min_paths = 0;
  size_t max_paths = 0;
};

struct LineRange {
  int64_t start = 1;
  std::optional<int64_t> end;
  std::string_view function;
  std::string_view path;
};

// START,END or :FUNCTION, and perhaps :PATH.
std::optional<LineRange> parse_line_range(std::string_view text) {
  size_t colon = text.find(':', 1);
  while (colon != kNotFound && text.substr(colon).starts_with("::"))
    colon = text.find(':', colon + 2);
  const std::string_view path = colon == kNotFound ? "" : text.substr(colon + 1);
  text = text.substr(0, colon);
  if (skip_prefix(text, ":")) return LineRange{.function = text, .path = path};
  const std::string_view first = trim(take_until(text, ','));
  text = trim(text);
  const bool is_count = skip_prefix(text, "+");
  const std::optional<int32_t> start = first.empty() ? 1 : parse_number<int32_t>(first);
  const std::optional<int32_t> end = parse_number<int32_t>(text);
  if (!start || (!end && !text.empty())) return std::nullopt;
  if (!end) return LineRange{.start = *start, .path = path};
  return LineRange{*start, is_count ? int64_t{*start} + *end - 1 : *end, "", path};
}

// As in git, a capital letter selects a status, and a small one excludes it.
std::optional<Json::Array> parse_diff_filter(std::string_view letters) {
  constexpr std::array<std::string_view, 5> kStatuses = {"added", "deleted", "modified", "renamed",
                                                         "typechanged"};
  if (letters.find_first_not_of("ADMRTadmrt") != kNotFound) return std::nullopt;
  const bool selects_all = letters.find_first_of("ADMRT") == kNotFound;
  Json::Array statuses;
  for (const std::string_view status : kStatuses) {
    const bool selected =
        selects_all || letters.find(static_cast<char>(status.front() & ~0x20)) != kNotFound;
    if (selected && letters.find(status.front()) == kNotFound) statuses.emplace_back(status);
  }
  if (statuses.empty()) return std::nullopt;
  return statuses;
}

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

class Translator {
 public:
  Translator(Session& session, const CommandLine& line)
      : session_(session),
        line_(line),
        shape_(line),
        words_(line.words.begin(), line.words.end()),
        paths_(line.paths.value_or(std::vector<std::string>())),
        arguments_(line.arguments.is_null() ? Json::Object() : line.arguments) {}

  Answer<Json> run() {
    if (!shape_.word.empty() && !words_.empty()) arguments_.add(shape_.word, take_word());
    if (!line_.paths) move_paths_from_words();
    if (line_.command == "show") TRY(split_revision_from_path());
    if (words_.size() > std::max<size_t>(shape_.max_revisions, 1) ||
        paths_.size() > shape_.max_paths) {
      for (const std::string& word : words_) TRY(resolve(word));
      return Failure(codes::kArgumentsInvalid, "there are too many revisions or paths")
          .advise("Put -- before the paths.");
    }
    if (const auto lines = line_.line_range ? parse_line_range(*line_.line_range) : std::nullopt;
        lines && !lines->path.empty())
      paths_.emplace_back(lines->path);
    TRY(add_revisions());
    TRY(add_paths());
    add_flags();
    return arguments_;
  }

 private:
  std::string take_word() {
    std::string word = std::move(words_.front());
    words_.pop_front();
    return word;
  }

  // As in git, `--` may be left out before paths that exist.
  void move_paths_from_words() {
    while (!words_.empty() && paths_.size() < shape_.max_paths &&
           (paths_.size() < shape_.min_paths ||
            (!session_.admit(words_.back()).ok() &&
             (exists(words_.back()) || words_.back().contains('*'))))) {
      paths_.insert(paths_.begin(), words_.back());
      words_.pop_back();
    }
  }

  Answer<> split_revision_from_path() {
    std::string& path = paths_.front();
    const size_t colon = path.find(':');
    if (colon == 0 || line_.paths || exists(path)) return {};
    if (colon != kNotFound) {
      words_.push_back(path.substr(0, colon));
      path.erase(0, colon + 1);
      starts_at_root_ = !path.starts_with("./") && !path.starts_with("../");
    } else if (session_.admit(path).ok()) {
      return Failure(codes::kPathMissing, "show prints a file, and that names a commit")
          .advise("Use `fossick commit REV`, `fossick diff REV^..REV` or `fossick show REV:PATH`.");
    }
    return {};
  }

  bool exists(const std::string& typed) {
    const Answer<std::string> path = from_root(typed);
    if (!path.ok()) return false;
    if (reads_work_) {
      FolderOpener folders(session_.repository().layout().work_tree.value());
      const Result<FileStamp> stamp = folders.stamp(trim_end(*path, "/"));
      if (stamp.ok() && stamp->kind != FileKind::kAbsent) return true;
    }
    if (!session_.scope()) return false;
    ObjectReader reader = session_.reader();
    const Result<ObjectId> tree = read_commit_tree(reader, session_.scope()->pin());
    const Result<Entry> entry = tree.ok() ? read_path(reader, *tree, *path) : tree.error();
    return entry.ok() && entry->exists();
  }

  Answer<std::string> resolve(const std::string& revision) {
    if (revision.empty()) return "head";
    if (reads_work_ && is_uncommitted(revision) && !session_.admit(revision).ok()) return revision;
    if (revision == empty_tree_id(session_.repository().format().hash).hex()) return revision;
    return TRY(session_.admit(revision)).hex();
  }

  Answer<const Commit*> load(const std::string& revision) {
    const std::string id = TRY(resolve(revision.empty() ? "HEAD" : revision));
    ObjectReader reader = session_.reader();
    return TRY(session_.host_call(reader).load(id));
  }

  // The ids that one word stands for, with ^ before those to exclude.
  Answer<std::vector<std::string>> expand(std::string_view word) {
    std::vector<std::string> ids;
    const size_t dots = word.find("..");
    if (dots == kNotFound) {
      const bool is_excluded = skip_prefix(word, "^");
      const bool stands_alone = skip_suffix(word, "^!");
      const Commit& commit = *TRY(load(std::string(word)));
      for (const Commit* parent : stands_alone ? commit.parents() : Commit::List())
        ids.push_back('^' + parent->id().hex());
      ids.push_back(concat(is_excluded ? "^" : "", commit.id().hex()));
      return ids;
    }
    const bool is_symmetric = word.substr(dots).starts_with("...");
    const Commit* from = TRY(load(std::string(word.substr(0, dots))));
    const Commit* to = TRY(load(std::string(word.substr(dots + (is_symmetric ? 3 : 2)))));
    ObjectReader reader = session_.reader();
    if (is_symmetric) {
      for (const Commit* base :
           TRY(merge_bases(reader, *session_.host_call(reader).commits->table(), *from, {&to, 1})))
        ids.push_back('^' + base->id().hex());
    }
    ids.push_back(concat(is_symmetric ? "" : "^", from->id().hex()));
    ids.push_back(to->id().hex());
    return ids;
  }

  Answer<> add_walk() {
    std::vector<std::string> ids;
    for (const std::string& word : words_) ids.append_range(TRY(expand(word)));
    const bool is_range = ids.size() == 2 && ids.front().starts_with('^');
    if (ids.back().starts_with('^') || (ids.size() > 1 && !is_range)) {
      arguments_.add("revisions", Json::array_of(ids));
    } else {
      arguments_.add(
          "range", Json().add("from", is_range ? ids.front().substr(1) : "").add("to", ids.back()));
    }
    return {};
  }

  Answer<> add_revisions() {
    if (line_.command == "diff" && (reads_work_ || line_.staged) &&
        (words_.empty() || (words_.size() == 1 && !words_.front().contains("..")))) {
      if (!words_.empty() || !line_.staged)
        arguments_.add("base", words_.empty() ? "staged" : TRY(resolve(words_.front())));
      arguments_.add("head", line_.staged ? "staged" : "worktree");
      return {};
    }
    if (line_.staged)
      return Failure(codes::kArgumentsInvalid, "--cached takes at most one revision");
    if (words_.empty() && reads_work_ && (line_.command == "blame" || line_.command == "grep"))
      arguments_.add("revision", "worktree");
    if (words_.empty()) return {};
    if (shape_.is_walk) return add_walk();
    if (line_.command != "diff") {
      arguments_.add("revision", TRY(resolve(words_.back())));
      return {};
    }
    std::string base = words_.front();
    std::string head = words_.size() == 1 ? "" : words_.back();
    if (const size_t dots = base.find(".."); dots != kNotFound && head.empty()) {
      head = base.substr(dots + 2);
      base.resize(dots);
      if (head.starts_with('.')) arguments_.add("mergeBase", true);
      head = trim_start(head, ".");
    }
    arguments_.add("base", TRY(resolve(base))).add("head", TRY(resolve(head)));
    return {};
  }

  // Resolves `.` and `..` by their text alone, since the path may no longer exist.
  Answer<std::string> from_root(const std::string& typed) const {
    const std::optional<std::string>& top = session_.repository().layout().work_tree;
    const Result<std::string> here = real_path(session_.options().repository);
    const std::string root = top.value_or("/");
    const std::string start =
        top && here.ok() && !starts_at_root_ && is_within(*here, root) ? *here : root;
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
      return Failure(codes::kPathRefused, "the path ", session_.screen().quote(typed),
                     " lies outside the repository");
    }
    const std::string_view path = trim_start(std::string_view(absolute).substr(root.size()), "/");
    return concat(path, !path.empty() && typed.ends_with('/') ? "/" : "");
  }

  // As in git, files and grep stay within the current folder.
  Answer<> add_paths() {
    if (paths_.empty() && (line_.command == "files" || line_.command == "grep")) paths_ = {"."};
    std::vector<std::string> paths;
    paths.reserve(paths_.size());
    const bool are_pathspecs = shape_.takes_pathspecs && (session_.screen().grants().live ||
                                                          arguments_["glob"] == Json(true));
    for (const std::string& typed : paths_) {
      const auto spec = are_pathspecs && typed.starts_with(':')
                            ? Pathspec::parse(typed, TRY(from_root("./")))
                            : invalid("");
      paths.push_back(spec.ok() ? spec->text() : TRY(from_root(typed)));
    }
    if (std::ranges::contains(paths, "") && shape_.min_paths > 0) {
      return Failure(codes::kPathNotFile, "the path is the repository's root");
    }
    if (are_pathspecs) std::ranges::replace(paths, "", ".");
    if (paths.empty() || std::ranges::contains(paths, "")) return {};
    if (shape_.max_paths == 1) {
      arguments_.add("path", paths.front());
    } else {
      arguments_.add("paths", Json::array_of(paths));
    }
    return {};
  }

  void add_flags() {
    if (const auto lines = line_.line_range ? parse_line_range(*line_.line_range) : std::nullopt) {
      lines->function.empty() ? arguments_.add("startLine", lines->start)
                              : arguments_.add("function", lines->function);
      if (!lines->path.empty() && arguments_["include"].is_null() && !line_.json)
        arguments_.add("include", Json::Array{"patch"});
      if (lines->end) arguments_.add("endLine", *lines->end);
      if (line_.command == "blame") arguments_.add("cutRange", true);
    }
    if (line_.diff_filter) arguments_.add("status", parse_diff_filter(*line_.diff_filter).value());
    // The printer needs each commit's date, which only grouped pages have.
    if (line_.command == "blame" && arguments_["grouped"].is_null())
      arguments_.add("grouped", !line_.json);
    if (line_.command == "search" && arguments_["untilMatch"].is_null())
      arguments_.add("untilMatch", false);
  }

  Session& session_;
  const CommandLine& line_;
  const Shape shape_;
  // With another pin, a command is about that commit.
  const bool reads_work_ = session_.screen().grants().work_tree &&
                           session_.repository().layout().work_tree &&
                           session_.options().revision == "HEAD";
  std::deque<std::string> words_;
  std::vector<std::string> paths_;
  bool starts_at_root_ = false;  // As the path in REV:PATH does.
  Json arguments_;
};

}  // namespace

Status check_usage(const CommandLine& line) {
  const Shape shape(line);
  const bool takes_word = !shape.word.empty() && !line.words.empty();
  if (shape.needs_word && !takes_word) {
    return invalid(line.command, " needs a ", shape.word,
                   "; put -e before one that starts with a dash");
  }
  const size_t words = line.words.size() - (takes_word ? 1 : 0);
  const size_t paths = line.paths ? line.paths->size() : std::min(words, shape.max_paths);
  if (paths < shape.min_paths) return invalid(line.command, " needs a path");
  if (paths > shape.max_paths)
    return invalid(line.command, shape.max_paths == 0 ? " takes no path" : " takes one path");
  if (words - (line.paths ? 0 : paths) > shape.max_revisions)
    return invalid(line.command, " was given too many arguments");
  if (line.line_range && !parse_line_range(*line.line_range))
    return invalid("-L needs START,END or START,+COUNT or :FUNCTION");
  if (line.diff_filter && !parse_diff_filter(*line.diff_filter))
    return invalid("--diff-filter needs letters from ADMRT");
  return {};
}

Answer<Json> tool_arguments(Session& session, const CommandLine& line) {
  return Translator(session, line).run();
}

std::string typed_revision(const CommandLine& line) {
  const Shape shape(line);
  const size_t first = shape.word.empty() ? 0 : 1;
  if (line.words.size() <= first) return "";
  const std::string& word = line.words[first];
  const size_t dots = word.rfind("..");
  return dots == kNotFound ? word.substr(0, word.find(':')) : word.substr(dots + 2);
}

}  // namespace fossick
