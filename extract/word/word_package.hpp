#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "extract/extracted_text.hpp"
#include "extract/word/xml_tree.hpp"
#include "extract/word/zip_archive.hpp"

namespace fossick {

// The parts of a Word file, and the relationships by which they are found (ECMA-376, part 2).
class WordPackage {
 public:
  struct Relationship {
    std::string id;
    std::string kind;    // The last segment of its type, in lower case, such as "styles".
    std::string target;  // The part's name in the archive.
  };

  WordPackage(std::string_view bytes, const ExtractionSettings& settings)
      : archive_(bytes), settings_(settings), bytes_left_(settings.max_unpacked_bytes) {}

  // Call it first, and once.
  Status open();

  // The empty name stands for the package itself. Without a list of them, the parts that have the
  // usual names count as related.
  Result<std::vector<Relationship>> relationships_of(std::string_view part);
  bool lists_relationships_of(std::string_view part) const;

  // The root of a part, which lasts as long as the package. Absent if the part is.
  Result<XmlElement> read(const std::string& part);

 private:
  ZipArchive archive_;
  const ExtractionSettings& settings_;
  std::map<std::string, ZipArchive::Member> members_;  // By their names in lower case.
  uint64_t bytes_left_;
  std::deque<XmlTree> trees_;
};

// The attribute that most elements have.
inline std::string_view value_of(XmlElement element) {
  return element.attribute("val").value_or("");
}

inline std::optional<int32_t> number_of(XmlElement element) {
  return parse_number<int32_t>(value_of(element));
}

inline bool is_true(std::string_view value) {
  return value != "0" && value != "false" && value != "off";
}

// True for a switch that is present, and not turned off.
inline bool is_on(XmlElement element) { return element && is_true(value_of(element)); }

}  // namespace fossick
