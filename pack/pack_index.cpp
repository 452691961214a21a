#include "pack/pack_index.hpp"

#include <bit>
#include <vector>

#include "base/hash_map.hpp"

namespace fossick {

Result<PackIndex> PackIndex::parse(std::string_view bytes, HashKind hash) {
  const bool version2 = skip_prefix(bytes, "\xfftOc");
  const size_t id_size = raw_size(hash);
  const size_t trailer_size = 2 * id_size;
  if (bytes.size() < (version2 ? 4 : 0) + IdTable::kFanoutSize + trailer_size) {
    return corrupt("it is cut short");
  }
  if (version2) {
    if (load_be32(bytes, 0) != 2) return corrupt("its version is ", load_be32(bytes, 0));
    bytes.remove_prefix(4);
  }
  const std::string_view fanout = bytes.substr(0, IdTable::kFanoutSize);
  const size_t count = load_be32(fanout, fanout.size() - 4);
  const std::string_view tables =
      bytes.substr(fanout.size(), bytes.size() - fanout.size() - trailer_size);
  if (tables.size() < count * (id_size + (version2 ? 8 : 4))) return corrupt("it is cut short");

  if (!version2) {  // One table, in which each row is an offset and an id.
    const std::string_view first_id = tables.substr(count == 0 ? 0 : 4);
    PackIndex index(TRY(IdTable::parse(fanout, first_id, hash, 4 + id_size)));
    index.offsets_ = tables;
    index.offset_stride_ = 4 + id_size;
    return index;
  }
  PackIndex index(TRY(IdTable::parse(fanout, tables, hash, id_size)));
  index.crcs_ = tables.substr(count * id_size, count * 4);
  index.offsets_ = tables.substr(count * (id_size + 4), count * 4);
  index.ids_.set_companions(index.crcs_, index.offsets_);
  index.large_offsets_ = tables.substr(count * (id_size + 8));
  return index;
}

void PackIndex::find_offsets(std::span<const uint64_t> offsets,
                             FunctionRef<void(size_t, uint32_t)> on_found) const {
  // A bitmap rejects nearly every position before the hash lookup, with a predictable branch.
  std::vector<bool> may_be_wanted(std::bit_ceil(64 * offsets.size()));
  const auto bit_of = [mask = may_be_wanted.size() - 1](uint64_t offset) { return offset & mask; };
  HashMap<uint64_t, size_t> indexes(2 * offsets.size());
  for (size_t i = 0; i < offsets.size(); ++i) {
    may_be_wanted[bit_of(offsets[i])] = true;
    indexes.emplace(offsets[i], i);
  }
  for (uint32_t position = 0; position < size(); ++position) {
    const uint64_t offset = offset_at(position);
    if (!may_be_wanted[bit_of(offset)]) continue;
    if (const auto found = indexes.find(offset); found != indexes.end())
      on_found(found->second, position);
  }
}

uint64_t PackIndex::large_offset(size_t index) const {
  return index < large_offsets_.size() / 8 ? load_be64(large_offsets_, index * 8) : 0;
}

}  // namespace fossick
