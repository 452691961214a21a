#include "extract/pdf/page_layout.hpp"

#include <array>
#include <cmath>

#include "extract/pdf/undrawn_text.hpp"

namespace fossick {
namespace {

using Matrix = Pdfium::Matrix;

Matrix followed_by(const Matrix& m, const Matrix& n) {
  return {m.a * n.a + m.b * n.c, m.a * n.b + m.b * n.d,       m.c * n.a + m.d * n.c,
          m.c * n.b + m.d * n.d, m.e * n.a + m.f * n.c + n.e, m.e * n.b + m.f * n.d + n.f};
}

constexpr float kFar = 1e9;
constexpr Box kNoPoints{kFar, kFar, -kFar, -kFar};

void add_point(Box& box, float x, float y, const Matrix& matrix) {
  const Matrix moved = followed_by({.e = x, .f = y}, matrix);
  box = {std::min(box.left, moved.e), std::min(box.bottom, moved.f), std::max(box.right, moved.e),
         std::max(box.top, moved.f)};
}

Box bounds_of(const Pdfium& api, Pdfium::Handle object, const Matrix& matrix) {
  Box own;
  api.object_bounds(object, &own.left, &own.bottom, &own.right, &own.top);
  Box box = kNoPoints;
  for (const float x : {own.left, own.right}) {
    for (const float y : {own.bottom, own.top}) add_point(box, x, y, matrix);
  }
  return box;
}

Box clipped(Box visible, const Pdfium& api, Pdfium::Handle object, const Matrix& matrix) {
  Pdfium::Handle clip = api.clip(object);
  for (int path = api.clip_path_count(clip); path-- > 0;) {
    Box outline = kNoPoints;
    for (int index = api.clip_segment_count(clip, path); index-- > 0;) {
      float x = 0;
      float y = 0;
      api.segment_point(api.clip_segment(clip, path, index), &x, &y);
      add_point(outline, x, y, matrix);
    }
    visible = visible.within(outline);
  }
  return visible;
}

bool is_in_layer(const Pdfium& api, Pdfium::Handle object) {
  for (int index = api.mark_count(object); index-- > 0;) {
    std::array<char16_t, 4> name{};
    unsigned long size = 0;
    api.mark_name(api.mark(object, static_cast<unsigned>(index)), name.data(), sizeof name, &size);
    if (size <= sizeof name && std::u16string_view(name.data()) == u"OC") return true;
  }
  return false;
}

struct Ink {
  int brightness = 0;  // From 0 to 255.
  unsigned alpha = 255;

