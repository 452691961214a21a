#pragma once

#include "base/arena.hpp"
#include "base/hash_map.hpp"
#include "base/platform/folder.hpp"
#include "odb/tree.hpp"

namespace fossick {

// One path in git's staging file, or one side of a conflict. In a sparse file, an entry may stand
// for a whole folder, and then its path ends in a slash.
class StagedEntry {
 public:
  enum Flag : uint8_t { kAssumedUnchanged = 1, kSkipped = 2, kIntendedToAdd = 4 };

  std::string_view path;
  std::string_view record;  // As it is stored: the stamp, the mode and the id.
  Mode mode = Mode::kAbsent;
  uint8_t stage = 0;  // In a conflict: 1 for the base, 2 for ours and 3 for theirs.
  uint8_t flags = 0;

  static constexpr size_t kStampBytes = 40;

  bool has(Flag flag) const { return (flags & flag) != 0; }
  Entry entry() const { return {mode, ObjectId::from_raw(record.substr(kStampBytes))}; }
  // git keeps 32 bits of each number.
  uint32_t size() const { return load_be32(record, 36); }
  bool has_stamp(const FileStamp& stamp) const;
};

// The file `index`, in versions 2 to 4. It points into the bytes that it was parsed from.
struct StagingFile {
  // The second half of a split file: what to change in the first.
  struct Link {
    ObjectId base;
    std::string_view bitmaps;
  };

  std::vector<StagedEntry> entries;
  HashMap<std::string, ObjectId> trees;  // Those that git has stored, by folder, with its slash.
  std::optional<Link> link;
  std::unique_ptr<Arena> names = std::make_unique<Arena>();

  // An empty file has no entries. The checksum is left to has_right_checksum().
  static Result<StagingFile> parse(std::string_view bytes, HashKind hash);
  static bool has_right_checksum(std::string_view bytes, HashKind hash);

  // Joins the two halves of a split file. This then points into `base` too.
  Status join(const StagingFile& base);
  // Fails unless the paths are in order, and stay within the checkout.
  Status check_paths() const;
};

// True if a segment of the path is `.git`, in any case.
bool has_git_segment(std::string_view path);

}  // namespace fossick
