#include "diffcore/path_set.hpp"

namespace fossick {

PathSet::PathSet(std::span<const std::string> paths, FunctionRef<bool(std::string_view)> is_barred)
    : nodes_(1) {
  nodes_.front().selects_folder = paths.empty();
  for (const std::string& path : paths) {
    uint32_t at = 0;
    for (std::string_view rest = path; !rest.empty();) {
      const std::string_view name = take_until(rest, '/');
      if (const Node* known = child(nodes_[at], name)) {
        at = static_cast<uint32_t>(known - nodes_.data());
        continue;
      }
      nodes_.push_back({.name = std::string(name), .parent = at});
      at = nodes_[at].children.emplace_back(static_cast<uint32_t>(nodes_.size() - 1));
    }
    nodes_[at].selects_folder = !is_barred(path.ends_with('/') ? path : path + '/');
    nodes_[at].selects_file |= !path.ends_with('/');
  }
}

const PathSet::Node* PathSet::child(const Node& node, std::string_view name) const {
  for (const uint32_t index : node.children) {
    if (nodes_[index].name == name) return &nodes_[index];
  }
  return nullptr;
}

std::string PathSet::path_of(uint32_t node) const {
  std::string path = nodes_[node].name;
  for (node = nodes_[node].parent; node != 0; node = nodes_[node].parent) {
    path.insert(0, nodes_[node].name + '/');
  }
  return path;
}

}  // namespace fossick
