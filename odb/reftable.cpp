#include "odb/reftable.hpp"

#include "base/digest.hpp"
#include "base/inflate.hpp"

namespace fossick {
namespace {

constexpr size_t kBlockHeaderSize = 4;
enum ValueType : uint8_t { kDeletion = 0, kOneId = 1, kTwoIds = 2, kSymbolic = 3 };

Error damaged_record() { return corrupt("a ref record is damaged"); }

Result<uint64_t> take_number(std::string_view& records) {
  const std::optional<uint64_t> number = take_offset_varint(records);
  if (!number) return damaged_record();
  return *number;
}

Result<std::string_view> take_bytes(std::string_view& records, uint64_t count) {
  if (count > records.size()) return damaged_record();
  const std::string_view bytes = records.substr(0, count);
  records.remove_prefix(count);
  return bytes;
}

// Names are prefix-compressed: `name` holds the previous record's name, and receives this one's.
// Returns the record's type.
Result<uint64_t> take_key(std::string_view& records, std::string& name) {
  const uint64_t shared = TRY(take_number(records));
  const uint64_t size_and_type = TRY(take_number(records));
  if (shared > name.size()) return damaged_record();
  name.resize(shared);
  name += TRY(take_bytes(records, size_and_type >> 3));
  return size_and_type & 0x7;
}

Result<RefValue> take_record(std::string_view& records, HashKind hash, std::string& name) {
  const uint64_t type = TRY(take_key(records, name));
  TRY(take_number(records));  // The update index. Unused: the order of the tables decides.

  RefValue value;
  if (type == kOneId || type == kTwoIds) {
    const std::string_view ids = TRY(take_bytes(records, type * raw_size(hash)));
    value.id = ObjectId::from_raw(ids.substr(0, raw_size(hash)));
  } else if (type == kSymbolic) {
    const uint64_t size = TRY(take_number(records));
    value.target = TRY(take_bytes(records, size));
  } else if (type != kDeletion) {
    return damaged_record();
  }
  return value;
}

Result<ReflogEntry> take_log_entry(std::string_view& records, HashKind hash) {
  const auto take_text = [&records]() -> Result<std::string_view> {
    return take_bytes(records, TRY(take_number(records)));
  };
  ReflogEntry entry;
  entry.before = ObjectId::from_raw(TRY(take_bytes(records, raw_size(hash))));
  entry.after = ObjectId::from_raw(TRY(take_bytes(records, raw_size(hash))));
  entry.identity = TRY(take_text());
  append(entry.identity, " <", TRY(take_text()));
  append(entry.identity, "> ", TRY(take_number(records)));
  const auto zone = std::bit_cast<int16_t>(
      std::byteswap(load_little_endian<uint16_t>(TRY(take_bytes(records, 2)), 0)));
  append(entry.identity, zone < 0 ? " -" : " +", std::abs(zone));
  entry.message = trim_end(TRY(take_text()), "\n");
  return entry;
}

// A block's records, given the block with its header of `header_size` bytes.
Result<std::string_view> records_of(std::string_view block, size_t header_size) {
  if (block.size() < header_size + 2) return corrupt("a block is damaged");
  const size_t restarts_size =
      2 + size_t{3} * std::byteswap(load_little_endian<uint16_t>(block, block.size() - 2));
  if (block.size() < header_size + restarts_size) return corrupt("a block is damaged");
  return block.substr(header_size, block.size() - restarts_size - header_size);
}

// Checks the header and the footer. Returns the header's size, and leaves `table` without a footer.
Result<size_t> check_frame(std::string_view& table, HashKind hash) {
  constexpr size_t kFooterFieldsSize = 44;
  if (table.size() < 5 || !table.starts_with("REFT")) return corrupt("it is no reftable");
  const uint8_t version = byte_at(table, 4);
  if (version != 1 && version != 2) return corrupt("its version is ", version);
  const size_t header_size = version == 1 ? 24 : 28;
  const size_t footer_size = header_size + kFooterFieldsSize;
  if (table.size() < header_size + footer_size) return corrupt("it is cut short");

  const std::string_view header = table.substr(0, header_size);
  const std::string_view footer = table.substr(table.size() - footer_size);
  if (!footer.starts_with(header) ||
      crc32_of(footer.substr(0, footer_size - 4)) != load_be32(footer, footer_size - 4)) {
    return corrupt("its footer is damaged");
  }
  if ((version == 2 && header.ends_with("s256")) != (hash == HashKind::kSha256)) {
    return corrupt("its hash is not the repository's");
  }
  table.remove_suffix(footer_size);
  return header_size;
}

}  // namespace

Status visit_reftable(std::string_view table, HashKind hash, std::string_view prefix,
                      RefVisitor visit) {
  // The first block's length counts the file's header too.
  size_t header_size = TRY(check_frame(table, hash));
  std::string name;
  while (table.size() >= header_size + kBlockHeaderSize && table[header_size] == 'r') {
    const size_t length = load_be32(table, header_size) & 0xffffff;
    if (length > table.size()) return corrupt("a block is damaged");
    std::string_view records =
        TRY(records_of(table.substr(0, length), header_size + kBlockHeaderSize));
    while (!records.empty()) {
      const RefValue value = TRY(take_record(records, hash, name));
      if (name.starts_with(prefix)) {
        visit(name, value);
      } else if (name > prefix) {
        return {};
      }
    }
    table = trim_start(table.substr(length), {"\0", 1});  // Blocks may be padded.
    header_size = 0;
  }
  return {};
}

// A key is the ref's name, a NUL, and the update's index with its bits inverted.
Status read_reftable_log(std::string_view table, HashKind hash, std::string_view name,
                         ReflogUpdates& updates) {
  constexpr size_t kLogPositionInFooter = 24;
  const std::string_view file = table;
  size_t header_size = TRY(check_frame(table, hash));
  if (const uint64_t position = load_be64(file, table.size() + header_size + kLogPositionInFooter);
      position > 0) {
    table.remove_prefix(std::min<size_t>(position, table.size()));
    header_size = 0;
  }
  Inflater inflater;
  for (std::string key; table.size() >= header_size + kBlockHeaderSize && table[header_size] == 'g';
       header_size = 0) {
    const size_t length = load_be32(table, header_size) & 0xffffff;
    table.remove_prefix(header_size += kBlockHeaderSize);
    if (length < header_size) return corrupt("a block is damaged");
    SharedBytes block = Inflater::allocate(length - header_size);
    table.remove_prefix(TRY(inflater.inflate(table, block.writable(), block.size())));
    for (std::string_view records = TRY(records_of(block.view(), 0)); !records.empty();) {
      const bool is_deletion = TRY(take_key(records, key)) == kDeletion;
      ReflogEntry entry = is_deletion ? ReflogEntry() : TRY(take_log_entry(records, hash));
      if (key.size() != name.size() + 1 + sizeof(uint64_t) || !key.starts_with(name)) continue;
      const uint64_t index = ~load_be64(key, name.size() + 1);
      updates.erase(index);
      // An entry from nothing to nothing only says that the log exists.
      if (entry.before != entry.after || !trim_start(entry.after.raw(), {"\0", 1}).empty())
        updates.emplace(index, std::move(entry));
    }
  }
  return {};
}

}  // namespace fossick
