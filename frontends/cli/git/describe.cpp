#include <ranges>

#include "frontends/cli/git/git_commands.hpp"
#include "frontends/cli/git/ref_list.hpp"
#include "frontends/cli/typed/typed_revisions.hpp"
#include "revwalk/nearest_names.hpp"

namespace fossick {
namespace {

constexpr auto kDescribeFlags = std::to_array<Flag>({
    {"--tags", "", "Take tags without a message too"},
    {"--all", "", "Take any ref"},
    {"--match", "GLOB", "Take only such names"},
    {"--exclude", "GLOB", "Take no such name"},
    {"--contains", "", "Take a tag that comes after the commit"},
    {"--first-parent", "", "Follow only first parents"},
    {"--exact-match", "", "Take only a name of the commit itself"},
    {"--candidates", "N", "Choose among so many (10)"},
    {"--long", "", "Print the distance and the id, even at a tag"},
    {"--abbrev", "[N]", "Shorten the id to so many digits; 0 prints only the name"},
    {"--always", "", "Without a name, print the id"},
    {"--dirty", "[MARK]", "Mark uncommitted changes, with -dirty"},
    {"--broken", "[MARK]", "The same"},
});

class Describer {
 public:
  explicit Describer(Invocation& run) : run_(run), list_(run) {}

  Answer<> read_names() {
    const bool takes_all = flags_.has("--all");
    const std::vector<std::string> wanted = flags_.values("--match");
    const std::vector<std::string> excluded = flags_.values("--exclude");
    std::vector<Ref> refs = TRY(list_.under(takes_all ? "refs/" : "refs/tags/"));
    std::erase_if(refs, [&](const Ref& ref) {
      std::string_view name = ref.name;
      const bool is_known = skip_prefix(name, kTagPrefix) || skip_prefix(name, kBranchPrefix) ||
                            skip_prefix(name, kRemotePrefix);
      return (!wanted.empty() || !excluded.empty()) &&
             (!is_known || matches_any(excluded, name) ||
              (!wanted.empty() && !matches_any(wanted, name)));
    });
    const std::vector<Peeled> peeled = TRY(list_.peel(refs));
    for (size_t i = 0; i < refs.size(); ++i) {
      const Rank rank = peeled[i].id != refs[i].id
                            ? Rank::kAnnotated
                            : (refs[i].name.starts_with(kTagPrefix) ? Rank::kTag : Rank::kOther);
      names_.push_back(
          {refs[i].name.substr(takes_all ? std::string_view("refs/").size() : kTagPrefix.size()),
           refs[i].id, peeled[i], rank});
    }
    return {};
  }

  Answer<std::string> describe(const Commit& commit) {
    HashMap<ObjectId, const Name*> best;
    for (const Name& name : names_) {
      const Name*& known = best[name.target.id];
      if (known == nullptr || known->rank < name.rank ||
          (known->rank == Rank::kAnnotated && name.rank == known->rank &&
           TRY(date_of(*known)) < TRY(date_of(name))))
        known = &name;
    }
    std::vector<const Name*> usable;
    for (const auto& [id, name] : best) {
      if (name->target.is_commit() &&
          (name->rank == Rank::kAnnotated || flags_.has("--tags") || flags_.has("--all")))
        usable.push_back(name);
    }
    if (const auto own = std::ranges::find(usable, commit.id(),
                                           [](const Name* name) { return name->target.id; });
        own != usable.end())
      return label(**own, commit, 0, flags_.has("--long"));

    constexpr int64_t kMostCandidates = 27;
    const int64_t typed = flags_.last_of({"--candidates", "--exact-match"}) == "--exact-match"
                              ? 0
                              : flags_.number("--candidates").value_or(10);
    if (typed <= 0)
      return Failure(codes::kRevisionInvalid, "no tag exactly matches ", commit.id().hex())
          .advise("");
    const NameSearch search{
        std::min(static_cast<size_t>(std::min(typed, kMostCandidates)), best.size()),
        flags_.has("--first-parent")};
    const auto nearest = TRY(find_nearest_name(run_.reader, *run_.call.commits->table(), commit,
                                               TRY(commits_of(usable)), search));
    return nearest ? label(*usable[nearest->name], commit, nearest->distance, digits_ != 0)
                   : without_name(commit);
  }

