#include "api/session/settings.hpp"

#include <algorithm>
#include <array>

#include "api/record/record.hpp"
#include "api/screen/failure.hpp"

namespace fossick {
namespace {

constexpr uint64_t kGiB = uint64_t{1} << 30;
constexpr uint64_t kPlenty = uint64_t{1} << 31;

constexpr auto kLimitNames = std::to_array<LimitName>({
    {"logMaxEntries", &Limits::log_max_entries, 1, kPlenty},
    {"responseMaxBytes", &Limits::response_max_bytes, 1, kPlenty},
    {"toolOutputCapBytes", &Limits::tool_output_cap_bytes, 1, kPlenty},
    {"pathsMaxPerCall", &Limits::paths_max_per_call, 1, kPlenty},
    {"cursorsMaxPerToolSet", &Limits::cursors_max_per_tool_set, 1, kPlenty},
    {"revisionMinHexChars", &Limits::revision_min_hex_chars, 4, 64},
    {"blameMaxLines", &Limits::blame_max_lines, 1, kPlenty},
    {"pickaxeMaxCommitsScanned", &Limits::pickaxe_max_commits_scanned, 1, kMaxSearchWindow},
    {"searchMaxWindowsPerCall", &Limits::search_max_windows_per_call, 1, kPlenty},
    {"searchNeedleMaxBytes", &Limits::search_needle_max_bytes, 1, kPlenty},
    {"timeoutMs", &Limits::timeout_ms, 1, kPlenty},
    {"outputMaxBytes", &Limits::output_max_bytes, 1, 2 * kGiB},
    {"objectMaxBytes", &Limits::object_max_bytes, 1, 2 * kGiB},
    {"cacheMaxBytes", &Limits::cache_max_bytes, 0, 1024 * kGiB},
    {"maxToolCalls", &Limits::max_tool_calls, 0, UINT64_MAX},
    {"extractionMaxOriginalBytes", &Limits::extraction_max_original_bytes, 1, kGiB / 4},
    {"extractionMaxDerivativeBytes", &Limits::extraction_max_derivative_bytes, 1, kGiB},
    {"extractionMaxSpans", &Limits::extraction_max_spans, 1, kPlenty},
    {"extractionMaxSpanBytes", &Limits::extraction_max_span_bytes, 8, kGiB},
    {"readResponseCeilingBytes", &Limits::read_response_ceiling_bytes, 1, kGiB / 16},
    {"readInputWindowShare", &Limits::read_input_window_share, 0, 1},
    {"inputWindowTokens", &Limits::input_window_tokens, 1, UINT64_MAX},
    {"contextReserveTokens", &Limits::context_reserve_tokens, 0, kPlenty},
    {"claimMinWords", &Limits::claim_min_words, 1, 64},
});

Error out_of_range(const LimitName& limit) {
  return invalid("the limit ", limit.name, " must be a", limit.is_whole() ? " whole" : "",
                 " number from ", limit.min, " to ", limit.max);
}

Status assign(const Json& value, std::string& option) {
  if (value.get<std::string>() == nullptr) return invalid("it must be a string");
  option = value.text();
  return {};
}

Status assign(const Json& value, bool& option) {
  if (value.get<bool>() == nullptr) return invalid("it must be true or false");
  option = *value.get<bool>();
  return {};
}

Status assign(const Json& value, std::optional<bool>& option) {
  return assign(value, option.emplace());
}

Status assign(const Json& value, unsigned& option) {
  const auto* number = value.get<int64_t>();
  if (number == nullptr || !std::in_range<unsigned>(*number)) {
    return invalid("it must be a whole number");
  }
  option = static_cast<unsigned>(*number);
  return {};
}

Status assign(const Json& value, std::vector<std::string>& option) {
  const auto* items = value.get<Json::Array>();
  if (items == nullptr) return invalid("it must be a list of strings");
  option.clear();
  for (const Json& item : *items) {
    if (!assign(item, option.emplace_back()).ok()) return invalid("it must be a list of strings");
  }
  return {};
}

Status assign(const Json& value, std::optional<std::vector<std::string>>& option) {
  return assign(value, option.emplace());
}

Status assign(const Json& value, Limits& limits) {
  const auto* members = value.get<Json::Object>();
  if (members == nullptr) return invalid("it must be an object");
  for (const auto& [name, number] : *members) {
    if (!number.is_null()) TRY(set_limit(limits, name, number));
  }
  return {};
}

template <auto kMember>
constexpr OptionName option(std::string_view name, std::string_view type) {
  return {name, type,
          [](const Json& value, Options& options) { return assign(value, options.*kMember); }};
}

constexpr auto kOptionNames = std::to_array<OptionName>({
    option<&Options::repository>("repository", "string"),
    option<&Options::revision>("revision", "string"),
    option<&Options::also_revisions>("alsoRevisions", "strings"),
    option<&Options::all_tags>("allTags", "boolean"),
    option<&Options::follow>("follow", "boolean"),
    option<&Options::live>("live", "boolean"),
    option<&Options::all_branches>("allBranches", "boolean"),
    option<&Options::revision_names>("revisionNames", "boolean"),
    option<&Options::authors>("authors", "boolean"),
    option<&Options::work_tree>("workTree", "boolean"),
    option<&Options::attributes>("attributes", "boolean"),
    option<&Options::screened_names>("screenedNames", "boolean"),
    option<&Options::sealed>("sealed", "boolean"),
    option<&Options::page_format>("pageFormat", "string"),
    option<&Options::allowed_roots>("allowedRoots", "strings"),
    option<&Options::secrets>("secrets", "strings"),
    option<&Options::mask_roots>("maskRoots", "strings"),
    option<&Options::credential_paths>("credentialPaths", "strings"),
    option<&Options::generated_paths>("generatedPaths", "strings"),
    option<&Options::tools>("tools", "strings"),
    option<&Options::tool_prefix>("toolPrefix", "string"),
    option<&Options::cursor_key>("cursorKey", "string"),
    option<&Options::record>("record", "string"),
    option<&Options::sources>("sources", "strings"),
    option<&Options::text_sources>("textSources", "strings"),
    option<&Options::changes>("changes", "strings"),
    option<&Options::read_scope>("readScope", "strings"),
    option<&Options::pdfium_library>("pdfiumLibrary", "string"),
    option<&Options::journal>("journal", "boolean"),
    option<&Options::journal_library>("journalLibrary", "string"),
    option<&Options::fallback_journal>("fallbackJournal", "string"),
    option<&Options::model>("model", "string"),
    option<&Options::index>("index", "boolean"),
    option<&Options::index_dir>("indexDir", "string"),
    option<&Options::threads>("threads", "integer"),
    option<&Options::limits>("limits", "limits"),
});

template <class Row>
Result<const Row*> find_row(std::span<const Row> rows, std::string_view kind,
                            std::string_view name) {
  std::vector<std::string_view> names;
  for (const Row& row : rows) {
    if (row.name == name) return &row;
    names.push_back(row.name);
  }
  return invalid("unknown ", kind, " '", name, "'; the ", kind, "s are ", join(names, ", "));
}

}  // namespace

Json LimitName::value_in(const Limits& limits) const {
  if (!is_whole()) return limits.*std::get<1>(member);
  const uint64_t value = limits.*std::get<0>(member);
  return value == UINT64_MAX ? Json() : Json(value);
}

std::span<const LimitName> limit_names() { return kLimitNames; }

std::span<const OptionName> option_names() { return kOptionNames; }

Status set_limit(Limits& limits, std::string_view name, const Json& value) {
  const LimitName& limit = *TRY(find_row(limit_names(), "limit", name));
  const auto* whole = value.get<int64_t>();
  const auto* fraction = value.get<double>();
  if (whole != nullptr && *whole >= 0) {
    std::visit([&]<class Number>(
                   Number Limits::* member) { limits.*member = static_cast<Number>(*whole); },
               limit.member);
  } else if (fraction != nullptr && !limit.is_whole()) {
    limits.*std::get<1>(limit.member) = *fraction;
  } else {
    return out_of_range(limit);
  }
  return {};
}

Status check_limits(const Limits& limits) {
  for (const LimitName& limit : kLimitNames) {
    const auto is_in_range = [&]<class Number>(Number Limits::* member) {
      return limits.*member >= static_cast<Number>(limit.min) &&
             limits.*member <= static_cast<Number>(limit.max);
    };
    if (!std::visit(is_in_range, limit.member)) return out_of_range(limit);
  }
  if (limits.response_max_bytes > limits.tool_output_cap_bytes) {
    return invalid(codes::kResponseBound.name, ": responseMaxBytes is ", limits.response_max_bytes,
                   ", above toolOutputCapBytes of ", limits.tool_output_cap_bytes);
  }
  return {};
}

Status apply_options(Options& options, const Json& object) {
  const auto* members = object.get<Json::Object>();
  if (members == nullptr) return invalid("the options must be one JSON object");
  // A second "credentialPaths" would silently replace the first.
  for (const auto& [name, value] : *members) {
    const OptionName& row = *TRY(find_row(option_names(), "option", name));
    if (&object[name] != &value) return invalid("the option ", name, " is given twice");
    if (value.is_null()) continue;
    const Status status = row.set(value, options);
    if (!status.ok()) return status.error().at("the option ", name);
  }
  return {};
}

}  // namespace fossick
