#include "worktree/tree_builder.hpp"

#include "base/digest.hpp"

namespace fossick {
namespace {

void append_tree_entry(std::string& tree, std::string_view name, Mode mode, std::string_view id) {
  std::array<char, 6> digits{};
  if (mode == Mode::kAbsent || id.empty()) return;
  tree.append(digits.data(),
              std::to_chars(digits.begin(), digits.end(), static_cast<unsigned>(mode), 8).ptr);
  append(tree, ' ', name, '\0', id);
}

struct StagedTreeMaker {
  // Empty if the folder is.
  // NOLINTNEXTLINE(misc-no-recursion): StagedFiles bounds the depth.
  ObjectId make(uint32_t number) {
    const StagedFiles::StagedFolder& folder = staged.folders()[number];
    if (replaced.empty() || replaced.front().first >= folder.entries.end) {
      if (const std::optional<ObjectId> stored = staged.stored_tree(folder.path)) return *stored;
    }
    std::string tree;
    const auto name_of = [&](std::string_view path) {
      return trim_end(path.substr(folder.path.size()), "/");
    };
    const auto add_entry = [&](uint32_t at) {
      const StagedEntry& own = staged.entries()[at];
      const bool counts = own.stage % 2 == 0 && !own.has(StagedEntry::kIntendedToAdd);
      Entry entry = counts ? own.entry() : Entry();
      if (!replaced.empty() && replaced.front().first == at) {
        entry = replaced.front().second;
        replaced = replaced.subspan(1);
      }
      append_tree_entry(tree, name_of(own.path), entry.mode, entry.id.raw());
    };
    // NOLINTNEXTLINE(misc-no-recursion)
    staged.visit(number, add_entry, [&](uint32_t inner) {
      append_tree_entry(tree, name_of(staged.folders()[inner].path), Mode::kFolder,
                        make(inner).raw());
    });
    return tree.empty() ? ObjectId() : make_object(objects, hash, ObjectType::kTree, tree);
  }

  MadeObjects& objects;
  HashKind hash;
  const StagedFiles& staged;
  std::span<const std::pair<uint32_t, Entry>> replaced;
};

}  // namespace

ObjectId make_object(MadeObjects& objects, HashKind hash, ObjectType type,
                     std::string_view content) {
  const ObjectId id = hash_object(hash, type, content);
  objects.try_emplace(id, Object{type, SharedBytes::copy_of(content)});
  return id;
}

ObjectId make_staged_tree(MadeObjects& objects, HashKind hash, const StagedFiles& staged,
                          std::span<const std::pair<uint32_t, Entry>> replaced) {
  const ObjectId tree = StagedTreeMaker{objects, hash, staged, replaced}.make(0);
  return tree.empty() ? empty_tree_id(hash) : tree;
}

// NOLINTNEXTLINE(misc-no-recursion): UntrackedSearch bounds a path's length.
Result<ObjectId> make_tree_with(MadeObjects& objects, ObjectReader& reader, const ObjectId& tree,
                                std::span<const std::pair<std::string_view, Entry>> files) {
  SharedBytes bytes;
  if (!tree.empty())
    bytes =
        objects.contains(tree) ? objects.at(tree).bytes : TRY(reader.read(tree, ObjectType::kTree));
  std::map<std::string, Entry> entries;  // A folder's name has its slash, which gives git's order.
  for (std::string_view rest = bytes.view(); !rest.empty();) {
    const TreeEntry old = TRY(take_tree_entry(rest, reader.hash()));
    entries[concat(old.name, old.mode == Mode::kFolder ? "/" : "")] = old.entry();
  }
  while (!files.empty()) {
    const std::string_view path = files.front().first;
    const std::string folder(path.substr(0, path.find('/') + 1));
    std::vector<std::pair<std::string_view, Entry>> within;
    for (; !folder.empty() && !files.empty() && files.front().first.starts_with(folder);
         files = files.subspan(1))
      within.emplace_back(files.front().first.substr(folder.size()), files.front().second);
    if (folder.empty()) {
      entries[std::string(path)] = files.front().second;
      files = files.subspan(1);
    } else {
      entries[folder] = {Mode::kFolder,
                         TRY(make_tree_with(objects, reader, entries[folder].id, within))};
    }
  }
  std::string made;
  for (const auto& [name, entry] : entries)
    append_tree_entry(made, trim_end(name, "/"), entry.mode, entry.id.raw());
  return make_object(objects, reader.hash(), ObjectType::kTree, made);
}

}  // namespace fossick
