#include "odb/refs.hpp"

#include "base/byte_search.hpp"
#include "base/file.hpp"

namespace fossick {
namespace {

// Names become file paths, so this also keeps a symbolic ref from leaving the git directory.
bool is_valid_name(std::string_view name) {
  const auto is_forbidden = [](char c) {
    return static_cast<uint8_t>(c) <= ' ' || std::string_view("\x7f~^:?*[\\").find(c) != kNotFound;
  };
  if (std::ranges::any_of(name, is_forbidden) || name.find("..") != kNotFound) return false;
  if (!name.starts_with("refs/")) {
    return !name.empty() && name.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_-") == kNotFound;
  }
  return name.find("/.") == kNotFound && name.find("//") == kNotFound && !name.ends_with('/') &&
         !name.ends_with(".lock");
}

using NamedTables = std::vector<std::pair<std::string, FileBytes>>;

Result<NamedTables> open_listed_tables(const std::string& home) {
  const FileBytes list = TRY(read_optional_file(home, "reftable/tables.list"));
  NamedTables tables;
  for (std::string_view rest = list.view(); !rest.empty();) {
    const std::string name = concat("reftable/", base_name(trim(take_line(rest))));
    Result<FileBytes> table = FileBytes::open(concat(home, '/', name));
    if (!table.ok()) return table.error().at(name);
    tables.emplace_back(name, table.take());
  }
  return tables;
}

// Compaction deletes tables after it has replaced the list, so a vanished one means: read it again.
Result<NamedTables> open_table_stack(const std::string& home) {
  constexpr int kAttempts = 10;
  for (int attempt = 1;; ++attempt) {
    Result<NamedTables> tables = open_listed_tables(home);
    if (tables.ok() || tables.error().kind() != ErrorKind::kMissing) return tables;
    if (attempt == kAttempts) return corrupt(tables.error().message());
  }
}

// Bisects sorted lines, in which only a name follows a space. Returns where the last name that
// `is_before` begins, which is shown the text from there on.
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

// Leaves out most lines whose names lack the prefix, if the header says that they are sorted.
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

const std::string& Refs::home_of(std::string_view name) const {
  const bool per_worktree = !name.starts_with("refs/") || name.starts_with("refs/bisect/") ||
                            name.starts_with("refs/worktree/") ||
                            name.starts_with("refs/rewritten/");
  return per_worktree ? layout_.git_dir : layout_.common_dir;
}

Result<RefValue> Refs::read_loose(const std::string& name) const {
  // Old repositories keep HEAD as a symbolic link.
  if (auto link = link_target(concat(home_of(name), '/', name));
      link && link->starts_with("refs/")) {
    return RefValue{.target = std::move(*link)};
  }
  const Result<FileBytes> file = FileBytes::open(concat(home_of(name), '/', name));
  if (!file.ok()) {
    if (file.error().kind() == ErrorKind::kMissing) return RefValue();
    return file.error().at(name);
  }
  std::string_view text = file->view();
  if (skip_prefix(text, "ref:")) return RefValue{.target = std::string(trim(text))};
  const auto id = ObjectId::from_hex(text.substr(0, text.find_first_of(kSpaces)), format_.hash);
  if (!id) return corrupt("the ref ", name, " holds neither an id nor a ref");
  return RefValue{.id = *id};
}

Status Refs::visit_loose(const std::string& prefix, RefVisitor visit) const {
  std::vector<std::string> folders = {prefix};
  while (!folders.empty()) {
    const std::string folder = std::move(folders.back());
    folders.pop_back();
    const std::string path = concat(home_of(folder), '/', folder);
    for (const std::string& entry : TRY(list_directory(path))) {
      if (is_directory(path + entry) && !link_target(path + entry)) {
        folders.push_back(concat(folder, entry, '/'));
      } else if (is_valid_name(folder + entry)) {
        // As in git, a listing leaves out broken refs.
        const Result<RefValue> value = read_loose(folder + entry);
        if (value.ok() && value->exists()) visit(folder + entry, *value);
      }
    }
  }
  return {};
}

// A name may be visited several times, and the last visit counts.
Status Refs::visit_tables(std::string_view prefix, RefVisitor visit) const {
  if (!format_.has_reftable) {
    if (!prefix.starts_with("refs/")) return {};
    const FileBytes packed = TRY(read_optional_file(layout_.common_dir, "packed-refs"));
    return visit_packed_refs(packed.view(), format_.hash, prefix, visit);
  }
  for (const auto& [name, table] : TRY(open_table_stack(home_of(prefix)))) {
    const Status status = visit_reftable(table.view(), format_.hash, prefix, visit);
    if (!status.ok()) return status.error().at(name);
  }
  return {};
}

// Loose refs are read first, here and in list(): git packs a ref before it deletes the loose one.
Result<RefValue> Refs::read(const std::string& name) const {
  RefValue value;
  if (!is_valid_name(name)) return value;
  if (!format_.has_reftable || name == "FETCH_HEAD" || name == "MERGE_HEAD") {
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

Result<ObjectId> Refs::resolve_short(std::string_view name) const {
  for (const std::string_view prefix :
       {"", "refs/", "refs/tags/", "refs/heads/", "refs/remotes/"}) {
    const ObjectId id = TRY(resolve(concat(prefix, name)));
    if (!id.empty()) return id;
  }
  return resolve(concat("refs/remotes/", name, "/HEAD"));
}

Result<std::map<std::string, ObjectId>> Refs::list(const std::string& prefix) const {
  std::map<std::string, RefValue> values;
  std::map<std::string, RefValue> table_values;
  if (!format_.has_reftable) {
    TRY(visit_loose(prefix, [&](std::string_view name, const RefValue& value) {
      values.emplace(name, value);
    }));
  }
  TRY(visit_tables(prefix, [&](std::string_view name, const RefValue& value) {
    table_values[std::string(name)] = value;
  }));
  values.merge(table_values);

  std::map<std::string, ObjectId> ids;
  for (const auto& [name, value] : values) {
    const Result<ObjectId> id = value.target.empty() ? value.id : resolve(value.target);
    if (id.ok() && !id->empty()) ids.emplace_hint(ids.end(), name, *id);
  }
  return ids;
}

}  // namespace fossick
