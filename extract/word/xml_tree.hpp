#pragma once

#include <string>
#include <vector>

#include "base/bytes.hpp"
#include "extract/xml.hpp"

namespace fossick {

class XmlTree;

// An element of an XmlTree, or none. An absent one has no name, attributes or children, so that
// lookups can be chained. Names have no prefix.
class XmlElement {
 public:
  XmlElement() = default;

  explicit operator bool() const { return tree_ != nullptr; }
  std::string_view name() const;
  // The text of an element without children.
  std::string_view text() const;
  std::optional<std::string_view> attribute(std::string_view name) const;

  // The first child of that name.
  XmlElement operator[](std::string_view name) const;

  // Iterates over the children.
  XmlElement begin() const;
  XmlElement end() const;
  XmlElement operator*() const { return *this; }
  XmlElement& operator++();
  bool operator==(const XmlElement&) const = default;

 private:
  friend class XmlTree;

  XmlElement(const XmlTree* tree, uint32_t index) : tree_(tree), index_(index) {}

  const XmlTree* tree_ = nullptr;
  uint32_t index_ = 0;
};

// A whole XML document in a compact form. Feed it, and then take its root.
class XmlTree final : public XmlReader {
 public:
  XmlElement root() const { return nodes_.empty() ? XmlElement() : XmlElement(this, 0); }

 private:
  friend class XmlElement;

  // In document order. An element's bytes are its name, each attribute's name and value, and its
  // text, with a NUL after all but the last.
  struct Node {
    uint32_t name_start = 0;
    uint32_t attributes_start = 0;
    Range text;
    uint32_t end = 0;  // The index after its last descendant.
  };

  Status open(std::string_view name, XmlAttributes attributes) override;
  Status close(std::string_view name) override;
  void text(std::string_view piece) override;

  std::string bytes_;
  std::vector<Node> nodes_;
  std::vector<uint32_t> open_;
};

inline std::string_view XmlElement::name() const {
  if (tree_ == nullptr) return {};
  const XmlTree::Node& node = tree_->nodes_[index_];
  return {&tree_->bytes_[node.name_start], node.attributes_start - node.name_start - 1};
}

inline XmlElement XmlElement::begin() const {
  return tree_ == nullptr ? *this : XmlElement(tree_, index_ + 1);
}
inline XmlElement XmlElement::end() const {
  return tree_ == nullptr ? *this : XmlElement(tree_, tree_->nodes_[index_].end);
}
inline XmlElement& XmlElement::operator++() { return *this = end(); }

}  // namespace fossick
