#pragma once

#include "base/result.hpp"
#include "odb/commit.hpp"

namespace fossick {

// One of the forms that git's --date names.
struct DateFormat {
  enum class Kind : uint8_t {
    kDefault,
    kRelative,
    kIso,
    kIsoStrict,
    kRfc,
    kShort,
    kRaw,
    kUnix,
    kHuman,
    kCustom
  };

  Kind kind = Kind::kDefault;
  bool is_local = false;
  std::string pattern;  // For strftime.

  static Result<DateFormat> parse(std::string_view name);

  // Empty for no time.
  std::string of(const std::optional<CommitTime>& time) const;
};

// Such as +0530.
std::string zone_text(int32_t zone);
CommitTime in_local_zone(int64_t seconds);

}  // namespace fossick
