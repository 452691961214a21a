#include "base/platform/system.hpp"
#include "frontends/cli/git/git_commands.hpp"
#include "frontends/cli/git/ref_list.hpp"
#include "frontends/cli/typed/typed_date.hpp"
#include "frontends/cli/typed/typed_objects.hpp"
#include "frontends/cli/typed/typed_paths.hpp"
#include "frontends/cli/typed/typed_revisions.hpp"

namespace fossick {
namespace {

constexpr auto kRevParseFlags = std::to_array<Flag>({
    {"--verify", "", "Fail unless there is exactly one revision"},
    {"-q,--quiet", "", "Then fail with 1, and say nothing"},
    {"--short", "[N]", "The same, and shorten its id"},
    {"--abbrev-ref", "", "Print a ref's short name"},
    {"--symbolic-full-name", "", "Print its full name"},
    {"--show-toplevel", "", "Print the work tree's root"},
    {"--show-prefix", "", "Print the way from there to here"},
    {"--show-cdup", "", "Print the way back"},
    {"--git-dir", "", "Print the git directory"},
    {"--absolute-git-dir", "", "The same, as an absolute path"},
    {"--git-common-dir", "", "Print the one that all work trees share"},
    {"--git-path", "NAME", "Print where a file of it lies"},
    {"--path-format", "absolute|", "Print those as absolute paths"},
    {"--is-inside-work-tree", "", "Print true or false"},
    {"--is-inside-git-dir", "", "Print true or false"},
    {"--is-bare-repository", "", "Print true or false"},
    {"--is-shallow-repository", "", "Print true or false"},
    {"--show-object-format", "", "Print sha1 or sha256"},
    {"--show-ref-format", "", "Print files or reftable"},
    {"--after,--since", "DATE", "Print a date as seconds"},
});

class RevisionPrinter {
 public:
  explicit RevisionPrinter(Invocation& run) : run_(run), refs_(run) {}

  Answer<ExitStatus> print() {
    for (const TypedFlag& typed : run_.flags.all) {
      if (typed.is_word()) {
        if (const Answer<> taken = take_word(*typed.value); !taken.ok())
          return is_verifying_ ? fail(taken.error()) : taken.error();
      } else if (const std::optional<std::string> text = TRY(answer_to(typed))) {
        run_.print_record(run_.served(*text));
      }
    }
    if (!is_verifying_) {
      if (run_.line.paths) run_.print_record("--");
      for (const std::string& path : run_.line.paths.value_or(std::vector<std::string>()))
        run_.print_record(path);
      return ExitStatus::kServed;
    }
    if (verified_.size() != 1)
      return fail(Failure(codes::kRevisionInvalid, "exactly one revision is needed").advise(""));
    TRY(print_revision(verified_.front().first, verified_.front().second));
    return ExitStatus::kServed;
  }

 private:
  Answer<ExitStatus> fail(const Failure& failure) const {
    return run_.flags.has("--quiet") ? Answer<ExitStatus>(ExitStatus::kGitNo) : failure;
  }

  // As in git, a word that is no revision is printed, and is then an error unless it is a path.
  Answer<> take_word(const std::string& word) {
    const auto tips = [&]() -> Answer<std::vector<Tip>> {
      if (has_paths_)
        return Failure(codes::kPathMissing, "the path ", run_.screen.quote(word),
                       " does not exist");
      if (is_range(word)) return find_tips(run_, word);
      return std::vector<Tip>{{TRY(TypedObject::find(run_, word)).id}};
    }();
    if (!tips.ok()) {
      if (is_verifying_) return tips.error();
      run_.print_record(run_.served(word));
      has_paths_ = true;
      return path_exists(run_, word) || word.contains('*') ? Answer<>() : tips.error();
    }
    const bool is_one = !is_range(word.substr(word.starts_with('^') ? 1 : 0));
    if (!is_one && !naming_.empty()) return wrong_usage(naming_, " is not implemented for a range");
    for (const Tip& tip : *tips) {
      if (is_verifying_ && is_one)
        verified_.emplace_back(tip, word);
      else
        TRY(print_revision(tip, word));
    }
    return {};
  }

  Answer<> print_revision(const Tip& tip, std::string_view word) {
    std::string text = run_.short_id(tip.id, length_);
    if (!naming_.empty()) {
      skip_prefix(word, "^");
      const bool may_be_ref = RevisionParser::start_of(word) == word && !word.contains(':');
      const std::string ref =
          may_be_ref ? TRY(run_.call.revisions().parser().find_start(word)).ref : "";
      if (ref.empty()) return {};
      text = ref == "HEAD" ? TRY(refs_.head()).target : TRY(run_.repository.refs().final_name(ref));
      if (text.empty()) text = ref;
      if (naming_ == "--abbrev-ref") text = TRY(refs_.shorten(text));
    }
    run_.print_record((tip.is_excluded ? "^" : "") + run_.served(text));
    return {};
  }

