#include "pickaxe/change_table.hpp"

#include "base/mutex.hpp"
#include "diffcore/content.hpp"

namespace fossick {

Range ChangeTable::add(std::span<const Change> changes) {
  const auto first = static_cast<uint32_t>(rows_.size());
  for (const Change& change : changes) version_numbers_.prefetch(change.before.id.hash());
  for (const auto& [path, before, after] : changes) {
    rows_.push_back({intern(path), intern(before), intern(after)});
  }
  return {first, static_cast<uint32_t>(rows_.size())};
}

uint32_t ChangeTable::intern(std::string_view path) {
  return path_numbers_.find_or_add(
      std::hash<std::string_view>()(path), [&](uint32_t known) { return paths_[known] == path; },
      [&] { path_bytes_ += paths_.emplace_back(path).capacity(); });
}

ChangeTable::Side ChangeTable::intern(const Entry& entry) {
  const uint32_t number = version_numbers_.find_or_add(
      entry.id.hash(), [&](uint32_t known) { return versions_[known].id == entry.id; },
      [&] { versions_.push_back({entry.id}); });
  return {entry.mode, number};
}

Change ChangeTable::operator[](uint32_t number) const {
  const Row& row = rows_[number];
  return {paths_[row.path], entry_of(row.before), entry_of(row.after)};
}

void ChangeTable::request(Range changes) {
  for (const Row& row : std::span(rows_).subspan(changes.begin, changes.size())) {
    for (const Side side : {row.after, row.before}) {
      Version::State& state = versions_[side.version].state;
      if (!Entry{side.mode}.is_blob() || state != Version::State::kUnread) continue;
      state = Version::State::kRequested;
      requested_.push_back(side.version);
    }
  }
}

Status ChangeTable::read(ObjectReader& reader, const BlobMatcher& matcher) {
  const std::vector<uint32_t> numbers = std::exchange(requested_, {});
  std::vector<ObjectId> ids;
  ids.reserve(numbers.size());
  for (const uint32_t number : numbers) {
    ids.push_back(versions_[number].id);
    versions_[number].state = Version::State::kUnread;
  }
  Mutex mutex;
  failures_.clear();
  return reader.visit_blobs(
      ids,
      [&](const BlobVisit& visit) {
        const BlobMatcher::Finding finding = matcher.match(visit);
        if (visit.wanted) {
          Version& version = versions_[numbers[*visit.wanted]];
          version.state = Version::State::kRead;
          version.finding = finding;
        }
        return finding.is_empty();
      },
      [&](size_t index, const Error& error) {
        const Lock lock(mutex);
        failures_.emplace(numbers[index], error);
      });
}

Result<BlobMatcher::Finding> ChangeTable::finding_of(Side side, const BlobMatcher& matcher) const {
  const Version& version = versions_[side.version];
  if (side.mode == Mode::kAbsent) return BlobMatcher::Finding();
  if (side.mode == Mode::kSubmodule)
    return matcher.match({.wanted = 0, .bytes = submodule_text(version.id)});
  if (version.state != Version::State::kRead) return failures_.at(side.version);
  return version.finding;
}

Result<ChangeTable::Findings> ChangeTable::findings(uint32_t number,
                                                    const BlobMatcher& matcher) const {
  const BlobMatcher::Finding before = TRY(finding_of(rows_[number].before, matcher));
  return Findings{before, TRY(finding_of(rows_[number].after, matcher))};
}

size_t ChangeTable::memory() const {
  return vector_memory(rows_) + path_numbers_.memory() + vector_memory(paths_) + path_bytes_ +
         version_numbers_.memory() + vector_memory(versions_);
}

}  // namespace fossick
