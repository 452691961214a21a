#include "extract/data/json_values.hpp"

#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

#include "base/byte_search.hpp"
#include "extract/data/values.hpp"
#include "extract/extractors.hpp"

namespace fossick {
namespace {

// NOLINTBEGIN(readability-identifier-naming,bugprone-derived-method-shadowing-base-method)
struct JsonEvents : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, JsonEvents> {
  JsonEvents(std::string_view text, FunctionRef<Status(const JsonLeaf&)> visitor)
      : visit(visitor), comments(text, '/') {}

  bool Null() { return leaf("null"); }
  bool Bool(bool value) { return leaf(value ? "true" : "false"); }
  bool RawNumber(const char* digits, unsigned size, bool /*copy*/) { return leaf({digits, size}); }
  bool String(const char* text, unsigned size, bool /*copy*/) {
    comments.explain({text, size});
    return leaf({text, size}, true);
  }
  bool Key(const char* text, unsigned size, bool /*copy*/) {
    comments.explain({text, size});
    pointer.key({text, size});
    return true;
  }
  bool StartObject() { return open(false); }
  bool StartArray() { return open(true); }
  bool EndObject(unsigned /*size*/) { return close(); }
  bool EndArray(unsigned /*size*/) { return close(); }
  // NOLINTEND(readability-identifier-naming,bugprone-derived-method-shadowing-base-method)

  bool leaf(std::string_view text, bool is_string = false) {
    pointer.begin_value();
    return (status = visit({pointer.text(), text, is_string})).ok();
  }
  bool open(bool is_list) {
    pointer.begin_value();
    return (status = pointer.open(is_list)).ok();
  }
  bool close() {
    const std::string_view empty = pointer.close();
    return empty.empty() || (status = visit({pointer.text(), empty})).ok();
  }

  FunctionRef<Status(const JsonLeaf&)> visit;
  CommentTally comments;
  Pointer pointer;
  Status status;
};

}  // namespace

Result<bool> visit_json(std::string_view text, FunctionRef<Status(const JsonLeaf&)> visit) {
  using namespace rapidjson;
  constexpr unsigned kFlags = kParseInsituFlag | kParseCommentsFlag | kParseTrailingCommasFlag |
                              kParseNumbersAsStringsFlag | kParseNanAndInfFlag;
  std::string copy = concat(text, '\n');  // A comment must end in a line break.
  InsituStringStream stream(copy.data());
  JsonEvents events(text, visit);
  const ParseResult result = Reader().Parse<kFlags>(stream, events);
  TRY(events.status);
  if (result.IsError()) {
    return invalid("line ", line_number_at(text, result.Offset()),
                   " is not JSON: ", lower_case(trim_end(GetParseError_En(result.Code()), ".")));
  }
  return events.comments.found_comments();
}

Status extract_json(std::string_view text, TextBuilder& out) {
  const bool has_comments = TRY(visit_json(text, [&out](const JsonLeaf& leaf) {
    return out.add({PlaceKind::kValue}, leaf.pointer, scalar_text(leaf.text));
  }));
  if (has_comments) out.note(limitation::kComments);
  return {};
}

}  // namespace fossick
