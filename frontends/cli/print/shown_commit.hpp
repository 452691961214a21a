#pragma once

#include "frontends/cli/git/annotations.hpp"
#include "frontends/cli/print/date_format.hpp"
#include "frontends/cli/print/styled_text.hpp"

namespace fossick {

// How a log prints its commits.
struct CommitStyle {
  enum class Kind : uint8_t { kOneLine, kShort, kMedium, kFull, kFuller, kRaw, kCustom };

  Kind kind = Kind::kMedium;
  std::string format;         // For kCustom.
  bool ends_records = false;  // A line break follows each commit, and does not only part two.
  DateFormat date;
  bool has_typed_date = false;
  size_t id_length = 0;  // 0 for the usual one.
  bool shortens_commit = false;
  bool decorates = false;
  bool has_full_ref_names = false;
  bool has_notes = false;
  bool has_parents = false;
  bool has_marks = false;
  bool maps_people = true;
  size_t tab_width = 0;

  // Takes the value of --pretty.
  Status set_format(std::string_view name);
  bool is_empty() const { return kind == Kind::kCustom && format.empty(); }
  // What must be read of each commit: only its ids, also its subject, or all of it.
  enum class Needs : uint8_t { kIds, kSubject, kAll };
  Needs needs() const;
};

// A commit's place in a reflog.
struct ReflogPlace {
  std::string ref;
  size_t number = 0;
  ReflogEntry entry;
};

// One commit of a log. What its page lacks is read when it is asked for.
class ShownCommit {
 public:
  // All are borrowed.
  ShownCommit(Invocation& run, const CommitInfo& commit, const CommitExtras& extras)
      : info(commit), run_(run), extras_(extras) {}

  const CommitInfo& info;
  char mark = '>';
  const ReflogPlace* reflog = nullptr;
  std::string compared_with;  // A parent, if the commit is shown once for each.

  ObjectId id() const { return ObjectId::from_hex(info.commit, run_.reader.hash()).value(); }
  Result<const CommitText*> text();
  // As git's %s.
  Result<std::string> subject();

 private:
  Invocation& run_;
  const CommitExtras& extras_;
  std::string stored_;
  std::optional<CommitText> text_;
};

// The first paragraph as one line.
std::string subject_of(const CommitText& text);

// Such as `HEAD@{2}`.
std::string selector_of(const ReflogPlace& place, std::string_view ref, const CommitStyle& style);

struct DecorationStyle {
  std::string prefix = " (";
  std::string suffix = ")";
  std::string separator = ", ";
  std::string pointer = " -> ";
  std::string tag = "tag: ";
  bool has_full_names = false;
  bool has_colour = true;
};
void add_decorations(StyledText& out, std::span<const Annotations::Decoration> all,
                     const DecorationStyle& style);

}  // namespace fossick
