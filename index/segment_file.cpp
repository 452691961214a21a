#include "index/segment_file.hpp"

namespace fossick {
namespace {

using index_format::Header;
using index_format::kBlockBytes;

size_t block_count(size_t body_bytes) { return (body_bytes + kBlockBytes - 1) / kBlockBytes; }

uint64_t block_checksum(std::string_view body, size_t block, const Header& header) {
  return quick_hash(body.substr(block * kBlockBytes, kBlockBytes), header.checksum + block);
}

}  // namespace

Result<std::unique_ptr<SegmentFile>> SegmentFile::open(std::string_view bytes, HashKind hash) {
  Header header;
  if (bytes.size() < sizeof header || !bytes.starts_with(index_format::kMagic))
    return corrupt("it is no history index");
  std::memcpy(static_cast<void*>(&header), bytes.data(), sizeof header);
  if (header.version != index_format::kVersion) return invalid("it is of format ", header.version);
  const auto is_within_body = [&header](Range section) {
    return section.begin <= section.end && section.end <= header.body_bytes;
  };
  if (header.checksum != index_format::checksum_of(header) || header.body_bytes > UINT32_MAX ||
      !std::ranges::all_of(header.sections, is_within_body))
    return corrupt("its header is damaged");
  if (bytes.size() !=
      sizeof header + header.body_bytes + block_count(header.body_bytes) * sizeof(uint64_t))
    return corrupt("it is cut short");
  if (header.id_bytes != raw_size(hash)) return invalid("it is for another kind of id");
  return std::make_unique<SegmentFile>(header, bytes);
}

std::string SegmentFile::assemble(std::array<std::string, index_format::kSectionCount> sections,
                                  HashKind hash, size_t unlisted_commits) {
  Header header{.id_bytes = static_cast<uint32_t>(raw_size(hash)),
                .unlisted_commits = unlisted_commits};
  std::ranges::copy(index_format::kMagic, header.magic.begin());
  for (size_t i = 0; i < sections.size(); ++i) {
    header.sections.at(i).begin = static_cast<uint32_t>(header.body_bytes);
    header.sections.at(i).end = static_cast<uint32_t>(header.body_bytes += sections.at(i).size());
  }
  header.checksum = index_format::checksum_of(header);
  std::string file(reinterpret_cast<const char*>(&header), sizeof header);
  file.reserve(file.size() + header.body_bytes + block_count(header.body_bytes) * sizeof(uint64_t));
  for (std::string& section : sections) file += std::exchange(section, {});
  for (size_t block = 0; block < block_count(header.body_bytes); ++block)
    append_little_endian(
        file, block_checksum(std::string_view(file).substr(sizeof header, header.body_bytes), block,
                             header));
  return file;
}

SegmentFile::SegmentFile(const Header& header, std::string_view bytes)
    : header_(header),
      body_(bytes.substr(sizeof header, header.body_bytes)),
      checksums_(bytes.substr(sizeof header + header.body_bytes)),
      verified_(block_count(body_.size())) {}

std::string_view SegmentFile::counted_bytes(Section section, size_t offset) const {
  constexpr size_t kLongestLength = 5;
  const std::string_view start =
      bytes(section, offset, std::min(kLongestLength, size(section) - offset));
  std::string_view rest = start;
  const uint64_t length = take_number(rest);
  return bytes(section, offset + start.size() - rest.size(), length);
}

void SegmentFile::verify(size_t block) const {
  if (block_checksum(body_, block, header_) !=
      load_little_endian<uint64_t>(checksums_, block * sizeof(uint64_t)))
    fail();
  verified_[block].store(true, std::memory_order_relaxed);
}

void SegmentFile::fail() const {
  is_damaged_ = true;
  throw IndexDamaged();
}

bool SegmentFile::is_intact() const {
  try {
    for (size_t block = 0; block < verified_.size(); ++block) verify(block);
  } catch (const IndexDamaged&) {
    return false;
  }
  return true;
}

}  // namespace fossick
