#include "api/text/notes.hpp"

#include <map>

#include "base/c_quote.hpp"
#include "base/strings.hpp"

namespace fossick {
namespace {

std::string_view meaning_of(std::string_view label) {
  static const std::map<std::string_view, std::string_view> meanings = {
      {"history-broken-tags-skipped", "tags that lead to no object were left out"},
      {"history-large-files-skipped", "files above the limit outputMaxBytes were not searched"},
      {"history-partial-clone", "this is a partial clone, so some objects may be unavailable"},
      {"history-paths-excluded",
       "paths that hold credentials, are generated or are not UTF-8 were left out"},
      {"history-people-unsearched", "addresses and lines that name people are never searched"},
      {"history-renames-skipped",
       "too many files changed to look for renames with edits; name fewer paths"},
      {"history-shallow",
       "this clone is shallow: older history is missing, and its changes are charged to the "
       "oldest commits"}};
  return meanings.at(label);
}

}  // namespace

void Notes::add(std::string message) {
  if (known_.insert(message).second) messages_.push_back(std::move(message));
}

void Notes::add_label(std::string_view label) {
  if (label != "history-uncommitted") add(concat(label, ": ", meaning_of(label)));
}

void Notes::add_if_lossy(bool is_lossy) {
  if (is_lossy) add("bytes that are not UTF-8 are shown as U+FFFD");
}

void Notes::add_if_withheld(const DiffFile& file) {
  if (file.withheld)
    add(concat(file.path ? c_quote(*file.path) : kWithheld,
               " changed, but is withheld: ", *file.withheld));
  add_if_lossy(file.lossy);
}

void Notes::print(TextOutput& output) const {
  for (const std::string& message : messages_) output.note("fossick: note: " + message);
}

}  // namespace fossick
