#include "api/tools/sources/source.hpp"

#include <array>

#include "api/screen/private_keys.hpp"
#include "api/tools/sources/withheld_spans.hpp"
#include "base/digest.hpp"
#include "base/json_string.hpp"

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

void locate_in_diff(Served<Locator>& locator, const Span& span,
                    const std::vector<ManifestFile>& files, const Screen& screen) {
  const Place& place = span.place;
  locator[&Locator::start_byte] = place.original_start;
  locator[&Locator::end_byte] = place.original_start + span.bytes.size();
  if (place.number == 0) return;
  const ManifestFile& file = files[place.number - 1];
  locator[&Locator::file] = place.number;
  if (file.old_path) locator[&Locator::old_path] = screen.text(*file.old_path);
  if (file.new_path) locator[&Locator::new_path] = screen.text(*file.new_path);
  if (place.hunk == 0) return;
  const HunkLines& lines = file.hunks[place.hunk - 1];
  locator[&Locator::hunk] = place.hunk;
  locator[&Locator::old_start] = lines.old_start;
  locator[&Locator::old_lines] = lines.old_count;
  locator[&Locator::new_start] = lines.new_start;
  locator[&Locator::new_lines] = lines.new_count;
}

}  // namespace

Source::Source(std::string_view path, const SourceFormat& format, std::string_view original,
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
  // The extractor's version is no part of an id, so a source whose text is unchanged keeps its ids.
  const std::string shape = concat("1 ", spans().size(), ' ');
  entry_ = Served<SourceEntry>::of(
      served(short_digest({original_sha256_, path})),
      served(short_digest({original_sha256_, derivative_sha256_, shape, path})), served(path),
      served(format.media_type), spans().size(), extracted_.text.size());
  for (const std::string_view name : extracted_.limitations)
    entry_[&SourceEntry::limitations].push_back(served(name));
  if (extracted_.diff_files) entry_[&SourceEntry::diff_files] = extracted_.diff_files->size();
}

size_t Source::cost_of(size_t index) const {
  constexpr size_t kFreeNameBytes = 40;
  constexpr size_t kFrameBytes = 64;
  const Span& span = spans()[index];
  size_t name_bytes = escaped_size(extracted_.name_of(span));
  if (extracted_.diff_files && span.place.number > 0) {
    const ManifestFile& file = (*extracted_.diff_files)[span.place.number - 1];
    name_bytes = file.old_path.value_or("").size() + file.new_path.value_or("").size();
  }
  return size_of(index) + (name_bytes > kFreeNameBytes ? name_bytes + kFrameBytes : 0);
}

Served<SpanEntry> Source::entry_of(size_t span) const {
  const Range bytes = spans()[span].bytes;
  return Served<SpanEntry>::of(id_of(span), served(entry_->representation_id), bytes.begin,
                               bytes.end, locator_of(span));
}

Served<SpanText> Source::text_of(size_t span) const {
  return Served<SpanText>::of(id_of(span), locator_of(span),
                              served(extracted_.text_of(spans()[span])));
}

Served<Locator> Source::locator_of(size_t index) const {
  const Span& span = spans()[index];
  const uint32_t number = span.place.number;
  const auto name = [&] {
    return withheld_[index] ? std::nullopt : screen_->text(std::string(extracted_.name_of(span)));
  };
  auto locator = Served<Locator>::of(served(kPlaceNames.at(static_cast<size_t>(span.place.kind))));
  if (const CellPosition cell = span.place.cell; cell.row > 0) {
    locator[&Locator::row] = cell.row;
    locator[&Locator::column] = cell.column;
  }
  switch (span.place.kind) {
    case PlaceKind::kLine:
      locator[&Locator::line] = number;
      break;
    case PlaceKind::kValue:
      if (number > 0) locator[&Locator::document] = number;
      locator[&Locator::pointer] = name();
      break;
    case PlaceKind::kCell:
      locator[&Locator::cell] = number;
      locator[&Locator::cell_kind] = name();
      break;
    case PlaceKind::kNode:
      locator[&Locator::node_path] = name();
      break;
    case PlaceKind::kParagraph:
      locator[&Locator::part] = name();
      locator[&Locator::paragraph] = number;
      break;
    case PlaceKind::kTableCell:
      locator[&Locator::part] = name();
      locator[&Locator::cell] = number;
      break;
    case PlaceKind::kPage:
      locator[&Locator::page] = number;
      break;
    case PlaceKind::kManifest:
      break;
    default:
      locate_in_diff(locator, span, extracted_.diff_files.value(), *screen_);
  }
  return locator;
}

}  // namespace fossick
