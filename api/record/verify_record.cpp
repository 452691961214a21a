#include <algorithm>
#include <set>

#include "api/record/record.hpp"

namespace fossick {
namespace {

Status require(bool holds, std::string_view rule) { return holds ? Status() : invalid(rule); }

bool is_count(const Json& value) {
  return value.get<int64_t>() != nullptr && *value.get<int64_t>() >= 0;
}
bool is_text(const Json& value) { return value.get<std::string>() != nullptr; }
bool is_name(const Json& value) { return value.is_null() || is_text(value); }

bool is_full_id(const Json& value) {
  const std::string_view id = value.text();
  return is_lower_hex(id) &&
         (id.size() == hex_size(HashKind::kSha1) || id.size() == hex_size(HashKind::kSha256));
}

bool is_list_of(const Json& value, bool (*is_item)(const Json&)) {
  const auto* items = value.get<Json::Array>();
  return items != nullptr && std::ranges::all_of(*items, is_item);
}

// Requires a list.
const Json::Array& items(const Json& value) { return *value.get<Json::Array>(); }

bool is_range(const Json& range) {
  const std::string_view unit = range["unit"].text();
  return is_name(range["path"]) && (unit == "bytes" || unit == "entries" || unit == "lines") &&
         is_count(range["start"]) && is_count(range["end"]) &&
         *range["start"].get<int64_t>() <= *range["end"].get<int64_t>();
}

bool has_sorted_labels(const Json& labels) {
  const std::vector<std::string> known = label_names(~Labels());
  auto next = known.begin();
  return is_list_of(labels, is_text) && std::ranges::all_of(items(labels), [&](const Json& label) {
           next = std::find(next, known.end(), label.text());
           return next != known.end() && *next++ == label.text();
         });
}

Status verify_search(const Json& citation) {
  const Json& matched = citation["matchedCommits"];
  const Json::Array& ranges = items(citation["ranges"]);
  TRY(require(!matched.is_null(), "a search must have matchedCommits"));
  TRY(require(is_list_of(matched, is_full_id), "matchedCommits must be full commit ids"));
  std::set<std::string_view> distinct;
  for (const Json& id : items(matched)) distinct.insert(id.text());
  TRY(require(distinct.size() == items(matched).size(), "matchedCommits must not repeat a commit"));
  TRY(require(
      ranges.size() == 1 && ranges[0]["unit"].text() == "entries" && ranges[0]["path"].is_null(),
      "a search must have one range: a window of entries, with a null path"));
  const int64_t scanned = *ranges[0]["end"].get<int64_t>() - *ranges[0]["start"].get<int64_t>();
  TRY(require(std::ssize(distinct) <= scanned,
              "matchedCommits has more commits than were scanned"));
  TRY(require(distinct.size() <= kMaxSearchWindow,
              "matchedCommits has more commits than a window can"));
  return require(citation["excludedPathCount"].is_null(),
                 "a search must not have excludedPathCount");
}

Status verify_citation(const Tool& tool, const Json& citation) {
  const Json& revisions = citation["revisions"];
  const auto is_revision = [](const Json& each) {
    return is_full_id(each) || is_uncommitted(each.text());
  };
  TRY(require(is_list_of(revisions, is_revision) && !items(revisions).empty(),
              "revisions must be full object ids"));
  TRY(require(is_list_of(citation["paths"], is_name), "paths must be a list of paths"));
  TRY(require(is_list_of(citation["ranges"], is_range),
              "each of ranges must have a path, a unit, a start and an end that is not before it"));
  TRY(require(has_sorted_labels(citation["labels"]), "labels must be known ones, sorted"));
  TRY(require(is_full_id(citation["sha256"]) && citation["sha256"].text().size() == 64,
              "sha256 must be 64 lowercase hex digits"));

  TRY(require(citation["spanIds"].is_null() || is_list_of(citation["spanIds"], is_text),
              "spanIds must be a list of ids"));
  TRY(require(
      citation["sentenceDigests"].is_null() ||
          (is_list_of(citation["sentenceDigests"], is_full_id) && !citation["spanIds"].is_null()),
      "sentenceDigests must be digests, and come with spanIds"));

  const Json::Array& ranges = items(citation["ranges"]);
  for (const Json& range : ranges) {
    if (range["unit"].text() != "lines") continue;
    TRY(require(tool.citation == CitationForm::kLines, "only blame may cite a range of lines"));
    TRY(require(range["start"] != Json(0), "a range of lines must start at line 1 or later"));
  }
  if (tool.citation == CitationForm::kLines) {
    TRY(require(items(revisions).size() == 1 && items(citation["paths"]).size() == 1 &&
                    ranges.size() == 1 && ranges[0]["unit"].text() == "lines",
                "a blame must have one revision, one path and one range of lines"));
  }
  if (tool.citation == CitationForm::kMatchedCommits) return verify_search(citation);
  return require(citation["matchedCommits"].is_null(), "only a search may have matchedCommits");
}

bool is_host_event(const Json& line) {
  return line["tool"].is_null() &&
         (is_count(line["step"]) || is_count(line["citationCheck"]["checkedSentences"]) ||
          is_list_of(line["preload"], is_text) ||
          line["coverage"]["sources"].get<Json::Array>() != nullptr);
}

Status verify_call(const Json& line, const Tools& tools) {
  const auto tool = std::ranges::find_if(
      tools, [&line](const Tool* each) { return line["tool"].text().ends_with(each->name); });
  TRY(require(tool != tools.end(), "tool must name one of the tools"));
  TRY(require(is_count(line["toolArgumentFiller"]), "toolArgumentFiller must be a count"));

  if (line["outcome"].text() == "refused") {
    TRY(require(line["citation"].is_null(), "a refused call must have no citation"));
    const auto code = std::ranges::find(codes::kAll, line["code"].text(), &Code::name);
    TRY(require(code != codes::kAll.end(), "code must be a refusal code"));
    return require((*code)->category == line["category"].text(),
                   "category must be that of the code");
  }
  TRY(require(line["outcome"].text() == "served", "outcome must be served or refused"));
  TRY(require(line["citation"]["tool"] == line["tool"],
              "a served call must have one citation, of its own tool"));
  return verify_citation(**tool, line["citation"]);
}

}  // namespace

Result<size_t> verify_record(std::string_view text, const Tools& tools) {
  size_t calls = 0;
  for (size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = trim(take_line(text));
    if (line.empty()) continue;
    const Result<Json> json = Json::parse(line);
    if (json.ok() && is_host_event(*json)) continue;
    if (const Status status = json.ok() ? verify_call(*json, tools) : json.error(); !status.ok())
      return status.error().at("line ", number);
    ++calls;
  }
  return calls;
}

}  // namespace fossick
