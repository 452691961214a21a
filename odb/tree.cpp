#include "odb/tree.hpp"

#include "base/byte_search.hpp"
#include "odb/commit.hpp"
#include "odb/object_reader.hpp"

namespace fossick {
namespace {

Mode normalise_mode(uint32_t stored) {
  switch (stored & 0170000) {
    case 0100000:
      return (stored & 0100) != 0 ? Mode::kExecutable : Mode::kFile;
    case 0120000:
      return Mode::kSymlink;
    case 0040000:
      return Mode::kFolder;
    default:
      return Mode::kSubmodule;
  }
}

// Returns the start of some entry at or before `offset`. Ids may contain NULs, but each id follows
// one. So a NUL with no other in the `id_size` bytes before it is outside any id, and ends a name.
size_t any_start_before(std::string_view entries, size_t offset, size_t id_size) {
  if (offset <= id_size) return 0;
  size_t nul = entries.rfind('\0', offset - id_size - 1);
  while (nul != kNotFound && nul > id_size) {
    const size_t previous = entries.rfind('\0', nul - 1);
    if (previous == kNotFound || nul - previous > id_size) return nul + 1 + id_size;
    nul = previous;
  }
  return 0;
}

// Moves from the start of one entry to that of the entry that holds byte `offset`.
size_t advance_to(std::string_view entries, size_t start, size_t offset, size_t id_size) {
  while (true) {
    const size_t nul = entries.find('\0', start);
    if (nul == kNotFound || nul + id_size >= offset) return start;
    start = nul + 1 + id_size;
  }
}

}  // namespace

Result<TreeEntry> take_tree_entry(std::string_view& entries, HashKind hash) {
  uint32_t mode = 0;
  size_t space = 0;
  for (; space < entries.size() && entries[space] >= '0' && entries[space] <= '7'; ++space) {
    mode = mode << 3 | static_cast<uint32_t>(entries[space] - '0');
  }
  const size_t nul = entries.find('\0', space);
  if (space == 0 || nul == kNotFound || entries[space] != ' ' || nul == space + 1 ||
      entries.size() - nul <= raw_size(hash)) {
    return corrupt("it has a damaged entry");
  }
  const TreeEntry entry{normalise_mode(mode), entries.substr(space + 1, nul - space - 1),
                        entries.substr(nul + 1, raw_size(hash))};
  entries.remove_prefix(nul + 1 + raw_size(hash));
  return entry;
}

int compare_tree_entries(const TreeEntry& a, const TreeEntry& b) {
  const size_t common = std::min(a.name.size(), b.name.size());
  if (const int order = std::memcmp(a.name.data(), b.name.data(), common); order != 0) return order;
  const auto next_byte = [common](const TreeEntry& entry) -> int {
    if (entry.name.size() > common) return byte_at(entry.name, common);
    return entry.mode == Mode::kFolder ? '/' : 0;
  };
  return next_byte(a) - next_byte(b);
}

size_t start_of_entry_at(std::string_view entries, size_t offset, HashKind hash) {
  const size_t id_size = raw_size(hash);
  return advance_to(entries, any_start_before(entries, offset, id_size), offset, id_size);
}

Result<Entry> find_tree_entry(std::string_view entries, std::string_view name, HashKind hash) {
  const std::string needle = concat(name, '\0');
  for (size_t at = find_bytes(entries, needle); at != kNotFound; at = find_bytes(entries, needle)) {
    entries.remove_prefix(start_of_entry_at(entries, at, hash));
    const TreeEntry entry = TRY(take_tree_entry(entries, hash));
    if (entry.name == name) return entry.entry();
  }
  return Entry();
}

Result<ObjectId> read_commit_tree(ObjectReader& reader, const ObjectId& commit) {
  const SharedBytes bytes = TRY(reader.read(commit, ObjectType::kCommit));
  const Result<CommitHeader> header = CommitHeader::parse(bytes.view(), reader.hash());
  if (!header.ok()) return header.error().at("commit ", commit.hex());
  return header->tree();
}

Result<Entry> read_tree_entry(ObjectReader& reader, const ObjectId& tree, std::string_view name) {
  if (tree.empty()) return Entry();
  const SharedBytes entries = TRY(reader.read(tree, ObjectType::kTree));
  Result<Entry> entry = find_tree_entry(entries.view(), name, reader.hash());
  if (!entry.ok()) return entry.error().at("tree ", tree.hex());
  return entry;
}

Result<Entry> read_path(ObjectReader& reader, const ObjectId& tree, std::string_view path) {
  Entry entry{Mode::kFolder, tree};
  while (!path.empty() && entry.exists()) {
    entry = TRY(read_tree_entry(reader, entry.folder_id(), take_until(path, '/')));
  }
  return entry;
}

}  // namespace fossick
