#include "frontends/cli/git/git_commands.hpp"

namespace fossick {

std::vector<Command> git_commands() {
  std::vector<Command> commands;
  for (auto* make :
       {log_command,      show_command,         reflog_command,     stash_command,
        rev_list_command, shortlog_command,     diff_command,       status_command,
        blame_command,    grep_command,         rev_parse_command,  branch_command,
        tag_command,      for_each_ref_command, show_ref_command,   symbolic_ref_command,
        describe_command, merge_base_command,   ls_files_command,   ls_tree_command,
        cat_file_command, check_ignore_command, check_attr_command, config_command,
        remote_command,   worktree_command}) {
    commands.push_back(make());
    commands.back().is_gits = true;
  }
  return commands;
}

}  // namespace fossick
