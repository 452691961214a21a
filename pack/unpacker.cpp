#include "pack/unpacker.hpp"

#include <ranges>

namespace fossick {
namespace {

Status apply_delta(const Delta& delta, Object& object) {
  SharedBytes result(delta.result_size());
  TRY(delta.apply(object.bytes.view(), result.writable()));
  object.bytes = std::move(result);
  return {};
}

std::optional<uint64_t> claimed_size(const Pack& pack, const PackEntry& entry) {
  if (!entry.is_delta()) return entry.size;
  std::array<char, 20> two_sizes{};  // A delta begins with its base's size and its result's.
  Result<std::string_view> start = inflate_start(pack.stream_of(entry), two_sizes);
  return start.ok() && take_size_varint(*start) ? take_size_varint(*start) : std::nullopt;
}

}  // namespace

Result<Object> Unpacker::read(PackedObject where, size_t max_bytes) {
  const BaseCache::Key key{where.pack->serial(), where.offset()};
  std::optional<BaseCache::Value> value = cache_.find(key);
  const bool cached_as_intact = value && value->proof.is_intact;
  if (!value) value = TRY(rebuild(where, max_bytes));
  Object& object = value->object;
  TRY(prove(where, object.type, object.bytes.view(), value->proof));
  // Do not cache commits: a walk reads each once, and rebuild_base() caches those that are bases.
  if (!cached_as_intact && object.type != ObjectType::kCommit) cache_.insert(key, *value);
  if (object.bytes.size() > max_bytes) return too_large(object.bytes.size(), max_bytes);
  return std::move(object);
}

std::optional<uint64_t> Unpacker::proved_size(PackedObject where) {
  const Result<PackEntry> entry = where.pack->entry_at(where.offset());
  if (!entry.ok()) return std::nullopt;
  // For a small delta, inflating is quicker than looking up its end in the reverse index.
  constexpr size_t kSmallDeltaBytes = 256;
  if ((!entry->is_delta() || entry->size > kSmallDeltaBytes) &&
      where.pack->has_intact_entry(where.position)) {
    const auto size = claimed_size(*where.pack, *entry);
    if (size && *size <= object_max_bytes_) return size;
  }
  Proof proof;
  const Step step{*where.pack, *entry, where.position, proof};
  if (!entry->is_delta()) {
    return inflate_whole(step).ok() && proof.is_intact ? std::optional(entry->size) : std::nullopt;
  }
  const Result<Delta> delta = inflate_delta(step);
  return delta.ok() && proof.is_intact ? std::optional(delta->result_size()) : std::nullopt;
}

Status Unpacker::prove(PackedObject where, ObjectType type, std::string_view content,
                       Proof& proof) {
  if (proof.is_intact && where.pack->lists_crc(proof.last_crc, 0, where.position)) return {};
  if (!where.pack->hash_matches(where.position, type, content)) {
    return corrupt("it does not match its id");
  }
  proof.is_intact = true;
  return {};
}

Result<BaseCache::Value> Unpacker::rebuild(PackedObject where, size_t max_bytes) {
  const Pack& pack = *where.pack;
  const PackEntry entry = TRY(pack.entry_at(where.offset()));
  Proof proof;
  const Step step{pack, entry, where.position, proof};
  if (!entry.is_delta()) {
    SharedBytes bytes = TRY(inflate_whole(step, max_bytes));
    return BaseCache::Value{{entry.type, std::move(bytes)}, proof};
  }

  // Inflate the top delta first: if its result is too large, the chain need not be read.
  const Delta delta = TRY(inflate_delta(step, max_bytes));
  std::swap(delta_bytes_, top_delta_bytes_);
  BaseCache::Value value = TRY(rebuild_base(pack, entry.base_offset));
  TRY(apply_delta(delta, value.object));
  value.proof = {value.proof.is_intact && proof.is_intact, proof.last_crc};
  return value;
}

Result<BaseCache::Value> Unpacker::rebuild_base(const Pack& pack, uint64_t offset) {
  chain_.clear();
  std::optional<BaseCache::Value> value;
  while (true) {
    value = cache_.find({pack.serial(), offset});
    // Skip a cached base that has no CRC proof, if one can now be had. Rebuilding the base once
    // saves hashing every object built on it.
    if (value && (value->proof.is_intact || !pack.finds_crcs())) break;
    const PackEntry entry = TRY(pack.entry_at(offset));
    if (!entry.is_delta()) {
      value.emplace().object.type = entry.type;
      value->object.bytes = TRY(inflate_whole({pack, entry, std::nullopt, value->proof}));
      cache_.insert({pack.serial(), offset}, *value);
      break;
    }
    if (chain_.size() == kMaxChainLength) return corrupt("its chain of deltas does not end");
    chain_.push_back(entry);
    offset = entry.base_offset;
  }

  for (const PackEntry& entry : chain_ | std::views::reverse) {
    TRY(deadline_.check());
    const Delta delta = TRY(inflate_delta({pack, entry, std::nullopt, value->proof}));
    TRY(apply_delta(delta, value->object));
    cache_.insert({pack.serial(), entry.offset}, *value);
  }
  return std::move(*value);
}

Result<SharedBytes> Unpacker::inflate_whole(const Step& step, size_t max_bytes) {
  TRY(check_claimed_size(step.pack.stream_of(step.entry), step.entry.size,
                         std::min(max_bytes, object_max_bytes_), deadline_));
  SharedBytes bytes = Inflater::allocate(step.entry.size);
  TRY(inflate_into(step, bytes.writable()));
  return bytes;
}

Result<Delta> Unpacker::inflate_delta(const Step& step, size_t max_bytes) {
  const size_t size = step.entry.size;
  TRY(check_claimed_size(step.pack.stream_of(step.entry), size, object_max_bytes_, deadline_));
  if (delta_bytes_.size() <= size) delta_bytes_ = Inflater::allocate(size + kKiB);
  TRY(inflate_into(step, delta_bytes_.writable()));
  return Delta::parse(delta_bytes_.view().substr(0, size), std::min(max_bytes, object_max_bytes_));
}

Status Unpacker::inflate_into(const Step& step, char* output) {
  const auto& [pack, entry, position, proof] = step;
  const size_t stream_size = TRY(inflater_.inflate(pack.stream_of(entry), output, entry.size));
  proof.last_crc = pack.crc_of(entry, stream_size);
  proof.is_intact = proof.is_intact && pack.lists_crc(proof.last_crc, entry.offset, position);
  return {};
}

}  // namespace fossick
