#include "frontends/cli/print/diff_stat.hpp"

#include "base/byte_search.hpp"
#include "base/strings.hpp"
#include "frontends/cli/print/text_width.hpp"

namespace fossick {
namespace {

// What follows "Bin". Empty if the content is the same, or withheld.
std::string size_change_of(const StatRow& row) {
  const FileDetails& details = row.file->details.value();
  return details.old_id == details.new_id || details.old_bytes + details.new_bytes == 0
             ? ""
             : concat(' ', details.old_bytes, " -> ", details.new_bytes, " bytes");
}

struct StatColumns {
  size_t name = 0;
  size_t number = 0;
  size_t graph = 0;
  uint64_t most_lines = 0;
};

// If not all fits, the graph gets three eighths of the width, and what the names leave.
StatColumns columns_for(std::span<const StatRow> rows, const StatLayout& layout) {
  constexpr size_t kFrame = 6;
  constexpr size_t kLeastGraph = 6;
  constexpr size_t kLeastRest = 16;
  StatColumns columns;
  size_t words = 0;  // The longest text in place of a graph.
  for (const StatRow& row : rows) {
    columns.name = std::max(columns.name, width_of(row.name));
    columns.most_lines = std::max(columns.most_lines, row.added() + row.removed());
    if (row.is_binary()) columns.number = 3;
    if (row.is_binary())
      words = std::max(words, std::max<size_t>(size_change_of(row).size(), 13) - 1);
    if (row.is_conflict()) words = std::max<size_t>(words, 4);
  }
  const auto bounded = [](size_t value, size_t bound) {
    return bound > 0 ? std::min(value, bound) : value;
  };
  columns.number = std::max(columns.number, digits_of(columns.most_lines));
  columns.graph = bounded(std::max<size_t>(columns.most_lines, words), layout.graph_width);
  columns.name = bounded(columns.name, layout.name_width);

  const size_t fixed = columns.number + kFrame;
  const size_t width = std::max(layout.width, fixed + kLeastRest);
  if (columns.name + fixed + columns.graph <= width) return columns;
  if (columns.graph + fixed > width * 3 / 8)
    columns.graph =
        bounded(std::max(width * 3 / 8, fixed + kLeastGraph) - fixed, layout.graph_width);
  columns.name = std::min(columns.name, width - fixed - columns.graph);
  columns.graph = width - fixed - columns.name;
  return columns;
}

std::string fitted_name(std::string_view name, size_t width) {
  if (width_of(name) <= width) return aligned(name, width);
  name = end_within(name, width - std::min<size_t>(width, 3));
  return aligned(concat("...", name.substr(name.contains('/') ? name.find('/') : 0)), width);
}

// Any change gets at least one sign.
std::pair<uint64_t, uint64_t> signs_for(const StatRow& row, const StatColumns& columns) {
  if (columns.graph > columns.most_lines) return {row.added(), row.removed()};
  const auto scaled = [&columns](uint64_t lines) {
    return lines == 0 ? 0 : 1 + lines * (columns.graph - 1) / columns.most_lines;
  };
  const uint64_t total = std::max<uint64_t>(scaled(row.added() + row.removed()),
                                            row.added() > 0 && row.removed() > 0 ? 2 : 0);
  const uint64_t added =
      row.added() < row.removed() ? scaled(row.added()) : total - scaled(row.removed());
  return {added, total - added};
}

}  // namespace

void print_stat(TextOutput& output, std::span<const StatRow> rows, const StatLayout& layout) {
  const std::span<const StatRow> shown =
      rows.first(layout.count > 0 ? std::min(layout.count, rows.size()) : rows.size());
  const StatColumns columns = columns_for(shown, layout);
  for (const StatRow& row : shown) {
    output.print(concat(' ', fitted_name(row.name, columns.name), " | "));
    const uint64_t lines = row.added() + row.removed();
    if (row.is_conflict()) {
      output.print("Unmerged");
    } else if (row.is_binary()) {
      output.print(aligned("Bin", columns.number, Alignment::kRight) + size_change_of(row));
    } else {
      const auto [added, removed] = signs_for(row, columns);
      output.print(aligned_number(lines, columns.number) + (lines > 0 ? " " : ""));
      output.print(std::string(added, '+'), style::kAdded);
      output.print(std::string(removed, '-'), style::kRemoved);
    }
    output.print("\n");
  }
  if (shown.size() < rows.size()) output.print(" ...\n");
}

void print_stat_total(TextOutput& output, std::span<const StatRow> rows) {
  size_t files = 0;
  uint64_t added = 0;
  uint64_t removed = 0;
  for (const StatRow& row : rows) {
    files += row.is_conflict() ? 0 : 1;
    added += row.added();
    removed += row.removed();
  }
  std::string line = concat(' ', counted(files, "file"), " changed");
  if (files > 0 && (added > 0 || removed == 0))
    append(line, ", ", counted(added, "insertion"), "(+)");
  if (files > 0 && (removed > 0 || added == 0))
    append(line, ", ", counted(removed, "deletion"), "(-)");
  output.print(line + '\n');
}

std::string rename_label(std::string_view before, std::string_view after) {
  const std::string_view start = folder_part(before.substr(0, common_prefix_size(before, after)));
  // The two shared parts may share a slash.
  const size_t from = std::max<size_t>(start.size(), 1) - 1;
  std::string_view end =
      before.substr(before.size() - common_suffix_size(before.substr(from), after.substr(from)));
  end.remove_prefix(std::min(end.find('/'), end.size()));
  if (start.empty() && end.empty()) return concat(before, " => ", after);
  const auto middle = [&](std::string_view name) {
    return name.substr(start.size(),
                       name.size() - std::min(name.size(), start.size() + end.size()));
  };
  return concat(start, '{', middle(before), " => ", middle(after), '}', end);
}

}  // namespace fossick
