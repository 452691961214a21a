#include "api/call/page_budget.hpp"

#include <array>

namespace fossick {
namespace {

constexpr auto kLabelNames = std::to_array<std::string_view>(
    {"history-broken-tags-skipped", "history-large-files-skipped", "history-partial-clone",
     "history-paths-excluded", "history-people-unsearched", "history-renames-skipped",
     "history-shallow", "history-uncommitted"});

}  // namespace

std::vector<std::string> label_names(Labels labels) {
  std::vector<std::string> names;
  for (size_t bit = 0; bit < kLabelNames.size(); ++bit) {
    if ((labels >> bit & 1) != 0) names.emplace_back(kLabelNames[bit]);
  }
  return names;
}

size_t PageBudget::overhead(Effects effects) const {
  constexpr std::string_view kCursorFrame = R"(,"nextCursor":"")";
  size_t bytes = 0;
  for (size_t bit = 0; bit < kLabelNames.size(); ++bit) {
    if (((labels_ | effects.labels) >> bit & 1) != 0)
      bytes += kLabelNames[bit].size() + (bytes > 0 ? 3 : 2);
  }
  return bytes + (effects.is_last ? 0 : kCursorFrame.size() + kCursorSize);
}

size_t PageBudget::room(Effects effects) const {
  return max_bytes_ - std::min(max_bytes_, used_ + overhead(effects));
}

bool PageBudget::add(size_t bytes, Effects effects) {
  if (used_ + overhead(effects) + bytes > max_bytes_) return false;
  used_ += bytes;
  labels_ |= effects.labels;
  return true;
}

std::string_view PageBudget::add_text(std::string_view text, Effects effects) {
  if (text.size() <= room(effects) && add(escaped_size(text), effects)) return text;
  effects.is_last = false;
  auto [piece, size] = prefix_escaping_to(text, room(effects));
  if (piece.contains('\n')) {  // Searching forwards is far quicker.
    const size_t line_end = piece.rfind('\n');
    size -= escaped_size(piece.substr(line_end + 1));
    piece = piece.substr(0, line_end + 1);
  }
  used_ += size;
  labels_ |= effects.labels;
  return piece;
}

Failure PageBudget::overflow(std::string_view what, size_t bytes) const {
  return Failure(codes::kResponseBound, what, " needs a page of ", used_ + overhead({}) + bytes,
                 " bytes, and the bound is ", max_bytes_);
}

}  // namespace fossick
