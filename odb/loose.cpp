#include "odb/loose.hpp"

#include <array>

#include "base/digest.hpp"

namespace fossick {

Result<Object> decode_loose_object(std::string_view file, const ObjectId& id, size_t max_bytes,
                                   Inflater& inflater, const Deadline& deadline) {
  std::array<char, 32> buffer{};  // Fits the longest header, "commit <20 digits>\0".
  const std::string_view start = TRY(inflate_start(file, buffer));
  std::string_view fields = start.substr(0, start.find('\0'));
  const size_t header_size = fields.size() + 1;
  const std::optional<ObjectType> type = parse_type_name(take_until(fields, ' '));
  const std::optional<int64_t> claimed = parse_number<int64_t>(fields);
  if (header_size > start.size() || !type || claimed.value_or(-1) < 0) {
    return corrupt("its header is damaged");
  }
  const auto size = static_cast<uint64_t>(*claimed);
  const Status fits =
      check_claimed_size(file, header_size + size, header_size + max_bytes, deadline);
  if (!fits.ok()) {
    const bool is_large = fits.error().kind() == ErrorKind::kObjectTooLarge;
    return is_large ? too_large(size, max_bytes) : fits.error();
  }

  SharedBytes bytes = Inflater::allocate(header_size + size);
  TRY(inflater.inflate(file, bytes.writable(), bytes.size()));
  if (digest(id.kind(), {bytes.view()}) != id) return corrupt("it does not match its id");
  bytes.remove_prefix(header_size);
  return Object{*type, std::move(bytes)};
}

}  // namespace fossick
