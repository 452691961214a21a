#include "odb/upstream.hpp"

namespace fossick {

std::string upstream_of(const Config& config, std::string_view branch) {
  const std::string_view remote = config.text(concat("branch.", branch, ".remote"));
  const std::vector<std::string_view> merged = config.values(concat("branch.", branch, ".merge"));
  if (remote.empty() || merged.empty()) return "";
  if (remote == ".")
    return concat(merged.front().starts_with("refs/") ? "" : "refs/heads/", merged.front());
  for (std::string_view target : config.values(concat("remote.", remote, ".fetch"))) {
    skip_prefix(target, "+");
    std::string_view source = take_until(target, ':');
    std::string_view middle = merged.front();
    if (source == middle) return std::string(target);
    if (source.contains('*') && skip_prefix(middle, take_until(source, '*')) &&
        skip_suffix(middle, source)) {
      const std::string_view start = take_until(target, '*');
      return concat(start, middle, target);
    }
  }
  return "";
}

}  // namespace fossick
