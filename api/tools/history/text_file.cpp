#include "api/tools/history/text_file.hpp"

#include "base/byte_search.hpp"
#include "base/encoding.hpp"

namespace fossick {
namespace {

std::string_view kind_of(const Entry& entry) {
  if (entry.is_folder()) return "a directory";
  return entry.mode == Mode::kSymlink ? "a symbolic link" : "a submodule";
}

}  // namespace

Answer<Entry> find_existing(Call& call, const Commit& commit, const std::string& path) {
  const Entry entry = TRY(read_path(call.reader, commit.tree(), path));
  if (entry.is_folder() && !path.empty() && !path.ends_with('/'))
    TRY(call.screen.admit(path + '/', true));
  if (!entry.exists() || (path.ends_with('/') && entry.is_blob())) {
    return Failure(codes::kPathMissing, "the path ", call.screen.quote(path),
                   " does not exist at commit ", commit.id().hex());
  }
  return entry;
}

Answer<TextFile> read_text_file(Call& call, const Request& request) {
  TextFile file{.path = request.text("path")};
  file.commit = TRY(call.commits->table()->load(call.reader, request.commit("revision")));
  file.entry = TRY(find_existing(call, *file.commit, file.path));
  const std::string name = "the file " + call.screen.quote(file.path);
  if (!file.entry.is_regular()) {
    return Failure(codes::kPathNotFile, "the path ", call.screen.quote(file.path), " is ",
                   kind_of(file.entry), " at commit ", file.commit->id().hex());
  }

  const auto blob = call.reader.read_hashed_blob(file.entry.id, call.limits.output_max_bytes);
  if (!blob.ok()) return blob.error().at(name);
  if (call.screen.withholds(blob->view())) {
    return Failure(codes::kCredentialIsolation, name,
                   " is a private key, or holds a configured credential");
  }
  file.text = blob->view();
  if (has_utf16_mark(file.text)) {
    file.stored_line_ends = count_occurrences(file.text, "\n");
    if (auto converted = convert_to_utf8(file.text, "UTF-16")) {
      file.text = std::move(*converted);
      file.encoding = "UTF-16";
    }
  }
  if (file.text.contains('\0')) {
    return Failure(codes::kObjectBinary, name, " is binary: it holds a NUL byte");
  }
  file.lossy = call.screen.clean(file.text);
  if (file.lossy && !request.flag("lossy")) {
    return Failure(codes::kObjectBinary, name, " is not valid UTF-8")
        .advise("Call again with lossy: true to read it with U+FFFD for the invalid bytes.");
  }
  call.screen.clean(file.path);
  return file;
}

Answer<Range> asked_lines(const Request& request, const Lines& lines, bool is_cut) {
  const int64_t start = request.number("startLine").value_or(1);
  const int64_t end =
      std::min(request.number("endLine").value_or(lines.size()), is_cut ? lines.size() : INT64_MAX);
  if (std::max(start, end) > lines.size()) {
    return Failure(codes::kLineRangeInvalid, "line ", std::max(start, end),
                   " is past the end: the file has ", counted(lines.size(), "line"));
  }
  return Range{static_cast<uint32_t>(start - 1), static_cast<uint32_t>(end)};
}

}  // namespace fossick
