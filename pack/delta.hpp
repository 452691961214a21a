#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/bytes.hpp"
#include "base/result.hpp"

namespace fossick {

// A view of an inflated delta: instructions that build an object from its base.
class Delta {
 public:
  // Fails with kObjectTooLarge if the delta really builds more than `max_bytes`.
  static Result<Delta> parse(std::string_view bytes, uint64_t max_bytes);

  size_t result_size() const { return result_size_; }

  // Writes result_size() bytes. If `copied` is given, appends to it, in order, the range of the
  // result that each copy from the base fills.
  Status apply(std::string_view base, char* result, std::vector<Range>* copied = nullptr) const;

 private:
  template <class OnCopy, class OnInsert>
  Status run(const OnCopy& on_copy, const OnInsert& on_insert) const;

  uint64_t base_size_ = 0;
  uint64_t result_size_ = 0;
  std::string_view instructions_;
};

}  // namespace fossick
