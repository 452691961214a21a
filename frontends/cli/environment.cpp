#include "frontends/cli/environment.hpp"

#include "base/c_quote.hpp"
#include "base/platform/system.hpp"

namespace fossick {
namespace {

// Paths joined by colons. One that holds a colon is in C quotes, as git writes it for a hook.
std::vector<std::string> path_list(std::string_view text) {
  std::vector<std::string> paths;
  while (!text.empty()) {
    const size_t end = text.find(':', text.starts_with('"') ? text.find("\":", 1) : 0);
    const std::string_view path = text.substr(0, end);
    text.remove_prefix(std::min(path.size() + 1, text.size()));
    if (!path.empty()) paths.push_back(c_unquote(path).value_or(std::string(path)));
  }
  return paths;
}

}  // namespace

GitEnvironment read_git_environment() {
  const auto text = [](const char* name) {
    return std::string(environment_variable(name).value_or(""));
  };
  return {.git_dir = text("GIT_DIR"),
          .work_tree = text("GIT_WORK_TREE"),
          .common_dir = text("GIT_COMMON_DIR"),
          .object_dir = text("GIT_OBJECT_DIRECTORY"),
          .alternates = path_list(text("GIT_ALTERNATE_OBJECT_DIRECTORIES")),
          .ceilings = path_list(text("GIT_CEILING_DIRECTORIES")),
          .shallow_file = text("GIT_SHALLOW_FILE"),
          .ref_storage = text("GIT_REFERENCE_BACKEND"),
          .staging_file = text("GIT_INDEX_FILE")};
}

}  // namespace fossick
