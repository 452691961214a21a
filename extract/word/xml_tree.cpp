#include "extract/word/xml_tree.hpp"

#include "extract/extracted_text.hpp"

namespace fossick {

std::string_view XmlElement::text() const {
  return tree_ == nullptr ? "" : slice(tree_->bytes_, tree_->nodes_[index_].text);
}

std::optional<std::string_view> XmlElement::attribute(std::string_view name) const {
  if (tree_ == nullptr) return std::nullopt;
  const XmlTree::Node& node = tree_->nodes_[index_];
  for (auto rest = slice(tree_->bytes_, {node.attributes_start, node.text.begin}); !rest.empty();) {
    const std::string_view key = take_until(rest, '\0');
    if (const std::string_view value = take_until(rest, '\0'); key == name) return value;
  }
  return std::nullopt;
}

XmlElement XmlElement::operator[](std::string_view name) const {
  for (const XmlElement child : *this) {
    if (child.name() == name) return child;
  }
  return {};
}

Status XmlTree::open(std::string_view name, XmlAttributes attributes) {
  constexpr size_t kMaxElements = 8'000'000;
  if (nodes_.size() == kMaxElements)
    return over_limit("it has more than ", kMaxElements, " elements");
  Node node{append_slice(bytes_, local_name(name)).begin};
  bytes_ += '\0';
  node.attributes_start = static_cast<uint32_t>(bytes_.size());
  for (const char** pair = attributes.list; *pair != nullptr; pair += 2) {
    append(bytes_, local_name(pair[0]), '\0', pair[1], '\0');
  }
  node.text = append_slice(bytes_, "");
  open_.push_back(static_cast<uint32_t>(nodes_.size()));
  nodes_.push_back(node);
  return {};
}

Status XmlTree::close(std::string_view /*name*/) {
  nodes_[open_.back()].end = static_cast<uint32_t>(nodes_.size());
  open_.pop_back();
  return {};
}

void XmlTree::text(std::string_view piece) {
  if (!open_.empty() && open_.back() + 1 == nodes_.size())
    nodes_.back().text.end = append_slice(bytes_, piece).end;
}

}  // namespace fossick
