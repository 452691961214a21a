#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.hpp"

namespace fossick {

// One assignment in a file of git's configuration syntax. Section and key are in lower case.
struct ConfigEntry {
  std::string section;
  std::string subsection;
  std::string key;
  std::optional<std::string> value;  // Absent if the key stands alone, which means true.

  bool is(std::string_view in_section, std::string_view named) const {
    return section == in_section && key == named;
  }
  bool is_true() const;
  bool has_name(std::string_view name) const;
};

// Returns the entries in order. Includes are entries like any other, and are not followed.
Result<std::vector<ConfigEntry>> parse_config(std::string_view text);

// Entries in the order that git reads them, so that the last one counts.
struct Config {
  std::vector<ConfigEntry> entries;

  // `name` is such as "branch.main.remote". Null if it is not set.
  const ConfigEntry* find(std::string_view name) const;
  std::vector<std::string_view> values(std::string_view name) const;
  // Empty if it is not set.
  std::string_view text(std::string_view name) const;
  bool flag(std::string_view name, bool fallback) const;
};

}  // namespace fossick
