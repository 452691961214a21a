#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/deadline.hpp"
#include "base/inflate.hpp"
#include "pack/base_cache.hpp"
#include "pack/delta.hpp"
#include "pack/pack.hpp"

namespace fossick {

// An object's place in a pack whose files are open.
struct PackedObject {
  const Pack* pack = nullptr;
  uint32_t position = 0;

  uint64_t offset() const { return pack->index().offset_at(position); }
};

// Turns pack entries into objects. Holds scratch memory, so use one on each thread.
class Unpacker {
 public:
  // Deeper than git writes (4,095), so only a cycle or a crafted pack reaches it.
  static constexpr size_t kMaxChainLength = 50'000;

  // Nothing larger than `object_max_bytes` is ever inflated, not even as a base.
  Unpacker(BaseCache& cache, size_t object_max_bytes, const Deadline& deadline)
      : cache_(cache), object_max_bytes_(object_max_bytes), deadline_(deadline) {}

  const Deadline& deadline() const { return deadline_; }
  Inflater& inflater() { return inflater_; }

  // Rebuilds and proves an object. Its size is checked against `max_bytes` before it is built.
  Result<Object> read(PackedObject where, size_t max_bytes);

  // The object's size without rebuilding it, or nullopt if its own entry's CRC cannot prove it.
  std::optional<uint64_t> proved_size(PackedObject where);

  // The steps of read(), for a caller that follows delta chains itself. Each step records its
  // entry's CRC check in `proof`. `position` is the entry's position in the index, if known.
  struct Step {
    const Pack& pack;
    const PackEntry& entry;
    std::optional<uint32_t> position;
    Proof& proof;
  };
  Result<SharedBytes> inflate_whole(const Step& step, size_t max_bytes = SIZE_MAX);
  // The delta is valid until the next call.
  Result<Delta> inflate_delta(const Step& step, size_t max_bytes = SIZE_MAX);

  // Checks that `content` is the object at `where`. Hashes it only if the CRCs do not prove it.
  static Status prove(PackedObject where, ObjectType type, std::string_view content, Proof& proof);

 private:
  Result<BaseCache::Value> rebuild(PackedObject where, size_t max_bytes);
  Result<BaseCache::Value> rebuild_base(const Pack& pack, uint64_t offset);
  Status inflate_into(const Step& step, char* output);

  BaseCache& cache_;
  size_t object_max_bytes_;
  Deadline deadline_;
  Inflater inflater_;
  SharedBytes delta_bytes_;
  SharedBytes top_delta_bytes_;
  std::vector<PackEntry> chain_;
};

}  // namespace fossick
