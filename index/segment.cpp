#include "index/segment.hpp"

#include <ranges>

namespace fossick {

using namespace index_format;  // NOLINT(*-using-namespace): this file is the format's reader.

Result<std::shared_ptr<const Segment>> Segment::open(FileBytes bytes, HashKind hash) {
  std::unique_ptr<SegmentFile> file = TRY(SegmentFile::open(bytes.view(), hash));
  return std::make_shared<const Segment>(std::move(bytes), std::move(file), hash);
}

Segment::Segment(FileBytes bytes, std::unique_ptr<SegmentFile> file, HashKind hash)
    : bytes_(std::move(bytes)),
      file_(std::move(file)),
      id_bytes_(raw_size(hash)),
      commit_count_(file_->count<uint32_t>(kFirstParents)) {}

std::optional<uint32_t> Segment::find(const ObjectId& id) const {
  const size_t slots = file_->count<uint32_t>(kIdSlots);
  const size_t start = load_little_endian<uint32_t>(id.raw(), 0);
  for (size_t probe = 0; probe < slots; ++probe) {
    const auto number = file_->row<uint32_t>(kIdSlots, (start + probe) % slots);
    if (number >= commit_count_) break;
    if (this->id(number) == id) return number;
  }
  return std::nullopt;
}

void Segment::parents(uint32_t commit, const CommitRow& row, std::vector<uint32_t>& out) const {
  out.clear();
  if (const uint32_t first = first_parent(commit); first != kNone) out.push_back(first);
  if (row.other_parents == kNone) return;
  for (std::string_view rest = file_->counted_bytes(kOtherParents, row.other_parents);
       !rest.empty();)
    out.push_back(checked_parent(commit, file_->take_number(rest)));
}

std::optional<Segment::Summary> Segment::summary(uint32_t commit) const {
  const CommitRow row = this->commit(commit);
  if (row.summary == kNone) return std::nullopt;
  std::string_view rest = file_->counted_bytes(kSummaries, row.summary);
  Summary summary{
      CommitTime{row.date, static_cast<int32_t>(unfold_sign(file_->take_number(rest)))}};
  summary.author = file_->counted_bytes(kPeople, file_->take_number(rest));
  summary.author_time = take_line(rest);
  summary.subject = rest;
  return summary;
}

std::optional<Range> Segment::places_of(uint32_t commit) const {
  const CommitRow row = this->commit(commit);
  if ((row.flags & CommitRow::kChangesListed) == 0) return std::nullopt;
  return Range{row.first_change, this->commit(commit + 1).first_change};
}

Entry Segment::entry(uint8_t mode, uint32_t version) const {
  if (mode >= kModes.size()) file_->fail();
  return mode == 0 ? Entry() : Entry{kModes.at(mode), id_in(kVersions, version)};
}

FileChange Segment::expand(const ChangeRow& row) const {
  FileChange change{{std::string(path(row.path).name), before(row), after(row)}};
  if ((row.flags & (ChangeRow::kUnread | ChangeRow::kFromParent)) == 0)
    change.lines = ChangedLines{row.added, row.removed, (row.flags & ChangeRow::kBinary) != 0};
  return change;
}

Segment::Path Segment::path(uint32_t number) const {
  const auto row = file_->row<NameRow>(kPaths, number);
  const auto next = file_->row<NameRow>(kPaths, size_t{number} + 1);
  if (next.list < row.list) file_->fail();
  return {file_->bytes(kPathNames, row.name, next.name - row.name), {row.list, next.list}};
}

uint32_t Segment::lower_bound(std::string_view name) const {
  const auto numbers = std::views::iota(0U, path_count());
  return *std::ranges::lower_bound(numbers, name, {},
                                   [this](uint32_t number) { return path(number).name; });
}

void Segment::visit_paths_near(const PathSet& paths,
                               FunctionRef<void(uint32_t, Path)> visit) const {
  std::vector<std::string> prefixes;
  for (uint32_t node = 0; node < paths.nodes().size(); ++node) {
    if (paths.nodes()[node].selects(Mode::kSubmodule)) prefixes.push_back(paths.path_of(node));
  }
  std::ranges::sort(prefixes);
  uint32_t number = 0;
  for (const std::string& prefix : prefixes) {
    for (number = std::max(number, lower_bound(prefix));
         number < path_count() && path(number).name.starts_with(prefix); ++number)
      visit(number, path(number));
  }
}

std::optional<std::vector<Edit>> Segment::edits(uint32_t commit, std::string_view name,
                                                const ObjectId& before, bool heeds_indents) const {
  const uint32_t number = lower_bound(name);
  if (number == path_count() || path(number).name != name) return std::nullopt;
  const Range changes = path(number).changes;
  const auto commit_of = [this](uint32_t each) { return change(each).commit; };
  for (const uint32_t each : std::ranges::equal_range(std::views::iota(changes.begin, changes.end),
                                                      commit, {}, commit_of)) {
    const ChangeRow row = change(each);
    if (row.edits == kNone || this->before(row).id != before) continue;
    std::vector<Edit> edits;
    Edit last;
    std::string_view rest = file_->counted_bytes(kEdits, row.edits);
    if (!heeds_indents && (row.flags & ChangeRow::kTwoDiffs) != 0)
      rest = file_->counted_bytes(kEdits, file_->offset_after(kEdits, rest));
    for (; !rest.empty(); edits.push_back(last)) {
      const auto take = [&] { return static_cast<uint32_t>(file_->take_number(rest)); };
      const uint32_t unchanged = take();
      last.before = {last.before.end + unchanged, last.before.end + unchanged + take()};
      last.after = {last.after.end + unchanged, last.after.end + unchanged + take()};
    }
    return edits;
  }
  return std::nullopt;
}

}  // namespace fossick
