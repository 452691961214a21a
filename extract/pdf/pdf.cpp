#include "base/installed_parts.hpp"
#include "extract/extractors.hpp"
#include "extract/pdf/page_text.hpp"
#include "extract/pdf/stream_check.hpp"

namespace fossick {
namespace {

class PdfReader {
 public:
  PdfReader(const Pdfium& api, std::string_view file, TextBuilder& out)
      : api_(api), has_layered_forms_(may_have_layered_forms(file)), out_(out) {}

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
    // A scan may carry a stamp, such as a page number.
    constexpr size_t kMaxStampBytes = 100;
    const PageLayout layout =
        TRY(PageLayout::of(api_, page, has_layered_forms_, out_.settings().deadline));
    const std::string text = TRY(visible_text(api_, page, layout, out_));
    if (trim(text).empty() ? api_.object_count(page) > 0
                           : layout.is_mostly_images() && text.size() < kMaxStampBytes)
      out_.note(limitation::kImagePages);
    if (layout.has_pictures()) out_.note(limitation::kNonText);
    for (int i = 0; i < api_.annotation_count(page); ++i) {
      const PdfHandle annotation(api_.annotation(page, i), api_.close_annotation);
      const int type = api_.annotation_type(annotation.get());
      if (type == Pdfium::kLinkAnnotation) continue;
      out_.note(type == Pdfium::kWidgetAnnotation ? limitation::kForms : limitation::kComments);
    }
    return out_.add({PlaceKind::kPage, number}, "", trim(text));
  }

  const Pdfium& api_;
  const bool has_layered_forms_;
  TextBuilder& out_;
};

}  // namespace

Status extract_pdf(std::string_view bytes, TextBuilder& out) {
  constexpr std::string_view kAdvice =
      "; run `pip install pypdfium2`. If pip did not install Fossick, also set pdfiumLibrary "
      "(--pdfium-library) to its libpdfium.so";
  const std::string& named = out.settings().pdfium_library;
  const std::string library = named.empty() ? installed_pdfium() : named;
  if (library.empty()) return invalid("a PDF needs PDFium", kAdvice);
  const Result<Pdfium> api = Pdfium::load(library);
  if (!api.ok()) return invalid("PDFium cannot be loaded: ", api.error().message(), kAdvice);

  const PdfHandle document(api->load_document(bytes.data(), bytes.size(), nullptr),
                           api->close_document);
  if (document) {
    if (TRY(has_damaged_stream(bytes, out.settings().max_unpacked_bytes, out.settings().deadline)))
      out.note(limitation::kUnreadable);
    return PdfReader(*api, bytes, out).add_document(document.get());
  }
  return invalid(api->last_error() == Pdfium::kPasswordError ? "it needs a password"
                                                             : "it is no PDF, or a damaged one");
}

}  // namespace fossick