  Answer<std::string> describe_from_later(const Commit& commit) {
    if (flags_.has("--all")) return wrong_usage("--contains with --all is not implemented");
    std::vector<std::pair<uint64_t, const Name*>> dated;
    for (const Name& name : names_) {
      if (name.target.is_commit()) dated.emplace_back(TRY(date_of(name)), &name);
    }
    std::ranges::stable_sort(dated, {}, &decltype(dated)::value_type::first);
    const std::vector<const Name*> usable(std::from_range, dated | std::views::values);
    const auto way = TRY(
        find_way_down(run_.reader, *run_.call.commits->table(), commit, TRY(commits_of(usable))));
    if (!way) return without_name(commit);
    const Name& name = *usable[way->name];
    return concat(name.text,
                  way->steps.empty() && name.rank == Rank::kAnnotated ? "^0" : way->steps);
  }

 private:
  enum class Rank : uint8_t { kOther, kTag, kAnnotated };
  struct Name {
    std::string text;
    ObjectId id;
    Peeled target;
    Rank rank = Rank::kOther;
  };

  Result<uint64_t> date_of(const Name& name) {
    if (name.rank != Rank::kAnnotated) return TRY(run_.load(name.id))->date();
    const std::string tag = TRY(run_.stored(name.id));
    return Identity::parse(CommitText(tag).author_line()).time.value_or(CommitTime()).seconds;
  }

  Result<std::vector<NamedCommit>> commits_of(std::span<const Name* const> names) {
    std::vector<NamedCommit> commits;
    for (const Name* name : names)
      commits.push_back({TRY(run_.load(name->target.id)), name->rank == Rank::kAnnotated});
    return commits;
  }

  std::string id_of(const Commit& commit) {
    return run_.short_id(commit.id(), digits_ == 0 ? SIZE_MAX : typed_id_length(digits_));
  }

  // A tag goes by the name within it, and gets the distance too if its ref has another.
  Answer<std::string> label(const Name& name, const Commit& commit, size_t distance, bool is_long) {
    std::string text = name.text;
    if (name.rank == Rank::kAnnotated) {
      const std::string tag = TRY(run_.stored(name.id));
      text = concat(flags_.has("--all") ? "tags/" : "", CommitText(tag).header("tag"));
    }
    return is_long || text != name.text ? concat(text, '-', distance, "-g", id_of(commit)) : text;
  }

  Answer<std::string> without_name(const Commit& commit) {
    if (flags_.has("--always")) return id_of(commit);
    return Failure(
               codes::kRevisionInvalid,
               names_.empty() ? "no names found, so nothing can describe " : "no tag can describe ",
               commit.id().hex())
        .advise("Try --tags or --always.");
  }

  Invocation& run_;
  const TypedFlags& flags_ = run_.flags;
  const std::optional<int64_t> digits_ = flags_.number("--abbrev");
  RefList list_;
  std::vector<Name> names_;
};

Answer<std::string> mark_of_work(Invocation& run) {
  if (!run.flags.has("--dirty") && !run.flags.has("--broken")) return "";
  if (!run.line.words.empty()) return wrong_usage("--dirty takes no revision");
  TRY(run.need_work_tree());
  bool is_dirty = false;
  TRY(run.ask<StatusRequest>(
      Json().add("untracked", "none").add("details", true).add("noRenames", true),
      [&is_dirty](const StatusPage& page) {
        is_dirty =
            !page.entries.empty() || std::ranges::contains(page.labels, "history-paths-excluded");
        return false;
      }));
  return is_dirty ? run.flags.value("--dirty").value_or("-dirty") : "";
}

Answer<ExitStatus> run_describe(Invocation& run) {
  if (run.flags.has("--long") && run.flags.number("--abbrev") == 0)
    return wrong_usage("--long and --abbrev=0 do not go together");
  const bool looks_later = run.flags.has("--contains");
  const std::string mark = looks_later ? "" : TRY(mark_of_work(run));
  Describer describer(run);
  TRY(describer.read_names());
  for (const std::string& word :
       run.line.words.empty() ? std::vector{TRY(run.pin()).hex()} : run.line.words) {
    const Commit& commit = *TRY(run.load(TRY(find_commit(run, word))));
    run.print_record(
        TRY(looks_later ? describer.describe_from_later(commit) : describer.describe(commit)) +
        mark);
  }
  return ExitStatus::kServed;
}

}  // namespace

Command describe_command() {
  return {"describe",
          "[REV...]",
          "Name a commit by the nearest tag",
          {{.flags = kDescribeFlags}},
          run_describe};
}

}  // namespace fossick
