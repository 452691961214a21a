#include "worktree/file_cleaner.hpp"

#include "base/digest.hpp"
#include "base/encoding.hpp"
#include "base/platform/system.hpp"

namespace fossick {
namespace {

constexpr std::string_view kLfsStart = "version https://git-lfs.github.com/spec/v1\n";

// git's test for text=auto, which is stricter than that of a diff.
bool is_text_by_content(std::string_view content) {
  skip_suffix(content, "\x1a");
  size_t printable = 0;
  size_t others = 0;
  for (size_t at = 0; at < content.size(); ++at) {
    const uint8_t byte = byte_at(content, at);
    if (byte == 0 || (byte == '\r' && !content.substr(at).starts_with("\r\n"))) return false;
    if (byte == '\r' || byte == '\n') continue;
    const bool is_control = byte < ' ' && !std::string_view("\b\t\x1b\f").contains(content[at]);
    ++(is_control || byte == 0x7f ? others : printable);
  }
  return printable / 128 >= others;
}

enum class LineEnds : uint8_t { kKept, kConverted, kConvertedInText };

LineEnds line_ends_of(const PathAttributes& attributes, const Config& config) {
  for (const std::string_view text :
       {attributes[PathAttributes::kText], attributes[PathAttributes::kCrlf]}) {
    if (text == PathAttributes::kUnset) return LineEnds::kKept;
    if (text == PathAttributes::kSet || text == "input") return LineEnds::kConverted;
    if (text == "auto") return LineEnds::kConvertedInText;
  }
  const std::string_view eol = attributes[PathAttributes::kEol];
  if (eol == "lf" || eol == "crlf") return LineEnds::kConverted;
  const bool is_automatic = equal_ignoring_case(config.text("core.autocrlf"), "input") ||
                            config.flag("core.autocrlf", false);
  return is_automatic ? LineEnds::kConvertedInText : LineEnds::kKept;
}

// Unless it is told that a file is text, git leaves alone one that is staged with CRLF.
Status convert_line_ends(ObjectReader& reader, std::string& content, LineEnds rule,
                         const Entry& staged) {
  if (rule == LineEnds::kKept || !content.contains("\r\n")) return {};
  if (rule == LineEnds::kConvertedInText) {
    if (!is_text_by_content(content)) return {};
    const SharedBytes old =
        staged.is_blob() ? TRY(reader.read(staged.id, ObjectType::kBlob)) : SharedBytes();
    if (old.view().contains("\r\n") && is_text_by_content(old.view())) return {};
  }
  size_t size = 0;
  for (size_t at = 0; at < content.size(); ++at) {
    if (content[at] != '\r' || content[at + 1] != '\n') content[size++] = content[at];
  }
  content.resize(size);
  return {};
}

std::string without_idents(std::string_view rest) {
  std::string plain;
  for (size_t start = rest.find("$Id:"); start != kNotFound; start = rest.find("$Id:")) {
    const size_t end = rest.find_first_of("$\n", start + 1);
    const bool is_closed = end != kNotFound && rest[end] == '$';
    append(plain, rest.substr(0, start + 3), is_closed ? "$" : "");
    rest.remove_prefix(is_closed ? end + 1 : start + 3);
  }
  return concat(plain, rest);
}

// As in git, a file that is not in its encoding stays as it is.
void convert_encoding(std::string& content, std::string_view encoding) {
  if (encoding.size() < 2) return;
  if (encoding.ends_with("-BOM")) encoding = encoding.substr(0, std::string_view("UTF-16").size());
  if (auto converted = convert_with_system(content, std::string(encoding)))
    content = std::move(*converted);
}

// For a file of any size. `start` comes before it.
Result<ObjectId> digest_file(ObjectReader& reader, FolderOpener& folders,
                             const FileCleaner::File& file, HashKind hash, std::string_view start) {
  const Folder* folder = TRY(folders.open(folder_part(file.path)));
  if (folder == nullptr) return missing("its folder is gone");
  const Descriptor open = TRY(folder->file(base_name(file.path)));
  if (TRY(stamp_of(open)) != file.stamp) return missing("it was replaced");
  std::string buffer(256 * kKiB, '\0');
  Status status;
  const ObjectId id = digest_stream(hash, [&]() -> std::string_view {
    if (!start.empty()) return std::exchange(start, {});
    const Result<size_t> size = read_some(open.number(), buffer);
    status = size.ok() ? reader.deadline().check() : size.error();
    return {buffer.data(), status.ok() ? *size : 0};
  });
  TRY(status);
  if (TRY(stamp_of(open)) != file.stamp) return missing("it was written to");
  return id;
}

FileCleaner::Blob blob_of(HashKind hash, std::string content) {
  return {hash_object(hash, ObjectType::kBlob, content), std::move(content)};
}

}  // namespace

Result<FileCleaner::Blob> FileCleaner::clean_regular(ObjectReader& reader, FolderOpener& folders,
                                                     const File& file) const {
  Result<std::string> content = folders.read(file.path, reader.store().object_max_bytes());
  if (!content.ok() && content.error().kind() != ErrorKind::kObjectTooLarge) return content.error();
  const PathAttributes all = TRY(attributes_.of(reader, file.path));
  const Config& config = TRY(attributes_.settings())->config;
  const std::string_view filter = all[PathAttributes::kFilter];
  const bool has_filter =
      filter == "lfs" ||
      (!filter.empty() && (!config.text(concat("filter.", filter, ".clean")).empty() ||
                           !config.text(concat("filter.", filter, ".process")).empty()));
  if (content.ok() && !has_filter) {
    const PathAttributes obeyed = obeys_ ? all : PathAttributes();
    std::string text = content.take();
    convert_encoding(text, obeyed[PathAttributes::kEncoding]);
    TRY(convert_line_ends(reader, text, line_ends_of(obeyed, config), file.staged));
    if (obeyed[PathAttributes::kIdent] == PathAttributes::kSet) text = without_idents(text);
    return blob_of(reader.hash(), std::move(text));
  }
  if (filter == "lfs") {
    if (content.ok() && (content->empty() || content->starts_with(kLfsStart) ||
                         hash_object(reader.hash(), ObjectType::kBlob, *content) == file.staged.id))
      return blob_of(reader.hash(), content.take());
    const ObjectId sum = TRY(digest_file(reader, folders, file, HashKind::kSha256, ""));
    return blob_of(reader.hash(),
                   concat(kLfsStart, "oid sha256:", sum.hex(), "\nsize ", file.stamp.size, '\n'));
  }
  const ObjectId id = TRY(
      digest_file(reader, folders, file, reader.hash(), concat("blob ", file.stamp.size, '\0')));
  return Blob{.id = id, .needs_filter = has_filter && id != file.staged.id};
}

Result<FileCleaner::Blob> FileCleaner::clean(ObjectReader& reader, FolderOpener& folders,
                                             const File& file) const {
  Result<Blob> blob = [&]() -> Result<Blob> {
    if (file.stamp.kind != FileKind::kLink) return clean_regular(reader, folders, file);
    const Folder* folder = TRY(folders.open(folder_part(file.path)));
    if (folder == nullptr) return missing("its folder is gone");
    return blob_of(reader.hash(), TRY(folder->link_target(base_name(file.path))));
  }();
  if (blob.ok() || blob.error().kind() != ErrorKind::kMissing ||
      TRY(folders.stamp(file.path)) == file.stamp)
    return blob;
  return Error(ErrorKind::kChanged, "a file changed while it was read");
}

}  // namespace fossick
