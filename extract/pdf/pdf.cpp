#include "base/utf8.hpp"
#include "extract/extractors.hpp"
#include "extract/pdf/pdfium.hpp"

namespace fossick {
namespace {

using PdfHandle = std::unique_ptr<void, void (*)(void*)>;

class PdfReader {
 public:
  PdfReader(const Pdfium& api, TextBuilder& out) : api_(api), out_(out) {}

  Status add_document(void* document) {
    if (api_.form_type(document) != 0) out_.note(limitation::kForms);
    if (api_.script_count(document) > 0) out_.note(limitation::kScripts);
    if (api_.attachment_count(document) > 0) out_.note(limitation::kNonText);
    for (int index = 0; index < api_.page_count(document); ++index) {
      TRY(out_.settings().deadline.check());
      const PdfHandle page(api_.load_page(document, index), api_.close_page);
      const Status status =
          page ? add_page(page.get(), static_cast<uint32_t>(index + 1)) : invalid("it is damaged");
      if (!status.ok()) return status.error().at("page ", index + 1);
    }
    return {};
  }

 private:
  Status add_page(void* page, uint32_t number) {
    const PdfHandle characters(api_.load_text(page), api_.close_text);
    const std::string text = TRY(visible_text(characters.get()));
    if (trim(text).empty() && api_.object_count(page) > 0) out_.note(limitation::kImagePages);
    for (int i = 0; i < api_.object_count(page); ++i) {
      const int type = api_.object_type(api_.object(page, i));
      if (type != Pdfium::kTextObject && type != Pdfium::kPathObject) {
        out_.note(limitation::kNonText);
      }
    }
    for (int i = 0; i < api_.annotation_count(page); ++i) {
      const PdfHandle annotation(api_.annotation(page, i), api_.close_annotation);
      const int type = api_.annotation_type(annotation.get());
      if (type == Pdfium::kLinkAnnotation) continue;
      out_.note(type == Pdfium::kWidgetAnnotation ? limitation::kForms : limitation::kComments);
    }
    return out_.add({PlaceKind::kPage, number}, "", trim(text));
  }

  // A few glyphs without a Unicode value are normal, as in formulas. With more, the page's text
  // would mislead.
  Result<std::string> visible_text(void* characters) {
    constexpr int kFewSigns = 20;
    const int count = api_.character_count(characters);
    int unmapped = 0;
    std::string text;
    for (int i = 0; i < count; ++i) {
      char32_t code = api_.character(characters, i);
      if (code >> 10 == 0x36 && api_.character(characters, i + 1) >> 10 == 0x37) {
        code = 0x10000 + ((code & 0x3ff) << 10 | (api_.character(characters, ++i) & 0x3ff));
      }
      if (api_.render_mode(api_.character_object(characters, i)) == Pdfium::kInvisibleText) {
        out_.note(limitation::kHidden);
      } else if (api_.is_hyphen(characters, i) == 1) {
        text += "-\n";
      } else if (api_.is_unmapped(characters, i) == 1 || code == 0) {
        ++unmapped;
        out_.note(limitation::kNonText);
        text += kReplacementCharacter;
      } else if (code != '\r') {
        append_utf8(text, code);
      }
    }
    if (unmapped > kFewSigns && unmapped > count / 4) {
      return invalid("its fonts do not say which characters they draw");
    }
    return text;
  }

  const Pdfium& api_;
  TextBuilder& out_;
};

}  // namespace

Status extract_pdf(std::string_view bytes, TextBuilder& out) {
  constexpr std::string_view kAdvice =
      "; set pdfiumLibrary (--pdfium-library) to the libpdfium.so that `pip install pypdfium2` "
      "brings";
  const std::string& library = out.settings().pdfium_library;
  if (library.empty()) return invalid("a PDF needs PDFium", kAdvice);
  const Result<Pdfium> api = Pdfium::load(library);
  if (!api.ok()) return invalid("PDFium cannot be loaded: ", api.error().message(), kAdvice);

  const PdfHandle document(api->load_document(bytes.data(), bytes.size(), nullptr),
                           api->close_document);
  if (document) return PdfReader(*api, out).add_document(document.get());
  return invalid(api->last_error() == Pdfium::kPasswordError ? "it needs a password"
                                                             : "it is no PDF, or a damaged one");
}

}  // namespace fossick
