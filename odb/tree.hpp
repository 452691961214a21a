// Trees, as views over their bytes.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/object_id.hpp"
#include "base/result.hpp"

namespace fossick {

class ObjectReader;

// The modes that git tells apart. Stored ones, such as 100664, are normalised to these.
enum class Mode : uint16_t {
  kAbsent = 0,
  kFolder = 040000,
  kFile = 0100644,
  kExecutable = 0100755,
  kSymlink = 0120000,
  kSubmodule = 0160000,
};

// What a path holds in one tree.
struct Entry {
  Mode mode = Mode::kAbsent;
  ObjectId id;

  bool exists() const { return mode != Mode::kAbsent; }
  bool is_folder() const { return mode == Mode::kFolder; }
  bool is_regular() const { return mode == Mode::kFile || mode == Mode::kExecutable; }
  bool is_blob() const { return is_regular() || mode == Mode::kSymlink; }
  // The id if this is a folder, and otherwise the empty id, which reads as an empty tree.
  ObjectId folder_id() const { return is_folder() ? id : ObjectId(); }
  friend bool operator==(const Entry&, const Entry&) = default;
};

struct TreeEntry {
  Mode mode = Mode::kAbsent;
  std::string_view name;
  std::string_view raw_id;

  Entry entry() const { return {mode, ObjectId::from_raw(raw_id)}; }
};

// Takes the first entry from a tree's remaining bytes, which are not empty.
Result<TreeEntry> take_tree_entry(std::string_view& entries, HashKind hash);

// git's order of entries, in which a folder's name ends in a slash. Returns <0, 0 or >0.
int compare_tree_entries(const TreeEntry& a, const TreeEntry& b);

// The start of the entry that holds byte `offset`, found without parsing all entries before it.
size_t start_of_entry_at(std::string_view entries, size_t offset, HashKind hash);

// The first entry called `name`, or an absent Entry. The entries need not be sorted.
Result<Entry> find_tree_entry(std::string_view entries, std::string_view name, HashKind hash);

Result<ObjectId> read_commit_tree(ObjectReader& reader, const ObjectId& commit);

// Looks up one name in a stored tree.
Result<Entry> read_tree_entry(ObjectReader& reader, const ObjectId& tree, std::string_view name);

// Looks up a slash-separated path. The empty path is the tree itself.
Result<Entry> read_path(ObjectReader& reader, const ObjectId& tree, std::string_view path);

}  // namespace fossick
