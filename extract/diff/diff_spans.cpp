#include <numeric>

#include "base/byte_search.hpp"
#include "base/encoding.hpp"
#include "base/utf8.hpp"
#include "extract/diff/diff_manifest.hpp"
#include "extract/extractors.hpp"

namespace fossick {
namespace {

struct DiffSlice {
  Place place;
  Range bytes;
};
using DiffSlices = std::vector<DiffSlice>;

class DiffSlicer {
 public:
  DiffSlicer(std::string_view text, TextBuilder& out) : text_(text), out_(out) {}

  Status add(const UnifiedDiff& diff) {
    TRY(out_.add({PlaceKind::kManifest}, "", format_manifest(diff, text_)));
    DiffSlices slices;
    for (const Range bytes : diff.messages) keep_if_text(slices, {PlaceKind::kMessage}, bytes);
    std::vector<DiffSlices> files;
    files.reserve(diff.files.size());
    for (const DiffedFile& file : diff.files) {
      files.push_back(TRY(slices_of(file, static_cast<uint32_t>(files.size() + 1))));
    }
    merge_largest(files, out_.extracted().spans.size() + spans_needed(slices));

    for (const DiffSlices& file : files) slices.insert(slices.end(), file.begin(), file.end());
    std::ranges::sort(slices, {}, [](const DiffSlice& each) { return each.bytes.begin; });
    for (const auto& [place, bytes] : slices) TRY(out_.add(place, "", slice(text_, bytes)));
    return {};
  }

 private:
  bool keep_if_text(DiffSlices& slices, Place place, Range bytes) {
    const bool is_text = is_utf8(slice(text_, bytes));
    place.original_start = bytes.begin;
    is_text ? slices.push_back({place, bytes}) : out_.note(limitation::kNonText);
    return is_text;
  }

  Result<DiffSlices> slices_of(const DiffedFile& file, uint32_t number) {
    DiffSlices slices;
    if (!keep_if_text(slices, {PlaceKind::kFileHeader, number}, file.header)) {
      return invalid("the file header at line ", line_number_at(text_, file.header.begin),
                     " is not UTF-8");
    }
    if (file.has_payload) out_.note(limitation::kNonText);
    const auto carried = [](const auto& path) {
      return path && can_carry(*path) ? path : std::nullopt;
    };
    ManifestFile& row = out_.extracted().diff_files->emplace_back(
        ManifestFile{carried(file.old_path), carried(file.new_path)});
    for (const DiffHunk& hunk : file.hunks) {
      row.hunks.push_back(hunk.lines);
      keep_if_text(slices, {PlaceKind::kHunk, number, static_cast<uint32_t>(row.hunks.size())},
                   hunk.bytes);
    }
    return slices;
  }

  size_t spans_needed(const DiffSlices& slices) const {
    return std::accumulate(slices.begin(), slices.end(), size_t{0},
                           [this](size_t sum, const DiffSlice& each) {
                             return sum + out_.spans_needed(slice(text_, each.bytes));
                           });
  }

  // While there would be too many spans, makes one slice of the file that has the most.
  void merge_largest(std::vector<DiffSlices>& files, size_t spans) const {
    std::vector<DiffSlices*> largest;
    for (DiffSlices& file : files) spans += spans_needed(*largest.emplace_back(&file));
    std::ranges::stable_sort(largest, std::greater(), &DiffSlices::size);
    for (auto file = largest.begin(); file != largest.end() && spans > out_.settings().max_spans;
         ++file) {
      DiffSlices merged;
      for (auto [place, bytes] : **file) {
        if (!merged.empty() && merged.back().bytes.end == bytes.begin) {
          merged.back().bytes.end = bytes.end;
        } else {
          merged.push_back({{PlaceKind::kFile, place.number, 0, bytes.begin}, bytes});
        }
      }
      spans = spans - spans_needed(**file) + spans_needed(merged);
      **file = std::move(merged);
    }
  }

  const std::string_view text_;
  TextBuilder& out_;
};

}  // namespace

Status extract_diff(std::string_view bytes, TextBuilder& out) {
  if (has_utf16_mark(bytes)) {
    return invalid("it is UTF-16, and a diff's spans are its own bytes; save it as UTF-8");
  }
  const UnifiedDiff diff = TRY(parse_unified_diff(bytes));
  if (diff.files.empty()) return invalid("it is no unified diff, or changes no file");
  out.extracted().diff_files.emplace();
  return DiffSlicer(bytes, out).add(diff);
}

}  // namespace fossick
