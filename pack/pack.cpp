#include "pack/pack.hpp"

#include <algorithm>

#include "base/digest.hpp"
#include "base/hash_map.hpp"

namespace fossick {
namespace {

constexpr size_t kHeaderSize = 12;
constexpr size_t kCostOfOpening = 256 * kKiB;  // Of a reverse index, in hashed bytes.
constexpr size_t kCostOfSearch = 600;
constexpr unsigned kOffsetDelta = 6;
constexpr unsigned kReferenceDelta = 7;

// A hash set with linear probing, hashed by entry offset. A slot holds only a CRC, or 0 if it is
// free. A CRC may be overwritten or be 0 itself, which only means that its object gets hashed.
using CrcTable = std::vector<uint32_t>;
constexpr size_t kLongestProbe = 64;

size_t first_slot(const CrcTable& table, uint64_t offset) {
  return static_cast<uint32_t>(mix_bits(offset)) * (table.size() - kLongestProbe) >> 32;
}

size_t find_slot(const CrcTable& table, uint64_t offset, uint32_t crc) {
  const size_t first = first_slot(table, offset);
  size_t slot = first;
  while (table[slot] != 0 && table[slot] != crc && slot + 1 < first + kLongestProbe) ++slot;
  return slot;
}

CrcTable build_crc_table(const PackIndex& index) {
  constexpr uint32_t kFetchedAhead = 16;
  CrcTable table(size_t{index.size()} * 2 + kLongestProbe);
  for (uint32_t position = 0; position < index.size(); ++position) {
    const uint32_t ahead = std::min(position + kFetchedAhead, index.size() - 1);
    prefetch_memory(&table[first_slot(table, index.offset_at(ahead))]);
    table[find_slot(table, index.offset_at(position), 0)] = index.crc_at(position);
  }
  return table;
}

}  // namespace

Result<const PackIndex*> Pack::open_index() const {
  const auto file = index_.get([this]() -> Result<IndexFile> {
    FileBytes bytes = TRY(roots_.read(name_.stem + ".idx"));
    const PackIndex index = TRY(PackIndex::parse(bytes.view(), hash_));
    return IndexFile{std::move(bytes), index};
  });
  if (!file.ok()) return file.error().at(name_.label, ".idx");
  return &(*file)->index;
}

Status Pack::verify_index() const {
  TRY(open_index());
  const auto check = [this] { return ends_in_own_digest(hash_, index_.peek()->bytes.view()); };
  if (**is_index_intact_.get(check)) return {};
  return corrupt(name_.label, ".idx: its checksum is wrong");
}

Status Pack::open_data() const {
  const auto file = data_.get([this]() -> Result<FileBytes> {
    FileBytes bytes = TRY(roots_.read(name_.stem + ".pack"));
    const std::string_view view = bytes.view();
    if (view.size() < kHeaderSize || !view.starts_with("PACK")) return corrupt("it is no pack");
    const uint32_t version = load_be32(view, 4);
    if (version != 2 && version != 3) return corrupt("its version is ", version);
    return bytes;
  });
  if (!file.ok()) return file.error().at(name_.label, ".pack");
  return {};
}

Result<PackEntry> Pack::entry_at(uint64_t offset) const {
  const std::string_view data = data_.peek()->view();
  if (offset < kHeaderSize || offset >= data.size()) return corrupt("it lies outside the file");
  std::string_view rest = data.substr(offset);
  const uint8_t first = take_byte(rest);
  PackEntry entry{.offset = offset, .size = first & 0xfU};
  if (first >= 0x80) {
    const std::optional<uint64_t> high_bits = take_size_varint(rest);
    if (!high_bits) return corrupt("its size field is damaged");
    entry.size |= *high_bits << 4;
  }

  const unsigned kind = first >> 4 & 0x7;
  if (kind == kOffsetDelta) {
    const uint64_t distance = take_offset_varint(rest).value_or(0);
    if (distance == 0 || distance >= offset) return corrupt("its delta base lies outside the file");
    entry.base_offset = offset - distance;
  } else if (kind == kReferenceDelta) {
    if (rest.size() < raw_size(hash_)) return corrupt("it is cut short");
    const auto base = index().ids().find(ObjectId::from_raw(rest.substr(0, raw_size(hash_))));
    entry.base_offset = base ? index().offset_at(*base) : 0;
    if (!entry.is_delta()) return corrupt("its delta base is not in the pack");
    rest.remove_prefix(raw_size(hash_));
  } else if (kind >= 1 && kind <= 4) {
    entry.type = static_cast<ObjectType>(kind);
  } else {
    return corrupt("its type field is damaged");
  }
  if (const CrcTable* table = crc_table_.peek(); table != nullptr && entry.is_delta()) {
    prefetch_memory(&(*table)[first_slot(*table, entry.base_offset)]);
  }
  entry.header_size = static_cast<uint32_t>(data.size() - rest.size() - offset);
  return entry;
}

uint32_t Pack::crc_of(const PackEntry& entry, size_t stream_size) const {
  return crc32_of(data_.peek()->view().substr(entry.offset, entry.header_size + stream_size));
}

bool Pack::lists_crc(uint32_t crc, uint64_t offset, std::optional<uint32_t> position) const {
  if (position) return index().has_crcs() && index().crc_at(*position) == crc;
  if (const CrcTable* table = crc_table_.peek()) {
    return crc != 0 && (*table)[find_slot(*table, offset, crc)] == crc;
  }
  const ReverseIndex* reverse = reverse_index();
  if (reverse == nullptr) return false;
  count_hashing_cost(kCostOfSearch);
  const std::optional<ReverseIndex::Extent> extent = reverse->find(offset);
  return extent && index().crc_at(extent->position) == crc;
}

bool Pack::has_intact_entry(uint32_t position) const {
  const uint64_t offset = index().offset_at(position);
  const ReverseIndex* reverse = open_reverse_index();
  const auto extent = reverse == nullptr ? std::nullopt : reverse->find(offset);
  const std::string_view data = data_.peek()->view();
  if (!extent || offset >= data.size()) return false;
  const uint64_t end = extent->end.value_or(data.size() - raw_size(hash_));
  return end > offset && crc32_of(data.substr(offset, end - offset)) == index().crc_at(position);
}

const ReverseIndex* Pack::open_reverse_index() const {
  std::ignore = reverse_.get([this] {
    const Result<FileBytes> file = roots_.read(name_.stem + ".rev");
    if (!file.ok() || !index().has_crcs()) return ReverseFile();
    return ReverseFile{*file, ReverseIndex::parse(file->view(), index())};
  });
  return reverse_index();
}

bool Pack::hash_matches(uint32_t position, ObjectType type, std::string_view content) const {
  count_hashing_cost(content.size());
  return hash_object(hash_, type, content).raw() == index().ids().raw_at(position);
}

void Pack::count_hashing_cost(size_t cost) const {
  constexpr size_t kCostOfTableRow = 16;
  if (!index().has_crcs() || crc_table_.peek() != nullptr) return;
  const size_t table_cost = index().size() * kCostOfTableRow;
  const size_t before = hashing_cost_.fetch_add(cost, std::memory_order_relaxed);
  if (before + cost >= kCostOfOpening && table_cost > kCostOfOpening) open_reverse_index();
  // Only the thread that crosses the threshold builds the table. The others do not wait for it.
  if (before < table_cost && before + cost >= table_cost) {
    std::ignore = crc_table_.get([this] { return build_crc_table(index()); });
  }
}

std::vector<ObjectId> Pack::sample_commits_after(uint64_t offset, size_t count) const {
  constexpr uint32_t kObjectsPerSample = 64;
  const std::vector<Sample>& samples = **samples_.get([this] {
    std::vector<Sample> sorted(index().size() / kObjectsPerSample);
    for (uint32_t position = 0; position < sorted.size(); ++position) {
      // Ids are random, so the first positions are a fair sample.
      sorted[position] = {index().offset_at(position), position};
    }
    std::ranges::sort(sorted, {}, &Sample::offset);
    return sorted;
  });

  std::vector<ObjectId> commits;
  auto sample = std::ranges::upper_bound(samples, offset, {}, &Sample::offset);
  for (size_t tried = 0; sample != samples.end() && commits.size() < count && tried < 4 * count;
       ++sample, ++tried) {
    const Result<PackEntry> entry = entry_at(sample->offset);
    if (entry.ok() && entry->type == ObjectType::kCommit) {
      commits.push_back(index().ids().at(sample->position));
    }
  }
  return commits;
}

}  // namespace fossick
