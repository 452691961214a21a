#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "base/result.hpp"

struct XML_ParserStruct;

namespace fossick {

// An element's name without its prefix.
inline std::string_view local_name(std::string_view name) {
  return name.substr(name.find(':') + 1);
}

// Names and values by turns, up to a null pointer.
struct XmlAttributes {
  const char** list;

  // Finds one by its local name.
  std::optional<std::string_view> find(std::string_view name) const;
};

// A streaming parser that calls a subclass. It opens no file, and refuses a document that declares
// an entity or nests too deep.
class XmlReader {
 public:
  // If `encoding` is not null, it overrides the document's own.
  explicit XmlReader(const char* encoding = nullptr);
  XmlReader(const XmlReader&) = delete;
  XmlReader& operator=(const XmlReader&) = delete;
  virtual ~XmlReader() = default;

  Status feed(std::string_view bytes, bool is_last);

 protected:
  virtual Status open(std::string_view name, XmlAttributes attributes) = 0;
  virtual Status close(std::string_view name) = 0;
  virtual void text(std::string_view /*piece*/) {}
  // For a reference, such as &nbsp;, to an entity that XML itself does not have.
  virtual void entity(std::string_view /*name*/) {}

 private:
  // Does nothing once a failure has stopped the parser, which may still report a little more.
  template <class Action>
  static void dispatch(void* reader, const Action& action);

  std::unique_ptr<XML_ParserStruct, void (*)(XML_ParserStruct*)> parser_;
  size_t depth_ = 0;
  Status status_;
};

}  // namespace fossick
