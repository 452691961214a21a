#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/function_ref.hpp"
#include "odb/tree.hpp"

namespace fossick {

// Literal paths, each selecting one entry and all beneath it, as a tree of their segments.
class PathSet {
 public:
  struct Node {
    std::string name;
    uint32_t parent = 0;
    std::vector<uint32_t> children;
    bool selects_file = false;
    bool selects_folder = false;

    bool selects(Mode mode) const {
      if (mode == Mode::kSubmodule) return selects_file || selects_folder;
      return mode == Mode::kFolder ? selects_folder : selects_file;
    }
  };

  // An empty list selects everything. A path that ends in a slash does not select a file.
  explicit PathSet(std::span<const std::string> paths = {})
      : PathSet(paths, [](std::string_view) { return false; }) {}
  // A path does not select a folder if `is_barred` is true of the path with a trailing slash.
  PathSet(std::span<const std::string> paths, FunctionRef<bool(std::string_view)> is_barred);

  // Each node comes after its parent.
  const std::vector<Node>& nodes() const { return nodes_; }
  const Node& root() const { return nodes_.front(); }
  const Node* child(const Node& node, std::string_view name) const;
  std::string path_of(uint32_t node) const;

 private:
  std::vector<Node> nodes_;
};

}  // namespace fossick
