#pragma once

#include <gumbo.h>

#include <memory_resource>
#include <optional>
#include <span>
#include <string>

#include "base/deadline.hpp"

namespace fossick {

// A page, parsed as a browser does.
class HtmlTree {
 public:
  // Call it first, and once. Its time and memory are bounded.
  Status parse(std::string_view text, const Deadline& deadline);

  const GumboNode& root() const { return *root_; }

  // An element's name in lower case.
  std::string name_of(const GumboNode& node) const;
  // Takes out of a node's text what parse() had to put in.
  std::string as_written(std::string_view text) const;

 private:
  std::string prefix_ = "x-defused-";
  bool is_defused_ = false;
  std::string source_;
  std::pmr::monotonic_buffer_resource memory_;
  const GumboNode* root_ = nullptr;
};

inline bool is_element(const GumboNode& node) {
  return node.type == GUMBO_NODE_ELEMENT || node.type == GUMBO_NODE_TEMPLATE;
}
inline bool is_text(const GumboNode& node) {
  return !is_element(node) && node.type != GUMBO_NODE_COMMENT && node.type != GUMBO_NODE_DOCUMENT;
}

inline std::span<const GumboNode* const> children_of(const GumboNode& element) {
  const GumboVector& children = element.v.element.children;
  return {reinterpret_cast<const GumboNode* const*>(children.data), children.length};
}

std::optional<std::string_view> attribute_of(const GumboNode& element, const char* name);

// False for an element that does not interrupt a line. As in a browser, that holds for unknown
// ones.
bool is_block(GumboTag tag);

}  // namespace fossick
