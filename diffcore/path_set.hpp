#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/function_ref.hpp"
#include "diffcore/pathspec.hpp"
#include "odb/tree.hpp"

namespace fossick {

// Literal paths, each selecting one entry and all beneath it, as a tree of their segments.
// Pathspecs may narrow that: the tree then has their fixed parts.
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

  // No wildcard matches a path for which `is_hidden` is true, so none can spell it out.
  PathSet(std::vector<Pathspec> specs, FunctionRef<bool(std::string_view)> is_barred,
          std::function<bool(std::string_view)> is_hidden);

  // What the pathspecs say of a file that the tree selects. kHidden depends on no wildcard.
  enum class Verdict : uint8_t { kSelected, kHidden, kLeftOut };
  Verdict judge(std::string_view path) const {
    return specs_.empty() ? Verdict::kSelected : judge_by_specs(path);
  }
  bool hides(std::string_view path) const {
    return !specs_.empty() && is_hidden_(path) && judge(path) == Verdict::kHidden;
  }
  // True if a comparison of trees would visit this file.
  bool visits(std::string_view path, Mode mode) const;
  // False if nothing in a folder is selected. Its path is empty, or ends in a slash.
  bool may_select_within(std::string_view folder) const;
  // True if a path or a pattern asks for less than all of that folder, whatever others select.
  bool singles_out_within(std::string_view folder) const;
  bool has_patterns() const { return !specs_.empty(); }

  // Each node comes after its parent.
  const std::vector<Node>& nodes() const { return nodes_; }
  const Node& root() const { return nodes_.front(); }
  const Node* child(const Node& node, std::string_view name) const;
  std::string path_of(uint32_t node) const;

 private:
  Verdict judge_by_specs(std::string_view path) const;

  std::vector<Node> nodes_;
  std::vector<Pathspec> specs_;  // Empty if the tree says all.
  std::function<bool(std::string_view)> is_hidden_;
};

}  // namespace fossick
