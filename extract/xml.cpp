#include "extract/xml.hpp"

#include <expat.h>

#include "extract/extracted_text.hpp"

namespace fossick {

std::optional<std::string_view> XmlAttributes::find(std::string_view name) const {
  for (const char** pair = list; *pair != nullptr; pair += 2) {
    if (local_name(pair[0]) == name) return pair[1];
  }
  return std::nullopt;
}

template <class Action>
void XmlReader::dispatch(void* reader, const Action& action) {
  XmlReader& self = *static_cast<XmlReader*>(reader);
  if (!self.status_.ok()) return;
  self.status_ = action(self);
  if (!self.status_.ok()) XML_StopParser(self.parser_.get(), XML_FALSE);
}

XmlReader::XmlReader(const char* encoding) : parser_(XML_ParserCreate(encoding), XML_ParserFree) {
  XML_Parser parser = parser_.get();
  if (parser == nullptr) throw std::bad_alloc();
  XML_SetUserData(parser, this);
  // This call lets unknown entities pass. No DTD is loaded, since no handler is set for that.
  XML_UseForeignDTD(parser, XML_TRUE);
  XML_SetStartElementHandler(parser, [](void* reader, const char* name, const char** attributes) {
    dispatch(reader, [&](XmlReader& self) {
      return ++self.depth_ > kMaxNesting ? nests_too_deep() : self.open(name, {attributes});
    });
  });
  XML_SetEndElementHandler(parser, [](void* reader, const char* name) {
    dispatch(reader, [&](XmlReader& self) {
      --self.depth_;
      return self.close(name);
    });
  });
  XML_SetCharacterDataHandler(parser, [](void* reader, const char* piece, int size) {
    static_cast<XmlReader*>(reader)->text({piece, static_cast<size_t>(size)});
  });
  XML_SetSkippedEntityHandler(parser, [](void* reader, const char* name, int /*is_parameter*/) {
    static_cast<XmlReader*>(reader)->entity(name);
  });
  XML_SetEntityDeclHandler(parser, [](void* reader, auto... /*declaration*/) {
    dispatch(reader,
             [](XmlReader&) { return invalid("it declares an entity, which is not read"); });
  });
}

Status XmlReader::feed(std::string_view bytes, bool is_last) {
  XML_Parser parser = parser_.get();
  const XML_Status outcome =
      XML_Parse(parser, bytes.data(), static_cast<int>(bytes.size()), is_last ? 1 : 0);
  if (outcome == XML_STATUS_OK || !status_.ok()) return status_;
  return invalid("line ", XML_GetCurrentLineNumber(parser),
                 " is not XML: ", XML_ErrorString(XML_GetErrorCode(parser)));
}

}  // namespace fossick
