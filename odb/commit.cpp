#include "odb/commit.hpp"

#include <chrono>
#include <climits>
#include <ctime>

#include "base/encoding.hpp"

namespace fossick {
namespace {

constexpr std::string_view kParentKey = "parent ";

std::optional<ObjectId> take_id_line(std::string_view& text, std::string_view key, HashKind hash) {
  if (!skip_prefix(text, key)) return std::nullopt;
  return ObjectId::from_hex(take_line(text), hash);
}

// Takes leading decimal digits. Overflow gives UINT64_MAX, as in strtoumax.
std::optional<uint64_t> take_digits(std::string_view& text) {
  uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (end == text.begin()) return std::nullopt;
  text = {end, text.end()};
  return error == std::errc() ? value : UINT64_MAX;
}

// The text after the `<email>` of an author or committer line.
std::string_view after_address(std::string_view identity) {
  const size_t end = identity.rfind('>');
  return end == kNotFound ? std::string_view() : trim_start(identity.substr(end + 1));
}

uint64_t parse_order_date(std::string_view after_parents) {
  if (!take_line(after_parents).starts_with("author")) return 0;
  const size_t line_end = after_parents.find('\n');
  if (!after_parents.starts_with("committer") || line_end == kNotFound) return 0;
  std::string_view date = after_address(after_parents.substr(0, line_end));
  const bool negative = skip_prefix(date, "-");
  const uint64_t value = take_digits(date).value_or(0);
  return negative && value != UINT64_MAX ? 0 - value : value;
}

std::optional<CommitTime> parse_commit_time(std::string_view rest) {
  const std::optional<uint64_t> seconds = take_digits(rest);
  rest = trim_start(rest);
  const bool west = skip_prefix(rest, "-");
  if (!seconds || (!west && !skip_prefix(rest, "+"))) return std::nullopt;
  const std::optional<uint64_t> digits = take_digits(rest);
  if (!digits) return std::nullopt;
  const int32_t zone = *digits >= INT_MAX ? 0 : static_cast<int32_t>(*digits);
  return CommitTime{*seconds, west ? -zone : zone};
}

std::string_view skip_blank_lines(std::string_view text) {
  const size_t first = text.find_first_not_of(kSpaces);
  return first == kNotFound ? std::string_view() : text.substr(text.rfind('\n', first) + 1);
}

// Calls `on_line` with each line of the first paragraph, less its trailing space. Returns the rest.
template <class OnLine>
std::string_view take_paragraph(std::string_view text, const OnLine& on_line) {
  text = skip_blank_lines(text);
  for (auto line = trim_end(take_line(text)); !line.empty(); line = trim_end(take_line(text))) {
    on_line(line);
  }
  return text;
}

char* put_two_digits(char* out, char before, int64_t number) {
  *out++ = before;
  if (number >= 100) out = std::to_chars(out, out + 8, number / 100).ptr;
  *out++ = static_cast<char>('0' + number / 10 % 10);
  *out++ = static_cast<char>('0' + number % 10);
  return out;
}

}  // namespace

Result<CommitHeader> CommitHeader::parse(std::string_view commit, HashKind hash) {
  CommitHeader header;
  const std::optional<ObjectId> tree = take_id_line(commit, "tree ", hash);
  if (!tree) return corrupt("it names no tree");
  header.tree_ = *tree;

  const size_t line_size = header.parent_line_size();
  size_t end = 0;
  for (; commit.substr(end).starts_with(kParentKey); end += line_size) {
    if (commit.size() < end + line_size || commit[end + line_size - 1] != '\n') {
      return corrupt("it has a damaged parent line");
    }
  }
  header.parent_lines_ = commit.substr(0, end);
  header.order_date_ = parse_order_date(commit.substr(end));
  return header;
}

size_t CommitHeader::parent_line_size() const {
  return kParentKey.size() + hex_size(tree_.kind()) + 1;
}

std::optional<ObjectId> CommitHeader::parent(size_t index) const {
  const size_t start = index * parent_line_size() + kParentKey.size();
  return ObjectId::from_hex(parent_lines_.substr(start, hex_size(tree_.kind())), tree_.kind());
}

std::optional<std::string> CommitTime::iso8601() const {
  constexpr std::string_view kEpoch = "1970-01-01T00:00:00Z";  // What git prints on overflow.
  const int64_t hours = std::abs(int64_t{zone}) / 100;
  const int64_t minutes = std::abs(int64_t{zone}) % 100;
  const int64_t offset = (zone < 0 ? -60 : 60) * (hours * 60 + minutes);
  time_t local = 0;
  if (seconds > INT64_MAX || __builtin_add_overflow(seconds, offset, &local)) {
    return std::string(kEpoch);
  }
  if (local < 0) return std::nullopt;

  // The calendar repeats every 400 years, which keeps the year within std::chrono's range.
  constexpr int64_t kSecondsPerCycle = int64_t{146'097} * 86'400;
  const std::chrono::sys_seconds moment{std::chrono::seconds(local % kSecondsPerCycle)};
  const auto midnight = std::chrono::floor<std::chrono::days>(moment);
  const std::chrono::year_month_day date(midnight);
  const std::chrono::hh_mm_ss clock(moment - midnight);
  const int64_t year = static_cast<int>(date.year()) + local / kSecondsPerCycle * 400;
  if (year - 1900 > INT_MAX) return std::string(kEpoch);

  std::array<char, 48> text{};
  char* out = std::to_chars(text.begin(), text.end(), year).ptr;
  out = put_two_digits(out, '-', static_cast<unsigned>(date.month()));
  out = put_two_digits(out, '-', static_cast<unsigned>(date.day()));
  out = put_two_digits(out, 'T', clock.hours().count());
  out = put_two_digits(out, ':', clock.minutes().count());
  out = put_two_digits(out, ':', clock.seconds().count());
  if (zone == 0) {
    *out++ = 'Z';
  } else {
    out = put_two_digits(put_two_digits(out, zone < 0 ? '-' : '+', hours), ':', minutes);
  }
  return std::string(text.data(), out);
}

CommitText::CommitText(std::string_view commit) {
  commit = commit.substr(0, commit.find('\0'));
  const std::string_view encoding = split(commit);
  if (encoding.empty()) return;
  if (std::optional<std::string> converted = convert_to_utf8(commit, encoding)) {
    converted_ = std::move(*converted);
    split(converted_);
  }
}

std::string_view CommitText::split(std::string_view commit) {
  std::string_view encoding;
  headers_ = commit;
  author_ = committer_ = {};
  for (auto line = take_line(commit); !line.empty(); line = take_line(commit)) {
    if (skip_prefix(line, "committer ")) {
      committer_ = line;
    } else if (skip_prefix(line, "author ") || skip_prefix(line, "tagger ")) {
      author_ = line;
    } else if (encoding.empty() && skip_prefix(line, "encoding ")) {
      encoding = line;
    }
  }
  message_ = commit;
  headers_.remove_suffix(commit.size());
  return encoding;
}

Identity Identity::parse(std::string_view line) {
  const size_t address = line.find('<');
  const size_t end = line.find('>', address);
  if (end == kNotFound) return {};
  return {trim_end(line.substr(0, address)), line.substr(address + 1, end - address - 1),
          parse_commit_time(after_address(line))};
}

std::string_view CommitText::header(std::string_view name) const {
  for (std::string_view rest = headers_; !rest.empty();) {
    std::string_view line = take_line(rest);
    if (take_until(line, ' ') == name) return line;
  }
  return {};
}

std::string CommitText::subject() const {
  std::string subject;
  take_paragraph(message_, [&subject](std::string_view line) {
    append(subject, subject.empty() ? "" : "\n", line);
  });
  return subject;
}

std::string_view CommitText::body() const {
  return skip_blank_lines(take_paragraph(message_, [](std::string_view) {}));
}

Result<ObjectId> parse_tag_target(std::string_view tag, HashKind hash) {
  const std::optional<ObjectId> target = take_id_line(tag, "object ", hash);
  if (!target) return corrupt("it names no object");
  return *target;
}

}  // namespace fossick
