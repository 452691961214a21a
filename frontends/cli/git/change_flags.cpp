#include "frontends/cli/git/change_flags.hpp"

#include "diffcore/similarity.hpp"

namespace fossick {
namespace {

// "90%", or digits that follow a decimal point.
Answer<int64_t> parse_rename_score(std::string_view text) {
  const bool is_percent = skip_suffix(text, "%");
  const bool has_point = text.contains('.');
  const std::string_view whole = is_percent || has_point ? take_until(text, '.') : "";
  const std::optional<uint32_t> digits = parse_number<uint32_t>(concat(whole, text));
  if (!digits || text.size() > 9) return wrong_usage("-M takes a score such as 50%");
  int64_t scale = is_percent ? 100 : 1;
  for (size_t i = 0; i < text.size(); ++i) scale *= 10;
  return *digits == 0 ? kUsualLeastScore
                      : std::min<int64_t>(int64_t{kFullScore} * *digits / scale, kFullScore);
}

Answer<> read_stat_layout(const TypedFlag& typed, StatLayout& layout) {
  std::vector<size_t*> parts = {&layout.width, &layout.name_width, &layout.count};
  if (typed.is("--stat-name-width")) parts = {&layout.name_width};
  if (typed.is("--stat-graph-width")) parts = {&layout.graph_width};
  if (typed.is("--stat-count")) parts = {&layout.count};
  std::string_view rest = typed.value ? *typed.value : std::string_view();
  for (size_t* part : parts) {
    if (rest.empty()) break;
    const std::string_view digits = take_until(rest, ',');
    if (!digits.empty() && !parse_number<uint32_t>(digits))
      return wrong_usage(typed.flag.key(), " takes numbers");
    *part = parse_number<uint32_t>(digits).value_or(0);
  }
  return {};
}

Answer<> read_forms(const TypedFlags& flags, ChangeOptions& options) {
  using Format = ChangeFormat;
  constexpr auto kForms = std::to_array<std::pair<std::string_view, bool Format::*>>(
      {{"--patch", &Format::patch},
       {"--unified", &Format::patch},
       {"--raw", &Format::raw},
       {"--name-only", &Format::name_only},
       {"--name-status", &Format::name_status},
       {"--numstat", &Format::numstat},
       {"--shortstat", &Format::shortstat},
       {"--summary", &Format::summary},
       {"--check", &Format::check},
       {"--stat", &Format::stat}});
  Format& format = options.format;
  for (const TypedFlag& typed : flags.all) {
    if (typed.is("--no-patch")) format = {.layout = format.layout};
    options.is_silenced |= typed.is("--no-patch");
    const bool is_stat = typed.flag.key().starts_with("--stat");
    if (is_stat) TRY(read_stat_layout(typed, format.layout));
    const auto* form = std::ranges::find(kForms, is_stat ? "--stat" : typed.flag.key(),
                                         &decltype(kForms)::value_type::first);
    if (form == kForms.end()) continue;
    format.*form->second = true;
    options.is_silenced &=
        typed.is("--name-only") || typed.is("--name-status") || typed.is("--check");
  }
  const auto alone = std::ranges::count(
      std::array{format.name_only, format.name_status, format.check, options.is_silenced}, true);
  if (alone > 1)
    return wrong_usage("--name-only, --name-status, --check and -s do not go together");
  if (alone == 1)
    format = {
        .name_only = format.name_only, .name_status = format.name_status, .check = format.check};
  return {};
}

Json::Array prefixes_of(const TypedFlags& flags) {
  Json::Array prefixes;
  for (const TypedFlag& typed : flags.all) {
    if (typed.is("--default-prefix")) prefixes.clear();
    if (typed.is("--no-prefix")) prefixes = {"", ""};
    if (!typed.is("--src-prefix") && !typed.is("--dst-prefix")) continue;
    if (prefixes.empty()) prefixes = {"a/", "b/"};
    prefixes.at(typed.is("--src-prefix") ? 0 : 1) = typed.value.value();
  }
  return prefixes;
}

}  // namespace

Answer<ChangeOptions> ChangeOptions::of(const Invocation& run) {
  const TypedFlags& flags = run.flags;
  ChangeOptions options;
  TRY(read_forms(flags, options));
  ChangeFormat& format = options.format;
  format.ends_by_nul = flags.has("-z");
  format.has_full_index = flags.has("--full-index");
  const bool is_whole = flags.last_of({"--abbrev", "--no-abbrev"}) == "--no-abbrev";
  format.id_length = is_whole ? 0 : typed_id_length(flags.number("--abbrev"));
  format.raw_id_length = is_whole ? SIZE_MAX : format.id_length;
  if (flags.has("--relative")) format.relative_to = flags.value("--relative").value_or(run.prefix);
  if (!format.relative_to.empty() && !format.relative_to.ends_with('/')) format.relative_to += '/';
  if (format.check && !run.config.text("core.whitespace").empty())
    return wrong_usage("the setting core.whitespace is not implemented");
  if (flags.has("--diff-filter"))
    options.statuses = TRY(parse_diff_filter(join(flags.values("--diff-filter"), "")));

  Json& arguments = options.arguments;
  if (const std::string_view last = flags.last_of({"--find-renames", "--no-renames"});
      !last.empty())
    arguments.add("renames", last != "--no-renames");
  if (const auto score = flags.value("--find-renames"))
    arguments.add("renameScore", TRY(parse_rename_score(*score)));
  if (const auto context = flags.number("--unified")) arguments.add("context", *context);
  if (format.check) arguments.add("context", INT32_MAX / 4);
  for (const auto& [flag, kind] : {std::pair("--ignore-space-at-eol", "ends"),
                                   {"--ignore-space-change", "amount"},
                                   {"--ignore-all-space", "all"}}) {
    if (flags.has(flag) && !format.check) arguments.add("whitespace", kind);
  }
  if (flags.has("--text")) arguments.add("asText", true);
  if (const Json::Array prefixes = prefixes_of(flags); !prefixes.empty())
    arguments.add("prefixes", prefixes);
  if (!format.relative_to.empty()) arguments.add("relativeTo", format.relative_to);
  if (!run.line.json)
    arguments.add("details", true)
        .add("namesOnly", !format.has_counts())
        .add("quotesAllButAscii", run.quotes_all_but_ascii);
  return options;
}

Json ChangeOptions::diff_arguments(Json which, bool wants_patches) const {
  which.get<Json::Object>()->insert_range(which.get<Json::Object>()->begin(),
                                          *arguments.get<Json::Object>());
  if (statuses && which["status"].is_null()) which.add("status", Json::array_of(*statuses));
  return std::move(which.add("summary", !wants_patches));
}

Answer<std::vector<std::string>> parse_diff_filter(std::string_view letters) {
  constexpr auto kStatuses = std::to_array<std::string_view>(
      {"added", "copied", "deleted", "modified", "renamed", "typechanged", "conflicted"});
  if (letters.find_first_not_of("ABCDMRTUXabcdmrtux") != kNotFound)
    return wrong_usage("--diff-filter needs letters from ACDMRTU");
  const bool selects_all = lower_case(letters) == letters;
  std::vector<std::string> statuses;
  for (const std::string_view status : kStatuses) {
    if ((selects_all || letters.contains(letter_of(status))) &&
        !letters.contains(to_lower(letter_of(status))))
      statuses.emplace_back(status);
  }
  if (statuses.empty()) return wrong_usage("--diff-filter selects no status");
  return statuses;
}

Answer<std::vector<DiffFile>> read_diff(Invocation& run, const Json& arguments) {
  std::vector<DiffFile> files;
  TRY(run.ask<DiffRequest>(arguments, [&files](const DiffPage& page) {
    files.append_range(page.files);
    return true;
  }));
  return files;
}

}  // namespace fossick
