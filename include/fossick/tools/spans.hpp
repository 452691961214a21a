// The pieces of a bound source. docs/evidence.md describes them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace fossick {

// Where a span lies in its source. docs/evidence.md says which members each kind has.
struct Locator {
  std::string kind;
  std::optional<uint32_t> line;
  std::optional<uint32_t> document;
  std::optional<std::string> pointer;
  std::optional<uint32_t> cell;
  std::optional<std::string> cell_kind;
  std::optional<std::string> node_path;
  std::optional<std::string> part;
  std::optional<uint32_t> paragraph;
  std::optional<uint32_t> page;
  std::optional<uint32_t> file;
  std::optional<std::string> old_path;
  std::optional<std::string> new_path;
  std::optional<uint32_t> hunk;
  std::optional<uint32_t> old_start;
  std::optional<uint32_t> old_lines;
  std::optional<uint32_t> new_start;
  std::optional<uint32_t> new_lines;
  std::optional<uint32_t> start_byte;  // Of the diff itself.
  std::optional<uint32_t> end_byte;
  std::optional<uint32_t> row;  // Within a table, from 1.
  std::optional<uint32_t> column;
};

struct SpanText {
  std::string span_id;
  Locator locator;
  std::string text;
};

}  // namespace fossick
