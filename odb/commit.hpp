// Commits and tags, as views over their bytes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/object_id.hpp"
#include "base/result.hpp"

namespace fossick {

// What a walk needs of a commit.
class CommitHeader {
 public:
  static Result<CommitHeader> parse(std::string_view commit, HashKind hash);

  const ObjectId& tree() const { return tree_; }
  size_t parent_count() const { return parent_lines_.size() / parent_line_size(); }
  // Returns nullopt if the id is not hexadecimal.
  std::optional<ObjectId> parent(size_t index) const;

  // The date that orders a log. git parses it by other rules than the date that it prints.
  uint64_t order_date() const { return order_date_; }

 private:
  size_t parent_line_size() const;

  ObjectId tree_;
  std::string_view parent_lines_;
  uint64_t order_date_ = 0;
};

// A date and its time zone.
struct CommitTime {
  uint64_t seconds = 0;
  int32_t zone = 0;  // As written: 530 stands for +05:30.

  // As git's %cI. Returns nullopt for a local time before 1970, which git cannot print.
  std::optional<std::string> iso8601() const;
};

// An author, a committer or a tagger.
struct Identity {
  std::string_view name;
  std::string_view email;
  std::optional<CommitTime> time;  // Absent where git prints no date.

  // Borrows a header's value. All is empty if it has no address.
  static Identity parse(std::string_view line);
};

// A commit's people, date and message. The `encoding` header is applied, but invalid UTF-8 may
// remain.
class CommitText {
 public:
  // Borrows `commit`.
  explicit CommitText(std::string_view commit);
  CommitText(const CommitText&) = delete;
  CommitText& operator=(const CommitText&) = delete;
  ~CommitText() = default;

  std::optional<CommitTime> time() const { return committer().time; }
  Identity committer() const { return Identity::parse(committer_); }
  std::string_view author_line() const { return author_; }
  std::string_view committer_line() const { return committer_; }
  std::string_view headers() const { return headers_; }

  // The value of the first header of that name, or "".
  std::string_view header(std::string_view name) const;
  std::string_view message() const { return message_; }
  // The first paragraph's lines, without trailing space, joined by LF. git's %s joins by spaces.
  std::string subject() const;
  // As git's %b: what follows the first paragraph.
  std::string_view body() const;

 private:
  // Finds the people and the message. Returns the value of the `encoding` header.
  std::string_view split(std::string_view commit);

  std::string converted_;
  std::string_view headers_;
  std::string_view author_;  // A tag has its tagger here.
  std::string_view committer_;
  std::string_view message_;
};

// The object that an annotated tag points to.
Result<ObjectId> parse_tag_target(std::string_view tag, HashKind hash);

}  // namespace fossick
