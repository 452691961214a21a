#include "base/id_table.hpp"

namespace fossick {

Result<IdTable> IdTable::parse(std::string_view fanout, std::string_view rows, HashKind hash,
                               size_t stride) {
  if (fanout.size() != kFanoutSize) return corrupt("its fan-out table has the wrong size");
  IdTable table;
  for (size_t at = 0; at < kFanoutSize; at += 4) {
    if (load_be32(fanout, at) < table.size_) return corrupt("its fan-out table is out of order");
    table.size_ = load_be32(fanout, at);
  }
  if (table.size_ > 0 && rows.size() < (table.size_ - 1) * stride + raw_size(hash)) {
    return corrupt("its list of ids is cut short");
  }
  table.fanout_ = fanout;
  table.rows_ = rows;
  table.id_size_ = raw_size(hash);
  table.stride_ = stride;
  return table;
}

// The first guess is rarely off by more than 24 rows. Asking for all of those at once takes as long
// as one cache miss, where the probes would take one each.
void IdTable::fetch_around(size_t position) const {
  constexpr size_t kRows = 24;
  constexpr size_t kCacheLine = 64;
  const auto fetch = [&](std::string_view table, size_t stride) {
    const size_t end = std::min(table.size(), (position + kRows) * stride);
    for (size_t at = (position - std::min(position, kRows)) * stride; at < end; at += kCacheLine) {
      __builtin_prefetch(&table[at]);
    }
  };
  if (size_ < 16 * kKiB) return;
  fetch(rows_, stride_);
  for (const std::string_view table : companions_) fetch(table, 4);
}

// Ids are uniform, so the gap between two of them tells how many lie between. Three such jumps
// nearly always arrive; bisection bounds the rest.
uint32_t IdTable::lower_bound(const ObjectId& id) const {
  constexpr int kJumps = 6;
  const std::string_view wanted = id.raw();
  const size_t bucket = byte_at(wanted, 0);
  int64_t low = bucket == 0 ? 0 : load_be32(fanout_, (bucket - 1) * 4);
  int64_t high = load_be32(fanout_, bucket * 4);
  const int64_t bucket_size = high - low;
  // The 31 bits after the first byte place an id within its bucket.
  const auto fraction = [](std::string_view raw) { return int64_t{load_be32(raw, 1) >> 1}; };

  int64_t probe = low + (fraction(wanted) * bucket_size >> 31);
  if (low < high) fetch_around(static_cast<size_t>(probe));
  for (int step = 0; low < high; ++step) {
    probe = step < kJumps ? std::clamp(probe, low, high - 1) : (low + high) / 2;
    const std::string_view found = raw_at(static_cast<uint32_t>(probe));
    const int64_t gap = fraction(wanted) - fraction(found);
    const int64_t order = gap != 0 ? gap : wanted.compare(found);
    if (order == 0) return static_cast<uint32_t>(probe);
    if (order > 0) {
      low = probe + 1;
    } else {
      high = probe;
    }
    probe += gap * bucket_size / (int64_t{1} << 31);
  }
  return static_cast<uint32_t>(low);
}

}  // namespace fossick
