// What people type because git takes it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace fossick {

// Turns `help`, and the -3 of `log -3`, into flags.
std::vector<std::string> spelt_out(std::vector<std::string> words);

// What to type in place of one of git's flags that Fossick lacks.
std::optional<std::string_view> advice_on_flag(std::string_view word);

}  // namespace fossick
