#include "extract/html/html_tree.hpp"

#include <array>
#include <csetjmp>

#include "base/byte_search.hpp"
#include "base/digest.hpp"
#include "extract/extracted_text.hpp"

namespace fossick {
namespace {

// Elements whose end tags are optional, so an unclosed one adds no depth.
constexpr std::array kSelfEnding = {
    GUMBO_TAG_AREA,    GUMBO_TAG_BASE,   GUMBO_TAG_BR,    GUMBO_TAG_COL,   GUMBO_TAG_EMBED,
    GUMBO_TAG_HR,      GUMBO_TAG_IMG,    GUMBO_TAG_INPUT, GUMBO_TAG_LINK,  GUMBO_TAG_META,
    GUMBO_TAG_PARAM,   GUMBO_TAG_SOURCE, GUMBO_TAG_TRACK, GUMBO_TAG_WBR,   GUMBO_TAG_A,
    GUMBO_TAG_P,       GUMBO_TAG_LI,     GUMBO_TAG_DT,    GUMBO_TAG_DD,    GUMBO_TAG_TR,
    GUMBO_TAG_TD,      GUMBO_TAG_TH,     GUMBO_TAG_TBODY, GUMBO_TAG_THEAD, GUMBO_TAG_OPTION,
    GUMBO_TAG_COLGROUP};

// Estimates the nesting from unclosed tags, because Gumbo's time is the square of the depth. The
// bound here is generous; the walk of the tree applies the exact one.
Status check_tags(std::string_view text) {
  constexpr size_t kMaxOpenTags = 8 * kMaxNesting;
  std::array<size_t, GUMBO_TAG_LAST> open{};
  size_t all_open = 0;
  bool has_markup = false;
  for (take_until(text, '<'); !text.empty(); take_until(text, '<')) {
    const bool is_end = skip_prefix(text, "/");
    const std::string_view inside = text.substr(0, text.find_first_of("<>"));
    if (inside.empty() || !is_letter(inside.front())) continue;
    has_markup = true;
    const std::string_view name = inside.substr(0, inside.find_first_of(" \t\n/"));
    const GumboTag tag = gumbo_tagn_enum(name.data(), static_cast<unsigned>(name.size()));
    // Only in SVG and MathML does a slash close a tag.
    const bool is_foreign =
        tag == GUMBO_TAG_UNKNOWN && open[GUMBO_TAG_SVG] + open[GUMBO_TAG_MATH] > 0;
    if ((is_foreign && inside.ends_with('/')) || std::ranges::contains(kSelfEnding, tag)) continue;
    if (!is_end) {
      ++open.at(tag);
      if (++all_open > kMaxOpenTags) return nests_too_deep();
    } else if (open.at(tag) > 0) {
      --open.at(tag);
      --all_open;
    }
  }
  return has_markup ? Status() : invalid("it is not HTML: it has no tag");
}

// Gumbo aborts on some mixtures of tables and SVG with CDATA or <select>. A prefix turns CDATA into
// a comment, which is how HTML reads it, and <select> into an unknown element.
std::string defused(std::string_view text, std::string_view prefix) {
  std::string copy;
  size_t copied = 0;
  for (size_t at = text.find('<'); at != kNotFound; at = text.find('<', at + 1)) {
    const size_t name =
        at + (text.substr(at).starts_with("</") || text.substr(at).starts_with("<!") ? 2 : 1);
    if (equal_ignoring_case(text.substr(name, 7), "[cdata[") ||
        equal_ignoring_case(text.substr(name, 6), "select")) {
      append(copy, text.substr(copied, name - copied), prefix);
      copied = name;
    }
  }
  return copy.append(text.substr(copied));
}

// Gumbo cannot be stopped, and assumes that allocation succeeds. So at a limit our allocator leaves
// it by longjmp. The skipped frames own only memory from that allocator.
// NOLINTBEGIN(modernize-avoid-setjmp-longjmp): an exception cannot cross C frames.
struct HtmlAllocator {
  std::pmr::memory_resource& memory;
  const Deadline& deadline;
  size_t bytes_left;
  size_t calls = 0;
  std::jmp_buf exit{};

