#include "api/tools/recall/commit_entries.hpp"

#include "api/screen/redaction.hpp"
#include "api/tools/history/commits.hpp"
#include "base/byte_search.hpp"
#include "diffcore/tree_diff.hpp"

namespace fossick {
namespace {

// A commit's time in the form that journals use, so that `since` compares both alike.
std::string utc_timestamp(const Commit& commit) {
  return concat(trim_end(CommitTime{commit.date()}.iso8601().value_or(""), "Z"), "+00:00");
}

Result<ServedMessage> read_message(ObjectReader& reader, const Screen& screen,
                                   const Commit& commit) {
  const SharedBytes bytes = TRY(reader.read(commit.id(), ObjectType::kCommit));
  return message_of(CommitText(bytes.view()), screen);
}

// The "Key: value" lines of the body's last paragraph. The screen has already dropped those that
// name a person.
Json trailers_of(std::string_view body) {
  if (const size_t gap = body.rfind("\n\n"); gap != kNotFound) body.remove_prefix(gap + 2);
  std::map<std::string, std::string> trailers;
  for (std::string_view line : split(body, '\n')) {
    const std::string_view key = take_until(line, ':');
    const auto is_key_byte = [](char c) { return is_letter(c) || is_digit(c) || c == '-'; };
    if (key.empty() || !std::ranges::all_of(key, is_key_byte) || !line.starts_with(' ')) continue;
    if (contains(line, kAddressPlaceholder)) continue;
    std::string& value = trailers[std::string(key)];
    append(value, value.empty() ? "" : ", ", trim(line));
  }
  return trailers.empty() ? Json() : Json::Object(trailers.begin(), trailers.end());
}

}  // namespace

Result<std::unique_ptr<CommitEntries>> CommitEntries::open(Call& call) {
  auto entries = std::make_unique<CommitEntries>(call.commits);
  for (const Commit* tip : *TRY(call.commits->tips(call.reader))) entries->walk_.include(*tip);
  return entries;
}

Result<size_t> CommitEntries::load(Call& call, size_t count) {
  TRY(walk_.list(call.reader, count));
  call.budget.label(label_if(walk_.met_shallow_cut(), kShallow));
  return walk_.listed().size();
}

std::string CommitEntries::timestamp(size_t index) const {
  return utc_timestamp(*walk_.listed()[index]);
}

Result<Served<HistoryEntry>> CommitEntries::entry(Call& call, size_t index) const {
  return entry_of(call, *walk_.listed()[index]);
}

Answer<Served<HistoryEntry>> CommitEntries::find(Call& call, std::string_view id) const {
  const ObjectId commit =
      TRY(Revisions(*history_, call.reader, call.screen).resolve(id, call.limits));
  return TRY(entry_of(call, *TRY(history_->table()->load(call.reader, commit))));
}

Result<std::string> CommitEntries::search_text(ObjectReader& reader, const Screen& screen,
                                               size_t index) const {
  const ServedMessage message = TRY(read_message(reader, screen, *walk_.listed()[index]));
  return concat(message.note->subject.value_or(""), '\n', *message.body.value_or(""));
}

Result<Served<HistoryEntry>> CommitEntries::entry_of(Call& call, const Commit& commit) const {
  ServedMessage message = TRY(read_message(call.reader, call.screen, commit));
  const auto served = [&call](std::string text) { return call.screen.text(std::move(text)); };
  Served<HistoryEntry> entry;
  entry[&HistoryEntry::id] = commit.id();
  entry[&HistoryEntry::timestamp] = served(utc_timestamp(commit)).value_or("");
  entry[&HistoryEntry::intent] = message.note[&CommitNote::subject].present().take();
  entry[&HistoryEntry::withheld] = !message.body;
  entry[&HistoryEntry::outcome] = std::move(message.body).value_or("");
  entry[&HistoryEntry::metadata_json] = served(trailers_of(entry->outcome).dump()).value_or("null");
  const ScopedCommits::PeeledTags& peeled = *TRY(history_->peeled_tags(call.reader));
  call.budget.label(label_if(peeled.skipped_broken, kBrokenTagsSkipped));
  for (const Tag& tag : peeled.tags) {
    if (tag.commit != &commit) continue;
    if (auto name = served(tag.name)) entry[&HistoryEntry::tags].push_back(std::move(*name));
  }
  if (const Status status = add_changes(call, commit, entry); !status.ok()) {
    const Error& error = status.error();
    if (!commit.at_shallow_cut() && !is_expected(error, call.repository) &&
        error.kind() != ErrorKind::kOutputTooLarge) {
      return error;
    }
    entry[&HistoryEntry::files].present().truncate(0);
    entry[&HistoryEntry::action] =
        served("Its changes cannot be listed: " + error.message()).value_or("");
  }
  return entry;
}

Status CommitEntries::add_changes(Call& call, const Commit& commit,
                                  Served<HistoryEntry>& entry) const {
  call.budget.label(label_if(commit.at_shallow_cut(), kShallow));
  if (commit.at_shallow_cut()) return missing("this shallow clone lacks its parent");
  const TreePair trees = TRY(history_->table()->trees_of(call.reader, commit));
  const auto files = entry[&HistoryEntry::files].present();
  size_t added = 0;
  size_t changed = 0;
  size_t deleted = 0;
  TRY(visit_changes(call.reader, trees, PathSet(), call.limits.output_max_bytes,
                    [&](std::string_view path, const Entry& before, const Entry& after) {
                      std::optional<ServedText> served = call.screen.path(path);
                      call.budget.label(label_if(!served, kPathsExcluded));
                      if (!served) return true;
                      ++(!before.exists() ? added : after.exists() ? changed : deleted);
                      files.push_back(std::move(*served));
                      return true;
                    }));
  entry[&HistoryEntry::action] = call.screen
                                     .text(concat(counted(added, "file"), " added, ", changed,
                                                  " changed, ", deleted, " deleted"))
                                     .value_or("");
  return {};
}

}  // namespace fossick
