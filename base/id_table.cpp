#include "base/id_table.hpp"

#include <algorithm>
#include <vector>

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

// Interpolation search: ids are uniform, so the difference of two estimates the rows between them.
// Three jumps nearly always suffice. After kJumps, it bisects to bound the worst case.
class IdTable::Search {
 public:
  Search(const IdTable& table, const ObjectId& id) : table_(&table), wanted_(id.raw()) {
    const size_t bucket = byte_at(wanted_, 0);
    low_ = bucket == 0 ? 0 : load_be32(table.fanout_, (bucket - 1) * 4);
    high_ = load_be32(table.fanout_, bucket * 4);
    bucket_size_ = high_ - low_;
    probe_ = low_ + (fraction(wanted_) * bucket_size_ >> 31);
  }

  size_t probe() const { return static_cast<size_t>(std::clamp(probe_, low_, high_)); }

  void step() {
    constexpr int kJumps = 6;
    if (low_ == high_) return;
    probe_ = steps_++ < kJumps ? std::clamp(probe_, low_, high_ - 1) : (low_ + high_) / 2;
    const std::string_view found = table_->raw_at(static_cast<uint32_t>(probe_));
    const int64_t gap = fraction(wanted_) - fraction(found);
    const int64_t order = gap != 0 ? gap : wanted_.compare(found);
    low_ = order >= 0 ? probe_ + (order > 0 ? 1 : 0) : low_;
    high_ = order <= 0 ? probe_ : high_;
    probe_ += gap * bucket_size_ / (int64_t{1} << 31);
  }

  uint32_t finish() {
    while (low_ < high_) step();
    return static_cast<uint32_t>(low_);
  }

 private:
  // The 31 bits after the first byte place an id within its bucket.
  static int64_t fraction(std::string_view raw) { return load_be32(raw, 1) >> 1; }

  const IdTable* table_;
  std::string_view wanted_;
  int64_t low_ = 0;
  int64_t high_ = 0;
  int64_t bucket_size_ = 0;
  int64_t probe_ = 0;
  int steps_ = 0;
};

void IdTable::prefetch_rows(size_t position, size_t radius) const {
  const size_t first = position - std::min(position, radius);
  const size_t count = position + radius + 1 - first;
  prefetch_memory(rows_, first * stride_, count * stride_);
  for (const std::string_view table : companions_) prefetch_memory(table, first * 4, count * 4);
}

// The first guess is rarely off by more than 24 rows. Prefetching all of them costs about one cache
// miss, instead of one for each probe.
void IdTable::prefetch(const ObjectId& id) const {
  if (size_ >= 16 * kKiB) prefetch_rows(Search(*this, id).probe(), 24);
}

uint32_t IdTable::lower_bound(const ObjectId& id) const { return Search(*this, id).finish(); }

void IdTable::find_all(std::span<const ObjectId> ids,
                       FunctionRef<void(size_t, uint32_t)> on_found) const {
  std::vector<Search> searches;
  searches.reserve(ids.size());
  for (const ObjectId& id : ids) {
    prefetch_memory(rows_, searches.emplace_back(*this, id).probe() * stride_, 8);
  }
  for (Search& search : searches) {
    search.step();
    prefetch_rows(search.probe(), 4);
  }
  for (size_t i = 0; i < ids.size(); ++i) {
    const uint32_t position = searches[i].finish();
    if (holds(position, ids[i])) on_found(i, position);
  }
}

}  // namespace fossick
