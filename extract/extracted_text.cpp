#include "extract/extracted_text.hpp"

#include "base/json_string.hpp"
#include "base/utf8.hpp"

namespace fossick {

// Cuts a span short if JSON escapes would grow it by over a quarter, so that it and its name still
// fit a page.
std::string_view TextBuilder::first_piece(std::string_view text) const {
  const size_t max_bytes = settings_.max_span_bytes;
  const size_t max_escaped = max_bytes + max_bytes / 4;
  if (text.size() * kMaxEscapeGrowth <= max_escaped) return text;
  const std::string_view piece = prefix_escaping_to(utf8_prefix(text, max_bytes), max_escaped).text;
  if (piece.size() == text.size()) return text;
  if (const size_t line_end = piece.rfind('\n'); line_end != kNotFound) {
    return piece.substr(0, line_end + 1);
  }
  size_t cut = piece.size();
  for (const std::string& whole : settings_.unbreakable) {
    const size_t start = text.substr(0, piece.size() + whole.size() - 1).rfind(whole);
    if (start != kNotFound && start > 0 && start + whole.size() > piece.size()) {
      cut = std::min(cut, start);
    }
  }
  return piece.substr(0, cut);
}

size_t TextBuilder::spans_needed(std::string_view text) const {
  size_t count = 0;
  for (; !text.empty(); ++count) text.remove_prefix(first_piece(text).size());
  return count;
}

Status TextBuilder::add(Place place, std::string_view name, std::string_view text) {
  constexpr size_t kMaxNameBytes = 8 * kKiB;
  constexpr size_t kSpansPerClockReading = 1024;
  if (text.empty()) return {};
  if (name.size() * kMaxEscapeGrowth > kMaxNameBytes && escaped_size(name) > kMaxNameBytes) {
    return over_limit("a locator in it is longer than ", kMaxNameBytes, " bytes");
  }
  auto& [all_text, names, spans, limitations, diff_files] = extracted_;
  if (std::max(all_text.size() + text.size(), names.size() + name.size()) >
      settings_.max_derivative_bytes) {
    return over_limit("its text or its locators pass extractionMaxDerivativeBytes, which is ",
                      settings_.max_derivative_bytes);
  }
  const Range name_bytes = append_slice(names, name);
  for (bool continues = false; !text.empty(); continues = true) {
    if (spans.size() == settings_.max_spans) {
      return over_limit("its spans pass extractionMaxSpans, which is ", settings_.max_spans);
    }
    if (spans.size() % kSpansPerClockReading == 0) TRY(settings_.deadline.check());
    const Range bytes = append_slice(all_text, first_piece(text));
    spans.push_back({bytes, name_bytes, place, continues});
    place.original_start += bytes.size();
    text.remove_prefix(bytes.size());
  }
  return {};
}

}  // namespace fossick
