#include "api/tools/history/text_file.hpp"

#include "base/byte_search.hpp"
#include "base/encoding.hpp"
#include "syntax/definitions.hpp"

namespace fossick {
namespace {

std::string_view kind_of(const Entry& entry) {
  if (entry.is_folder()) return "a directory";
  return entry.mode == Mode::kSymlink ? "a symbolic link" : "a submodule";
}

std::string place_of(std::string_view revision) {
  if (revision == kStagedRevision) return "among the staged files";
  return revision == kWorkTreeRevision ? "in the work tree" : concat("at commit ", revision);
}

// The refusals never quote the name, since it has not passed the screen.
Answer<Range> find_function(const TextFile& file, const Lines& lines, std::string_view name) {
  const std::vector<Definition> found = find_definitions(*file.path, lines, name);
  if (found.size() == 1 && found.front().is_sure) return found.front().lines;
  if (found.empty()) {
    return Failure(codes::kLineRangeInvalid, "no definition of that function was found in the file")
        .advise("Check its name with grep, or give startLine and endLine.");
  }
  std::vector<std::string> places;
  places.reserve(found.size());
  for (const Definition& each : found)
    places.push_back(
        concat(each.lines.begin + 1, '-', each.is_sure ? std::to_string(each.lines.end) : "?"));
  return Failure(codes::kLineRangeInvalid,
                 found.size() == 1 ? "it is not clear where the function ends"
                                   : "the function has several definitions",
                 ": lines ", join(places, ", "))
      .advise(found.size() == 1 ? "Give startLine and endLine."
                                : "Give startLine and endLine, or a name such as Class.method.");
}

}  // namespace

Answer<Entry> find_existing(Call& call, std::string_view revision, const std::string& path) {
  const Entry entry = TRY(read_path(call.reader, TRY(call.load(revision))->tree(), path));
  if (entry.is_folder() && !path.empty() && !path.ends_with('/'))
    TRY(call.screen.admit(path + '/', true));
  if (!entry.exists() || (path.ends_with('/') && entry.is_blob())) {
    return Failure(codes::kPathMissing, "the path ", call.screen.quote(path), " does not exist ",
                   place_of(revision), revision == kWorkTreeRevision ? ", or is ignored" : "");
  }
  return entry;
}

Answer<TextFile> TextFile::read(Call& call, std::string_view revision, const std::string& path,
                                bool may_be_lossy, size_t stage) {
  TextFile file{.commit = TRY(call.load(revision)), .revision = call.name_of(revision)};
  const Conflict* conflict =
      stage > 0 && call.snapshot ? call.snapshot->find_conflict(path) : nullptr;
  if (stage > 0 && (conflict == nullptr || !conflict->sides.at(stage - 1).exists()))
    return Failure(codes::kPathMissing, "the path ", call.screen.quote(path), " has no stage ",
                   stage);
  file.entry = stage > 0 ? conflict->sides.at(stage - 1) : TRY(find_existing(call, revision, path));
  const bool is_raw = file.is_raw = call.screen.passes_any_bytes();
  if (is_raw ? !file.entry.is_blob() : !file.entry.is_regular()) {
    return Failure(codes::kPathNotFile, "the path ", call.screen.quote(path), " is ",
                   kind_of(file.entry), ' ', place_of(revision));
  }
  const std::string name = "the file " + call.screen.quote(path);
  const auto blob = call.reader.read_hashed_blob(file.entry.id, call.limits.output_max_bytes);
  if (!blob.ok()) return blob.error().at(name);

  std::string text(blob->view());
  if (has_utf16_mark(text) && !is_raw) {
    file.stored_line_ends = count_occurrences(text, "\n");
    if (auto converted = convert_to_utf8(text, "UTF-16")) {
      text = std::move(*converted);
      file.encoding = "UTF-16";
    }
  }
  std::optional<ServedContent> content = call.screen.content(std::move(text));
  if (!content || call.screen.withholds(blob->view())) {
    return Failure(codes::kCredentialIsolation, name,
                   " is a private key, or holds a configured credential");
  }
  if (!is_raw && content->text->contains('\0'))
    return Failure(codes::kObjectBinary, name, " is binary: it holds a NUL byte");
  if (content->is_lossy && !may_be_lossy) {
    return Failure(codes::kObjectBinary, name, " is not valid UTF-8")
        .advise("Call again with lossy: true to read it with U+FFFD for the invalid bytes.");
  }
  file.text = std::move(content->text);
  file.lossy = content->is_lossy;
  file.path = call.screen.text(path).value();  // Admission has refused a path with a secret.
  return file;
}

Answer<> TextFile::check_line_ends() const {
  if (!encoding || stored_line_ends == count_occurrences(*text, "\n")) return {};
  return Failure(codes::kObjectBinary,
                 "the file is in UTF-16, and git would split its lines within characters")
      .advise("It can be shown, and its log is available.");
}

Answer<> AskedLines::check() const {
  if (!function.empty() && (start.value_or(1) != 1 || end))
    return Failure(codes::kArgumentsInvalid, "give either function or a range of lines");
  if (const int64_t lowest = std::min(start.value_or(1), end.value_or(1)); lowest < 1) {
    return Failure(codes::kLineRangeInvalid, "the line number ", lowest, " is below 1");
  }
  if (start && end && *start > *end) {
    return Failure(codes::kLineRangeInvalid, "the startLine ", *start, " is after the endLine ",
                   *end);
  }
  return {};
}

Answer<Range> AskedLines::within(const TextFile& file, const Lines& lines, bool is_cut) const {
  if (!function.empty()) return find_function(file, lines, function);
  if (is_cut && lines.size() == 0 && start.value_or(1) == 1 && file.is_raw) return Range();
  const int64_t first = start.value_or(1);
  const int64_t last = std::min(end.value_or(lines.size()), is_cut ? lines.size() : INT64_MAX);
  if (std::cmp_greater(std::max(first, last), lines.size())) {
    return Failure(codes::kLineRangeInvalid, "line ", std::max(first, last),
                   " is past the end: the file has ", counted(lines.size(), "line"));
  }
  return Range{static_cast<uint32_t>(first - 1), static_cast<uint32_t>(last)};
}

}  // namespace fossick