  Ink(decltype(Pdfium::fill_colour) get, Pdfium::Handle object) {
    std::array<unsigned, 3> rgb{};
    get(object, rgb.data(), &rgb[1], &rgb[2], &alpha);
    brightness = static_cast<int>(3 * rgb[0] + 6 * rgb[1] + rgb[2]) / 10;
  }
};

}  // namespace

Result<PageLayout> PageLayout::of(const Pdfium& api, Pdfium::Handle page, bool has_layered_forms,
                                  const Deadline& deadline) {
  PageLayout layout(api, has_layered_forms);
  Pdfium::Rectangle box{};
  api.page_box(page, &box);
  layout.page_box_ = {box.left, box.bottom, box.right, box.top};
  for (int index = 0, count = api.object_count(page); index < count; ++index)
    layout.add_object(api.object(page, index), {.clip = layout.page_box_});
  for (int index = api.annotation_count(page); index-- > 0;) {
    const PdfHandle annotation(api.annotation(page, index), api.close_annotation);
    if (api.annotation_type(annotation.get()) != Pdfium::kStrikeOutAnnotation) continue;
    api.annotation_box(annotation.get(), &box);
    const Box struck{box.left, box.bottom, box.right, box.top};
    for (TextRun& run : layout.runs_) {
      if (struck.within(run.box).height() > run.box.height() / 2) run.strikes.push_back(struck);
    }
  }
  for (const Patch& patch : layout.patches_) {
    TRY(deadline.check());
    layout.doubt_runs_at(patch);
  }
  for (const Box& line : layout.thin_lines_) {
    TRY(deadline.check());
    layout.strike_runs_at(line);
  }
  TRY(hide_undrawn_runs(api, page, layout.page_box_, layout.runs_, deadline));
  return layout;
}

// NOLINTNEXTLINE(misc-no-recursion): PDFium bounds the nesting of forms.
void PageLayout::add_object(Pdfium::Handle object, Frame frame) {
  const int type = api_.object_type(object);
  if (type == Pdfium::kTextObject || type == Pdfium::kFormObject) {
    frame.clip = clipped(frame.clip, api_, object, frame.matrix);
    frame.is_doubtful |= is_in_layer(api_, object);
  }
  if (type == Pdfium::kFormObject) {
    Matrix own;
    api_.object_matrix(object, &own);
    frame.matrix = followed_by(own, frame.matrix);
    frame.is_doubtful |= has_layered_forms_ || Ink(api_.fill_colour, object).alpha < 255;
    for (int index = 0, count = api_.form_object_count(object); index < count; ++index)
      add_object(api_.form_object(object, static_cast<unsigned>(index)), frame);
    return;
  }
  const Box box = bounds_of(api_, object, frame.matrix);
  if (type == Pdfium::kTextObject) return add_run(object, box, frame);
  if (type == Pdfium::kPathObject) return add_path(object, box);
  has_pictures_ = true;
  if (type == Pdfium::kImageObject) image_area_ += box.within(page_box_).area();
  patches_.push_back({box, runs_.size()});
}

// The render modes 0 to 3 fill, stroke, do both, and do neither. 4 to 7 do the same and also clip.
void PageLayout::add_run(Pdfium::Handle object, const Box& box, const Frame& frame) {
  constexpr int kNearlyWhite = 230;
  constexpr unsigned kFaint = 32;
  TextRun run{object, box, frame.clip};
  api_.object_matrix(object, &run.matrix);
  run.matrix = followed_by(run.matrix, frame.matrix);
  api_.font_size(object, &run.size);
  run.size = std::abs(run.size) * std::hypot(run.matrix.c, run.matrix.d);
  const int mode = api_.render_mode(object) % 4;
  const Ink ink(mode == 1 ? api_.stroke_colour : api_.fill_colour, object);
  run.is_hidden = mode == Pdfium::kInvisibleText || run.size < 1;
  run.is_doubtful = frame.is_doubtful || ink.alpha < kFaint || ink.brightness > kNearlyWhite;
  indexes_[object] = runs_.size();
  runs_.push_back(std::move(run));
  brightnesses_.push_back(ink.brightness);
}

void PageLayout::add_path(Pdfium::Handle path, const Box& box) {
  constexpr float kThickestLine = 3.5;
  int fill_mode = 0;
  int is_stroked = 0;
  api_.draw_mode(path, &fill_mode, &is_stroked);
  if (box.height() <= kThickestLine) {
    if (box.width() > kThickestLine) thin_lines_.push_back(box);
  } else if (fill_mode != 0 && box.width() > kThickestLine) {
    patches_.push_back({box, runs_.size(), Ink(api_.fill_colour, path).brightness});
  }
}

// A patch may hide the text that it is drawn over, and text of its own colour that is drawn on it.
void PageLayout::doubt_runs_at(const Patch& patch) {
  constexpr int kLeastContrast = 24;
  for (size_t i = 0; i < runs_.size(); ++i) {
    const bool blends_in =
        patch.brightness && std::abs(*patch.brightness - brightnesses_[i]) < kLeastContrast;
    const Box overlap = patch.box.within(runs_[i].box);
    if ((i >= patch.runs_before && !blends_in) || overlap.is_empty() ||
        overlap.height() < runs_[i].box.height() * 0.8F)
      continue;
    runs_[i].is_doubtful = true;
    if (!patch.box.holds(runs_[i].box) && patch.brightness) runs_[i].covers.push_back(patch.box);
  }
}

// A line strikes out the text whose middle it crosses, if it is not much longer than that text.
void PageLayout::strike_runs_at(const Box& line) {
  std::vector<TextRun*> crossed;
  float width = 0;
  for (TextRun& run : runs_) {
    const float height = (line.bottom + line.top) / 2 - run.matrix.f;
    const float overlap = line.within(run.box).width();
    if (overlap <= 0 || height < 0.15F * run.size || height > 0.5F * run.size ||
        std::abs(run.matrix.b) > 0.01F * run.matrix.a)
      continue;
    crossed.push_back(&run);
    width += overlap;
  }
  if (width < 0.6F * line.width()) return;
  for (TextRun* run : crossed) run->strikes.push_back({line.left, -kFar, line.right, kFar});
}

}  // namespace fossick
