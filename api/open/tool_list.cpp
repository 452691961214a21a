#include "api/open/tool_list.hpp"

#include <algorithm>
#include <array>
#include <ranges>

namespace fossick {

// One line for each tool. The class is defined in the tool's file, below api/tools/.
// clang-format off
constexpr std::array kToolList = {
    tool_of<class ShowQuery>,
    tool_of<class DiffQuery>,
    tool_of<class LogQuery>,
    tool_of<class SearchQuery>,
    tool_of<class BlameQuery>,
    tool_of<class CommitQuery>,
    tool_of<class TagsQuery>,
    tool_of<class FilesQuery>,
    tool_of<class GrepQuery>,
    tool_of<class BranchesQuery>,
    tool_of<class StatsQuery>,
    tool_of<class StatusQuery>,
#if FOSSICK_EVIDENCE
    tool_of<class ListSourcesQuery>,
    tool_of<class ReadSourceQuery>,
    tool_of<class CiteSourceQuery>,
#endif
#if FOSSICK_JOURNAL
    tool_of<class ReadHistoryQuery>,
#endif
};
// clang-format on

Tools all_tools() {
  Tools tools;
  for (const auto get_tool : kToolList) tools.push_back(&get_tool());
  return tools;
}

Result<Tools> granted_tools(const std::optional<std::vector<std::string>>& ceiling) {
  Tools tools = all_tools();
  if (!ceiling) return tools;
  const std::vector names(std::from_range, tools | std::views::transform(&Tool::name));
  for (const std::string& name : *ceiling) {
    if (!std::ranges::contains(names, name))
      return invalid("unknown tool '", name, "'; the tools are ", join(names, ", "));
  }
  const auto is_denied = [&](const Tool* tool) {
    return !std::ranges::contains(*ceiling, tool->name);
  };
  const bool lacks_core = std::ranges::any_of(tools, [&](const Tool* tool) {
    return tool->group == ToolGroup::kCoreHistory && is_denied(tool);
  });
  std::erase_if(tools, [&](const Tool* tool) {
    return is_denied(tool) || (lacks_core && tool->group <= ToolGroup::kHistory);
  });
  return tools;
}

}  // namespace fossick
