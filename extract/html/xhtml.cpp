#include "extract/extractors.hpp"
#include "extract/xml.hpp"

namespace fossick {
namespace {

// Writes XHTML again as the HTML that means the same. Read as HTML, it would lose its CDATA
// sections, and all that follows a <script/>.
class HtmlWriter final : public XmlReader {
 public:
  HtmlWriter() : XmlReader("UTF-8") {}

  std::string html = "<!DOCTYPE html>";

 private:
  Status open(std::string_view name, XmlAttributes attributes) override {
    is_in_style_ = false;
    append(html, '<', local_name(name));
    for (const char** pair = attributes.list; *pair != nullptr; pair += 2) {
      append(html, ' ', pair[0], "=\"");
      text(pair[1]);
      html += '"';
    }
    html += '>';
    is_in_style_ = local_name(name) == "style";
    return {};
  }

  // HTML takes </br> for a second break.
  Status close(std::string_view name) override {
    is_in_style_ = false;
    if (local_name(name) != "br") append(html, "</", local_name(name), '>');
    return {};
  }

  void text(std::string_view piece) override {
    for (const char c : piece) {
      // HTML reads no references in a style sheet.
      if (c == '<' || (!is_in_style_ && (c == '&' || c == '"'))) {
        append(html, "&#", int{c}, ';');
      } else {
        html += c;
      }
    }
  }

  void entity(std::string_view name) override { append(html, '&', name, ';'); }

  bool is_in_style_ = false;
};

}  // namespace

Status extract_xhtml(std::string_view text, TextBuilder& out) {
  HtmlWriter writer;
  TRY(writer.feed(text, true));
  return extract_html(writer.html, out);
}

}  // namespace fossick
