#pragma once

#include <memory>

#include "worktree/checkout.hpp"
#include "worktree/path_rule.hpp"

namespace fossick {

// Tells which untracked paths git ignores. A .gitignore is read once a path below it is asked
// about. Thread-safe.
class IgnoreRules {
 public:
  struct Rule {
    PathRule pattern;
    bool ignores = true;  // False for an exception.
    std::string text;
    size_t line = 0;
    std::shared_ptr<const std::string> file;
  };

  // The rules of one file, of which the last that matches counts.
  class List {
   public:
    List() = default;
    List(std::string_view text, bool ignores_case, std::string file = "");

    // Null if no rule matches.
    const Rule* match(std::string_view path, bool is_folder) const;

   private:
    std::vector<Rule> rules_;
  };

  // `left_out` has the text of each .gitignore that a sparse checkout lacks, by its folder.
  IgnoreRules(const CheckoutSettings& settings, HashMap<std::string, std::string> left_out)
      : ignores_case_(settings.ignores_case),
        own_(settings.own_excludes, ignores_case_, ".git/info/exclude"),
        users_(settings.users_excludes, ignores_case_, settings.excludes_path),
        left_out_(std::move(left_out)) {}

  // The rule that decides, or null.
  Result<const Rule*> match(FolderOpener& folders, std::string_view path, bool is_folder);
  Result<bool> ignores(FolderOpener& folders, std::string_view path, bool is_folder) {
    const Rule* rule = TRY(match(folders, path, is_folder));
    return rule != nullptr && rule->ignores;
  }

 private:
  struct Level {
    const Level* above = nullptr;
    size_t path_size = 0;
    const Rule* ignored_by = nullptr;  // Then so is all in it, whatever its own rules say.
    List rules;
  };

  Result<const Level*> level_of(FolderOpener& folders, std::string_view folder);
  const Rule* judge(const Level& level, std::string_view path, bool is_folder) const;

  const bool ignores_case_;
  const List own_;
  const List users_;
  const HashMap<std::string, std::string> left_out_;
  Mutex mutex_;
  std::map<std::string, Level, std::less<>> levels_ GUARDED_BY(mutex_);
};

}  // namespace fossick
