#include "diffcore/path_set.hpp"

namespace fossick {
namespace {

std::vector<std::string> fixed_parts_of(std::span<const Pathspec> specs) {
  std::vector<std::string> parts;
  for (const Pathspec& spec : specs) {
    if (spec.excludes()) continue;
    if (spec.fixed_part().empty()) return {};
    parts.emplace_back(spec.fixed_part());
  }
  return parts;
}

}  // namespace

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

PathSet::PathSet(std::vector<Pathspec> specs, FunctionRef<bool(std::string_view)> is_barred,
                 std::function<bool(std::string_view)> is_hidden)
    : PathSet(fixed_parts_of(specs), is_barred) {
  if (std::ranges::none_of(
          specs, [](const Pathspec& spec) { return spec.excludes() || spec.has_wildcard(); }))
    return;
  if (std::ranges::all_of(specs, &Pathspec::excludes)) specs.push_back(Pathspec::parse(".").take());
  specs_ = std::move(specs);
  is_hidden_ = std::move(is_hidden);
}

PathSet::Verdict PathSet::judge_by_specs(std::string_view path) const {
  const bool is_hidden = is_hidden_(path);
  bool is_selected = false;
  for (const Pathspec& spec : specs_) {
    const bool matches = spec.names(path) || (!is_hidden && spec.matches_by_wildcard(path));
    if (matches && spec.excludes()) return Verdict::kLeftOut;
    is_selected |= matches;
  }
  if (is_selected) return Verdict::kSelected;
  return is_hidden ? Verdict::kHidden : Verdict::kLeftOut;
}

bool PathSet::visits(std::string_view path, Mode mode) const {
  const Node* node = &root();
  for (std::string_view rest = path; !node->selects_folder;) {
    node = child(*node, take_until(rest, '/'));
    if (node == nullptr || (rest.empty() && !node->selects(mode))) return false;
    if (rest.empty()) break;
  }
  return judge(path) != Verdict::kLeftOut;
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

bool PathSet::singles_out_within(std::string_view folder) const {
  bool has_pattern_within = false;
  for (const Pathspec& spec : specs_) {
    if (spec.excludes()) continue;
    if (spec.matches_by_wildcard(folder)) return false;
    has_pattern_within |= spec.wildcard_may_match(folder);
  }
  const Node* node = &root();
  while (node != nullptr && !folder.empty()) node = child(*node, take_until(folder, '/'));
  return has_pattern_within || (node != nullptr && !node->children.empty());
}

bool PathSet::may_select_within(std::string_view folder) const {
  const Node* node = &root();
  while (node != nullptr && !node->selects_folder && !folder.empty())
    node = child(*node, take_until(folder, '/'));
  return node != nullptr && (node->selects_folder || !node->children.empty());
}

}  // namespace fossick
