#include "extract/html/html_tree.hpp"

#include <array>
#include <csetjmp>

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

// Gumbo aborts on some mixtures of tables and SVG with CDATA or <select>. So CDATA is turned into a
// comment, which is how HTML reads it, and <select> into <object>.
std::string_view defused_copy(std::string_view text, std::pmr::memory_resource& memory) {
  auto* copy = static_cast<char*>(memory.allocate(text.size() + 1));
  copy[text.copy(copy, text.size())] = '\0';
  for (size_t at = text.find('<'); at != kNotFound; at = text.find('<', at + 1)) {
    const size_t name = at + (copy[at + 1] == '/' ? 2 : 1);
    for (const auto& [risky, safe] :
         {std::pair<std::string_view, std::string_view>{"![cdata[", "!?CDATA["},
          {"select", "object"}}) {
      if (equal_ignoring_case(text.substr(name, risky.size()), risky))
        safe.copy(copy + name, safe.size());
    }
  }
  return {copy, text.size()};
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

Result<const GumboNode*> parse_html(std::string_view text, std::pmr::memory_resource& memory,
                                    const Deadline& deadline) {
  TRY(check_tags(text));
  text = defused_copy(text, memory);
  const size_t max_bytes = 64 * kMiB + 32 * text.size();
  if (const GumboOutput* output = HtmlAllocator{memory, deadline, max_bytes}.parse(text)) {
    return output->root;
  }
  TRY(deadline.check());
  return over_limit("its tree needs more than ", max_bytes, " bytes");
}

}  // namespace fossick
