// The commands that stand in for git's.
#pragma once

#include "frontends/cli/command.hpp"

namespace fossick {

std::vector<Command> git_commands();

Command log_command();
Command show_command();
Command reflog_command();
Command stash_command();
Command rev_list_command();
Command shortlog_command();
Command diff_command();
Command status_command();
Command blame_command();
Command grep_command();
Command rev_parse_command();
Command branch_command();
Command tag_command();
Command for_each_ref_command();
Command show_ref_command();
Command symbolic_ref_command();
Command describe_command();
Command merge_base_command();
Command ls_files_command();
Command ls_tree_command();
Command cat_file_command();
Command check_ignore_command();
Command check_attr_command();
Command config_command();
Command remote_command();
Command worktree_command();

}  // namespace fossick
