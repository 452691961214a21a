#include "odb/refs.hpp"

#include "base/byte_search.hpp"

namespace fossick {
namespace {

// Names become file paths, so this also keeps a symbolic ref from leaving the git directory.
bool is_valid_name(std::string_view name) {
  const auto is_forbidden = [](char c) {
    return static_cast<uint8_t>(c) <= ' ' || std::string_view("\x7f~^:?*[\\").find(c) != kNotFound;
  };
  if (std::ranges::any_of(name, is_forbidden) || name.contains("..")) return false;
  if (!name.starts_with("refs/")) {
    return !name.empty() && name.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_-") == kNotFound;
  }
  return !name.contains("/.") && !name.contains("//") && !name.ends_with('/') &&
         !name.ends_with(".lock");
}

bool is_always_a_file(std::string_view name) {
  return name == "FETCH_HEAD" || name == "MERGE_HEAD";
}

using NamedTables = std::vector<std::pair<std::string, FileBytes>>;

Result<NamedTables> open_listed_tables(const AllowedRoots& roots, const std::string& home) {
  const FileBytes list = TRY(roots.read_optional(home, "reftable/tables.list"));
  NamedTables tables;
  for (std::string_view rest = list.view(); !rest.empty();) {
    const std::string name = concat("reftable/", base_name(trim(take_line(rest))));
    Result<FileBytes> table = roots.read(concat(home, '/', name));
    if (!table.ok()) return table.error().at(name);
    tables.emplace_back(name, table.take());
  }
  return tables;
}

// Compaction replaces the list and then deletes tables, so reread the list if a table is gone.
Result<NamedTables> open_table_stack(const AllowedRoots& roots, const std::string& home) {
  constexpr int kAttempts = 10;
  for (int attempt = 1;; ++attempt) {
    Result<NamedTables> tables = open_listed_tables(roots, home);
    if (tables.ok() || tables.error().kind() != ErrorKind::kMissing) return tables;
    if (attempt == kAttempts) return corrupt(tables.error().message());
  }
}

// Bisects sorted lines in which each space precedes a name. Returns the offset of the last name
// that `is_before` accepts, or 0. `is_before` gets the text from a name's start to the end.
size_t skip_names(std::string_view lines, FunctionRef<bool(std::string_view)> is_before) {
  size_t low = 0;
  for (size_t high = lines.size(); low < high;) {
    const size_t middle = low + (high - low) / 2;
    const size_t space = lines.substr(0, high).find(' ', middle);
    if (space != kNotFound && is_before(lines.substr(space + 1))) {
      low = space + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

// If the header says that the lines are sorted, cuts off most of those that lack the prefix.
std::string_view lines_near(std::string_view text, std::string_view prefix) {
  std::string_view lines = text;
  const std::string_view header = take_line(lines);
  if (!header.starts_with("# pack-refs with:") || !contains(header, " sorted ")) return text;
  const auto order = [prefix](std::string_view name) {
    return name.compare(0, prefix.size(), prefix);
  };
  lines.remove_prefix(skip_names(lines, [&](std::string_view name) { return order(name) < 0; }));
  const size_t last = skip_names(lines, [&](std::string_view name) { return order(name) == 0; });
  return lines.substr(0, lines.find('\n', last));
}

}  // namespace

Status visit_packed_refs(std::string_view text, HashKind hash, std::string_view prefix,
                         RefVisitor visit) {
  text = lines_near(text, prefix);
  const std::string needle = concat(' ', prefix);
  for (size_t at = find_bytes(text, needle); at != kNotFound; at = find_bytes(text, needle, at)) {
    const size_t line_start = text.rfind('\n', at) + 1;
    const size_t line_end = std::min(text.find('\n', at), text.size());
    std::string_view line = trim_end(text.substr(line_start, line_end - line_start));
    at = line_end;
    if (line.starts_with('#')) continue;
    const std::optional<ObjectId> id = ObjectId::from_hex(take_until(line, ' '), hash);
    if (!id) return corrupt("packed-refs has a damaged line");
    visit(line, {.id = *id});
  }
  return {};
}

Result<Refs> Refs::open(const Layout& layout, const Format& format) {
  Refs refs;
  refs.roots_ = layout.roots;
  refs.hash_ = format.hash;
  refs.has_reftable_ = format.has_reftable;
  refs.git_dir_ = refs.own_dir_ = layout.git_dir;
  refs.common_dir_ = layout.common_dir;
  if (format.ref_folder.empty()) return refs;

  Result<std::string> folder = layout.roots.resolve(format.ref_folder, layout.common_dir);
  if (!folder.ok()) return folder.error().at("the folder that holds its refs");
  refs.own_dir_ = refs.common_dir_ = folder.take();
  if (layout.git_dir != layout.common_dir) {
    append(refs.own_dir_, "/worktrees/", base_name(layout.git_dir));
  }
  return refs;
}

const std::string& Refs::home_of(std::string_view name) const {
  if (is_always_a_file(name)) return git_dir_;
  const bool per_worktree = !name.starts_with("refs/") || name.starts_with("refs/bisect/") ||
                            name.starts_with("refs/worktree/") ||
                            name.starts_with("refs/rewritten/");
  return per_worktree ? own_dir_ : common_dir_;
}

Result<RefValue> Refs::read_loose(const std::string& name) const {
  // Old repositories keep HEAD as a symbolic link.
  if (auto link = link_target(concat(home_of(name), '/', name));
      link && link->starts_with("refs/")) {
    return RefValue{.target = std::move(*link)};
  }
  const Result<FileBytes> file = roots_.read(concat(home_of(name), '/', name));
  if (!file.ok()) {
    if (file.error().kind() == ErrorKind::kMissing) return RefValue();
    return file.error().at(name);
  }
  std::string_view text = file->view();
  if (skip_prefix(text, "ref:")) return RefValue{.target = std::string(trim(text))};
  const auto id = ObjectId::from_hex(text.substr(0, text.find_first_of(kSpaces)), hash_);
  if (!id) return corrupt("the ref ", name, " holds neither an id nor a ref");
  return RefValue{.id = *id};
}

Status Refs::visit_loose(const std::string& prefix, RefVisitor visit) const {
  std::vector<std::string> folders = {prefix};
  while (!folders.empty()) {
    const std::string folder = std::move(folders.back());
    folders.pop_back();
    const std::string path = concat(home_of(folder), '/', folder);
    const auto entries = roots_.list(path);
    if (!entries.ok()) return entries.error().at(folder);
    for (const std::string& entry : *entries) {
      const std::string name = folder + entry;
      const Result<FileStatus> status = link_status(path + entry);
      if (!status.ok()) return status.error().at(name);
      if (status->is_folder()) {
        folders.push_back(name + '/');
      } else if (is_valid_name(name)) {
        const Result<RefValue> value = read_loose(name);
        if (!value.ok() && value.error().kind() != ErrorKind::kCorrupt) return value.error();
        // Visit a broken ref without a value, so that it hides a stale packed ref of that name.
        if (!value.ok() || value->exists()) visit(name, value.ok() ? *value : RefValue());
      }
    }
  }
  return {};
}

// A name may be visited several times, and the last visit counts.
Status Refs::visit_tables(std::string_view prefix, RefVisitor visit) const {
  if (!has_reftable_) {
    if (!prefix.starts_with("refs/")) return {};
    const FileBytes packed = TRY(roots_.read_optional(common_dir_, "packed-refs"));
    return visit_packed_refs(packed.view(), hash_, prefix, visit);
  }
  for (const auto& [name, table] : TRY(open_table_stack(roots_, home_of(prefix)))) {
    const Status status = visit_reftable(table.view(), hash_, prefix, visit);
    if (!status.ok()) return status.error().at(name);
  }
  return {};
}

// Loose refs are read first, here and in list(): git packs a ref before it deletes the loose one.
Result<RefValue> Refs::read(const std::string& name) const {
  RefValue value;
  if (!is_valid_name(name)) return value;
  if (!has_reftable_ || is_always_a_file(name)) {
    value = TRY(read_loose(name));
  }
  if (value.exists()) return value;
  TRY(visit_tables(name, [&](std::string_view found, const RefValue& found_value) {
    if (found == name) value = found_value;
  }));
  return value;
}

Result<ObjectId> Refs::resolve(std::string name) const {
  constexpr int kMaxLinks = 5;
  for (int link = 0; link < kMaxLinks; ++link) {
    RefValue value = TRY(read(name));
    if (value.target.empty()) return value.id;
    name = std::move(value.target);
  }
  return corrupt("the symbolic ref ", name, " does not end");
}

Result<std::string> Refs::final_name(std::string name) const {
  TRY(resolve(name));  // Proves that the chain ends.
  while (true) {
    RefValue value = TRY(read(name));
    if (value.target.empty()) return name;
    name = std::move(value.target);
  }
}

std::array<std::string, 6> Refs::expansions(std::string_view name) {
  return {std::string(name),
          concat("refs/", name),
          concat("refs/tags/", name),
          concat("refs/heads/", name),
          concat("refs/remotes/", name),
          concat("refs/remotes/", name, "/HEAD")};
}

Result<std::string> Refs::shorten(std::string_view name,
                                  FunctionRef<Result<bool>(const std::string&)> exists) {
  constexpr auto kFrames =
      std::to_array<std::pair<std::string_view, std::string_view>>({{"refs/remotes/", "/HEAD"},
                                                                    {"refs/remotes/", ""},
                                                                    {"refs/heads/", ""},
                                                                    {"refs/tags/", ""},
                                                                    {"refs/", ""}});
  for (const auto& [prefix, suffix] : kFrames) {
    std::string_view shorter = name;
    if (!skip_prefix(shorter, prefix) || !skip_suffix(shorter, suffix)) continue;
    bool is_ambiguous = false;
    for (const std::string& other : expansions(shorter))
      is_ambiguous |= other != name && TRY(exists(other));
    if (!is_ambiguous) return std::string(shorter);
  }
  return std::string(name);
}

Result<std::vector<ReflogEntry>> Refs::reflog(const std::string& name) const {
  std::vector<ReflogEntry> entries;
  if (!is_valid_name(name)) return entries;
  if (has_reftable_) {
    ReflogUpdates updates;
    for (const auto& [file, table] : TRY(open_table_stack(roots_, home_of(name)))) {
      const Status status = read_reftable_log(table.view(), hash_, name, updates);
      if (!status.ok()) return status.error().at(file);
    }
    for (auto& [index, entry] : updates) entries.push_back(std::move(entry));
  } else {
    const FileBytes file = TRY(roots_.read_optional(home_of(name), "logs/" + name));
    for (std::string_view line : split(file.view(), '\n')) {
      const auto before = ObjectId::from_hex(take_until(line, ' '), hash_);
      const auto after = ObjectId::from_hex(take_until(line, ' '), hash_);
      const std::string_view identity = take_until(line, '\t');
      if (before && after)
        entries.emplace_back(*before, *after, std::string(identity), std::string(line));
    }
  }
  std::ranges::reverse(entries);
  return entries;
}

Result<std::map<std::string, RefValue>> Refs::list_values(const std::string& prefix) const {
  std::map<std::string, RefValue> values;
  std::map<std::string, RefValue> table_values;
  if (!has_reftable_) {
    TRY(visit_loose(prefix, [&](std::string_view name, const RefValue& value) {
      values.emplace(name, value);
    }));
  }
  TRY(visit_tables(prefix, [&](std::string_view name, const RefValue& value) {
    table_values[std::string(name)] = value;
  }));
  std::erase_if(table_values, [](const auto& ref) { return !ref.second.exists(); });
  values.merge(table_values);

  for (auto& [name, value] : values) {
    if (value.target.empty()) continue;
    const Result<ObjectId> id = resolve(value.target);
    if (!id.ok() && id.error().kind() != ErrorKind::kCorrupt) return id.error();
    if (id.ok()) value.id = *id;
  }
  return values;
}

Result<Refs::Listing> Refs::list(const std::string& prefix) const {
  Listing ids;
  for (const auto& [name, value] : TRY(list_values(prefix)))
    ids.emplace_hint(ids.end(), name, value.id);
  return ids;
}

}  // namespace fossick
