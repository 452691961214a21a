#include "frontends/cli/command.hpp"

namespace fossick {
namespace {

Flag flag_of(const BoundArgument& argument) {
  std::string_view value = argument.kind == ArgumentKind::kDate ? "DATE" : "TEXT";
  if (argument.is_number()) value = "N";
  if (argument.is_list()) value = "TEXT...";
  if (argument.kind == ArgumentKind::kFlag || !argument.flag_value.empty()) value = "";
  return {argument.flags, value,
          argument.flag_help.empty() ? trim_end(argument.help, ".") : argument.flag_help,
          argument.name, argument.flag_value};
}

}  // namespace

std::vector<FlagGroup> Command::flag_groups(bool is_git, std::vector<Flag>& tool_flags) const {
  std::vector<FlagGroup> all;
  if (tool != nullptr) {
    for (const auto arguments = tool->arguments({});
         const BoundArgument& argument : arguments->all()) {
      if (!argument.flags.empty()) tool_flags.push_back(flag_of(argument));
    }
    all.push_back({.flags = tool_flags});
  }
  std::ranges::copy_if(groups, std::back_inserter(all),
                       [is_git](const FlagGroup& group) { return !is_git || !group.is_fossicks; });
  return all;
}

}  // namespace fossick
