#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>

#include "extract/word/word_package.hpp"

namespace fossick {

// Counts the paragraphs of numbered lists, as the part of numbering defines them.
class WordLists {
 public:
  explicit WordLists(XmlElement numbering);

  // Counts the next paragraph of a list, and returns its label, such as "2.1" or "(iv)". It is
  // empty for a plain bullet, and nullopt if the list is not defined. Without a `level`, the one
  // that is linked to the paragraph's style counts.
  std::optional<std::string> next_label(std::string_view list_id, std::optional<int32_t> level,
                                        std::string_view style_id);

 private:
  static constexpr size_t kLevels = 9;
  using Counters = std::array<std::optional<int64_t>, kLevels>;

  struct List {
    std::array<XmlElement, kLevels> levels;
    Counters restarts;             // Each applies once, when the list first reaches that level.
    Counters* counters = nullptr;  // Shared by the lists of one definition.
  };

  static std::string label_of(const List& list, size_t level);

  std::map<std::string_view, List> lists_;
  std::map<std::string_view, Counters> counters_;
};

}  // namespace fossick
