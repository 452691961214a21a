#pragma once

#include <atomic>
#include <exception>
#include <memory>
#include <vector>

#include "index/format.hpp"

namespace fossick {

// Thrown when a read meets damage. Like running out of memory, that can happen deep in any engine,
// and has one cure: the session drops what it has worked out, and answers without the segment.
class IndexDamaged : public std::exception {
 public:
  const char* what() const noexcept override { return "the history index is damaged"; }
};

// The sections of a mapped segment. Each block is verified when it is first read. Thread-safe.
class SegmentFile {
 public:
  using Section = index_format::Section;

  // Fails for a file that is cut, foreign or of another version.
  static Result<std::unique_ptr<SegmentFile>> open(std::string_view bytes, HashKind hash);
  static std::string assemble(std::array<std::string, index_format::kSectionCount> sections,
                              HashKind hash, size_t unlisted_commits);

  SegmentFile(const index_format::Header& header, std::string_view bytes);

  const index_format::Header& header() const { return header_; }
  size_t size(Section section) const { return header_.sections.at(section).size(); }
  template <class Row>
  uint32_t count(Section section) const {
    return static_cast<uint32_t>(size(section) / sizeof(Row));
  }

  [[gnu::always_inline]] std::string_view bytes(Section section, size_t offset,
                                                size_t length) const {
    const Range range = header_.sections[section];
    if (offset > range.size() || length > range.size() - offset) [[unlikely]]
      fail();
    offset += range.begin;
    for (size_t block = offset / index_format::kBlockBytes;
         block * index_format::kBlockBytes < offset + length; ++block) {
      if (!verified_[block].load(std::memory_order_relaxed)) [[unlikely]]
        verify(block);
    }
    return {body_.data() + offset, length};
  }
  std::string_view whole(Section section) const { return bytes(section, 0, size(section)); }
  // The bytes at `offset`, behind their length.
  std::string_view counted_bytes(Section section, size_t offset) const;

  // Requires a view into that section.
  size_t offset_after(Section section, std::string_view part) const {
    return static_cast<size_t>(part.end() - body_.begin()) - header_.sections.at(section).begin;
  }

  template <class Row>
  Row row(Section section, size_t index) const {
    Row value;
    std::memcpy(static_cast<void*>(&value), bytes(section, index * sizeof(Row), sizeof(Row)).data(),
                sizeof(Row));
    return value;
  }

  uint64_t take_number(std::string_view& bytes) const {
    const std::optional<uint64_t> number = take_size_varint(bytes);
    if (!number) fail();
    return *number;
  }

  // Marks the file as damaged, and throws IndexDamaged.
  [[noreturn]] void fail() const;
  bool is_damaged() const { return is_damaged_; }
  // Verifies every block.
  bool is_intact() const;

 private:
  void verify(size_t block) const;

  const index_format::Header header_;
  const std::string_view body_;
  const std::string_view checksums_;
  mutable std::vector<std::atomic<bool>> verified_;
  mutable std::atomic<bool> is_damaged_ = false;
};

}  // namespace fossick
