// What the requests and pages of several tools have in common.
//
// A request mirrors a tool's arguments. An empty string or list counts as omitted. A revision is
// "head", which is the default, a commit id or, with `revision_names`, a name. An optional flag is
// on by default for a live reader. With a cursor, all else is optional.
//
// A page mirrors the JSON that the tool serves. All its text is valid UTF-8, and has passed the
// screen. A name that holds a secret is absent.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace fossick {

struct PageBase {
  std::vector<std::string> labels;         // Limitations of this page, sorted.
  std::optional<std::string> next_cursor;  // Present exactly when more remains.
};

// Which bytes of a longer text a page holds. `end` is excluded.
struct Piece {
  uint64_t start = 0;
  uint64_t end = 0;
  uint64_t total = 0;
};

// Lines of a file, counted from 1. Both ends are included.
struct LineSpan {
  uint64_t start = 0;
  uint64_t end = 0;
};

// The commits that `to` reaches, and `from` does not.
struct CommitRange {
  std::string from;
  std::string to;
};

struct Person {
  std::string name;
  std::string email;
  std::optional<std::string> date;
};

// When and why a commit was made.
struct CommitNote {
  std::optional<std::string> date;
  std::optional<std::string> subject;
  bool subject_withheld = false;
  bool subject_truncated = false;
  std::optional<Person> author;  // Only with the option `authors`.
};

struct CommitInfo : CommitNote {
  std::string commit;
  std::vector<std::string> parents;
  std::optional<uint64_t> parent_count;  // Only if there are too many to list them all.
};

}  // namespace fossick
