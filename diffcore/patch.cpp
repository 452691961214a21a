#include "diffcore/patch.hpp"

#include <array>

#include "base/c_quote.hpp"
#include "diffcore/hunks.hpp"

namespace fossick {
namespace {

std::string mode_text(Mode mode) {
  std::array<char, 6> digits{};
  std::to_chars(digits.begin(), digits.end(), static_cast<unsigned>(mode), 8);
  return {digits.begin(), digits.end()};
}

std::string id_text(const Entry& entry, const Entry& other) {
  return entry.exists() ? entry.id.hex() : std::string(hex_size(other.id.kind()), '0');
}

std::string label(std::string_view prefix, const FileVersion& version) {
  return version.entry.exists() ? c_quote(concat(prefix, version.path)) : "/dev/null";
}

// The tab tells `patch` where a name with spaces ends.
void append_label_line(std::string& out, std::string_view marker, const std::string& name) {
  append(out, marker, name, !name.contains(' ') ? "\n" : "\t\n");
}

// The header lines for a new or deleted file, a mode change or a rename.
std::string metadata_lines(const FileVersion& before, const FileVersion& after,
                           unsigned similarity) {
  const Mode old_mode = before.entry.mode;
  const Mode new_mode = after.entry.mode;
  if (!before.entry.exists()) return concat("new file mode ", mode_text(new_mode), '\n');
  if (!after.entry.exists()) return concat("deleted file mode ", mode_text(old_mode), '\n');
  std::string out;
  if (old_mode != new_mode) {
    append(out, "old mode ", mode_text(old_mode), "\nnew mode ", mode_text(new_mode), '\n');
  }
  if (before.path != after.path) {
    append(out, "similarity index ", similarity, "%\nrename from ", c_quote(before.path),
           "\nrename to ", c_quote(after.path), '\n');
  }
  return out;
}

Result<std::string> format_section(const FileVersion& before, const FileVersion& after,
                                   const PatchOptions& options, const DiffEffort& effort) {
  const std::string metadata = metadata_lines(before, after, options.similarity_percent);
  std::string out = concat("diff --git ", c_quote(concat("a/", before.path)), ' ',
                           c_quote(concat("b/", after.path)), '\n', metadata);
  if (before.entry.id == after.entry.id) return out;
  append(out, "index ", id_text(before.entry, after.entry), "..",
         id_text(after.entry, before.entry));
  if (before.entry.mode == after.entry.mode) append(out, ' ', mode_text(after.entry.mode));
  out += '\n';

  if (looks_binary(before.content) || looks_binary(after.content)) {
    append(out, "Binary files ", label("a/", before), " and ", label("b/", after), " differ\n");
    return out;
  }
  const Lines old_lines(before.content);
  const Lines new_lines(after.content);
  const std::vector<Edit> edits = TRY(diff_lines(old_lines, new_lines, options.whitespace, effort));
  if (edits.empty()) return metadata.empty() ? std::string() : out;
  append_label_line(out, "--- ", label("a/", before));
  append_label_line(out, "+++ ", label("b/", after));
  append_hunks(out, old_lines, new_lines, edits, options.unbreakable);
  return out;
}

}  // namespace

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
