#include "pack/pack_index.hpp"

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

uint64_t PackIndex::large_offset(size_t index) const {
  return index < large_offsets_.size() / 8 ? load_be64(large_offsets_, index * 8) : 0;
}

}  // namespace fossick
