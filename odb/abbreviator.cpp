#include "odb/abbreviator.hpp"

#include "base/byte_search.hpp"

namespace fossick {
namespace {

size_t common_digits(std::string_view a, std::string_view b) {
  const size_t bytes = common_prefix_size(a, b);
  if (bytes == a.size()) return 0;  // The id itself.
  return 2 * bytes + (byte_at(a, bytes) >> 4 == byte_at(b, bytes) >> 4 ? 1 : 0);
}

}  // namespace

size_t Abbreviator::usual_length() {
  constexpr size_t kShortest = 7;
  constexpr size_t kSafeAlone = 12;
  if (ignores_others_) return kSafeAlone;
  if (usual_length_ > 0) return usual_length_;
  size_t objects = 0;
  for (const auto& pack : packs_->packs()) {
    if (const auto index = pack->open_index(); index.ok()) objects += (*index)->size();
  }
  return usual_length_ = std::max(kShortest, static_cast<size_t>(std::bit_width(objects) + 1) / 2);
}

const std::vector<ObjectId>& Abbreviator::loose_ids(std::string_view folder) {
  if (const auto known = loose_.find(folder); known != loose_.end()) return known->second;
  std::vector<ObjectId>& ids = loose_[std::string(folder)];
  for (const std::string& objects : store_.object_dirs()) {
    const auto names = store_.roots().list(concat(objects, '/', folder));
    for (const std::string& name : names.ok() ? *names : std::vector<std::string>()) {
      if (const auto id = ObjectId::from_hex(concat(folder, name), store_.hash()))
        ids.push_back(*id);
    }
  }
  return ids;
}

std::string_view Abbreviator::shorten(std::string_view hex, size_t length) {
  if (length == 0) length = usual_length();
  const std::optional<ObjectId> id = ObjectId::from_hex(hex, store_.hash());
  if (ignores_others_ || length >= hex.size() || !id) return hex.substr(0, length);
  for (const ObjectId& other : loose_ids(hex.substr(0, 2)))
    length = std::max(length, common_digits(id->raw(), other.raw()) + 1);
  for (const auto& pack : packs_->packs()) {
    const auto index = pack->open_index();
    if (!index.ok()) continue;
    const IdTable& table = (*index)->ids();
    const uint32_t place = table.lower_bound(*id);
    for (uint32_t near = std::max(place, 1U) - 1; near < std::min(place + 2, table.size()); ++near)
      length = std::max(length, common_digits(id->raw(), table.raw_at(near)) + 1);
  }
  return hex.substr(0, length);
}

}  // namespace fossick
