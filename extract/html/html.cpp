#include <map>

#include "extract/extractors.hpp"
#include "extract/html/appearance.hpp"
#include "extract/html/form_controls.hpp"
#include "extract/html/mathml.hpp"

namespace fossick {
namespace {

// Why an element is left out with all that it holds, if its tag says so.
std::optional<std::string_view> exclusion_of(const GumboNode& node) {
  switch (node.v.element.tag) {
    case GUMBO_TAG_SCRIPT:
      return limitation::kScripts;
    case GUMBO_TAG_TEMPLATE:
    case GUMBO_TAG_NOSCRIPT:
    case GUMBO_TAG_NOEMBED:
    case GUMBO_TAG_NOFRAMES:
    case GUMBO_TAG_DATALIST:
      return limitation::kHidden;
    case GUMBO_TAG_INPUT:
      return equal_ignoring_case(attribute_of(node, "type").value_or(""), "hidden")
                 ? std::optional(limitation::kHidden)
                 : std::nullopt;
    case GUMBO_TAG_AUDIO:
    case GUMBO_TAG_BDO:  // It may show its letters in reverse.
    case GUMBO_TAG_CANVAS:
    case GUMBO_TAG_EMBED:
    case GUMBO_TAG_FRAME:
    case GUMBO_TAG_IFRAME:
    case GUMBO_TAG_IMG:
    case GUMBO_TAG_METER:
    case GUMBO_TAG_OBJECT:
    case GUMBO_TAG_PROGRESS:
    case GUMBO_TAG_SVG:
    case GUMBO_TAG_VIDEO:
      return limitation::kNonText;
    default:
      return std::nullopt;
  }
}

std::optional<int32_t> number_attribute(const GumboNode& node, const char* name) {
  return parse_number<int32_t>(trim(attribute_of(node, name).value_or("")));
}

// Numbers the items of one list.
struct ListCounter {
  int64_t next = 1;
  int64_t step = 1;

  explicit ListCounter(const GumboNode& list) {
    if (attribute_of(list, "reversed")) {
      step = -1;
      next = std::ranges::count_if(children_of(list),
                                   [](const GumboNode* child) { return is_element(*child); });
    }
    if (const std::optional<int32_t> start = number_attribute(list, "start")) next = *start;
  }
};

// Finds the rows and columns of one table's cells.
class TableGrid {
 public:
  void begin_row() { position_ = {position_.row + 1, 1}; }

  CellPosition place(const GumboNode& cell) {
    constexpr size_t kMaxColumns = 1000;
    const auto span = [&cell](const char* name) {
      return static_cast<uint32_t>(std::clamp(number_attribute(cell, name).value_or(1), 1, 1000));
    };
    while (position_.column < last_rows_.size() && last_rows_[position_.column] >= position_.row)
      ++position_.column;
    const CellPosition placed = position_;
    position_.column += span("colspan");
    for (size_t column = placed.column;
         span("rowspan") > 1 && column < std::min<size_t>(position_.column, kMaxColumns);
         ++column) {
      last_rows_.resize(std::max(last_rows_.size(), column + 1));
      last_rows_[column] = placed.row + span("rowspan") - 1;
    }
    return placed;
  }

 private:
  CellPosition position_;
  std::vector<uint32_t> last_rows_;  // The last row that each column is taken up to.
};

// Gathers text until a block begins or ends.
// NOLINTBEGIN(misc-no-recursion): it recurses no deeper than kMaxNesting.
class BlockReader {
 public:
  BlockReader(const HtmlTree& tree, StyleSheets& sheets, TextBuilder& out)
      : tree_(tree), sheets_(sheets), out_(out) {}

  struct Context {
    size_t depth = 0;
    size_t block_path_size = 0;
    CellPosition cell;
    ListCounter* list = nullptr;
    TableGrid* table = nullptr;
  };

  // The path ends in this element's step already.
  Status add_element(const PageElement& element, const Appearance& outer, Context context) {
    if (++context.depth > kMaxNesting) return nests_too_deep();
    if (++elements_ % 256 == 0) TRY(out_.settings().deadline.check());
    const GumboTag tag = element.node.v.element.tag;
    if (tag == GUMBO_TAG_STYLE || tag == GUMBO_TAG_RP) return {};
    if (const auto reason = exclusion_of(element.node)) {
      out_.note(*reason);
      if (*reason == limitation::kNonText) text_.part();
      return {};
    }
    const Appearance look = TRY(Appearance::of(element, outer, sheets_));
    if (look.is_removed) {
      out_.note(limitation::kHidden);
      if (!look.takes_no_room) text_.part();
      return {};
    }
    if (look.generates_words) out_.note(limitation::kNonText);
    return is_block(tag) ? add_block(element, look, context) : add_inline(element, look, context);
  }

