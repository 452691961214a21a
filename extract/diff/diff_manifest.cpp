#include "extract/diff/diff_manifest.hpp"

#include <array>

#include "base/json_writer.hpp"

namespace fossick {
namespace {

using Names = std::initializer_list<std::string_view>;

bool is_lockfile(std::string_view path) {
  const std::string_view name = base_name(path);
  return name.ends_with(".lock") || name.ends_with(".lockb") || name.ends_with(".lockfile") ||
         std::ranges::contains(Names{"package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml",
                                     "packages.lock.json", "go.sum", "Package.resolved"},
                               name);
}

bool lies_in(std::string_view path, Names folders) {
  path.remove_suffix(base_name(path).size());
  return std::ranges::any_of(split(path, '/'), [folders](std::string_view folder) {
    return std::ranges::contains(folders, folder);
  });
}

bool is_generated(std::string_view path) {
  return path.starts_with("build/") || path.starts_with("target/") ||
         lies_in(path, {"dist", "generated", "__generated__", "__snapshots__"}) ||
         std::ranges::any_of(
             Names{".min.js", ".min.css", ".js.map", ".css.map", ".pb.go", ".pb.cc", "_pb2.py"},
             [path](std::string_view ending) { return path.ends_with(ending); });
}

std::vector<std::string_view> labels_of(const DiffedFile& file, bool has_foreign_hunks) {
  const std::string path = file.new_path.value_or(file.old_path.value_or(""));
  const auto conditions = std::to_array<std::pair<bool, std::string_view>>({
      {file.is_binary, "binary"},
      {has_foreign_hunks, "non-utf8"},
      {file.is_combined, "combined"},
      {is_lockfile(path), "lockfile"},
      {lies_in(path, {"vendor", "vendored", "third_party", "third-party", "node_modules"}),
       "vendored"},
      {is_generated(path), "generated"},
      {!can_carry(path) || !can_carry(file.old_path.value_or("")), "unrepresentable-path"},
  });
  std::vector<std::string_view> labels;
  for (const auto& [holds, label] : conditions) {
    if (holds) labels.push_back(label);
  }
  return labels;
}

std::string paths_of(const DiffedFile& file) {
  const auto quoted = [](const std::string& path) {
    return can_carry(path) ? to_json(path) : "(path not carried)";
  };
  if (!file.old_path || !file.new_path || file.old_path == file.new_path) {
    return quoted(file.new_path.value_or(file.old_path.value_or("")));
  }
  return concat(quoted(*file.old_path), " -> ", quoted(*file.new_path));
}

}  // namespace

bool can_carry(std::string_view path) {
  if (path.size() > 1 && is_letter(path[0]) && path[1] == ':') return false;
  while (!path.empty()) {
    const auto [code, size, valid] = decode_utf8(path);
    const bool is_control = code < ' ' || (code >= 0x7f && code <= 0x9f);
    const bool steers_direction = code == 0x61c || code == 0x200e || code == 0x200f ||
                                  (code >= 0x202a && code <= 0x202e) ||
                                  (code >= 0x2066 && code <= 0x2069);
    if (!valid || is_control || steers_direction || code == '\\') return false;
    path.remove_prefix(size);
  }
  return true;
}

std::string format_manifest(const UnifiedDiff& diff, std::string_view text) {
  const auto is_foreign = [text](Range bytes) { return !is_utf8(slice(text, bytes)); };
  struct {
    size_t files = 0, hunks = 0, added = 0, removed = 0, payloads = 0, foreign_hunks = 0;
  } all;
  std::string rows;
  for (const DiffedFile& file : diff.files) {
    const auto foreign =
        static_cast<size_t>(std::ranges::count_if(file.hunks, is_foreign, &DiffHunk::bytes));
    append(rows, "file ", ++all.files, ": ", file.change, ' ', paths_of(file), "; +", file.added,
           " -", file.removed, "; ", counted(file.hunks.size(), "hunk"));
    const std::vector<std::string_view> labels = labels_of(file, foreign > 0);
    append(rows, labels.empty() ? "" : "; labels: ", join(labels, ", "), '\n');
    all.hunks += file.hunks.size();
    all.added += file.added;
    all.removed += file.removed;
    all.payloads += file.has_payload ? 1 : 0;
    all.foreign_hunks += foreign;
  }
  std::vector<std::string> left_out;
  if (all.payloads > 0) left_out.push_back(counted(all.payloads, "binary payload"));
  if (all.foreign_hunks > 0) left_out.push_back(counted(all.foreign_hunks, "non-utf8 hunk"));
  if (const auto count = std::ranges::count_if(diff.messages, is_foreign)) {
    left_out.push_back(counted(static_cast<size_t>(count), "non-utf8 message"));
  }
  return concat("diff manifest: ", counted(all.files, "file"), ", ", counted(all.hunks, "hunk"),
                ", +", all.added, " -", all.removed, " lines; ",
                counted(diff.messages.size(), "message"),
                left_out.empty() ? "" : "; left out: ", join(left_out, ", "), '\n', rows);
}

}  // namespace fossick
