#include "extract/diff/unified_diff.hpp"

#include <array>

#include "base/byte_search.hpp"
#include "base/c_quote.hpp"
#include "base/encoding.hpp"
#include "base/object_id.hpp"

namespace fossick {
namespace {

constexpr std::string_view kNoFile = "/dev/null";

// A date may follow a name, after a tab.
std::string decode_name(std::string_view field) {
  field = field.substr(0, field.find('\t'));
  return c_unquote(field).value_or(std::string(field));
}

std::string_view without_first_folder(std::string_view name) {
  return name.substr(name.find('/') + 1);
}

// Drops a/ and b/, or any other pair of prefixes that is all that the names differ in.
void set_paths(DiffedFile& file, std::string_view old_name, std::string_view new_name) {
  const bool has_prefixes =
      old_name != new_name && (without_first_folder(old_name) == without_first_folder(new_name) ||
                               ((old_name.starts_with("a/") || old_name == kNoFile) &&
                                (new_name.starts_with("b/") || new_name == kNoFile)));
  if (old_name == kNoFile) file.change = "added";
  if (new_name == kNoFile) file.change = "deleted";
  if (file.change != "added" && !file.old_path) {
    file.old_path = has_prefixes ? without_first_folder(old_name) : old_name;
  }
  if (file.change != "deleted" && !file.new_path) {
    file.new_path = has_prefixes ? without_first_folder(new_name) : new_name;
  }
}

// Reads the next "-START[,COUNT] " of a hunk's first line.
bool take_lines(std::string_view& line, std::string_view sign, uint32_t& start, uint32_t& count) {
  if (!skip_prefix(line, sign)) return false;
  std::string_view field = take_until(line, ' ');
  const std::optional<uint32_t> first = parse_number<uint32_t>(take_until(field, ','));
  const std::optional<uint32_t> size = field.empty() ? 1 : parse_number<uint32_t>(field);
  start = first.value_or(0);
  count = size.value_or(0);
  return first && size;
}

class DiffParser {
 public:
  explicit DiffParser(std::string_view text) : text_(text), rest_(text) {
    skip_prefix(rest_, kUtf8Mark);
    message_start_ = offset();
  }

  Result<UnifiedDiff> parse() && {
    while (!rest_.empty()) {
      const uint32_t start = offset();
      DiffedFile file;
      if (take_git_header(file) || take_plain_header(file)) {
        file.header = {start, offset()};
        end_message(start);
        TRY(take_body(file));
        diff_.files.push_back(std::move(file));
        message_start_ = offset();
        is_in_mail_ = false;
      } else {
        TRY(take_message_line());
      }
    }
    end_message(offset());
    return std::move(diff_);
  }

 private:
  uint32_t offset() const { return static_cast<uint32_t>(text_.size() - rest_.size()); }

  std::string_view next_line() {
    const std::string_view line = take_line(rest_);
    return line.ends_with('\r') ? line.substr(0, line.size() - 1) : line;
  }

  // If the next line begins with `start`, takes it and returns what follows that.
  std::optional<std::string_view> take(std::string_view start) {
    return skip_prefix(rest_, start) ? std::optional(next_line()) : std::nullopt;
  }

  Error fault(std::string_view what) const {
    return invalid("line ", line_number_at(text_, offset()), ' ', what);
  }

  Status take_message_line() {
    constexpr size_t kIdSize = hex_size(HashKind::kSha1);
    if (rest_.starts_with("@@ -") && !is_in_mail_) return fault("begins a hunk of no file");
    if (rest_.starts_with("From ") && is_lower_hex(rest_.substr(5, kIdSize))) {
      end_message(offset());
      message_start_ = offset();
      is_in_mail_ = true;
    }
    next_line();
    return {};
  }

  void end_message(uint32_t end) {
    const Range bytes{message_start_, end};
    std::string_view text = trim(slice(text_, bytes));
    const bool is_signature = trim(take_line(text)) == "--" && !text.contains('\n');
    if (!is_signature && !trim(slice(text_, bytes)).empty()) diff_.messages.push_back(bytes);
  }

  // As for git, a `diff --git` line alone is no header.
  bool take_git_header(DiffedFile& file) {
    if (!rest_.starts_with("diff --")) return false;
    const std::string_view before = rest_;
    std::optional<std::string_view> names = take("diff --git ");
    const bool is_combined = !names;
    if (!names) names = take("diff --cc ");
    if (!names) names = take("diff --combined ");
    if (!names) return false;

    // Both halves name one file, unless later lines say otherwise.
    const size_t middle = names->size() / 2;
    old_name_ = decode_name(is_combined ? *names : names->substr(0, middle));
    new_name_ = decode_name(is_combined ? *names : trim_start(names->substr(middle), " "));
    file.is_combined = is_combined;
    const size_t size = rest_.size();
    while (take_extended_header(file)) {
    }
    if (!take_names() && (take("Binary files ") || rest_.starts_with("GIT binary patch"))) {
      file.is_binary = true;
      file.has_payload = take("GIT binary patch").has_value();
    }
    if (rest_.size() == size) {
      rest_ = before;
      file = {};
      return false;
    }
    set_paths(file, old_name_, new_name_);
    return true;
  }

