#pragma once

#include <span>
#include <string_view>

#include "extract/extracted_text.hpp"

namespace fossick {

struct Extractor {
  // What it is given. Text is UTF-8 with LF; a page may declare another encoding for itself.
  enum class Input : uint8_t { kBytes, kText, kPage };

  std::string_view name;
  unsigned version;  // Raise it with any change to the spans that a file gives.
  Input input;
  Status (*run)(std::string_view input, TextBuilder& out);
};

struct SourceFormat {
  std::string_view extension;
  std::string_view media_type;
  const Extractor& extractor;
};

std::span<const SourceFormat> source_formats();

// Reads any text by its lines.
const SourceFormat& plain_text_format();

// Finds a file's format by its extension, in any letter case. Null if it is unknown.
const SourceFormat* format_of(std::string_view path);

// Fails with kInvalid if the content is not of the format, or if too much of its text would be
// lost; with kOutputTooLarge past a limit; and with kTimeout. Errors quote none of the content.
Result<ExtractedText> extract(const SourceFormat& format, std::string_view original,
                              const ExtractionSettings& settings);

}  // namespace fossick
