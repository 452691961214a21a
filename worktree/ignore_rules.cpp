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

IgnoreRules::List::List(std::string_view text, bool ignores_case, std::string file) {
  const auto source = std::make_shared<const std::string>(std::move(file));
  skip_prefix(text, kUtf8Mark);
  for (size_t number = 1; !text.empty(); ++number) {
    std::string_view line = take_line(text);
    skip_suffix(line, "\r");
    if (line.empty() || line.starts_with('#')) continue;
    line = without_last_spaces(line);
    const bool is_exception = line.starts_with('!');
    rules_.push_back({PathRule(line.substr(is_exception ? 1 : 0), ignores_case), !is_exception,
                      std::string(line), number, source});
  }
}

const IgnoreRules::Rule* IgnoreRules::List::match(std::string_view path, bool is_folder) const {
  for (const Rule& rule : rules_ | std::views::reverse) {
    if (rule.pattern.matches(path, is_folder)) return &rule;
  }
  return nullptr;
}

const IgnoreRules::Rule* IgnoreRules::judge(const Level& level, std::string_view path,
                                            bool is_folder) const {
  const Rule* rule = level.ignored_by;
  for (const Level* at = &level; at != nullptr && rule == nullptr; at = at->above)
    rule = at->rules.match(path.substr(at->path_size), is_folder);
  if (rule == nullptr) rule = own_.match(path, is_folder);
  return rule != nullptr ? rule : users_.match(path, is_folder);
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
    if (const Rule* rule = judge(*level.above, path, true); rule != nullptr && rule->ignores)
      level.ignored_by = rule;
  }
  if (level.ignored_by == nullptr) {
    const std::string file = concat(folder, ".gitignore");
    const Result<std::string> text = folders.read(file, kMaxRuleFileBytes);
    if (!text.ok() && text.error().kind() != ErrorKind::kMissing)
      return text.error().at("a .gitignore");
    if (text.ok()) {
      level.rules = List(*text, ignores_case_, file);
    } else if (const auto staged = left_out_.find(std::string(folder)); staged != left_out_.end()) {
      level.rules = List(staged->second, ignores_case_, file);
    }
  }
  const Lock lock(mutex_);
  return &levels_.emplace(folder, std::move(level)).first->second;
}

Result<const IgnoreRules::Rule*> IgnoreRules::match(FolderOpener& folders, std::string_view path,
                                                    bool is_folder) {
  return judge(*TRY(level_of(folders, folder_part(path))), path, is_folder);
}

}  // namespace fossick
