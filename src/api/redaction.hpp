#pragma once

#include <string>
#include <string_view>

namespace fossick {

inline constexpr std::string_view kAddressPlaceholder = "<email>";

struct Redacted {
  std::string text;
  bool changed = false;
};

// Drops the lines of a commit's body that are keyed `…-by`, `… by`, `…-to`, `Author` or `Cc`, and
// turns mail addresses into <email>. Names in prose remain. The result has no space at its ends.
Redacted redact_identities(std::string_view body);

}  // namespace fossick
