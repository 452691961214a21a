// Options and limits by the names that files, flags and bindings use.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <variant>

#include "base/json.hpp"
#include "fossick/options.hpp"

namespace fossick {

struct LimitName {
  std::string_view name;
  std::variant<uint64_t Limits::*, double Limits::*> member;
  uint64_t min;
  uint64_t max;

  bool is_whole() const { return member.index() == 0; }
  // Null if there is no limit.
  Json value_in(const Limits& limits) const;
};

struct OptionName {
  std::string_view name;
  std::string_view type;  // For the bindings: string, strings, boolean, integer or limits.
  Status (*set)(const Json& value, Options& options);
};

std::span<const LimitName> limit_names();
std::span<const OptionName> option_names();

// Fails with kInvalid, naming the limit.
Status set_limit(Limits& limits, std::string_view name, const Json& value);
Status check_limits(const Limits& limits);

// Sets the options that a JSON object names. Fails with kInvalid, naming the option.
Status apply_options(Options& options, const Json& object);

}  // namespace fossick
