// The text that is extracted from a file, cut into spans that can be cited. Limits and bindings
// call it the derivative.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/bytes.hpp"
#include "base/deadline.hpp"

namespace fossick {

// How deep brackets, elements and keys may nest, in every format.
inline constexpr size_t kMaxNesting = 512;

// The names of what extraction may leave out.
namespace limitation {
inline constexpr std::string_view kComments = "comments-excluded";
inline constexpr std::string_view kContentControls = "content-controls-excluded";
inline constexpr std::string_view kForms = "forms-excluded";
inline constexpr std::string_view kHidden = "hidden-content-excluded";
inline constexpr std::string_view kImagePages = "image-only-pages-excluded";
inline constexpr std::string_view kLinkedStyles = "linked-styles-excluded";
inline constexpr std::string_view kMacros = "macros-excluded";
inline constexpr std::string_view kNonText = "non-text-content-excluded";
inline constexpr std::string_view kScripts = "scripts-excluded";
inline constexpr std::string_view kUnreadable = "unreadable-content-excluded";
}  // namespace limitation

enum class PlaceKind : uint8_t {
  kLine,
  kValue,
  kCell,
  kNode,
  kParagraph,
  kTableCell,
  kPage,
  kManifest,  // This and all below are of a diff.
  kMessage,
  kFileHeader,
  kHunk,
  kFile,
};

// A cell's place in its table, from 1. Both are 0 outside a table.
struct CellPosition {
  uint32_t row = 0;
  uint32_t column = 0;
};

// Where a unit of text, such as a line or a value, lies in the original. Numbers count from 1.
struct Place {
  PlaceKind kind = PlaceKind::kLine;
  // Of the line, YAML document, cell, paragraph, page or diffed file. 0 if there is none.
  uint32_t number = 0;
  uint32_t hunk = 0;
  uint32_t original_start = 0;  // Only in a diff.
  CellPosition cell;
};

struct Span {
  Range bytes;  // Of ExtractedText::text.
  Range name;   // Of ExtractedText::names: a pointer, a node's path, a part, or the kind of a cell.
  Place place;
  bool continues = false;  // Its unit began in the span before it.
};

struct HunkLines {
  uint32_t old_start = 0;
  uint32_t old_count = 0;
  uint32_t new_start = 0;
  uint32_t new_count = 0;
};

// One file of a diff. A path is absent if the file did not exist, or if the path is unsafe to show.
struct ManifestFile {
  std::optional<std::string> old_path;
  std::optional<std::string> new_path;
  std::vector<HunkLines> hunks;
};

struct ExtractedText {
  std::string text;  // UTF-8. The spans cover it, in order, and none is empty.
  std::string names;
  std::vector<Span> spans;
  std::set<std::string_view> limitations;
  std::optional<std::vector<ManifestFile>> diff_files;

  std::string_view text_of(const Span& span) const { return slice(text, span.bytes); }
  std::string_view name_of(const Span& span) const { return slice(names, span.name); }
};

struct ExtractionSettings {
  size_t max_unpacked_bytes = 128 * kMiB;  // Of the parts of an archive together.
  size_t max_derivative_bytes = 32 * kMiB;
  size_t max_spans = 200'000;
  size_t max_span_bytes = 16 * kKiB;
  std::span<const std::string> unbreakable;  // A span never ends within one of these.
  std::string pdfium_library;
  Deadline deadline;
};

// Collects units of text within the limits.
class TextBuilder {
 public:
  explicit TextBuilder(const ExtractionSettings& settings) : settings_(settings) {}

  const ExtractionSettings& settings() const { return settings_; }
  ExtractedText& extracted() { return extracted_; }

  // Adds one span, or several if `text` is long, or none if it is empty.
  // Fails with kOutputTooLarge past a limit, and with kTimeout.
  Status add(Place place, std::string_view name, std::string_view text);

  size_t spans_needed(std::string_view text) const;

  void note(std::string_view limitation) { extracted_.limitations.insert(limitation); }

 private:
  std::string_view first_piece(std::string_view text) const;

  const ExtractionSettings& settings_;
  ExtractedText extracted_;
};

template <class... Parts>
[[gnu::cold]] Error over_limit(const Parts&... parts) {
  return Error(ErrorKind::kOutputTooLarge, parts...);
}

inline Error nests_too_deep() { return over_limit("it nests more than ", kMaxNesting, " deep"); }

}  // namespace fossick