  // git names the usual git directory by a relative path.
  std::string place_of(const std::string& folder, bool starts_here) const {
    const Layout& layout = run_.repository.layout();
    if (is_absolute_) return folder;
    const std::string named =
        run_.line.general.value("--git-dir")
            .value_or(std::string(environment_variable("GIT_DIR").value_or("")));
    if (!named.empty()) return run_.prefix.empty() && folder == layout.git_dir ? named : folder;
    if (folder == run_.here) return ".";
    const bool is_usual =
        layout.git_dir == layout.common_dir && folder == layout.work_tree.value_or("") + "/.git";
    return is_usual && (starts_here || run_.prefix.empty()) ? path_from_here(run_, ".git") : folder;
  }

  std::string path_in_git_dir(std::string_view name) const {
    constexpr std::string_view kShared =
        " branches common config hooks info logs objects packed-refs refs remotes rr-cache shallow "
        "svn worktrees ";
    const Layout& layout = run_.repository.layout();
    const bool is_shared = kShared.contains(concat(' ', name.substr(0, name.find('/')), ' ')) &&
                           name != "logs/HEAD" && name != "info/sparse-checkout";
    if (const std::string_view hooks = run_.config.text("core.hooksPath");
        !hooks.empty() && skip_prefix(name, "hooks"))
      return concat(hooks.starts_with('/') ? std::string(hooks) : path_from_here(run_, hooks),
                    name);
    const std::string folder = place_of(is_shared ? layout.common_dir : layout.git_dir, true);
    return concat(folder == "." ? "" : folder + '/', name);
  }

  Answer<std::optional<std::string>> answer_to(const TypedFlag& typed) {
    const Layout& layout = run_.repository.layout();
    const Format& format = run_.repository.format();
    const bool is_inside = layout.work_tree && is_within(run_.here, *layout.work_tree);
    const auto truth = [](bool is_so) { return is_so ? "true" : "false"; };
    is_verifying_ |= typed.is("--verify") || typed.is("--short");
    is_absolute_ |= typed.is("--path-format");
    if (typed.is("--short")) length_ = typed.value ? typed_id_length(typed.number()) : 0;
    if (typed.is("--abbrev-ref") || (typed.is("--symbolic-full-name") && naming_.empty()))
      naming_ = typed.flag.key();
    if (typed.is("--show-toplevel") && !layout.work_tree)
      return Failure(codes::kRevisionInvalid, "this operation must be run in a work tree")
          .advise("");
    if (typed.is("--show-toplevel")) return layout.work_tree;
    if (typed.is("--show-prefix")) return run_.prefix;
    if (typed.is("--show-cdup"))
      return !is_inside ? layout.work_tree : (run_.prefix.empty() ? "" : path_from_here(run_, ""));
    if (typed.is("--git-dir")) return place_of(layout.git_dir, false);
    if (typed.is("--absolute-git-dir")) return layout.git_dir;
    if (typed.is("--git-common-dir")) return place_of(layout.common_dir, true);
    if (typed.is("--git-path")) return path_in_git_dir(*typed.value);
    if (typed.is("--is-inside-work-tree")) return truth(is_inside);
    if (typed.is("--is-inside-git-dir")) return truth(is_within(run_.here, layout.git_dir));
    if (typed.is("--is-bare-repository")) return truth(format.is_bare && !layout.work_tree);
    if (typed.is("--is-shallow-repository"))
      return truth(!TRY(run_.repository.read_shallow_cuts()).empty());
    if (typed.is("--show-object-format")) return format.hash == HashKind::kSha1 ? "sha1" : "sha256";
    if (typed.is("--show-ref-format")) return format.has_reftable ? "reftable" : "files";
    if (typed.is("--since"))
      return concat("--max-age=", TRY(as_usage(parse_typed_date(*typed.value, seconds_now()))));
    return std::nullopt;
  }

  Invocation& run_;
  RefList refs_;
  bool is_verifying_ = false;
  bool is_absolute_ = false;
  bool has_paths_ = false;
  size_t length_ = SIZE_MAX;
  std::string_view naming_;  // The flag that asks for names in place of ids.
  std::vector<std::pair<Tip, std::string>> verified_;
};

}  // namespace

Command rev_parse_command() {
  return {"rev-parse",
          "[REV | RANGE]...",
          "Print the ids of revisions, and where the repository is",
          {{.flags = kRevParseFlags}},
          [](Invocation& run) { return RevisionPrinter(run).print(); }};
}

}  // namespace fossick
