#pragma once

#include <functional>

#include "api/text/text_output.hpp"

namespace fossick {

// Prints patches, in colour where the output has it.
class PatchPrinter {
 public:
  using Shortener = std::function<std::string_view(std::string_view id, bool is_of_merge)>;

  // Without `shorten`, the ids of `index` lines stay whole.
  PatchPrinter(TextOutput& output, Shortener shorten)
      : output_(output), shorten_(std::move(shorten)) {}

  void print(std::string_view patch);

 private:
  void print_lines(std::string_view patch);

  TextOutput& output_;
  const Shortener shorten_;
  bool is_in_header_ = false;
};

}  // namespace fossick
