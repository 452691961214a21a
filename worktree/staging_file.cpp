#include "worktree/staging_file.hpp"

#include "base/c_quote.hpp"
#include "base/digest.hpp"
#include "base/strings.hpp"

namespace fossick {
namespace {

constexpr int64_t kNanoseconds = 1'000'000'000;
constexpr size_t kLongestStagedPath = 16 * kKiB;

Error cut_short() { return corrupt("it is cut short"); }

uint32_t load_be16(std::string_view bytes, size_t offset) {
  return uint32_t{byte_at(bytes, offset)} << 8 | byte_at(bytes, offset + 1);
}

Mode staged_mode(uint32_t bits) {
  const auto kind = static_cast<Mode>(bits & 0170000);
  if (kind == Mode::kFolder || kind == Mode::kSymlink || kind == Mode::kSubmodule) return kind;
  return (bits & 0100) != 0 ? Mode::kExecutable : Mode::kFile;
}

// In version 4, a path is the end of the one before it, replaced.
Result<std::string_view> take_short_path(std::string_view& rest, std::string_view last,
                                         Arena& names) {
  const std::optional<uint64_t> dropped = take_offset_varint(rest);
  const size_t size = rest.find('\0');
  if (!dropped || *dropped > last.size() || size == kNotFound) return cut_short();
  last.remove_suffix(*dropped);
  if (last.size() + size > kLongestStagedPath) return corrupt("a path is too long");
  const std::span<char> path = names.make_array<char>(last.size() + size);
  std::ranges::copy(take_until(rest, '\0'), std::ranges::copy(last, path.begin()).out);
  return std::string_view(path);
}

Status take_entry(std::string_view& rest, uint32_t version, size_t id_bytes, StagingFile& file) {
  const size_t record_bytes = StagedEntry::kStampBytes + id_bytes;
  if (rest.size() < record_bytes + 4) return cut_short();
  const uint32_t bits = load_be16(rest, record_bytes);
  const bool is_extended = (bits & 0x4000) != 0;
  const uint32_t more = is_extended ? load_be16(rest, record_bytes + 2) : 0;
  if ((more & ~0x6000U) != 0) return invalid("an entry has flags that Fossick does not know");
  StagedEntry entry{.record = rest.substr(0, record_bytes),
                    .mode = staged_mode(load_be32(rest, 24)),
                    .stage = static_cast<uint8_t>(bits >> 12 & 3)};
  if ((bits & 0x8000) != 0) entry.flags |= StagedEntry::kAssumedUnchanged;
  if ((more & 0x4000) != 0) entry.flags |= StagedEntry::kSkipped;
  if ((more & 0x2000) != 0) entry.flags |= StagedEntry::kIntendedToAdd;

  const size_t start = record_bytes + (is_extended ? 4 : 2);
  if (version == 4) {
    rest.remove_prefix(start);
    entry.path = TRY(
        take_short_path(rest, file.entries.empty() ? "" : file.entries.back().path, *file.names));
  } else {
    constexpr uint32_t kLong = 0xfff;
    const size_t end = (bits & kLong) < kLong ? start + (bits & kLong) : rest.find('\0', start);
    if (end >= rest.size() || (end + 8) / 8 * 8 > rest.size()) return cut_short();
    entry.path = rest.substr(start, end - start);
    rest.remove_prefix((end + 8) / 8 * 8);
  }
  file.entries.push_back(entry);
  return {};
}

// Each folder has its name, its numbers of entries and of subfolders, and then those folders.
Status read_stored_trees(std::string_view rest, size_t id_bytes, StagingFile& file) {
  std::string path;
  std::vector<std::pair<size_t, size_t>> open = {{0, 1}};  // A path's size, and its unread folders.
  while (!rest.empty()) {
    while (!open.empty() && open.back().second == 0) open.pop_back();
    if (open.empty()) return corrupt("its list of trees is damaged");
    --open.back().second;
    path.resize(open.back().first);
    append(path, take_until(rest, '\0'), open.size() > 1 ? "/" : "");
    const bool is_stored = !take_until(rest, ' ').starts_with('-');
    const std::optional<uint32_t> folders = parse_number<uint32_t>(take_line(rest));
    if (!folders || (is_stored && rest.size() < id_bytes) || path.size() > kLongestStagedPath)
      return corrupt("its list of trees is damaged");
    if (is_stored) file.trees[path] = ObjectId::from_raw(rest.substr(0, id_bytes));
    rest.remove_prefix(is_stored ? id_bytes : 0);
    open.emplace_back(path.size(), *folders);
  }
  return {};
}

// An extension that begins with a capital may be passed over.
Status take_extension(std::string_view& rest, size_t id_bytes, StagingFile& file) {
  if (rest.size() < 8 || load_be32(rest, 4) > rest.size() - 8) return cut_short();
  const std::string_view name = rest.substr(0, 4);
  const std::string_view data = rest.substr(8, load_be32(rest, 4));
  rest.remove_prefix(8 + data.size());
  if (name == "TREE") return read_stored_trees(data, id_bytes, file);
  if (name == "link") {
    if (data.size() < id_bytes) return cut_short();
    if (data.find_first_not_of('\0') < id_bytes)
      file.link = {ObjectId::from_raw(data.substr(0, id_bytes)), data.substr(id_bytes)};
  } else if (name != "sdir" && (name.front() < 'A' || name.front() > 'Z')) {
    return invalid("it needs the extension ", c_quote(name, true), ", which Fossick does not know");
  }
  return {};
}

// An EWAH bitmap: each marker word has a run of equal words, and the number of plain ones after it.
Result<std::vector<bool>> take_bitmap(std::string_view& rest, size_t size) {
  std::vector<bool> bits(size);
  if (rest.empty()) return bits;
  if (rest.size() < 12 || load_be32(rest, 4) > (rest.size() - 12) / 8) return cut_short();
  const size_t words = load_be32(rest, 4);
  size_t at = 0;
  for (size_t word = 0, plain = 0; word < words && at < size; ++word) {
    const uint64_t value = load_be64(rest, 8 + 8 * word);
    const size_t end = std::min(size, at + 64 * (plain > 0 ? 1 : value >> 1 & UINT32_MAX));
    for (size_t bit = 0; at < end; ++at, ++bit)
      bits[at] = (value >> (plain > 0 ? bit : 0) & 1) != 0;
    plain = plain > 0 ? plain - 1 : value >> 33;
  }
  rest.remove_prefix(12 + 8 * words);
  return bits;
}

constexpr auto kStagedOrder = [](const StagedEntry& entry) {
  return std::pair(entry.path, entry.stage);
};

bool stays_within(const StagedEntry& entry) {
  std::string_view rest = entry.path;
  if (skip_suffix(rest, "/") != (entry.mode == Mode::kFolder) || rest.empty() || rest.back() == '/')
    return false;
  for (char last = '/'; const char& c : rest) {
    if (c == '\0' || (c == '/' && last == '/')) return false;
    if (std::exchange(last, c) != '/' || c != '.') continue;
    std::string_view segment(&c, rest.end());
    segment = take_until(segment, '/');
    if (segment == "." || segment == ".." || has_git_segment(segment)) return false;
  }
  return true;
}

}  // namespace

bool StagedEntry::has_stamp(const FileStamp& stamp) const {
  const auto has_time = [this](size_t offset, int64_t time) {
    const uint32_t fraction = load_be32(record, offset + 4);  // Some programs write none.
    return load_be32(record, offset) == static_cast<uint32_t>(time / kNanoseconds) &&
           (fraction == 0 || fraction == time % kNanoseconds);
  };
  return size() == static_cast<uint32_t>(stamp.size) && has_time(8, stamp.modified_ns) &&
         has_time(0, stamp.changed_ns) &&
         load_be32(record, 20) == static_cast<uint32_t>(stamp.inode);
}

Result<StagingFile> StagingFile::parse(std::string_view bytes, HashKind hash) {
  StagingFile file;
  if (bytes.empty()) return file;
  if (bytes.size() < 12 + raw_size(hash) || !bytes.starts_with("DIRC"))
    return corrupt("it is no staging file");
  const uint32_t version = load_be32(bytes, 4);
  if (version < 2 || version > 4) return invalid("it has version ", version, ", and not 2, 3 or 4");
  std::string_view rest = bytes.substr(12, bytes.size() - 12 - raw_size(hash));
  const size_t count = load_be32(bytes, 8);
  if (count > rest.size() / StagedEntry::kStampBytes) return cut_short();
  file.entries.reserve(count);
  while (file.entries.size() < count) TRY(take_entry(rest, version, raw_size(hash), file));
  while (!rest.empty()) TRY(take_extension(rest, raw_size(hash), file));
  return file;
}

// With index.skipHash, git writes zeros.
bool StagingFile::has_right_checksum(std::string_view bytes, HashKind hash) {
  return bytes.size() < raw_size(hash) ||
         bytes.find_first_not_of('\0', bytes.size() - raw_size(hash)) == kNotFound ||
         ends_in_own_digest(hash, bytes);
}

// This half's first entries replace some of the base's, whose paths they take. The rest are added.
Status StagingFile::join(const StagingFile& base) {
  std::string_view bitmaps = link.value().bitmaps;
  const std::vector<bool> deleted = TRY(take_bitmap(bitmaps, base.entries.size()));
  const std::vector<bool> replaced = TRY(take_bitmap(bitmaps, base.entries.size()));
  std::vector<StagedEntry> kept;
  std::span<const StagedEntry> added = entries;
  for (size_t i = 0; i < base.entries.size(); ++i) {
    StagedEntry entry = base.entries[i];
    if (replaced[i]) {
      if (added.empty()) return cut_short();
      entry = added.front();
      entry.path = base.entries[i].path;
      added = added.subspan(1);
    }
    if (!deleted[i]) kept.push_back(entry);
  }
  std::vector<StagedEntry> all;
  std::ranges::set_union(added, kept, std::back_inserter(all), {}, kStagedOrder, kStagedOrder);
  entries = std::move(all);
  return {};
}

Status StagingFile::check_paths() const {
  if (std::ranges::adjacent_find(entries, std::greater_equal(), kStagedOrder) != entries.end())
    return corrupt("its paths are not in order");
  if (!std::ranges::all_of(entries, stays_within))
    return corrupt("a path leads out of the checkout");
  return {};
}

bool has_git_segment(std::string_view path) {
  while (!path.empty()) {
    if (equal_ignoring_case(take_until(path, '/'), ".git")) return true;
  }
  return false;
}

}  // namespace fossick
