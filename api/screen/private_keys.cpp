#include "api/screen/private_keys.hpp"

#include "base/bytes.hpp"
#include "base/encoding.hpp"

namespace fossick {
namespace {

constexpr size_t kMaxKeyFileBytes = 256 * kKiB;

bool is_base64_line(std::string_view line) {
  constexpr size_t kShortest = 16;
  return line.size() >= kShortest && std::ranges::all_of(line, [](char c) {
           return is_letter(c) || is_digit(c) || c == '+' || c == '/' || c == '=';
         });
}

// The first or last line of a block of PEM, OpenPGP or SSH2.
bool is_armour(std::string_view line, std::string_view word) {
  return (skip_prefix(line, "-----") || skip_prefix(line, "---- ")) && line.starts_with(word);
}

// A header is followed by optional fields, such as `Proc-Type: 4,ENCRYPTED`, and then by base64.
bool has_key_block(std::string_view text) {
  bool is_after_header = false;
  while (!text.empty()) {
    const std::string_view line = trim(take_line(text));
    if (is_after_header && is_base64_line(line)) return true;
    is_after_header = is_armour(line, "BEGIN ")
                          ? line.contains("PRIVATE KEY")
                          : is_after_header && (line.empty() || line.contains(": "));
  }
  return false;
}

// The last line that is neither blank nor a comment.
std::string_view last_line_of(std::string_view text) {
  while (true) {
    text = trim_end(text);
    const size_t start = text.rfind('\n') + 1;
    if (!text.substr(start).starts_with('#')) return trim_start(text.substr(start));
    text = text.substr(0, start);
  }
}

// The JSON file in which a cloud service hands out an account's key.
bool is_service_account(std::string_view text) {
  constexpr size_t kMaxBytes = 8 * kKiB;
  constexpr std::string_view kHeaderEnd = "PRIVATE KEY-----\\n";
  if (!text.starts_with('{') || text.size() > kMaxBytes) return false;
  const size_t at = text.find(kHeaderEnd, text.find("\"private_key\""));
  if (at == kNotFound) return false;
  text.remove_prefix(at + kHeaderEnd.size());
  return is_base64_line(take_until(text, '\\'));
}

}  // namespace

bool is_private_key(std::string_view content) {
  if (content.size() > kMaxKeyFileBytes) return false;
  skip_prefix(content, kUtf8Mark);
  content = trim_start(content);
  const std::string_view last_line = last_line_of(content);
  if (is_armour(content, "BEGIN ") || is_armour(last_line, "END ")) return has_key_block(content);
  return (content.starts_with("PuTTY-User-Key-File-") && content.contains("\nPrivate-Lines:")) ||
         (last_line.starts_with("AGE-SECRET-KEY-1") && is_base64_line(last_line.substr(15))) ||
         is_service_account(content);
}

}  // namespace fossick
