#pragma once

#include <string>
#include <vector>

#include "api/text/text_output.hpp"
#include "base/hash_map.hpp"
#include "fossick/tools/diff.hpp"

namespace fossick {

// What an answer lacks, each thing said once, after the answer.
class Notes {
 public:
  void add(std::string message);
  void add_label(std::string_view label);
  void add_if_lossy(bool is_lossy);
  // For a file whose content is not served.
  void add_if_withheld(const DiffFile& file);

  void print(TextOutput& output) const;

 private:
  std::vector<std::string> messages_;
  HashSet<std::string> known_;
};

inline constexpr std::string_view kWithheld = "(withheld)";

}  // namespace fossick
