#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "base/deadline.hpp"
#include "base/hash_map.hpp"
#include "extract/pdf/pdfium.hpp"

namespace fossick {

// An upright rectangle, in points from the lower left.
struct Box {
  float left = 0;
  float bottom = 0;
  float right = 0;
  float top = 0;

  float width() const { return right - left; }
  float height() const { return top - bottom; }
  bool is_empty() const { return width() <= 0 || height() <= 0; }
  float area() const { return is_empty() ? 0 : width() * height(); }
  Box within(const Box& other) const {
    return {std::max(left, other.left), std::max(bottom, other.bottom),
            std::min(right, other.right), std::min(top, other.top)};
  }
  bool holds(const Box& other) const {
    return left <= other.left && bottom <= other.bottom && right >= other.right && top >= other.top;
  }
  bool holds_centre_of(const Box& other) const {
    const float x = (other.left + other.right) / 2;
    const float y = (other.bottom + other.top) / 2;
    return holds({x, y, x, y});
  }
};

// One text object: characters in one font, on one baseline.
struct TextRun {
  Pdfium::Handle object = nullptr;
  Box box;
  Box clip;               // What the page and the clipping paths leave visible.
  Pdfium::Matrix matrix;  // Its (e, f) is the baseline's start, and its (a, b) the direction.
  float size = 0;         // Of the font, on the page.
  bool is_hidden = false;
  bool is_doubtful = false;  // Only drawing the page can tell whether it shows.
  std::vector<Box> covers;   // Shapes that hide a part of it.
  std::vector<Box> strikes;  // The lines that strike it out.
};

// What one page draws, and where.
class PageLayout {
 public:
  // `has_layered_forms` says that a form may be switched off, which PDFium does not tell.
  static Result<PageLayout> of(const Pdfium& api, Pdfium::Handle page, bool has_layered_forms,
                               const Deadline& deadline);

  // Null for an object that is not on the page.
  const TextRun* find(Pdfium::Handle object) const {
    const auto found = indexes_.find(object);
    return found == indexes_.end() ? nullptr : &runs_[found->second];
  }

  bool has_pictures() const { return has_pictures_; }
  bool is_mostly_images() const { return image_area_ > page_box_.area() / 2; }

 private:
  // What the objects of a form inherit.
  struct Frame {
    Pdfium::Matrix matrix;
    Box clip;
    bool is_doubtful = false;
  };
  // An image or a filled path.
  struct Patch {
    Box box;
    size_t runs_before = 0;
    std::optional<int> brightness;  // Only for a path.
  };

  PageLayout(const Pdfium& api, bool has_layered_forms)
      : api_(api), has_layered_forms_(has_layered_forms) {}

  void add_object(Pdfium::Handle object, Frame frame);
  void add_run(Pdfium::Handle object, const Box& box, const Frame& frame);
  void add_path(Pdfium::Handle path, const Box& box);
  void doubt_runs_at(const Patch& patch);
  void strike_runs_at(const Box& line);

  const Pdfium& api_;
  const bool has_layered_forms_;
  Box page_box_;
  std::vector<TextRun> runs_;
  std::vector<int> brightnesses_;  // Of each run.
  HashMap<Pdfium::Handle, size_t> indexes_;
  std::vector<Patch> patches_;
  std::vector<Box> thin_lines_;
  float image_area_ = 0;
  bool has_pictures_ = false;
};

}  // namespace fossick
