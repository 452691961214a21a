#include "api/screen/mail_addresses.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

#include "base/strings.hpp"

namespace fossick {
namespace {

// clang-format off
// Endings of files' names that are no top-level domain.
constexpr auto kFileExtensions = std::to_array<std::string_view>({
    "avif", "bmp", "conf", "cpp", "css", "diff", "gif", "gz", "html", "ico", "jpeg", "jpg", "js",
    "json", "log", "mount", "patch", "pdf", "png", "rb", "service", "slice", "socket", "svg",
    "target", "tgz", "tiff", "timer", "ts", "txt", "webp", "xml", "yaml", "yml"});
constexpr auto kHostedRemotes = std::to_array<std::string_view>({
    "git@bitbucket.org", "git@codeberg.org", "git@github.com", "git@gitlab.com"});
// clang-format on

bool is_name_byte(char c) { return is_letter(c) || is_digit(c) || static_cast<uint8_t>(c) >= 0x80; }
bool is_local_byte(char c) { return is_name_byte(c) || std::string_view("._%+-'=[]").contains(c); }
bool is_domain_byte(char c) { return is_name_byte(c) || c == '.' || c == '-' || c == '_'; }

// Such as 2.0.0-rc.final, v4.x, or the 2x.png of an image. 163.com is a domain.
bool is_version(std::string_view domain) {
  skip_prefix(domain, "v");
  std::string_view rest = trim_start(domain, "0123456789");
  if (rest.size() == domain.size()) return false;
  if (!skip_prefix(rest, ".")) return rest.starts_with("x.");
  const std::string_view second = take_until(rest, '.');
  return second == "x" || (!second.empty() && is_digit(second.front()));
}

bool is_mail_domain(std::string_view domain) {
  const size_t dot = domain.rfind('.');
  if (dot == kNotFound || dot == 0 || is_version(domain)) return false;
  const std::string top_level = lower_case(domain.substr(dot + 1));
  return top_level.size() > 1 && !is_digit(top_level.front()) &&
         !std::ranges::contains(kFileExtensions, top_level);
}

// Such as git@host:team/tool.git or ssh://git@host/tool.
bool is_remote(std::string_view before, std::string_view address, std::string_view after) {
  const bool is_git = address.starts_with("git@");
  if (is_git && (before.ends_with("://") || std::ranges::contains(kHostedRemotes, address)))
    return true;
  if (!skip_prefix(after, ":")) return false;
  const std::string_view path = after.substr(0, after.find_first_of(kSpaces));
  return is_git ? !path.empty() : path.contains('/') || path.ends_with(".git");
}

}  // namespace

std::string_view find_mail_address(std::string_view line) {
  constexpr size_t kMaxRemotePath = 256;
  for (size_t at = line.find('@'); at != kNotFound; at = line.find('@', at + 1)) {
    size_t begin = at;
    size_t end = at + 1;
    while (begin > 0 && is_local_byte(line[begin - 1])) --begin;
    while (begin < at && !is_name_byte(line[begin])) ++begin;
    while (end < line.size() && is_domain_byte(line[end])) ++end;
    const std::string_view domain = trim_end(line.substr(at + 1, end - at - 1), ".-");
    if (begin == at || domain.empty()) continue;
    end = at + 1 + domain.size();
    const std::string_view before = line.substr(0, begin);
    const std::string_view after = line.substr(end, kMaxRemotePath);
    if (before.ends_with('<') && after.starts_with('>'))
      return line.substr(begin - 1, end - begin + 2);
    const std::string_view address = line.substr(begin, end - begin);
    if (is_mail_domain(domain) && !is_remote(before, address, after)) return address;
  }
  return {};
}

}  // namespace fossick
