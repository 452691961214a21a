#pragma once

#include "worktree/checkout.hpp"
#include "worktree/path_rule.hpp"

namespace fossick {

// Tells which untracked paths git ignores. A .gitignore is read once a path below it is asked
// about. Thread-safe.
class IgnoreRules {
 public:
  // The rules of one file, of which the last that matches counts.
  class List {
   public:
    List() = default;
    List(std::string_view text, bool ignores_case);
    // Absent if no rule matches.
    std::optional<bool> ignores(std::string_view path, bool is_folder) const;

   private:
    std::vector<std::pair<PathRule, bool>> rules_;
  };

  // `left_out` has the text of each .gitignore that a sparse checkout lacks, by its folder.
  IgnoreRules(const CheckoutSettings& settings, HashMap<std::string, std::string> left_out)
      : ignores_case_(settings.ignores_case),
        general_(settings.excludes, ignores_case_),
        left_out_(std::move(left_out)) {}

  Result<bool> ignores(FolderOpener& folders, std::string_view path, bool is_folder);

 private:
  struct Level {
    const Level* above = nullptr;
    size_t path_size = 0;
    bool is_ignored = false;  // Then so is all in it, whatever its own rules say.
    List rules;
  };

  Result<const Level*> level_of(FolderOpener& folders, std::string_view folder);
  bool judge(const Level& level, std::string_view path, bool is_folder) const;

  const bool ignores_case_;
  const List general_;
  const HashMap<std::string, std::string> left_out_;
  Mutex mutex_;
  std::map<std::string, Level, std::less<>> levels_ GUARDED_BY(mutex_);
};

}  // namespace fossick
