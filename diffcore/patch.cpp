#include "diffcore/patch.hpp"

#include <array>

#include "base/c_quote.hpp"

namespace fossick {
namespace {

std::string id_text(const Entry& entry, const Entry& other) {
  return entry.exists() ? entry.id.hex() : std::string(hex_size(other.id.kind()), '0');
}

std::string label(std::string_view prefix, const FileVersion& version, bool only_ascii) {
  return version.entry.exists() ? c_quote(concat(prefix, version.path), only_ascii) : "/dev/null";
}

// The tab tells `patch` where a name with spaces ends.
void append_label_line(std::string& out, std::string_view marker, const std::string& name) {
  append(out, marker, name, !name.contains(' ') ? "\n" : "\t\n");
}

// The header lines for a new or deleted file, a mode change or a rename.
std::string metadata_lines(const FileVersion& before, const FileVersion& after,
                           const PatchOptions& options) {
  const bool only_ascii = options.quotes_all_but_ascii;
  const Mode old_mode = before.entry.mode;
  const Mode new_mode = after.entry.mode;
  if (!before.entry.exists()) return concat("new file mode ", mode_text(new_mode), '\n');
  if (!after.entry.exists()) return concat("deleted file mode ", mode_text(old_mode), '\n');
  std::string out;
  if (old_mode != new_mode) {
    append(out, "old mode ", mode_text(old_mode), "\nnew mode ", mode_text(new_mode), '\n');
  }
  if (before.path != after.path && options.hunks.only_lines.empty()) {
    const std::string_view verb = options.is_copy ? "\ncopy" : "\nrename";
    append(out, "similarity index ", options.similarity_percent, '%', verb, " from ",
           c_quote(before.path, only_ascii), verb, " to ", c_quote(after.path, only_ascii), '\n');
  }
  return out;
}

Result<std::string> format_section(const FileVersion& before, const FileVersion& after,
                                   const PatchOptions& options, const DiffEffort& effort) {
  const bool only_ascii = options.quotes_all_but_ascii;
  const std::string metadata = metadata_lines(before, after, options);
  std::string out =
      concat("diff --git ", c_quote(concat(options.old_prefix, before.path), only_ascii), ' ',
             c_quote(concat(options.new_prefix, after.path), only_ascii), '\n', metadata);
  // Only a submodule with changes of its own has the same id and another text.
  if (before.entry.id != after.entry.id) {
    append(out, "index ", id_text(before.entry, after.entry), "..",
           id_text(after.entry, before.entry),
           before.entry.mode == after.entry.mode ? ' ' + mode_text(after.entry.mode) : "", '\n');
  }
  if (before.content == after.content) return out;
  const bool has_file = before.entry.is_regular() || after.entry.is_regular();
  if ((has_file ? options.is_binary : std::nullopt)
          .value_or(looks_binary(before.content) || looks_binary(after.content))) {
    append(out, "Binary files ", label(options.old_prefix, before, only_ascii), " and ",
           label(options.new_prefix, after, only_ascii), " differ\n");
    return out;
  }
  const Lines old_lines(before.content);
  const Lines new_lines(after.content);
  const std::vector<Edit> edits = TRY(edits_of_patch(old_lines, new_lines, options, effort));
  const size_t header_size = out.size();
  append_label_line(out, "--- ", label(options.old_prefix, before, only_ascii));
  append_label_line(out, "+++ ", label(options.new_prefix, after, only_ascii));
  const size_t labels_end = out.size();
  append_hunks(out, old_lines, new_lines, edits, options.hunks);
  if (out.size() == labels_end) out.resize(metadata.empty() ? 0 : header_size);
  return out;
}

}  // namespace

std::string mode_text(Mode mode) {
  std::array<char, 6> digits{};
  char* end = std::to_chars(digits.begin(), digits.end(), static_cast<unsigned>(mode), 8).ptr;
  return std::string(static_cast<size_t>(digits.end() - end), '0').append(digits.data(), end);
}

Result<std::vector<Edit>> edits_of_patch(const Lines& before, const Lines& after,
                                         const PatchOptions& options, const DiffEffort& effort) {
  return options.hunks.context == 0 && options.hunks.only_lines.empty()
             ? diff_without_context(before.text(), after.text(), options.whitespace, effort)
             : diff_lines(before, after, options.whitespace, effort);
}

bool changes_type(const Entry& before, const Entry& after) {
  return before.exists() && after.exists() && before.mode != after.mode &&
         !(before.is_regular() && after.is_regular());
}

Result<std::string> format_patch(const FileVersion& before, const FileVersion& after,
                                 const PatchOptions& options, const DiffEffort& effort) {
  if (!changes_type(before.entry, after.entry)) {
    return format_section(before, after, options, effort);
  }
  const FileVersion absent{.path = before.path};
  const std::string deletion = TRY(format_section(before, absent, options, effort));
  return deletion + TRY(format_section(absent, after, options, effort));
}

}  // namespace fossick
