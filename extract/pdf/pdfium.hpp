// The part of PDFium's C interface that we call. Its builds come without headers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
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
  static constexpr int kImageObject = 3;
  static constexpr int kFormObject = 5;
  static constexpr int kInvisibleText = 3;
  static constexpr int kStrikeOutAnnotation = 12;
  static constexpr int kLinkAnnotation = 2;
  static constexpr int kWidgetAnnotation = 20;

  struct Rectangle {
    float left, top, right, bottom;
  };
  struct Matrix {
    float a = 1, b = 0, c = 0, d = 1, e = 0, f = 0;
  };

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
  int (*page_box)(Handle page, Rectangle* box);
  void (*set_page_rotation)(Handle page, int quarter_turns);
  int (*object_bounds)(Handle object, float* left, float* bottom, float* right, float* top);
  int (*object_matrix)(Handle object, Matrix* matrix);
  int (*fill_colour)(Handle object, unsigned* red, unsigned* green, unsigned* blue,
                     unsigned* alpha);
  int (*stroke_colour)(Handle object, unsigned* red, unsigned* green, unsigned* blue,
                       unsigned* alpha);
  int (*mark_count)(Handle object);
  Handle (*mark)(Handle object, unsigned long index);
  int (*mark_name)(Handle mark, char16_t* name, unsigned long size, unsigned long* needed);
  Handle (*clip)(Handle object);
  int (*clip_path_count)(Handle clip);
  int (*clip_segment_count)(Handle clip, int path);
  Handle (*clip_segment)(Handle clip, int path, int index);
  int (*segment_point)(Handle segment, float* x, float* y);
  int (*draw_mode)(Handle path, int* fill_mode, int* is_stroked);
  int (*form_object_count)(Handle form);
  Handle (*form_object)(Handle form, unsigned long index);
  int (*set_render_mode)(Handle object, int mode);
  int (*font_size)(Handle object, float* size);
  int (*annotation_box)(Handle annotation, Rectangle* box);
  int (*character_box)(Handle text, int index, double* left, double* right, double* bottom,
                       double* top);
  Handle (*create_bitmap)(int width, int height, int has_alpha);
  void (*close_bitmap)(Handle bitmap);
  int (*fill_bitmap)(Handle bitmap, int left, int top, int width, int height, unsigned long colour);
  uint32_t* (*pixels)(Handle bitmap);
  void (*render)(Handle bitmap, Handle page, int left, int top, int width, int height, int rotation,
                 int flags);
};

using PdfHandle = std::unique_ptr<void, void (*)(void*)>;

}  // namespace fossick
