#include "pack/delta.hpp"

#include "base/inflate.hpp"

namespace fossick {
namespace {

struct Copy {
  uint64_t from = 0;
  uint64_t size = 0;
  size_t operand_bytes = 0;
};

// A copy has four bytes of offset and three of size, but stores only those whose bits are set in
// its code. This has no branch, since none could be predicted.
[[gnu::always_inline]] inline Copy decode_copy(unsigned code, std::string_view operands) {
  uint64_t stored = 0;
  if (operands.size() >= sizeof stored) [[likely]] {
    stored = load_little_endian<uint64_t>(operands, 0);
  } else {
    std::memcpy(&stored, operands.data(), operands.size());
  }
  uint64_t spread = 0;
  size_t count = 0;
#pragma GCC unroll 7
  for (unsigned i = 0; i < 7; ++i) {
    const uint64_t is_stored = code >> i & 1;
    spread |= (stored >> 8 * count & 0xff & (0 - is_stored)) << 8 * i;
    count += is_stored;
  }
  const uint64_t size = spread >> 32;
  return {spread & UINT32_MAX, size == 0 ? 0x10000 : size, count};
}

}  // namespace

// Calls on_copy(to, from, size) and on_insert(to, bytes), only ever with ranges that are in bounds.
template <class OnCopy, class OnInsert>
Status Delta::run(const OnCopy& on_copy, const OnInsert& on_insert) const {
  uint64_t written = 0;
  for (std::string_view rest = instructions_; !rest.empty();) {
    const unsigned code = take_byte(rest);
    uint64_t size = code;
    if (code >= 0x80) {
      const auto [from, copied, operand_bytes] = decode_copy(code, rest);
      size = copied;
      if (operand_bytes > rest.size() || from + size > base_size_ ||
          written + size > result_size_) {
        return corrupt("its delta copies out of bounds");
      }
      rest.remove_prefix(operand_bytes);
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
