#include "index/segment_writer.hpp"

#include <ranges>

#include "index/segment_file.hpp"

namespace fossick {

using namespace index_format;  // NOLINT(*-using-namespace): this file is the format's writer.

namespace {

template <class Row>
void append_row(std::string& section, const Row& row) {
  static_assert(std::has_unique_object_representations_v<Row>);
  section.append(reinterpret_cast<const char*>(&row), sizeof row);
}

uint32_t offset_of_end(const std::string& section) { return static_cast<uint32_t>(section.size()); }

uint8_t mode_number(Mode mode) {
  return static_cast<uint8_t>(std::ranges::find(kModes, mode) - kModes.begin());
}

}  // namespace

uint32_t SegmentWriter::Names::number_of(std::string_view name) {
  return numbers_.find_or_add(
      quick_hash(name), [&](uint32_t known) { return (*this)[known] == name; },
      [&] { ranges_.push_back(append_slice(text_, name)); });
}

uint32_t SegmentWriter::append_counted(Section section, std::string_view bytes) {
  std::string& out = sections_.at(section);
  const uint32_t offset = offset_of_end(out);
  append_size_varint(out, bytes.size());
  out += bytes;
  return offset;
}

uint32_t SegmentWriter::add_summary(const CommitDigest::Summary& summary) {
  const std::string person = summary.author.substr(0, summary.author.rfind('>') + 1);
  if (!people_.contains(person)) people_[person] = append_counted(kPeople, person);
  std::string bytes;
  append_size_varint(bytes, fold_sign(summary.zone));
  append_size_varint(bytes, people_[person]);
  append(bytes, summary.author.substr(person.size()), '\n', summary.subject);
  return append_counted(kSummaries, bytes);
}

void SegmentWriter::add_words(std::string_view words, uint32_t place) {
  while (!words.empty()) {
    const uint32_t word = words_.number_of(take_line(words));
    const uint64_t count = take_size_varint(words).value();
    Postings& postings = word < postings_.size() ? postings_[word] : postings_.emplace_back();
    const auto kind = static_cast<size_t>(std::ranges::find(kUsualCounts, unfold_sign(count)) -
                                          kUsualCounts.begin());
    posting_bytes_ -= postings.bytes.capacity();
    append_size_varint(postings.bytes,
                       uint64_t{place - std::exchange(postings.last_place, place)} << 2 | kind);
    if (kind == kUsualCounts.size()) append_size_varint(postings.bytes, count);
    posting_bytes_ += postings.bytes.capacity();
  }
}

void SegmentWriter::add_file(const CommitDigest::FileDigest& file) {
  const auto version_of = [this](const Entry& entry) {
    return entry.exists() ? versions_.number_of(entry.id.raw()) : kNone;
  };
  changes_.push_back({static_cast<uint32_t>(ids_.size()), paths_.number_of(file.path),
                      version_of(file.before), version_of(file.after), file.lines.added,
                      file.lines.removed,
                      file.edits ? append_slice(sections_[kEdits], *file.edits).begin : kNone,
                      mode_number(file.before.mode), mode_number(file.after.mode), file.flags});
  if ((file.flags & ChangeRow::kOtherParent) == 0) add_words(file.words, places_++);
}

void SegmentWriter::add(const ObjectId& id, const CommitDigest& digest) {
  commits_.push_back({.date = digest.date,
                      .first_change = places_,
                      .summary = digest.summary ? add_summary(*digest.summary) : kNone,
                      .flags = digest.changes ? CommitRow::kChangesListed : 0U});
  unlisted_commits_ += digest.changes ? 0 : 1;
  for (const auto& file :
       digest.changes ? *digest.changes : std::span<const CommitDigest::FileDigest>())
    add_file(file);
  sections_[kTrees] += digest.tree.raw();
  parents_.push_back(digest.parents);
  ids_.push_back(id);
}

size_t SegmentWriter::memory() const {
  constexpr size_t kBytesPerCommit = 256;
  return ids_.size() * kBytesPerCommit + sections_[kEdits].size() + vector_memory(changes_) +
         paths_.memory() + versions_.memory() + words_.memory() +
         postings_.size() * sizeof(Postings) + posting_bytes_;
}

void SegmentWriter::lay_out_commits() {
  Names numbers;
  std::vector<uint32_t> slots(2 * ids_.size(), kNone);
  for (const ObjectId& id : ids_) {
    size_t slot = load_little_endian<uint32_t>(id.raw(), 0);
    while (slots[slot % slots.size()] != kNone) ++slot;
    slots[slot % slots.size()] = numbers.number_of(id.raw());
  }
  for (const uint32_t slot : slots) append_row(sections_[kIdSlots], slot);
  for (auto&& [row, parents] : std::views::zip(commits_, parents_)) {
    append_row(sections_[kFirstParents],
               parents.empty() ? kNone : numbers.number_of(parents.front().raw()));
    std::string others;
    for (const ObjectId& parent : parents | std::views::drop(1))
      append_size_varint(others, numbers.number_of(parent.raw()));
    if (!others.empty()) row.other_parents = append_counted(kOtherParents, others);
    append_row(sections_[kCommits], row);
  }
  append_row(sections_[kCommits], CommitRow{.first_change = places_});
  for (uint32_t number = 0; number < numbers.size(); ++number) sections_[kIds] += numbers[number];
}

// A path's changes and versions lie together, so that its log or its blame touches few blocks.
void SegmentWriter::lay_out_changes() {
  std::vector sorted(std::from_range, std::views::iota(0U, paths_.size()));
  std::ranges::sort(sorted, {}, [this](uint32_t path) { return paths_[path]; });
  std::vector<std::vector<uint32_t>> of_path(paths_.size());
  for (uint32_t i = 0; i < changes_.size(); ++i) of_path[changes_[i].path].push_back(i);

  std::vector<uint32_t> new_versions(versions_.size(), kNone);
  uint32_t version_count = 0;
  const auto renumber = [&](uint32_t& version) {
    if (version == kNone) return;
    if (new_versions[version] == kNone) {
      new_versions[version] = version_count++;
      sections_[kVersions] += versions_[version];
    }
    version = new_versions[version];
  };
  std::vector<uint32_t> new_numbers(changes_.size());
  uint32_t count = 0;
  for (uint32_t path = 0; path < sorted.size(); ++path) {
    append_row(sections_[kPaths], NameRow{offset_of_end(sections_[kPathNames]), count});
    sections_[kPathNames] += paths_[sorted[path]];
    for (const uint32_t number : of_path[sorted[path]]) {
      ChangeRow row = changes_[number];
      row.path = path;
      renumber(row.before);
      renumber(row.after);
      append_row(sections_[kChanges], row);
      new_numbers[number] = count++;
    }
  }
  append_row(sections_[kPaths], NameRow{offset_of_end(sections_[kPathNames]), count});
  for (uint32_t i = 0; i < changes_.size(); ++i) {
    if ((changes_[i].flags & ChangeRow::kOtherParent) == 0)
      append_row(sections_[kCommitChanges], new_numbers[i]);
  }
}

void SegmentWriter::lay_out_words() {
  sections_[kWordNames] = "\n";
  for (uint32_t word = 0; word <= words_.size(); ++word) {
    append_row(sections_[kWords],
               NameRow{offset_of_end(sections_[kWordNames]), offset_of_end(sections_[kPostings])});
    if (word == words_.size()) break;
    append(sections_[kWordNames], words_[word], '\n');
    sections_[kPostings] += postings_.front().bytes;
    postings_.pop_front();
  }
}

std::string SegmentWriter::finish(HashKind hash, std::string pack_names) && {
  lay_out_words();
  words_ = {};
  lay_out_changes();
  lay_out_commits();
  sections_[kPackNames] = std::move(pack_names);
  return SegmentFile::assemble(std::move(sections_), hash, unlisted_commits_);
}

}  // namespace fossick
