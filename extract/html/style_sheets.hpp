#pragma once

#include <deque>
#include <map>
#include <span>
#include <unordered_map>

#include "extract/html/css_selector.hpp"

namespace fossick {

struct Declaration {
  std::string property;
  std::string value;  // In lower case.
  bool is_important = false;
};

// The rules of a page's own <style> elements, and the cascade among them.
class StyleSheets {
 public:
  // Keeps only the declarations that `matters` is true of.
  explicit StyleSheets(bool (*matters)(const Declaration&)) : matters_(matters) {}

  // Adds the sheets beneath `root`.
  Status add_page(const GumboNode& root);
  // True if the page links or imports a sheet, which is never opened.
  bool has_links() const { return has_links_; }

  struct Applied {
    const Declaration* declaration;
    std::string_view pseudo_element;
    bool is_sure;  // Otherwise it applies only in some cases, which cannot be told apart.
  };
  // Weakest first. The result lasts until the next call.
  Result<std::span<const Applied>> declarations_for(const PageElement& element);

 private:
  using Selectors = std::shared_ptr<const std::vector<Selector>>;

  // Where a block of a sheet lies.
  struct Scope {
    Truth condition = Truth::kYes;
    std::string layer;
    Selectors selectors;
    size_t depth = 0;
  };
  struct Rule {
    Selectors owner;
    const Selector* selector;
    std::span<const Declaration> declarations;
    Truth condition;
    int32_t layer;  // Later layers are stronger, and rules outside any are strongest.
    size_t order;
  };

  Status add_block(std::string_view css, const Scope& scope);
  Status add_at_rule(std::string_view prelude, std::optional<std::string_view> block, Scope scope);
  Status add_rules(std::vector<Declaration> declarations, const Scope& scope);
  int32_t layer_number(const std::string& name);
  void add_declaration(std::string_view text, std::vector<Declaration>& declarations) const;

  bool (*matters_)(const Declaration&);
  bool has_links_ = false;
  std::deque<std::vector<Declaration>> blocks_;
  std::map<std::string, int32_t> layers_;
  std::unordered_map<std::string, std::vector<Rule>> rules_;  // By their selector's key.
  size_t rule_count_ = 0;
  size_t steps_left_ = 200'000'000;
  std::vector<Declaration> own_;
  std::vector<Applied> applied_;
};

}  // namespace fossick
