// The part of PDFium's C interface that we call. Its builds come without headers.
#pragma once

#include <cstddef>
#include <mutex>
#include <string>

#include "base/result.hpp"

namespace fossick {

// PDFium has state of its own for the whole process, and no locks. So one of these exists at a
// time.
struct Pdfium {
  using Handle = void*;

  static constexpr unsigned long kPasswordError = 4;
  static constexpr int kTextObject = 1;
  static constexpr int kPathObject = 2;
  static constexpr int kInvisibleText = 3;
  static constexpr int kLinkAnnotation = 2;
  static constexpr int kWidgetAnnotation = 20;

  static Result<Pdfium> load(const std::string& path);

  std::unique_lock<std::mutex> turn;
  Handle (*load_document)(const void* bytes, size_t size, const char* password);
  void (*close_document)(Handle document);
  unsigned long (*last_error)();
  int (*form_type)(Handle document);
  int (*script_count)(Handle document);
  int (*attachment_count)(Handle document);
  int (*page_count)(Handle document);
  Handle (*load_page)(Handle document, int index);
  void (*close_page)(Handle page);
  int (*object_count)(Handle page);
  Handle (*object)(Handle page, int index);
  int (*object_type)(Handle object);
  int (*render_mode)(Handle object);
  int (*annotation_count)(Handle page);
  Handle (*annotation)(Handle page, int index);
  int (*annotation_type)(Handle annotation);
  void (*close_annotation)(Handle annotation);
  Handle (*load_text)(Handle page);
  void (*close_text)(Handle text);
  int (*character_count)(Handle text);
  unsigned (*character)(Handle text, int index);
  Handle (*character_object)(Handle text, int index);
  int (*is_unmapped)(Handle text, int index);
  int (*is_hyphen)(Handle text, int index);
};

}  // namespace fossick
