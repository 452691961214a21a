#include "api/screen/url_credentials.hpp"

#include "base/strings.hpp"

namespace fossick {

std::string without_credentials(std::string_view text) {
  std::string out;
  for (size_t mark = text.find("://"); mark != kNotFound; mark = text.find("://")) {
    const bool is_http = lower_case(text.substr(0, mark)).ends_with("http") ||
                         lower_case(text.substr(0, mark)).ends_with("https");
    out += text.substr(0, mark + 3);
    text.remove_prefix(mark + 3);
    const std::string_view address = text.substr(0, text.find_first_of(kSpaces));
    std::string_view host = address.substr(0, address.find('/'));
    // A password may hold a slash, and then what follows the colon is no port.
    const bool has_port =
        !host.contains(':') || parse_number<uint16_t>(host.substr(host.rfind(':') + 1));
    if (!host.contains('@') && !has_port && !host.starts_with('[')) host = address;
    const size_t end = host.rfind('@');
    if (end == kNotFound || (!is_http && !host.substr(0, end).contains(':'))) continue;
    out += "***";
    text.remove_prefix(end);
  }
  return out += text;
}

}  // namespace fossick
