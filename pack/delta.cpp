#include "pack/delta.hpp"

#include <array>
#include <bit>
#include <span>

#include "base/inflate.hpp"

namespace fossick {
namespace {

struct Copy {
  uint64_t from = 0;
  uint64_t size = 0;
  size_t operand_bytes = 0;
};

// A copy instruction has four offset bytes and three size bytes, but stores only those flagged in
// its opcode. Nearly always these are the low bytes of each, so a mask decodes them.
struct CopyLayout {
  uint8_t offset_bits = 0;
  uint8_t size_bits = 0;
  bool has_gap = false;
};

constexpr auto kCopyLayouts = [] {
  std::array<CopyLayout, 128> layouts{};
  for (unsigned code = 0; code < layouts.size(); ++code) {
    const unsigned offset = code & 0xf;
    const unsigned size = code >> 4;
    layouts[code] = {static_cast<uint8_t>(8 * std::popcount(offset)),
                     static_cast<uint8_t>(8 * std::popcount(size)),
                     !std::has_single_bit(offset + 1) || !std::has_single_bit(size + 1)};
  }
  return layouts;
}();

[[gnu::always_inline]] inline Copy decode_copy(unsigned code, std::string_view operands) {
  uint64_t stored = 0;
  if (operands.size() >= sizeof stored) [[likely]] {
    stored = load_little_endian<uint64_t>(operands, 0);
  } else {
    for (size_t i = 0; i < operands.size(); ++i) stored |= uint64_t{byte_at(operands, i)} << 8 * i;
  }
  const auto [offset_bits, size_bits, has_gap] = kCopyLayouts[code & 0x7f];
  const auto lowest = [](uint64_t value, unsigned bits) { return value & ~(UINT64_MAX << bits); };
  uint64_t spread = lowest(stored, offset_bits) | lowest(stored >> offset_bits, size_bits) << 32;
  if (has_gap) [[unlikely]] {
    spread = 0;
    for (unsigned i = 0; i < 7; ++i) {
      if ((code >> i & 1) != 0) spread |= (std::exchange(stored, stored >> 8) & 0xff) << 8 * i;
    }
  }
  const uint64_t size = spread >> 32;
  return {spread & UINT32_MAX, size == 0 ? 0x10000 : size, (size_t{offset_bits} + size_bits) / 8};
}

// Most pieces are short, and a copy of constant size is inlined. The next piece overwrites the
// extra bytes. `source` and `target` extend to the ends of their buffers.
[[gnu::always_inline]] inline void copy_piece(std::string_view source, std::span<char> target,
                                              size_t size) {
  constexpr size_t kShort = 128;
  if (size <= kShort && source.size() >= kShort && target.size() >= kShort) {
    std::memcpy(target.data(), source.data(), kShort);
  } else {
    std::memcpy(target.data(), source.data(), size);
  }
}

}  // namespace

// Calls on_copy(to, from, size) or on_insert(to, rest, size) for each instruction, after checking
// its bounds.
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
      on_insert(written, rest, size);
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

  // Verify a large claimed size with a dry run before allocating for it or refusing it.
  if (*result_size > std::min<uint64_t>(max_bytes, kMiB)) {
    TRY(delta.run([](auto...) {}, [](auto...) {}));
    if (*result_size > max_bytes) return too_large(*result_size, max_bytes);
  }
  return delta;
}

Status Delta::apply(std::string_view base, char* result, std::vector<Range>* copied) const {
  if (base.size() != base_size_) return corrupt("its delta does not fit its base");
  const std::span<char> target(result, result_size_);
  return run(
      [&](uint64_t to, uint64_t from, uint64_t size) {
        copy_piece({base.begin() + from, base.end()}, target.subspan(to), size);
        if (copied != nullptr) {
          copied->push_back({static_cast<uint32_t>(to), static_cast<uint32_t>(to + size)});
        }
      },
      [&](uint64_t to, std::string_view rest, uint64_t size) {
        copy_piece(rest, target.subspan(to), size);
      });
}

}  // namespace fossick
