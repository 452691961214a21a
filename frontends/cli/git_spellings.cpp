#include "frontends/cli/git_spellings.hpp"

#include <array>

#include "base/strings.hpp"

namespace fossick {
namespace {

constexpr auto kHabits = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"-S", "`fossick search NEEDLE` finds the commits that added or removed a text"},
    {"-G", "`fossick search -G NEEDLE` shows the added and removed lines that hold a text"},
    {"-p", "--include patch adds each commit's patch"},
    {"--stat", "`fossick diff --numstat` and `fossick commit REV` list changed files"},
    {"--name-", "`fossick diff --numstat` and `fossick commit REV` list changed files"},
});

bool is_log_switch(std::string_view word) {
  return word == "--oneline" || word == "--follow" || word == "--first-parent" || word == "--json";
}

}  // namespace

std::vector<std::string> spelt_out(std::vector<std::string> words) {
  if (!words.empty() && words.front() == "help") {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  for (auto word = std::ranges::find(words, "log"); word != words.end() && word + 1 != words.end();
       ++word) {
    const bool may_be_value =
        word->starts_with('-') && word->find('=') == kNotFound && !is_log_switch(*word);
    if (!may_be_value && word[1].starts_with('-') && parse_number<unsigned>(word[1].substr(1))) {
      word[1].insert(1, "n");
    }
  }
  return words;
}

std::optional<std::string_view> advice_on_flag(std::string_view word) {
  for (const auto& [flag, advice] : kHabits) {
    if (word.starts_with(flag)) return advice;
  }
  return std::nullopt;
}

}  // namespace fossick