  static void* allocate(void* allocator, size_t size) {
    constexpr size_t kCallsPerClockReading = 1024;
    HtmlAllocator& self = *static_cast<HtmlAllocator*>(allocator);
    const bool is_late = ++self.calls % kCallsPerClockReading == 0 && !self.deadline.check().ok();
    if (is_late || size > self.bytes_left) std::longjmp(self.exit, 1);
    self.bytes_left -= size;
    return self.memory.allocate(std::max<size_t>(size, 1), alignof(void*));
  }

  // Null if the parse was stopped.
  const GumboOutput* parse(std::string_view text) {
    GumboOptions options = kGumboDefaultOptions;
    options.allocator = allocate;
    options.deallocator = [](void* /*allocator*/, void* /*block*/) {};
    options.userdata = this;
    options.max_errors = 0;
    if (setjmp(exit) != 0) return nullptr;
    return gumbo_parse_with_options(&options, text.data(), text.size());
  }
};
// NOLINTEND(modernize-avoid-setjmp-longjmp)

}  // namespace

Status HtmlTree::parse(std::string_view text, const Deadline& deadline) {
  TRY(check_tags(text));
  // The prefix must not occur in the page, so it is made of the page's digest.
  if (contains(text, prefix_)) prefix_ = concat('x', digest(HashKind::kSha1, {text}).hex());
  source_ = defused(text, prefix_);
  is_defused_ = source_.size() > text.size();
  const size_t max_bytes = 64 * kMiB + 32 * text.size();
  if (const GumboOutput* output = HtmlAllocator{memory_, deadline, max_bytes}.parse(source_)) {
    root_ = output->root;
    return {};
  }
  TRY(deadline.check());
  return over_limit("its tree needs more than ", max_bytes, " bytes");
}

std::string HtmlTree::as_written(std::string_view text) const {
  std::string copy(text);
  if (is_defused_) replace_all(copy, prefix_, "");
  return copy;
}

std::string HtmlTree::name_of(const GumboNode& node) const {
  const GumboElement& element = node.v.element;
  if (element.tag != GUMBO_TAG_UNKNOWN) return gumbo_normalized_tagname(element.tag);
  const std::string_view tag(element.original_tag.data, element.original_tag.length);
  const std::string_view name = tag.substr(std::min(tag.rfind('<', tag.find(' ')) + 1, tag.size()));
  return lower_case(as_written(name.substr(0, name.find_first_of(" \t\n/>"))));
}

std::optional<std::string_view> attribute_of(const GumboNode& element, const char* name) {
  const GumboAttribute* attribute = gumbo_get_attribute(&element.v.element.attributes, name);
  return attribute == nullptr ? std::nullopt : std::optional<std::string_view>(attribute->value);
}

bool is_block(GumboTag tag) {
  constexpr std::array kInlineTags = {
      GUMBO_TAG_A,      GUMBO_TAG_ABBR, GUMBO_TAG_ACRONYM, GUMBO_TAG_B,      GUMBO_TAG_BDI,
      GUMBO_TAG_BDO,    GUMBO_TAG_BIG,  GUMBO_TAG_BR,      GUMBO_TAG_CITE,   GUMBO_TAG_CODE,
      GUMBO_TAG_DATA,   GUMBO_TAG_DEL,  GUMBO_TAG_DFN,     GUMBO_TAG_EM,     GUMBO_TAG_FONT,
      GUMBO_TAG_I,      GUMBO_TAG_IMG,  GUMBO_TAG_INS,     GUMBO_TAG_KBD,    GUMBO_TAG_LABEL,
      GUMBO_TAG_MARK,   GUMBO_TAG_MATH, GUMBO_TAG_NOBR,    GUMBO_TAG_OUTPUT, GUMBO_TAG_Q,
      GUMBO_TAG_RUBY,   GUMBO_TAG_RB,   GUMBO_TAG_RT,      GUMBO_TAG_RTC,    GUMBO_TAG_RP,
      GUMBO_TAG_S,      GUMBO_TAG_SAMP, GUMBO_TAG_SMALL,   GUMBO_TAG_SPAN,   GUMBO_TAG_STRIKE,
      GUMBO_TAG_STRONG, GUMBO_TAG_SUB,  GUMBO_TAG_SUP,     GUMBO_TAG_TIME,   GUMBO_TAG_TT,
      GUMBO_TAG_U,      GUMBO_TAG_VAR,  GUMBO_TAG_WBR,     GUMBO_TAG_INPUT,  GUMBO_TAG_UNKNOWN};
  return !std::ranges::contains(kInlineTags, tag);
}

}  // namespace fossick
