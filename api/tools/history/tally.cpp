#include "api/tools/history/tally.hpp"

#include "api/tools/history/commits.hpp"

namespace fossick {
namespace {

// "." for a file at the root.
std::string folder_at_depth(std::string_view path, size_t depth) {
  size_t end = 0;
  for (size_t slash = path.find('/'); slash != kNotFound && depth-- > 0;
       slash = path.find('/', slash + 1))
    end = slash;
  return end == 0 ? "." : std::string(path.substr(0, end));
}

std::string month_of(const Commit& commit) {
  const std::string date = CommitTime{commit.date(), 0}.iso8601().value_or("");
  return date.substr(0, date.rfind('-'));
}

}  // namespace

Tally::Tally(const Call& call, const WalkRequest& walk, std::string_view by, size_t depth)
    : walk_(walk), by_(by), depth_(depth), paths_(walk.select_paths(call.screen)) {}

// As in git, a merge has no changes unless only first parents are followed.
Status Tally::complete(Call& call, ObjectReader& reader, const Commit& commit,
                       Pending& pending) const {
  if (pending.is_complete || (commit.parents().size() > 1 && !walk_.first_parent)) return {};
  if (!pending.list) {
    ChangeList::Settings settings = walk_.change_settings();
    settings.summary = true;
    settings.attributes = call.attributes;
    if (by_ == "partner") settings.paths.clear();
    pending.list = TRY(ChangeList::of_commit(reader, *call.commits, call.screen, call.limits,
                                             commit, std::move(settings)));
  }
  TRY(pending.list->prepare(reader));
  TRY(pending.list->list_entries(reader, pending.files));
  pending.labels = pending.list->labels();
  for (const DiffFile& file : pending.files) {
    if (file.withheld)
      pending.labels |=
          label_if(true, file.withheld == "too-large" ? kLargeFilesSkipped : kPathsExcluded);
  }
  pending.list.reset();
  pending.is_complete = true;
  return {};
}

void Tally::add_to_row(const Screen& screen, const std::string& key, const Commit& commit,
                       LineCounts counts) {
  auto known = numbers_.find(key);
  if (known == numbers_.end()) {
    std::optional<ServedText> served = screen.text(key);
    if (!served) return;
    known = numbers_.emplace(key, static_cast<uint32_t>(rows_.size())).first;
    rows_.push_back({.key = std::move(*served), .last = &commit});
  }
  Row& row = rows_[known->second];
  if (std::exchange(row.counted, &commit) != &commit) ++row.commits;
  row.added += counts.added.value_or(0);
  row.removed += counts.removed.value_or(0);
  if (commit.date() > row.last->date()) row.last = &commit;
}

Status Tally::add(Call& call, const Commit& commit, const Pending& pending) {
  labels_ |= pending.labels;
  std::optional<std::string> shared_key;
  if (by_ == "month") shared_key = month_of(commit);
  if (by_ == "author") {
    const CommitSummary summary = TRY(call.commits->table()->summarise(call.reader, commit));
    const auto person = TRY(person_of(*call.commits, call.reader, call.screen, summary.author));
    shared_key = person ? (*person)->name : "(withheld)";
  }
  if (shared_key) add_to_row(call.screen, *shared_key, commit, {});
  for (const DiffFile& file : pending.files) {
    const LineCounts counts = file.counts.value_or(LineCounts());
    if (!file.path) continue;
    if (shared_key) {
      add_to_row(call.screen, *shared_key, commit, counts);
    } else if (by_ == "folder") {
      add_to_row(call.screen, folder_at_depth(*file.path, depth_), commit, counts);
    } else if (by_ == "file" || !paths_.visits(*file.path, Mode::kFile)) {
      add_to_row(call.screen, *file.path, commit, counts);
    }
  }
  return {};
}

Result<const std::vector<Tally::Row>*> Tally::sum_up(Call& call, Commit::List commits) {
  constexpr size_t kCommitsPerRound = 2048;
  while (added_commits_ < commits.size()) {
    const Commit::List rest = commits.subspan(added_commits_);
    if (pending_.empty()) pending_.resize(std::min(rest.size(), kCommitsPerRound));
    // The last is the next, so that it can be dropped once it is added.
    TRY(call.reader.for_each(pending_.size(), std::clamp<size_t>(pending_.size() / 16, 1, 64),
                             [&](ObjectReader& own, size_t i) {
                               return complete(call, own, *rest[i],
                                               pending_.rbegin()[static_cast<ptrdiff_t>(i)]);
                             }));
    for (; !pending_.empty(); pending_.pop_back(), ++added_commits_)
      TRY(add(call, *commits[added_commits_], pending_.back()));
  }
  if (!std::exchange(numbers_, {}).empty()) {
    std::ranges::sort(rows_, [this](const Row& a, const Row& b) {
      if (by_ == "month")
        return std::pair(a.key->size(), *a.key) > std::pair(b.key->size(), *b.key);
      return a.commits != b.commits ? a.commits > b.commits : *a.key < *b.key;
    });
  }
  return &rows_;
}

size_t Tally::memory() const {
  size_t bytes = vector_memory(rows_) + table_memory(numbers_) + vector_memory(pending_);
  for (const Row& row : rows_) bytes += row.key->capacity();
  return bytes;
}

}  // namespace fossick
