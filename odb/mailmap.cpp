#include "odb/mailmap.hpp"

namespace fossick {
namespace {

std::optional<Identity> take_name_and_address(std::string_view& line) {
  if (line.find('>', line.find('<')) == kNotFound) return std::nullopt;
  const std::string_view name = trim(take_until(line, '<'));
  return Identity{name, take_until(line, '>')};
}

}  // namespace

Mailmap::Mailmap(std::string_view text) {
  for (std::string_view line : split(text, '\n')) {
    const auto proper = line.starts_with('#') ? std::nullopt : take_name_and_address(line);
    if (!proper || proper->email.empty()) continue;
    const std::optional<Identity> stored = take_name_and_address(line);
    const std::string name = stored ? lower_case(stored->name) : "";
    Replacement& replacement = replacements_[lower_case(stored.value_or(*proper).email)][name];
    if (!proper->name.empty() || !name.empty()) replacement.name = proper->name;
    if (stored) replacement.email = proper->email;
  }
}

Identity Mailmap::apply(Identity identity) const {
  const auto names =
      replacements_.empty() ? replacements_.end() : replacements_.find(lower_case(identity.email));
  if (names == replacements_.end()) return identity;
  auto found = names->second.find(lower_case(identity.name));
  if (found == names->second.end()) found = names->second.find("");
  if (found == names->second.end()) return identity;
  if (!found->second.name.empty()) identity.name = found->second.name;
  if (!found->second.email.empty()) identity.email = found->second.email;
  return identity;
}

}  // namespace fossick
