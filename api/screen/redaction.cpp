#include "api/screen/redaction.hpp"

#include <algorithm>
#include <array>

#include "api/screen/mail_addresses.hpp"
#include "base/object_id.hpp"
#include "base/strings.hpp"

namespace fossick {
namespace {

// clang-format off
// The words before `by` that credit a person, and those that name a thing.
constexpr auto kCreditingWords = std::to_array<std::string_view>({
    "acked", "approved", "assisted", "authored", "contributed", "developed", "discovered", "found",
    "helped", "merged", "noticed", "obtained", "off", "patch", "reported", "requested", "reviewed",
    "spotted", "submitted", "suggested", "tested", "written"});
constexpr auto kTechnicalWords = std::to_array<std::string_view>({
    "affected", "blocked", "broken", "called", "caused", "controlled", "defined", "enabled",
    "filter", "followed", "generated", "group", "grouped", "implied", "included", "introduced",
    "needed", "obsoleted", "order", "ordered", "powered", "provided", "referenced", "replaced",
    "required", "selected", "sort", "sorted", "superseded", "triggered", "used", "wanted"});
// clang-format on

bool is_key_byte(char c) {
  return is_letter(c) || is_digit(c) || static_cast<uint8_t>(c) >= 0x80 ||
         std::string_view("-_ /&+,").contains(c);
}

bool has_address_or_handle(std::string_view value) {
  return value.starts_with('@') || !find_mail_address(value).empty();
}

// True if the value begins with `count` words that each look like a part of a name.
bool begins_with_name(std::string_view value, size_t count) {
  for (; count > 0; --count) {
    const std::string_view word = trim_end(take_until(value, ' '), ",.");
    const auto is_name_byte = [](char c) {
      return !is_digit(c) && c != '_' && (is_key_byte(c) || c == '\'');
    };
    const bool is_acronym =
        word.size() > 1 && std::ranges::all_of(word, [](char c) { return c >= 'A' && c <= 'Z'; });
    if (word.empty() || (word.front() >= 'a' && word.front() <= 'z') || word.front() == '-' ||
        is_acronym || !std::ranges::all_of(word, is_name_byte)) {
      return false;
    }
  }
  return true;
}

// Such as a commit's id, #12 or a link.
bool is_reference(std::string_view value) {
  const std::string_view word = take_until(value, ' ');
  return word.starts_with('#') || word.contains("://") || word == "commit" ||
         (word.size() >= 7 && is_lower_hex(word));
}

// Some keys always name a person, and some hardly ever. For the rest, the value decides.
bool names_a_person(std::string_view line) {
  constexpr size_t kMaxKeyBytes = 60;
  // Trailers are also found indented, quoted or in brackets, as in squashed messages.
  line = trim_start(line, " \t>*-[(#");
  const size_t colon = line.substr(0, kMaxKeyBytes).find(':');
  if (colon == kNotFound) return false;
  const std::string key = lower_case(trim_end(line.substr(0, colon)));
  const std::string_view value = trim(line.substr(colon + 1));
  if (!std::ranges::all_of(key, is_key_byte)) return false;
  if (line.starts_with("Author") && key == "author") return true;
  if (key == "author" || key == "cc")
    return has_address_or_handle(value) || begins_with_name(value, 1);
  if (!key.ends_with("-by") && !key.ends_with(" by") && !key.ends_with("-to")) return false;

  const std::string_view stem = std::string_view(key).substr(0, key.size() - 3);
  const std::string_view word = stem.substr(stem.find_last_of("- ") + 1);
  if (has_address_or_handle(value)) return true;
  if (key.ends_with("-to")) {
    return word == "thanks" || word.starts_with("credit") || begins_with_name(value, 2);
  }
  if (std::ranges::contains(kCreditingWords, word)) return true;
  if (std::ranges::contains(kTechnicalWords, word)) return false;
  return key.ends_with("-by") ? !is_reference(value) : begins_with_name(value, 1);
}

// Appends `line` with each address replaced. Returns whether there was one.
bool append_without_addresses(std::string& out, std::string_view line) {
  bool found = false;
  for (std::string_view address; !(address = find_mail_address(line)).empty(); found = true) {
    append(out, std::string_view(line.begin(), address.begin()), kAddressPlaceholder);
    line = {address.end(), line.end()};
  }
  out += line;
  return found;
}

// A message's first line is its title, even if it looks like a trailer, as `cc: Fix flags` does. So
// only a trailer with an address is cut from it, which may follow the title on the same line.
std::string_view without_trailers(std::string_view title) {
  const size_t key_end = lower_case(title).find("-by:");
  if (key_end == kNotFound || find_mail_address(title.substr(key_end)).empty()) return title;
  return trim_end(title.substr(0, title.rfind(' ', key_end) + 1));
}

}  // namespace

Redacted redact_body(std::string_view body) {
  Redacted result;
  result.text.reserve(body.size() + 1);
  while (!body.empty()) {
    const std::string_view line = take_line(body);
    if (names_a_person(line)) {
      result.changed = true;
    } else if (!result.text.empty() || !trim(line).empty()) {
      result.changed |= append_without_addresses(result.text, line);
      result.text += '\n';
    }
  }
  result.text.resize(trim_end(result.text).size());
  return result;
}

Redacted redact_subject(std::string paragraph) {
  if (!paragraph.contains('\n') && !paragraph.contains('@')) return {std::move(paragraph)};
  std::string_view rest = paragraph;
  const std::string_view first_line = take_line(rest);
  const std::string_view title = without_trailers(first_line);
  Redacted result{.changed = title.size() < first_line.size()};
  result.changed |= append_without_addresses(result.text, title);
  while (!rest.empty()) {
    const std::string_view line = take_line(rest);
    if (names_a_person(line)) {
      result.changed = true;
    } else {
      if (!result.text.empty()) result.text += ' ';
      result.changed |= append_without_addresses(result.text, line);
    }
  }
  return result;
}

}  // namespace fossick
