#include "api/tools/recall/journal_parser.hpp"

#include "base/digest.hpp"
#include "base/encoding.hpp"
#include "base/strings.hpp"

namespace fossick {
namespace {

bool begins_with_year(std::string_view text) {
  return parse_number<unsigned>(text.substr(0, 4)) &&
         text.substr(std::min<size_t>(4, text.size())).starts_with('-');
}

// "## TIMESTAMP | ID", or a slip of it that still leaves no doubt.
bool is_heading(std::string_view line) {
  const std::string_view title = trim_start(line, "# \t");
  if (begins_with_year(title)) return line.starts_with('#');
  return line.starts_with("## ") && title.contains('|');
}

// A heading that has no id gets one from its text.
JournalEntry entry_with_heading(std::string_view line) {
  constexpr size_t kIdSize = 12;
  std::string_view title = trim_start(line, "# \t");
  const std::string_view timestamp = trim(take_until(title, title.contains('|') ? '|' : ' '));
  const std::string_view id = trim(title);
  const bool is_dated = line.contains('|') || begins_with_year(timestamp);
  if (is_dated && !id.empty() && !id.contains(' ')) return {lower_case(id), std::string(timestamp)};
  return {digest(HashKind::kSha256, {line}).hex().substr(0, kIdSize),
          std::string(is_dated ? timestamp : "")};
}

std::vector<std::string> split_items(std::string_view text, std::string_view separators) {
  std::vector<std::string> items;
  while (!text.empty()) {
    const std::string_view item = text.substr(0, text.find_first_of(separators));
    std::string_view bare = trim(item);
    skip_prefix(bare, "- ");
    if (!bare.empty()) items.emplace_back(bare);
    text.remove_prefix(std::min(item.size() + 1, text.size()));
  }
  return items;
}

enum Field : uint8_t { kIntent, kAction, kOutcome, kFiles, kTags, kMeta, kMachine, kLooseText };

// Takes "**Name:**" or "**Name**:" from the start of a line.
std::optional<Field> take_field_name(std::string_view& line) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"intent", "action", "outcome", "files", "tags", "meta", "machine"});
  std::string_view rest = line;
  if (!skip_prefix(rest, "**") || !rest.contains(':')) return std::nullopt;
  const std::string_view typed = take_until(rest, ':');
  const auto* name = std::ranges::find(kNames, lower_case(trim_end(typed, "* ")));
  if (name == kNames.end()) return std::nullopt;
  if (!typed.ends_with("**")) skip_prefix(rest, "**");
  line = rest;
  return static_cast<Field>(name - kNames.begin());
}

ptrdiff_t open_braces_of(std::string_view line) {
  return std::ranges::count(line, '{') - std::ranges::count(line, '}');
}

// Gathers the lines of one entry at a time.
class JournalReader {
 public:
  void add_line(std::string_view line) {
    std::string_view text = trim(line);
    if (is_heading(text)) {
      begin_entry(text);
    } else if (const std::optional<Field> field = take_field_name(text)) {
      begin_field(*field, trim(text));
    } else if (text != "---") {
      add_further_line(trim_end(line));
    }
  }

  std::vector<JournalEntry> finish() {
    end_entry();
    return std::move(entries_);
  }

 private:
  void begin_entry(std::string_view heading) {
    end_entry();
    entry_ = entry_with_heading(heading);
    texts_ = {};
    field_ = kLooseText;
    doubtful_heading_.reset();
  }

  void begin_field(Field field, std::string_view value) {
    // A field that comes again shows that the doubtful line did begin an entry.
    if (doubtful_heading_ && (!entry_ || !texts_.at(field).empty())) {
      const auto [owner, offset] = *doubtful_heading_;
      const std::string lines = texts_.at(owner).substr(offset);
      texts_.at(owner).resize(offset);
      std::string_view rest = trim_start(lines);
      begin_entry(take_line(rest));
      texts_[kLooseText] = rest;
    }
    doubtful_heading_.reset();
    texts_.at(field_ = field) = value;
    open_braces_ = open_braces_of(value);
  }

  void add_further_line(std::string_view line) {
    const std::string_view text = trim(line);
    const bool is_prose = field_ <= kOutcome;
    if (field_ == kMachine ||
        (field_ == kMeta && open_braces_ <= 0 && !trim(texts_[kMeta]).empty()) ||
        (!is_prose && (text.empty() || text.starts_with("**"))))
      field_ = kLooseText;
    if (text.starts_with("##") || text.starts_with("# ") || begins_with_year(text))
      doubtful_heading_ = {field_, texts_.at(field_).size()};
    append(texts_.at(field_), '\n', line);
    open_braces_ += open_braces_of(line);
  }

  void end_entry() {
    if (!entry_) return;
    const auto text = [this](Field field) { return trim(texts_.at(field)); };
    entry_->intent = text(kIntent);
    entry_->action = text(kAction);
    entry_->outcome = trim(concat(text(kOutcome), "\n\n", text(kLooseText)));
    entry_->files = split_items(text(kFiles), ",\n");
    entry_->tags = split_items(text(kTags), kSpaces);
    if (!text(kMeta).empty()) entry_->meta = text(kMeta);
    if (!text(kMachine).empty()) entry_->machine = text(kMachine);
    entries_.push_back(std::move(*entry_));
  }

  std::vector<JournalEntry> entries_;
  std::optional<JournalEntry> entry_;
  std::array<std::string, kLooseText + 1> texts_;
  Field field_ = kLooseText;
  ptrdiff_t open_braces_ = 0;  // Meta goes on while it has any.
  // Where the latest line that may be a mistyped heading lies, until the next field.
  std::optional<std::pair<Field, size_t>> doubtful_heading_;
};

}  // namespace

std::vector<JournalEntry> parse_journal(std::string_view text) {
  JournalReader reader;
  while (!text.empty()) {
    std::string_view line = take_line(text);
    skip_prefix(line, kUtf8Mark);  // Where two files were joined.
    reader.add_line(line);
  }
  return reader.finish();
}

}  // namespace fossick
