#include "frontends/cli/git/walk_flags.hpp"

#include "base/wildcard.hpp"
#include "frontends/cli/git/work_trees.hpp"
#include "frontends/cli/typed/typed_date.hpp"
#include "frontends/cli/typed/typed_paths.hpp"
#include "frontends/cli/typed/typed_pattern.hpp"

namespace fossick {
namespace {

// The refs of --all, --branches, --tags or --remotes.
Answer<> add_ref_tips(Invocation& run, RefList& list, const TypedFlag& typed,
                      std::span<const std::string> excluded, bool is_negated,
                      std::vector<Tip>& tips) {
  const bool is_all = typed.is("--all");
  const std::string prefix =
      is_all ? "refs/"
             : concat("refs/", typed.is("--branches") ? "heads" : typed.flag.key().substr(2), '/');
  std::string glob = typed.value.value_or("*");
  if (Wildcard::fixed_start(glob) == glob) glob = concat(trim_end(glob, "/"), "/*");
  std::vector<Ref> refs = TRY(list.under(prefix));
  std::erase_if(refs, [&](const Ref& ref) {
    const std::string_view name = std::string_view(ref.name).substr(is_all ? 0 : prefix.size());
    return (typed.value && !matches_any({&glob, 1}, name)) || matches_any(excluded, name);
  });
  if (is_all && !matches_any(excluded, "HEAD")) {
    refs.push_back(TRY(list.head()));
    for (const WorkTree& tree : TRY(list_work_trees(run))) refs.push_back({.id = tree.head});
    std::erase_if(refs, [](const Ref& ref) { return ref.id.empty(); });
  }
  for (const Peeled& peeled : TRY(list.peel(refs))) {
    if (peeled.is_commit()) tips.push_back({peeled.id, is_negated});
  }
  if (!tips.empty()) TRY(run.session.pin_if_unborn(tips.back().id));
  return {};
}

Answer<> add_patterns(const TypedFlags& flags, Json& arguments) {
  const PatternKind kind = pattern_kind_of(flags);
  const bool ignores_case = flags.has("--regexp-ignore-case");
  std::vector<std::tuple<std::string_view, std::vector<std::string>, PatternKind>> patterns = {
      {"author", flags.values("--author"), kind},
      {"committer", flags.values("--committer"), kind},
      {"message", flags.values("--grep"), kind}};
  std::vector<std::string> more;
  if (std::vector<std::string>& messages = std::get<1>(patterns.back());
      flags.has("--all-match") && messages.size() > 1) {
    if (flags.has("--invert-grep"))
      return wrong_usage("--all-match with --invert-grep is not implemented");
    more.assign(messages.begin() + 1, messages.end());
    messages.resize(1);
  }
  if (flags.has("-S") && flags.has("-G")) return wrong_usage("-S and -G do not go together");
  if (const std::optional<std::string> needle = flags.value(flags.has("-G") ? "-G" : "-S")) {
    if (needle->empty()) return wrong_usage("-S and -G need a text");
    const bool is_pattern = flags.has("-G") || flags.has("--pickaxe-regex");
    if (is_pattern)
      patterns.emplace_back("needle", std::vector{*needle}, PatternKind::kExtended);
    else
      arguments.add("needle", *needle).add("literalNeedle", true);
    arguments.add("mode", flags.has("-G") ? "lines" : "count").add("untilMatch", true);
  }

  const bool is_plain = more.empty() && std::ranges::all_of(patterns, [=](const auto& each) {
                          return is_plain_text(std::get<1>(each), std::get<2>(each), ignores_case);
                        });
  if (!is_plain) arguments.add("regex", true);
  for (const auto& [name, texts, own_kind] : patterns) {
    if (!texts.empty())
      arguments.add(name, is_plain ? texts.front() : TRY(as_usage(to_re2(texts, own_kind))));
  }
  for (std::string& text : more) text = TRY(as_usage(to_re2(text, kind)));
  if (!more.empty()) arguments.add("moreMessages", Json::array_of(more));
  return {};
}

// git follows a file and searches it at once. Here the names and the commits are found first.
Answer<> narrow_to_followed(Invocation& run, Json& arguments) {
  Json followed = Json::Object();
  for (const auto& [name, value] : *arguments.get<Json::Object>()) {
    if (!std::string_view(" needle literalNeedle mode untilMatch include stored status ")
             .contains(concat(' ', name, ' ')))
      followed.add(name, value);
  }
  std::vector<std::string> commits;
  Json::Array paths = *arguments["paths"].get<Json::Array>();
  TRY(run.ask<LogRequest>(followed.add("idsOnly", true), [&](const LogPage& page) {
    for (const LogEntry& entry : page.commits) {
      commits.push_back(entry.commit);
      if (entry.path && !std::ranges::contains(paths, Json(*entry.path)))
        paths.emplace_back(*entry.path);
    }
    return true;
  }));
  std::erase_if(*arguments.get<Json::Object>(), [](const auto& member) {
    return std::string_view(" follow followsAsGit range revisions skip take order reverse ")
        .contains(concat(' ', member.first, ' '));
  });
  arguments.add("paths", paths)
      .add("glob", false)
      .add("noWalk", true)
      .add("revisions", Json::array_of(commits));
  return {};
}

}  // namespace

Answer<Walk> Walk::without_tips(Invocation& run, Annotations& annotations) {
  const TypedFlags& flags = run.flags;
  Walk walk{.arguments = flags.members()};
  Json& arguments = walk.arguments;
  TRY(add_patterns(flags, arguments));
  if (flags.has("--author") || flags.has("--committer")) {
    const bool is_mapped =
        run.line.name() != "rev-list" && run.line.name() != "shortlog" &&
        flags.last_of({"--use-mailmap", "--no-use-mailmap"}) != "--no-use-mailmap";
    arguments.add("mailmap", is_mapped ? *TRY(annotations.mailmap_text()) : "#");
  }
  for (const TypedFlag& typed : flags.all) {
    if (typed.is("--merges")) arguments.add("minParents", 2);
    if (typed.is("--no-merges")) arguments.add("maxParents", 1);
    if (typed.is("--min-parents"))
      arguments.add("minParents", std::max<int64_t>(typed.number(), 0));
    if (typed.is("--max-parents"))
      arguments.add("maxParents", typed.number() < 0 ? INT64_MAX : typed.number());
    if (typed.is("--skip")) arguments.add("skip", std::max<int64_t>(typed.number(), 0));
    if (typed.is("--until")) arguments.add("until", TRY(typed_date_for_tool(*typed.value)));
    if (typed.is("--since") || typed.is("--since-as-filter"))
      arguments.add("since", TRY(typed_date_for_tool(*typed.value)))
          .add("stopsAtSince", typed.is("--since"));
  }
  if (flags.has("--since") && flags.has("--since-as-filter"))
    return wrong_usage("--since with --since-as-filter is not implemented");
  // With --reverse, git counts the commits before it looks at their changes.
  if (const int64_t count = flags.number("--max-count").value_or(-1);
      count >= 0 && flags.has("--reverse") && !flags.has("--follow"))
    arguments.add("take", count);
  return walk;
}

Answer<Walk> Walk::of(Invocation& run, Annotations& annotations) {
  Walk walk = TRY(without_tips(run, annotations));
  const Operands operands = TRY(Operands::of(run, run.line.words));
  walk.paths = operands.paths;
  size_t words = 0;
  bool has_start = false;
  bool is_negated = false;
  std::vector<std::string> excluded;
  for (const TypedFlag& typed : run.flags.all) {
    const bool names_refs =
        typed.is("--all") || typed.is("--branches") || typed.is("--tags") || typed.is("--remotes");
    const bool is_revision = typed.is_word() && words++ < operands.revisions.size();
    if (names_refs)
      TRY(add_ref_tips(run, annotations.refs(), typed, std::exchange(excluded, {}), is_negated,
                       walk.tips));
    if (is_revision) TRY(add_tips(run, *typed.value, is_negated, walk.tips));
    if (typed.is("--exclude")) excluded.push_back(*typed.value);
    is_negated ^= typed.is("--not");
    has_start |= names_refs || is_revision;
  }
  if (!has_start) walk.tips.push_back({TRY(run.pin())});

  walk.lists_only_tips = run.flags.last_of({"--no-walk", "--max-count"}) == "--no-walk" &&
                         std::ranges::none_of(walk.tips, &Tip::is_excluded);
  if (!walk.lists_only_tips) return walk;
  std::vector<const Commit*> commits;
  HashSet<ObjectId> seen;
  for (const Tip& tip : std::exchange(walk.tips, {})) {
    if (seen.insert(tip.id).second) commits.push_back(TRY(run.load(tip.id)));
  }
  if (run.flags.value("--no-walk") != "unsorted")
    std::ranges::stable_sort(commits, std::greater(), &Commit::date);
  for (const Commit* commit : commits) walk.tips.push_back({commit->id()});
  return walk;
}

Answer<> Walk::visit(Invocation& run, Visitor visitor) const {
  int64_t left = run.flags.number("--max-count").value_or(-1);
  if (left == 0 || std::ranges::all_of(tips, &Tip::is_excluded)) return {};
  Json all = arguments;
  if (lists_only_tips) all.add("noWalk", true);
  name_tips(tips, all);
  TRY(add_paths(run, paths, all));
  if (!is_search()) {
    if (left > 0) all.add("maxCount", left);
    return run.ask<LogRequest>(all, [visitor](const LogPage& page) -> Answer<bool> {
      for (const LogEntry& entry : page.commits) TRY(visitor(entry, entry, entry.listed_parents));
      return true;
    });
  }
  if (run.line.json && (left > 0 || run.flags.has("--follow")))
    return wrong_usage("with --json, a search takes neither -n nor --follow");
  if (run.flags.has("--follow")) {
    TRY(narrow_to_followed(run, all));
    if (all["revisions"] == Json(Json::Array())) return {};
  }
  return run.ask<SearchRequest>(all, [&](const SearchPage& page) -> Answer<bool> {
    for (const SearchMatch& match : page.matches) {
      TRY(visitor(match, match, {}));
      if (--left == 0) return false;
    }
    run.console.progress(concat("Searching: ", page.scan_range.end, " commits so far"));
    return true;
  });
}

Answer<HashSet<std::string>> Walk::left_side(Invocation& run) const {
  CommitWalk walk({.table = run.call.commits->table()});
  for (const Tip& tip : tips) {
    if (tip.is_excluded) walk.exclude(*TRY(run.load(tip.id)));
    if (tip.is_left) walk.include(*TRY(run.load(tip.id)));
  }
  TRY(walk.list(run.reader, SIZE_MAX));
  HashSet<std::string> left;
  for (const Commit* commit : walk.listed()) left.insert(commit->id().hex());
  return left;
}

Answer<> add_tips(Invocation& run, std::string_view word, bool is_negated, std::vector<Tip>& tips) {
  if (path_colon_in(word) != kNotFound || word.ends_with("^{tree}"))
    return wrong_usage("a walk from a file or a folder is not implemented");
  std::vector<Tip> found = TRY(find_tips(run, word));
  if (!word.ends_with("^@")) std::ranges::reverse(found);
  for (const Tip& tip : found)
    tips.push_back(
        {TRY(find_commit(run, tip.id.hex())), tip.is_excluded != is_negated, tip.is_left});
  return {};
}

void name_tips(std::span<const Tip> tips, Json& arguments) {
  const bool has_start = tips.size() == 2 && tips.front().is_excluded;
  if (!tips.back().is_excluded && (tips.size() == 1 || has_start) &&
      arguments["noWalk"].is_null()) {
    Json range = Json().add("to", tips.back().id.hex());
    arguments.add("range", has_start ? range.add("from", tips.front().id.hex()) : range);
    return;
  }
  Json::Array ids;
  for (const Tip& tip : tips) ids.emplace_back(concat(tip.is_excluded ? "^" : "", tip.id.hex()));
  arguments.add("revisions", std::move(ids));
}

Answer<std::string> typed_date_for_tool(std::string_view typed) {
  constexpr int64_t kLastSecond = 253'402'300'799;  // Of the year 9999.
  const int64_t seconds = TRY(as_usage(parse_typed_date(typed, seconds_now())));
  return CommitTime{static_cast<uint64_t>(std::clamp<int64_t>(seconds, 0, kLastSecond))}
      .iso8601()
      .value();
}

}  // namespace fossick
