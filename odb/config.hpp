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
};

// Returns the entries in order. Includes are entries like any other, and are not followed.
Result<std::vector<ConfigEntry>> parse_config(std::string_view text);

}  // namespace fossick
