#include "extract/pdf/pdfium.hpp"

#include "base/platform/system.hpp"

namespace fossick {
namespace {

// What tells where text lies, and whether it shows.
Status find_drawing_functions(SharedLibrary& library, Pdfium& api) {
  return library.find("FPDF_GetPageBoundingBox", api.page_box)
      .find("FPDFPage_SetRotation", api.set_page_rotation)
      .find("FPDFPageObj_GetBounds", api.object_bounds)
      .find("FPDFPageObj_GetMatrix", api.object_matrix)
      .find("FPDFPageObj_GetFillColor", api.fill_colour)
      .find("FPDFPageObj_GetStrokeColor", api.stroke_colour)
      .find("FPDFPageObj_CountMarks", api.mark_count)
      .find("FPDFPageObj_GetMark", api.mark)
      .find("FPDFPageObjMark_GetName", api.mark_name)
      .find("FPDFPageObj_GetClipPath", api.clip)
      .find("FPDFClipPath_CountPaths", api.clip_path_count)
      .find("FPDFClipPath_CountPathSegments", api.clip_segment_count)
      .find("FPDFClipPath_GetPathSegment", api.clip_segment)
      .find("FPDFPathSegment_GetPoint", api.segment_point)
      .find("FPDFPath_GetDrawMode", api.draw_mode)
      .find("FPDFFormObj_CountObjects", api.form_object_count)
      .find("FPDFFormObj_GetObject", api.form_object)
      .find("FPDFTextObj_SetTextRenderMode", api.set_render_mode)
      .find("FPDFTextObj_GetFontSize", api.font_size)
      .find("FPDFAnnot_GetRect", api.annotation_box)
      .find("FPDFText_GetCharBox", api.character_box)
      .find("FPDFBitmap_Create", api.create_bitmap)
      .find("FPDFBitmap_Destroy", api.close_bitmap)
      .find("FPDFBitmap_FillRect", api.fill_bitmap)
      .find("FPDFBitmap_GetBuffer", api.pixels)
      .find("FPDF_RenderPageBitmap", api.render)
      .status();
}

}  // namespace

Result<Pdfium> Pdfium::load(const std::string& path) {
  static std::mutex mutex;
  SharedLibrary library = TRY(SharedLibrary::open(path));
  struct Config {
    int version;
    const char** font_folders;
    void* isolate;
    unsigned embedder_slot;
  };
  void (*start)(const Config*) = nullptr;
  Pdfium api{std::unique_lock(mutex)};
  TRY(library.find("FPDF_InitLibraryWithConfig", start)
          .find("FPDF_LoadMemDocument64", api.load_document)
          .find("FPDF_CloseDocument", api.close_document)
          .find("FPDF_GetLastError", api.last_error)
          .find("FPDF_GetFormType", api.form_type)
          .find("FPDFDoc_GetJavaScriptActionCount", api.script_count)
          .find("FPDFDoc_GetAttachmentCount", api.attachment_count)
          .find("FPDF_GetPageCount", api.page_count)
          .find("FPDF_LoadPage", api.load_page)
          .find("FPDF_ClosePage", api.close_page)
          .find("FPDFPage_CountObjects", api.object_count)
          .find("FPDFPage_GetObject", api.object)
          .find("FPDFPageObj_GetType", api.object_type)
          .find("FPDFTextObj_GetTextRenderMode", api.render_mode)
          .find("FPDFPage_GetAnnotCount", api.annotation_count)
          .find("FPDFPage_GetAnnot", api.annotation)
          .find("FPDFAnnot_GetSubtype", api.annotation_type)
          .find("FPDFPage_CloseAnnot", api.close_annotation)
          .find("FPDFText_LoadPage", api.load_text)
          .find("FPDFText_ClosePage", api.close_text)
          .find("FPDFText_CountChars", api.character_count)
          .find("FPDFText_GetUnicode", api.character)
          .find("FPDFText_GetTextObject", api.character_object)
          .find("FPDFText_HasUnicodeMapError", api.is_unmapped)
          .find("FPDFText_IsHyphen", api.is_hyphen)
          .status());
  TRY(find_drawing_functions(library, api));
  // PDFium gets no font folders, so it opens no font that a document names. Starting it twice is
  // harmless.
  static const char* no_folders = nullptr;
  const Config config{.version = 2, .font_folders = &no_folders};
  start(&config);
  return api;
}

}  // namespace fossick