  bool take_extended_header(DiffedFile& file) {
    constexpr std::array<std::string_view, 6> kOthers = {
        "index ", "old mode ", "new mode ", "mode ", "similarity index ", "dissimilarity index "};
    const bool is_copy = rest_.starts_with("copy ");
    if (take("new file mode ")) {
      file.change = "added";
    } else if (take("deleted file mode ")) {
      file.change = "deleted";
    } else if (const auto from = take(is_copy ? "copy from " : "rename from ")) {
      file.change = is_copy ? "copied" : "renamed";
      file.old_path = decode_name(*from);
    } else if (const auto to = take(is_copy ? "copy to " : "rename to ")) {
      file.new_path = decode_name(*to);
    } else {
      return std::ranges::any_of(kOthers, [this](auto start) { return take(start).has_value(); });
    }
    return true;
  }

  // Takes the --- and +++ lines, if a hunk follows them. In git's header, a missing side is left as
  // its first line had it, which tells whether the other has a prefix.
  bool take_names(bool keeps_missing_side = true) {
    const std::string_view before = rest_;
    const std::optional<std::string_view> old_field = take("--- ");
    const std::optional<std::string_view> new_field = old_field ? take("+++ ") : std::nullopt;
    if (!new_field || !(keeps_missing_side || rest_.starts_with("@@ -"))) {
      rest_ = before;
      return false;
    }
    for (auto [name, field] : {std::pair(&old_name_, *old_field), {&new_name_, *new_field}}) {
      if (field != kNoFile || !keeps_missing_side) *name = decode_name(field);
    }
    return true;
  }

  bool take_plain_header(DiffedFile& file) {
    const std::string_view before = rest_;
    for (const std::string_view preamble : {"Index: ", "=====", "diff "}) take(preamble);
    if (take_names(false)) {
      set_paths(file, old_name_, new_name_);
      return true;
    }
    rest_ = before;
    std::string_view names = is_in_mail_ ? "" : take("Binary files ").value_or("");
    if (const size_t joint = names.find(" and ");
        joint != kNotFound && names.ends_with(" differ")) {
      names.remove_suffix(std::string_view(" differ").size());
      set_paths(file, names.substr(0, joint), names.substr(std::min(joint + 5, names.size())));
      return file.is_binary = true;
    }
    rest_ = before;
    return false;
  }

  Status take_body(DiffedFile& file) {
    while (file.has_payload && (take("literal ") || take("delta "))) {
      while (!next_line().empty()) {
      }
    }
    while (rest_.starts_with(file.is_combined ? "@@@" : "@@ -")) TRY(take_hunk(file));
    return {};
  }

  // A line has a column of signs for each parent, of which only a combined diff has several.
  Status take_hunk(DiffedFile& file) {
    DiffHunk hunk{.bytes = {offset()}};
    const std::optional<std::vector<uint32_t>> declared = parse_hunk_line(hunk.lines);
    if (!declared) return fault("is not a hunk's @@ line");
    next_line();
    std::vector<uint32_t> left = *declared;  // Of each parent, and last of the result.
    const size_t parents = left.size() - 1;
    while (std::ranges::any_of(left, [](uint32_t count) { return count > 0; })) {
      if (take("\\")) continue;
      if (rest_.empty()) return fault("is the end, but the last hunk declares more lines");
      // Editors and mailers drop the space of an empty line.
      const bool is_bare = rest_.starts_with('\n') || rest_.starts_with("\r\n");
      const std::string_view signs = is_bare ? "" : rest_.substr(0, parents);
      const bool is_removed = signs.contains('-');
      for (size_t i = 0; i <= parents; ++i) {
        const char sign = i < signs.size() ? signs[i] : ' ';
        const bool counts = sign == '-' || (sign == ' ' && !is_removed);
        if ((sign != ' ' && sign != '-' && sign != '+') || (counts && left[i]-- == 0)) {
          return fault("does not fit what its hunk declares");
        }
      }
      file.removed += is_removed ? 1 : 0;
      file.added += signs.contains('+') ? 1 : 0;
      take_line(rest_);
    }
    take("\\");
    hunk.bytes.end = offset();
    file.hunks.push_back(hunk);
    return {};
  }

  // Returns the number of lines of each parent, and then of the result.
  std::optional<std::vector<uint32_t>> parse_hunk_line(HunkLines& lines) const {
    constexpr size_t kMaxParents = 256;
    std::string_view line = rest_.substr(0, rest_.find('\n'));
    const size_t sides = take_until(line, ' ').size();
    if (sides > kMaxParents) return std::nullopt;
    std::vector<uint32_t> counts(sides);
    for (size_t i = 0; i + 1 < sides; ++i) {
      uint32_t start = 0;
      if (!take_lines(line, "-", start, counts[i])) return std::nullopt;
      if (i == 0) lines = {start, counts[0]};
    }
    if (!take_lines(line, "+", lines.new_start, lines.new_count)) return std::nullopt;
    counts.back() = lines.new_count;
    return line.starts_with("@@") ? std::optional(counts) : std::nullopt;
  }

  const std::string_view text_;
  std::string_view rest_;
  UnifiedDiff diff_;
  uint32_t message_start_ = 0;
  bool is_in_mail_ = false;  // Before its first file, where a message may quote anything.
  std::string old_name_;
  std::string new_name_;
};

}  // namespace

Result<UnifiedDiff> parse_unified_diff(std::string_view text) { return DiffParser(text).parse(); }

}  // namespace fossick