 private:
  Status add_block(const PageElement& element, const Appearance& look, Context context) {
    const GumboNode& node = element.node;
    const GumboTag tag = node.v.element.tag;
    TRY(end_block(context));
    context.block_path_size = path_.size();
    if (look.is_list_item && context.list != nullptr) {
      const int64_t number =
          number_attribute(node, "value").value_or(static_cast<int32_t>(context.list->next));
      context.list->next = number + context.list->step;
      if (look.numbering && !look.hides_text())
        append(labels_, list_number(number, *look.numbering, LettersAfterZ::kCount), ". ");
    }
    std::optional<ListCounter> list;
    TableGrid table;
    if (tag == GUMBO_TAG_OL || tag == GUMBO_TAG_UL || tag == GUMBO_TAG_MENU)
      context.list = &list.emplace(node);
    if (tag == GUMBO_TAG_TABLE) context.table = &table;
    if (tag == GUMBO_TAG_TR && context.table != nullptr) context.table->begin_row();
    if ((tag == GUMBO_TAG_TD || tag == GUMBO_TAG_TH) && context.table != nullptr)
      context.cell = context.table->place(node);
    TRY(add_children(element, look, context));
    TRY(end_block(context));
    if (look.is_list_item) labels_.clear();
    return {};
  }

  Status add_inline(const PageElement& element, const Appearance& look, const Context& context) {
    const GumboTag tag = element.node.v.element.tag;
    const bool is_control = tag == GUMBO_TAG_INPUT || element.name == "select";
    const bool parts = look.stands_apart || is_control || tag == GUMBO_TAG_UNKNOWN ||
                       tag == GUMBO_TAG_MATH || tag == GUMBO_TAG_Q;
    if (parts) text_.part();
    if (tag == GUMBO_TAG_BR) {
      text_.end_line();
    } else if (is_control || tag == GUMBO_TAG_MATH) {
      const auto shown =
          is_control ? control_text(tree_, element.node) : mathml_text(tree_, element.node);
      shown ? add_text(*shown, look)
            : out_.note(is_control ? limitation::kForms : limitation::kNonText);
    } else {
      if (tag == GUMBO_TAG_RT) add_text("(", look);
      TRY(add_children(element, look, context));
      if (tag == GUMBO_TAG_RT) add_text(")", look);
    }
    if (parts) text_.part();
    return {};
  }

  Status add_children(const PageElement& parent, const Appearance& look, const Context& context) {
    const size_t path_size = path_.size();
    const auto children = children_of(parent.node);
    std::vector<PageElement> elements;  // Reserved, since each points to the one before it.
    elements.reserve(static_cast<size_t>(std::ranges::count_if(
        children, [](const GumboNode* child) { return is_element(*child); })));
    std::map<std::string, uint32_t> seen;
    for (const GumboNode* child : children) {
      if (is_text(*child)) add_text(tree_.as_written(child->v.text.text), look);
      if (!is_element(*child)) continue;
      PageElement& element = elements.emplace_back(*child, tree_.name_of(*child), &parent,
                                                   elements.empty() ? nullptr : &elements.back());
      element.number = static_cast<uint32_t>(elements.size());
      element.number_of_name = ++seen[element.name];
      element.is_last = elements.size() == elements.capacity();
      append(path_, '/', element.name, '[', element.number_of_name, ']');
      TRY(add_element(element, look, context));
      path_.resize(path_size);
    }
    return {};
  }

  void add_text(std::string text, const Appearance& look) {
    if (look.hides_text() && !trim(text).empty()) {
      out_.note(limitation::kHidden);
      text_.part();
      return;
    }
    if (!look.keeps_spaces) {
      bool follows_space = text_.so_far().empty() || is_space(text_.so_far().back());
      std::ranges::replace_if(text, is_space, ' ');
      std::erase_if(text,
                    [&](char c) { return std::exchange(follows_space, c == ' ') && c == ' '; });
    }
    if (!add_in_font(text_, text, look.font, look.marks)) out_.note(limitation::kNonText);
  }

  Status end_block(const Context& context) {
    const std::string whole = text_.take();
    const std::string_view text = trim_start(trim_end(whole), "\n");
    if (text.empty()) return {};
    return out_.add({.kind = PlaceKind::kNode, .cell = context.cell},
                    std::string_view(path_).substr(0, context.block_path_size),
                    std::exchange(labels_, {}).append(text));
  }

  const HtmlTree& tree_;
  StyleSheets& sheets_;
  TextBuilder& out_;
  size_t elements_ = 0;
  std::string path_ = "/html[1]";
  std::string labels_;  // The numbers of list items that await their first text.
  MarkedText text_;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

Status extract_html(std::string_view text, TextBuilder& out) {
  HtmlTree tree;
  TRY(tree.parse(text, out.settings().deadline));
  StyleSheets sheets(Appearance::depends_on);
  TRY(sheets.add_page(tree.root()));
  if (sheets.has_links()) out.note(limitation::kLinkedStyles);
  return BlockReader(tree, sheets, out).add_element({tree.root(), "html"}, {}, {});
}

}  // namespace fossick
