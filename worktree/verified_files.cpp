#include "worktree/verified_files.hpp"

#include "base/quick_hash.hpp"
#include "base/strings.hpp"

namespace fossick {
namespace {

// After this comes a hash table of keys, in which 0 is an empty slot. Damage can only lose a key.
constexpr std::string_view kVerifiedHeader = "fossick-files 1\n";

}  // namespace

VerifiedFiles::Key VerifiedFiles::key_of(const StagedEntry& entry, const FileStamp& stamp) {
  const std::array<uint64_t, 5> facts = {
      stamp.size, stamp.inode, static_cast<uint64_t>(stamp.modified_ns),
      static_cast<uint64_t>(stamp.changed_ns),
      quick_hash(entry.record.substr(StagedEntry::kStampBytes), quick_hash(entry.path))};
  return std::max<Key>(quick_hash({reinterpret_cast<const char*>(facts.data()), sizeof facts}), 1);
}

std::string_view VerifiedFiles::slots() const {
  std::string_view bytes = (*file_.get([this] {
                             Result<FileBytes> file = FileBytes::open(path_);
                             return file.ok() ? file.take() : FileBytes();
                           }))->view();
  return skip_prefix(bytes, kVerifiedHeader) ? bytes : "";
}

bool VerifiedFiles::contains(Key key) const {
  constexpr size_t kMaxProbes = 64;
  const std::string_view table = slots();
  const size_t count = table.size() / sizeof key;
  for (size_t probe = 0; count > 0 && probe < kMaxProbes; ++probe) {
    const auto held = load_little_endian<Key>(table, (key / 2 + probe) % count * sizeof key);
    if (held == key || held == 0) return held == key;
  }
  return false;
}

// A file system that stores no fractions may count in steps of two seconds.
bool VerifiedFiles::may_remember(const FileStamp& stamp) const {
  constexpr int64_t kSecond = 1'000'000'000;
  const int64_t tick = stamp.changed_ns % kSecond == 0 ? 2 * kSecond : kSecond / 50;
  return stamp.changed_ns < start_ns_ - tick;
}

void VerifiedFiles::save(std::vector<Key> keys, bool keeps_old) const {
  if (path_.empty()) return;
  for (size_t at = 0; keeps_old && at + sizeof(Key) <= slots().size(); at += sizeof(Key)) {
    if (const auto key = load_little_endian<Key>(slots(), at)) keys.push_back(key);
  }
  std::vector<Key> table(2 * keys.size() + 1);
  for (const Key key : keys) {
    size_t slot = key / 2 % table.size();
    while (table[slot] != 0 && table[slot] != key) slot = (slot + 1) % table.size();
    table[slot] = key;
  }
  std::string bytes(kVerifiedHeader);
  for (const Key key : table) append_little_endian(bytes, key);
  std::ignore = make_folders(std::string(folder_part(path_)));
  std::ignore = write_new_file(path_, bytes);
}

}  // namespace fossick
