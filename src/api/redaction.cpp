#include "api/redaction.hpp"

#include <cstdint>

#include "base/strings.hpp"

namespace fossick {
namespace {

bool is_word_byte(char c) { return is_letter(c) || is_digit(c) || static_cast<uint8_t>(c) >= 0x80; }

// Trailers are also found indented, quoted or in brackets, as in squashed messages.
bool names_a_person(std::string_view line) {
  constexpr size_t kMaxKeyBytes = 60;
  line = trim_start(line, " \t>*-[(#");
  const size_t colon = line.substr(0, kMaxKeyBytes).find(':');
  if (colon == kNotFound) return false;
  const std::string key = lower_case(trim_end(line.substr(0, colon)));
  const auto is_key_byte = [](char c) {
    return is_word_byte(c) || std::string_view("-_ /&+,").find(c) != kNotFound;
  };
  return std::ranges::all_of(key, is_key_byte) &&
         (key.ends_with("-by") || key.ends_with(" by") || key.ends_with("-to") || key == "author" ||
          key == "cc");
}

// Appends `line` with each address replaced. Returns whether there was one.
bool append_without_addresses(std::string& out, std::string_view line) {
  const auto is_local_byte = [](char c) {
    return is_word_byte(c) || std::string_view("._%+-'=[]").find(c) != kNotFound;
  };
  const auto is_domain_byte = [](char c) {
    return is_word_byte(c) || c == '.' || c == '-' || c == '_';
  };
  size_t done = 0;
  for (size_t at = line.find('@'); at != kNotFound; at = line.find('@', at + 1)) {
    size_t begin = at;
    size_t end = at + 1;
    while (begin > done && is_local_byte(line[begin - 1])) --begin;
    while (begin < at && !is_word_byte(line[begin])) ++begin;
    while (end < line.size() && is_domain_byte(line[end])) ++end;
    const std::string_view domain = trim_end(line.substr(at + 1, end - at - 1), ".-");
    end = at + 1 + domain.size();

    // A top-level domain is a word, unlike the end of a version in `package@1.2.3`.
    const size_t dot = domain.rfind('.');
    const bool has_top_level = dot != kNotFound && dot > 0 && !is_digit(domain[dot + 1]);
    const bool in_brackets =
        begin > done && line[begin - 1] == '<' && line.substr(end).starts_with('>');
    if (begin == at || domain.empty() || !(has_top_level || in_brackets)) continue;
    append(out, line.substr(done, begin - done - (in_brackets ? 1 : 0)), kAddressPlaceholder);
    done = end + (in_brackets ? 1 : 0);
  }
  out += line.substr(done);
  return done > 0;
}

}  // namespace

Redacted redact_identities(std::string_view body) {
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

}  // namespace fossick
