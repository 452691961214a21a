// The layout of a segment of the history index. docs/index.md describes it.
#pragma once

#include <array>
#include <cstddef>

#include "base/bytes.hpp"
#include "base/quick_hash.hpp"
#include "odb/tree.hpp"

namespace fossick::index_format {

inline constexpr std::string_view kMagic = "fossick-history\n";
inline constexpr uint32_t kVersion = 1;
inline constexpr std::string_view kFileEnding = ".history";
inline constexpr size_t kBlockBytes = 16 * kKiB;
inline constexpr uint32_t kNone = UINT32_MAX;

// A larger blob, and a commit whose changed paths are longer, are left to be read cold.
inline constexpr size_t kMaxIndexedBytes = 64 * kMiB;
inline constexpr size_t kMaxIndexedTextBytes = 16 * kMiB;
// Shorter words of a binary file are mostly noise, and are left out.
inline constexpr size_t kShortestBinaryWord = 6;
// Every change of these kinds holds one of these words, which no text has.
inline constexpr std::string_view kUnreadWord = "\1";
inline constexpr std::string_view kBinaryWord = "\2";

constexpr bool is_word_byte(char c) { return is_letter(c) || is_digit(c) || c == '_'; }

enum Section : uint8_t {
  kIds,
  kIdSlots,
  kTrees,
  kCommits,
  kFirstParents,
  kOtherParents,
  kSummaries,
  kPeople,
  kCommitChanges,
  kChanges,
  kVersions,
  kPaths,
  kPathNames,
  kEdits,
  kWords,
  kWordNames,
  kPostings,
  kPackNames,
  kSectionCount,
};

struct Header {
  std::array<char, kMagic.size()> magic{};
  uint32_t version = kVersion;
  uint32_t id_bytes = 0;
  std::array<Range, kSectionCount> sections{};  // Within the body.
  uint64_t unlisted_commits = 0;
  uint64_t body_bytes = 0;
  uint64_t checksum = 0;  // Of all above.
};

struct CommitRow {
  static constexpr uint32_t kChangesListed = 1;

  uint64_t date = 0;
  uint32_t other_parents = kNone;
  uint32_t first_change = 0;  // In kCommitChanges. The next row has the end.
  uint32_t summary = kNone;
  uint32_t flags = 0;
};

// Sorted by path, and then by commit.
struct ChangeRow {
  enum Flag : uint8_t {
    kUnread = 1,  // Too large, absent or withheld.
    kBinary = 2,
    kFromParent = 4,   // A merge took the file from another parent, so it was not read either.
    kOtherParent = 8,  // It compares a merge with a later parent, and is only there for its edits.
    kTwoDiffs = 16,    // Its edits are followed by those that diff_without_indents() finds.
  };

  uint32_t commit = 0;
  uint32_t path = 0;
  uint32_t before = kNone;
  uint32_t after = kNone;
  uint32_t added = 0;
  uint32_t removed = 0;
  uint32_t edits = kNone;
  uint8_t mode_before = 0;
  uint8_t mode_after = 0;
  uint16_t flags = 0;
};

// Where the name and the list of a path or a word begin. The next row has their ends.
struct NameRow {
  uint32_t name = 0;
  uint32_t list = 0;
};

inline constexpr std::array kModes = {Mode::kAbsent, Mode::kFile, Mode::kExecutable, Mode::kSymlink,
                                      Mode::kSubmodule};

// Folds a sign into the lowest bit, so that small numbers of either sign stay short.
constexpr uint64_t fold_sign(int64_t number) {
  return number < 0 ? ~static_cast<uint64_t>(number) << 1 | 1 : static_cast<uint64_t>(number) << 1;
}
constexpr int64_t unfold_sign(uint64_t bits) {
  return static_cast<int64_t>((bits & 1) != 0 ? ~(bits >> 1) : bits >> 1);
}

// The lowest two bits of a posting: the word's count, unless it is another and follows.
inline constexpr std::array<int64_t, 3> kUsualCounts = {1, -1, 0};

inline uint64_t checksum_of(const Header& header) {
  return quick_hash({reinterpret_cast<const char*>(&header), offsetof(Header, checksum)});
}

}  // namespace fossick::index_format
