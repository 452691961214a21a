#pragma once

#include "base/result.hpp"
#include "frontends/cli/flags.hpp"

namespace fossick {

enum class PatternKind : uint8_t { kFixed, kBasic, kExtended, kPerl };

// Translates a pattern of POSIX, with GNU's additions, for RE2. One of Perl is taken as it is.
// Errors are kInvalid, and never quote the pattern.
Result<std::string> to_re2(std::string_view pattern, PatternKind kind);

// One that matches where any of `patterns` does.
Result<std::string> to_re2(std::span<const std::string> patterns, PatternKind kind);

// True if it is only a text, which can be found quicker.
bool is_plain_text(std::span<const std::string> patterns, PatternKind kind, bool ignores_case);

// By the flags -F, -E, -P and --basic-regexp.
PatternKind pattern_kind_of(const TypedFlags& flags);

}  // namespace fossick
