// What the tools that walk through commits have in common.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "fossick/tools/diff.hpp"

namespace fossick {

// Which commits count, beside a request's range, paths, dates and message.
struct WalkOptions {
  bool all = false;
  std::string merges;  // "none" or "only".
  std::string author;
  std::vector<std::string> status;
  std::optional<bool> renames;
  bool reverse = false;
  std::vector<std::string> include;  // "body", "changes", "patch", "refs" or "committer".
  bool regex = false;
  bool ignore_case = false;
  std::optional<bool> glob;

  // The rest is for the commands, and not for models.
  std::vector<std::string>
      revisions;         // In place of the range: full ids, with ^ before those to exclude.
  bool no_walk = false;  // Lists only those, in their order.
  std::string order;  // "topo", "date" or "walk". The last is as none, but walks to the end first.
  bool stops_at_since = false;
  std::string committer;
  bool inverts_message = false;
  std::optional<int64_t> skip;  // It and `take` count commits before any diff of them.
  std::optional<int64_t> take;
  std::optional<int64_t> context;
  ChangeStyle style;
  bool stored = false;          // Each commit gains `stored`.
  bool without_people = false;  // No commit gains `author`.
  bool ids_only = false;        // Nor a date or a subject.
  bool full_history = false;
  bool keeps_merges = false;  // Whatever `status` is.
  std::optional<int64_t> min_parents;
  std::optional<int64_t> max_parents;
  std::vector<std::string> more_messages;  // Each must match too.
  std::string mailmap;                     // Its text, in place of the pin's.
};

// What `include` adds to a commit. One that does not fit a page is repeated on the next, with the
// rest.
struct CommitExtras {
  bool continued = false;
  std::optional<Person> committer;
  std::optional<std::vector<std::string>> refs;
  std::optional<std::string> body;
  std::optional<Piece> body_piece;
  std::optional<std::vector<DiffFile>> changes;
  std::optional<std::vector<DiffFile>> patch;
  std::optional<std::string>
      stored;  // Its headers and message, as far as they may be served. Not in JSON.
};

}  // namespace fossick
