#include <array>
#include <map>

#include "extract/extractors.hpp"
#include "extract/html/html_tree.hpp"
#include "extract/html/page_style.hpp"

namespace fossick {
namespace {

// Elements that do not interrupt a line. Unknown ones are taken to be such, as browsers take them.
constexpr std::array kInlineTags = {
    GUMBO_TAG_A,      GUMBO_TAG_ABBR, GUMBO_TAG_ACRONYM, GUMBO_TAG_B,     GUMBO_TAG_BDI,
    GUMBO_TAG_BDO,    GUMBO_TAG_BIG,  GUMBO_TAG_CITE,    GUMBO_TAG_CODE,  GUMBO_TAG_DATA,
    GUMBO_TAG_DEL,    GUMBO_TAG_DFN,  GUMBO_TAG_EM,      GUMBO_TAG_FONT,  GUMBO_TAG_I,
    GUMBO_TAG_INS,    GUMBO_TAG_KBD,  GUMBO_TAG_LABEL,   GUMBO_TAG_MARK,  GUMBO_TAG_NOBR,
    GUMBO_TAG_OUTPUT, GUMBO_TAG_Q,    GUMBO_TAG_RUBY,    GUMBO_TAG_RT,    GUMBO_TAG_RP,
    GUMBO_TAG_S,      GUMBO_TAG_SAMP, GUMBO_TAG_SMALL,   GUMBO_TAG_SPAN,  GUMBO_TAG_STRIKE,
    GUMBO_TAG_STRONG, GUMBO_TAG_SUB,  GUMBO_TAG_SUP,     GUMBO_TAG_TIME,  GUMBO_TAG_TT,
    GUMBO_TAG_U,      GUMBO_TAG_VAR,  GUMBO_TAG_WBR,     GUMBO_TAG_INPUT, GUMBO_TAG_UNKNOWN};

std::string element_name(const GumboElement& element) {
  if (element.tag != GUMBO_TAG_UNKNOWN) return gumbo_normalized_tagname(element.tag);
  const std::string_view tag(element.original_tag.data, element.original_tag.length);
  const std::string_view name = tag.substr(std::min(tag.rfind('<', tag.find(' ')) + 1, tag.size()));
  return lower_case(name.substr(0, name.find_first_of(" \t\n/>")));
}

// Why an element is left out with all that it holds, if it is.
std::optional<std::string_view> exclusion_of(const GumboElement& element, const PageStyle& style) {
  switch (element.tag) {
    case GUMBO_TAG_SCRIPT:
      return limitation::kScripts;
    case GUMBO_TAG_TEMPLATE:
    case GUMBO_TAG_NOSCRIPT:
    case GUMBO_TAG_NOEMBED:
    case GUMBO_TAG_NOFRAMES:
      return limitation::kHidden;
    case GUMBO_TAG_AUDIO:
    case GUMBO_TAG_CANVAS:
    case GUMBO_TAG_EMBED:
    case GUMBO_TAG_FRAME:
    case GUMBO_TAG_IFRAME:
    case GUMBO_TAG_IMG:
    case GUMBO_TAG_OBJECT:
    case GUMBO_TAG_SVG:
    case GUMBO_TAG_VIDEO:
      return limitation::kNonText;
    default:
      return style.hides(element, element_name(element)) ? std::optional(limitation::kHidden)
                                                         : std::nullopt;
  }
}

// Gathers text until a block begins or ends. Recurses no deeper than kMaxNesting.
class BlockReader {
 public:
  BlockReader(const PageStyle& style, TextBuilder& out) : style_(style), out_(out) {}

  struct Context {
    size_t depth = 0;
    size_t block_path_size = 0;
    bool keeps_spaces = false;
  };

  // The path ends in this element's step already.
  Status add_element(const GumboElement& element, Context context) {
    if (++context.depth > kMaxNesting) return nests_too_deep();
    if (++elements_ % 256 == 0) TRY(out_.settings().deadline.check());
    if (const auto reason = exclusion_of(element, style_)) {
      out_.note(*reason);
      return {};
    }
    if (element.tag == GUMBO_TAG_BR) pending_ += '\n';
    if (element.tag == GUMBO_TAG_BR || element.tag == GUMBO_TAG_STYLE) return {};
    if (element.tag_namespace != GUMBO_NAMESPACE_HTML ||
        std::ranges::contains(kInlineTags, element.tag)) {
      return add_children(element, context);
    }
    TRY(end_block(context));
    context.block_path_size = path_.size();
    context.keeps_spaces |= element.tag == GUMBO_TAG_PRE || element.tag == GUMBO_TAG_TEXTAREA;
    TRY(add_children(element, context));
    return end_block(context);
  }

 private:
  Status add_children(const GumboElement& parent, const Context& context) {
    const size_t path_size = path_.size();
    std::map<std::string, size_t> seen;
    for (const void* each : std::span(parent.children.data, parent.children.length)) {
      const auto& child = *static_cast<const GumboNode*>(each);
      if (child.type == GUMBO_NODE_ELEMENT || child.type == GUMBO_NODE_TEMPLATE) {
        const std::string name = element_name(child.v.element);
        append(path_, '/', name, '[', ++seen[name], ']');
        TRY(add_element(child.v.element, context));
        path_.resize(path_size);
      } else if (child.type != GUMBO_NODE_COMMENT) {
        add_text(child.v.text.text, context);
      }
    }
    return {};
  }

  void add_text(std::string_view text, const Context& context) {
    for (const char c : text) {
      if (context.keeps_spaces || !is_space(c)) {
        pending_ += c;
      } else if (!pending_.empty() && !is_space(pending_.back())) {
        pending_ += ' ';
      }
    }
  }

  Status end_block(const Context& context) {
    TRY(out_.add({PlaceKind::kNode}, std::string_view(path_).substr(0, context.block_path_size),
                 trim_start(trim_end(pending_), "\n")));
    pending_.clear();
    return {};
  }

  const PageStyle& style_;
  TextBuilder& out_;
  size_t elements_ = 0;
  std::string path_ = "/html[1]";
  std::string pending_;
};

}  // namespace

Status extract_html(std::string_view text, TextBuilder& out) {
  std::pmr::monotonic_buffer_resource memory;
  const GumboNode* root = TRY(parse_html(text, memory, out.settings().deadline));
  const PageStyle style = TRY(PageStyle::of(*root));
  return BlockReader(style, out).add_element(root->v.element, {});
}

}  // namespace fossick
