#pragma once

#include <string>
#include <string_view>

namespace fossick {

inline constexpr std::string_view kAddressPlaceholder = "<email>";

struct Redacted {
  std::string text;
  bool changed = false;
};

// Drops the lines of a commit's body that are keyed to name a person, and turns mail addresses into
// <email>. Names in prose remain. The result has no space at its ends.
Redacted redact_body(std::string_view body);

// The same for the lines of a message's first paragraph, which it joins as git's %s does.
Redacted redact_subject(std::string paragraph);

}  // namespace fossick
