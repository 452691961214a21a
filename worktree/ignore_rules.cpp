#include "worktree/ignore_rules.hpp"

#include <ranges>

#include "base/encoding.hpp"

namespace fossick {
namespace {

// A backslash protects one.
std::string_view without_last_spaces(std::string_view line) {
  const std::string_view kept = trim_end(line, " ");
  const size_t backslashes = kept.size() - trim_end(kept, "\\").size();
  return line.substr(0, kept.size() + backslashes % 2);
}

}  // namespace

IgnoreRules::List::List(std::string_view text, bool ignores_case) {
  skip_prefix(text, kUtf8Mark);
  while (!text.empty()) {
    std::string_view line = take_line(text);
    skip_suffix(line, "\r");
    if (line.empty() || line.starts_with('#')) continue;
    const bool is_exception = skip_prefix(line, "!");
    rules_.emplace_back(PathRule(without_last_spaces(line), ignores_case), !is_exception);
  }
}

std::optional<bool> IgnoreRules::List::ignores(std::string_view path, bool is_folder) const {
  for (const auto& [rule, verdict] : rules_ | std::views::reverse) {
    if (rule.matches(path, is_folder)) return verdict;
  }
  return std::nullopt;
}

bool IgnoreRules::judge(const Level& level, std::string_view path, bool is_folder) const {
  if (level.is_ignored) return true;
  for (const Level* at = &level; at != nullptr; at = at->above) {
    if (const auto verdict = at->rules.ignores(path.substr(at->path_size), is_folder))
      return *verdict;
  }
  return general_.ignores(path, is_folder).value_or(false);
}

// NOLINTNEXTLINE(misc-no-recursion): a path has few segments.
Result<const IgnoreRules::Level*> IgnoreRules::level_of(FolderOpener& folders,
                                                        std::string_view folder) {
  if (const Lock lock(mutex_); true) {
    if (const auto known = levels_.find(folder); known != levels_.end()) return &known->second;
  }
  Level level{.path_size = folder.size()};
  if (std::string_view path = folder; skip_suffix(path, "/")) {
    level.above = TRY(level_of(folders, folder_part(path)));
    level.is_ignored = judge(*level.above, path, true);
  }
  if (!level.is_ignored) {
    const Result<std::string> text = folders.read(concat(folder, ".gitignore"), kMaxRuleFileBytes);
    if (!text.ok() && text.error().kind() != ErrorKind::kMissing)
      return text.error().at("a .gitignore");
    if (text.ok()) {
      level.rules = List(*text, ignores_case_);
    } else if (const auto staged = left_out_.find(std::string(folder)); staged != left_out_.end()) {
      level.rules = List(staged->second, ignores_case_);
    }
  }
  const Lock lock(mutex_);
  return &levels_.emplace(folder, std::move(level)).first->second;
}

Result<bool> IgnoreRules::ignores(FolderOpener& folders, std::string_view path, bool is_folder) {
  return judge(*TRY(level_of(folders, folder_part(path))), path, is_folder);
}

}  // namespace fossick
