#include "api/tools/sources/source.hpp"

#include <array>

#include "api/screen/private_keys.hpp"
#include "api/tools/sources/withheld_spans.hpp"
#include "base/digest.hpp"

namespace fossick {
namespace {

// In the order of PlaceKind.
constexpr auto kPlaceNames =
    std::to_array<std::string_view>({"line", "value", "cell", "node", "paragraph", "table-cell",
                                     "page", "manifest", "message", "file-header", "hunk", "file"});

std::string short_digest(std::initializer_list<std::string_view> parts) {
  constexpr size_t kDigits = 12;
  return digest(HashKind::kSha256, parts).hex().substr(0, kDigits);
}

void locate_in_diff(Locator& locator, const Span& span, const std::vector<ManifestFile>& files,
                    const Screen& screen) {
  const Place& place = span.place;
  locator.start_byte = place.original_start;
  locator.end_byte = place.original_start + span.bytes.size();
  if (place.number == 0) return;
  const ManifestFile& file = files[place.number - 1];
  locator.file = place.number;
  if (file.old_path) locator.old_path = screen.serve(*file.old_path);
  if (file.new_path) locator.new_path = screen.serve(*file.new_path);
  if (place.hunk == 0) return;
  const HunkLines& lines = file.hunks[place.hunk - 1];
  locator.hunk = place.hunk;
  locator.old_start = lines.old_start;
  locator.old_lines = lines.old_count;
  locator.new_start = lines.new_start;
  locator.new_lines = lines.new_count;
}

}  // namespace

Source::Source(std::string path, const SourceFormat& format, std::string_view original,
               ExtractedText extracted, const Screen& screen)
    : screen_(&screen),
      format_(&format),
      extracted_(std::move(extracted)),
      withheld_(is_private_key(original) || is_private_key(extracted_.text)
                    ? std::vector(spans().size(), true)
                    : find_withheld_spans(extracted_, screen.secrets())),
      original_sha256_(digest(HashKind::kSha256, {original}).hex()),
      derivative_sha256_(extracted_.text == original
                             ? original_sha256_
                             : digest(HashKind::kSha256, {extracted_.text}).hex()) {
  const std::string shape = concat(format.extractor.version, ' ', spans().size(), ' ');
  entry_ = {.observation_id = short_digest({original_sha256_, path}),
            .representation_id = short_digest({original_sha256_, derivative_sha256_, shape, path}),
            .path = screen.serve(std::move(path)).value_or(""),
            .media_type = std::string(format.media_type),
            .span_count = spans().size(),
            .bytes = extracted_.text.size(),
            .limitations = {extracted_.limitations.begin(), extracted_.limitations.end()}};
  if (extracted_.diff_files) entry_.diff_files = extracted_.diff_files->size();
}

SpanEntry Source::entry_of(size_t span) const {
  const Range bytes = spans()[span].bytes;
  return {id_of(span), entry_.representation_id, bytes.begin, bytes.end, locator_of(span)};
}

SpanText Source::text_of(size_t span) const {
  std::string text(extracted_.text_of(spans()[span]));
  screen_->clean(text);
  return {id_of(span), locator_of(span), std::move(text)};
}

Locator Source::locator_of(size_t index) const {
  const Span& span = spans()[index];
  const uint32_t number = span.place.number;
  const auto name = [&] {
    return withheld_[index] ? std::nullopt : screen_->serve(std::string(extracted_.name_of(span)));
  };
  Locator locator{std::string(kPlaceNames.at(static_cast<size_t>(span.place.kind)))};
  switch (span.place.kind) {
    case PlaceKind::kLine:
      locator.line = number;
      break;
    case PlaceKind::kValue:
      if (number > 0) locator.document = number;
      locator.pointer = name();
      break;
    case PlaceKind::kCell:
      locator.cell = number;
      locator.cell_kind = name();
      break;
    case PlaceKind::kNode:
      locator.node_path = name();
      break;
    case PlaceKind::kParagraph:
    case PlaceKind::kTableCell:
      locator.part = name();
      (span.place.kind == PlaceKind::kParagraph ? locator.paragraph : locator.cell) = number;
      break;
    case PlaceKind::kPage:
      locator.page = number;
      break;
    case PlaceKind::kManifest:
      break;
    default:
      locate_in_diff(locator, span, extracted_.diff_files.value(), *screen_);
  }
  return locator;
}

}  // namespace fossick
