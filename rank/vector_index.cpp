#include "rank/vector_index.hpp"

#include <cmath>
#include <numeric>

#include "base/bytes.hpp"
#include "base/quick_hash.hpp"

namespace fossick {
namespace {

constexpr int kIndexFormatVersion = 1;
constexpr size_t kScaleOffset = sizeof(uint64_t);
constexpr size_t kVectorOffset = kScaleOffset + sizeof(float);

int32_t dot_product(std::string_view a, std::string_view b) {
  return std::transform_reduce(
      a.begin(), a.end(), b.begin(), int32_t{0}, std::plus(),
      [](char x, char y) { return static_cast<int8_t>(x) * static_cast<int8_t>(y); });
}

float cosine_of(std::string_view a, std::string_view b) {
  const auto scale = [](std::string_view record) {
    return std::bit_cast<float>(load_little_endian<uint32_t>(record, kScaleOffset));
  };
  const int32_t product = dot_product(a.substr(kVectorOffset), b.substr(kVectorOffset));
  return static_cast<float>(product) * scale(a) * scale(b);
}

}  // namespace

VectorIndex::VectorIndex(Embedder embedder, IndexFile* file)
    : embedder_(std::move(embedder)), file_(file) {
  if (file_ == nullptr) return;
  file_status_ = file_->start(concat("fossick-index ", kIndexFormatVersion, ' ',
                                     embedder_.dimensions(), ' ', embedder_.fingerprint(), '\n'),
                              record_size());
}

uint64_t VectorIndex::key_of(std::string_view text) { return quick_hash(text); }

Result<std::string> VectorIndex::make_record(uint64_t key, std::string_view text) const {
  const std::vector<float> vector = TRY(embedder_.embed(text));
  float largest = 0;
  for (const float value : vector) {
    if (!std::isfinite(value)) return invalid("its output is not a number");
    largest = std::max(largest, std::abs(value));
  }
  std::string bytes;
  for (const float value : vector) {
    bytes += static_cast<char>(largest > 0 ? std::lround(value / largest * INT8_MAX) : 0);
  }
  const float scale = 1 / std::sqrt(static_cast<float>(std::max(dot_product(bytes, bytes), 1)));
  std::string record;
  append_little_endian(record, key);
  append_little_endian(record, std::bit_cast<uint32_t>(scale));
  return record + bytes;
}

void VectorIndex::keep(std::string_view record) {
  if (has(load_little_endian<uint64_t>(record, 0))) return;
  records_ += record;
  offsets_.emplace(load_little_endian<uint64_t>(record, 0), records_.size() - record.size());
}

Status VectorIndex::add(std::span<const std::string> texts, std::span<const uint64_t> keys,
                        WorkerPool& pool, const Deadline& deadline) {
  constexpr size_t kTextsPerWrite = 128;
  const auto uses_file = [this] { return file_ != nullptr && file_status_.ok(); };
  records_.reserve(keys.size() * record_size());
  for (size_t next = 0; next < keys.size() && deadline.check().ok();) {
    // Another process may be embedding the same texts, so load its new records first.
    if (uses_file())
      file_status_ = file_->read_new([this](std::string_view record) { keep(record); });
    std::vector<size_t> batch;
    for (HashSet<uint64_t> chosen; next < keys.size() && batch.size() < kTextsPerWrite; ++next) {
      if (!has(keys[next]) && chosen.insert(keys[next]).second) batch.push_back(next);
    }
    std::vector<Result<std::string>> made(batch.size(), std::string());
    pool.for_each(batch.size(), 1, [&](size_t i) {
      if (deadline.check().ok()) made[i] = make_record(keys[batch[i]], texts[batch[i]]);
    });
    const size_t before = records_.size();
    for (const Result<std::string>& record : made) {
      if (!record.ok()) return record.error();
      if (!record->empty()) keep(*record);
    }
    if (uses_file()) file_status_ = file_->append(std::string_view(records_).substr(before));
  }
  return {};
}

Result<std::vector<std::optional<float>>> VectorIndex::compare(
    std::string_view query, std::span<const uint64_t> keys) const {
  const std::string asked = TRY(make_record(0, query));
  std::vector<std::optional<float>> cosines(keys.size());
  for (size_t i = 0; i < keys.size(); ++i) {
    if (const auto offset = offsets_.find(keys[i]); offset != offsets_.end()) {
      cosines[i] =
          cosine_of(asked, std::string_view(records_).substr(offset->second, record_size()));
    }
  }
  return cosines;
}

}  // namespace fossick
