#include "pack/delta.hpp"

#include "base/inflate.hpp"

namespace fossick {
namespace {

// A copy instruction stores only the bytes of a number whose bits are set in `present`.
uint64_t take_sparse_number(std::string_view& input, unsigned present) {
  uint64_t number = 0;
  for (; present != 0; present &= present - 1) {
    number |= uint64_t{take_byte(input)} << 8 * std::countr_zero(present);
  }
  return number;
}

}  // namespace

// Calls on_copy(to, from, size) and on_insert(to, bytes), only ever with ranges that are in bounds.
template <class OnCopy, class OnInsert>
Status Delta::run(const OnCopy& on_copy, const OnInsert& on_insert) const {
  constexpr size_t kLongestCopyOperands = 7;
  uint64_t written = 0;
  for (std::string_view rest = instructions_; !rest.empty();) {
    const unsigned code = take_byte(rest);
    uint64_t size = code;
    if (code >= 0x80) {
      if (rest.size() < kLongestCopyOperands &&
          rest.size() < static_cast<size_t>(std::popcount(code & 0x7f))) {
        return corrupt("its delta is cut short");
      }
      const uint64_t from = take_sparse_number(rest, code & 0xf);
      size = take_sparse_number(rest, code >> 4 & 0x7);
      if (size == 0) size = 0x10000;
      if (from + size > base_size_ || written + size > result_size_) {
        return corrupt("its delta copies out of bounds");
      }
      on_copy(written, from, size);
    } else {
      if (size == 0 || size > rest.size() || written + size > result_size_) {
        return corrupt("its delta has a bad insertion");
      }
      on_insert(written, rest.substr(0, size));
      rest.remove_prefix(size);
    }
    written += size;
  }
  if (written != result_size_) return corrupt("its delta builds less than it claims");
  return {};
}

Result<Delta> Delta::parse(std::string_view bytes, uint64_t max_bytes) {
  const std::optional<uint64_t> base_size = take_size_varint(bytes);
  const std::optional<uint64_t> result_size = take_size_varint(bytes);
  if (!base_size || !result_size) return corrupt("its delta has a bad header");
  Delta delta;
  delta.base_size_ = *base_size;
  delta.result_size_ = *result_size;
  delta.instructions_ = bytes;

  // A large claim is proved by a dry run before it sizes an allocation or causes a refusal.
  if (*result_size > std::min<uint64_t>(max_bytes, kMiB)) {
    TRY(delta.run([](auto...) {}, [](auto...) {}));
    if (*result_size > max_bytes) return too_large(*result_size, max_bytes);
  }
  return delta;
}

Status Delta::apply(std::string_view base, char* result, std::vector<Range>* copied) const {
  if (base.size() != base_size_) return corrupt("its delta does not fit its base");
  return run(
      [&](uint64_t to, uint64_t from, uint64_t size) {
        std::memcpy(result + to, &base[from], size);
        if (copied != nullptr) {
          copied->push_back({static_cast<uint32_t>(to), static_cast<uint32_t>(to + size)});
        }
      },
      [&](uint64_t to, std::string_view bytes) { bytes.copy(result + to, bytes.size()); });
}

}  // namespace fossick
