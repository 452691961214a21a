#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "api/screen/failure.hpp"
#include "api/screen/served.hpp"
#include "base/json_writer.hpp"

namespace fossick {

// A set of the limitations that a page can report.
using Labels = unsigned;

// In the order of their names.
inline constexpr Labels kBrokenTagsSkipped = 1 << 0;
inline constexpr Labels kLargeFilesSkipped = 1 << 1;
inline constexpr Labels kPartialClone = 1 << 2;
inline constexpr Labels kPathsExcluded = 1 << 3;
inline constexpr Labels kPeopleUnsearched = 1 << 4;
inline constexpr Labels kRenamesSkipped = 1 << 5;
inline constexpr Labels kShallow = 1 << 6;
inline constexpr Labels kUncommitted = 1 << 7;

constexpr Labels label_if(bool condition, Labels label) { return condition ? label : 0; }

std::vector<std::string> label_names(Labels labels);

inline constexpr size_t kCursorSize = 24;

// Counts the bytes of a page's JSON while a tool fills it, so that no page passes its bound.
class PageBudget {
 public:
  // What an addition brings with it.
  struct Effects {
    Labels labels = 0;
    bool is_last = false;  // Nothing follows it, so that the page may do without a cursor.
  };

  PageBudget(size_t max_bytes, Labels labels) : max_bytes_(max_bytes), labels_(labels) {}

  // Counts the JSON of the page as it is before its entries, labels and cursor.
  void start(size_t empty_page_bytes) { used_ = empty_page_bytes; }

  size_t used() const { return used_; }
  Labels labels() const { return labels_; }
  void label(Labels labels) { labels_ |= labels; }

  // How many bytes could still be added.
  size_t room(Effects effects) const;

  // Counts `bytes` more if they fit.
  bool add(size_t bytes, Effects effects);

  // The same for an element of a list that has `list_size` already.
  bool add_element(size_t bytes, size_t list_size, Effects effects) {
    return add(bytes + (list_size > 0 ? 1 : 0), effects);
  }

  // Counts and returns the longest beginning of `text` that fits a JSON string. Unless that is all
  // of it, it ends at a line break if it holds one. `effects` are those of the whole text.
  std::string_view add_text(std::string_view text, Effects effects);

  // The refusal for `what`, of `bytes`, if it does not fit an empty page.
  Failure overflow(std::string_view what, size_t bytes) const;

 private:
  size_t overhead(Effects effects) const;

  size_t max_bytes_;
  size_t used_ = 0;
  Labels labels_;
};

// Appends `entry` to a page's list, and returns false if the page is full. An entry that does not
// even fit alone is refused as `what`, and can be passed over if a position `after` it is given.
template <class Entry>
Answer<bool> add_entry(PageBudget& budget, ServedRef<std::vector<Entry>> list,
                       Servable auto&& entry, PageBudget::Effects effects, std::string_view what,
                       const auto&... after) {
  const size_t bytes = json_size(*entry);
  if (budget.add_element(bytes, list->size(), effects)) {
    list.push_back(std::forward<decltype(entry)>(entry));
    return true;
  }
  if (!list->empty()) return false;
  Failure overflow = budget.overflow(what, bytes);
  ((overflow.skip = pack_position(after)), ...);
  return overflow;
}

}  // namespace fossick
