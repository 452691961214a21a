#include "extract/pdf/undrawn_text.hpp"

#include <array>
#include <bit>
#include <ranges>

namespace fossick {
namespace {

class PagePicture {
 public:
  PagePicture(const Pdfium& api, Pdfium::Handle page, const Box& box)
      : box_(box),
        scale_(std::min(1.5F, kMaxPixels / std::max(box.width(), box.height()))),
        width_(static_cast<int>(box.width() * scale_) + 1),
        height_(static_cast<int>(box.height() * scale_) + 1),
        bitmap_(api.create_bitmap(width_, height_, 0), api.close_bitmap) {
    constexpr unsigned long kWhite = 0xffffffff;
    if (!bitmap_) throw std::bad_alloc();
    api.fill_bitmap(bitmap_.get(), 0, 0, width_, height_, kWhite);
    api.render(bitmap_.get(), page, 0, 0, width_, height_, 0, 0);
    pixels_ = api.pixels(bitmap_.get());
  }

  // True if a reader could tell the two apart within `area`.
  bool differs_from(const PagePicture& other, const Box& area) const {
    constexpr int kLeastVisibleChange = 8;
    const Box part = area.within(box_);
    if (part.is_empty()) return false;
    const auto pixel = [this](float distance, int size) {
      return std::min(static_cast<int>(distance * scale_), size - 1);
    };
    for (int y = pixel(box_.top - part.top, height_); y <= pixel(box_.top - part.bottom, height_);
         ++y) {
      for (int x = pixel(part.left - box_.left, width_); x <= pixel(part.right - box_.left, width_);
           ++x) {
        const auto ours = std::bit_cast<std::array<uint8_t, 4>>(pixels_[y * width_ + x]);
        const auto theirs = std::bit_cast<std::array<uint8_t, 4>>(other.pixels_[y * width_ + x]);
        for (size_t channel = 0; channel < 3; ++channel) {
          if (std::abs(ours[channel] - theirs[channel]) >= kLeastVisibleChange) return true;
        }
      }
    }
    return false;
  }

 private:
  static constexpr float kMaxPixels = 2000;

  Box box_;
  float scale_;
  int width_;
  int height_;
  PdfHandle bitmap_;
  const uint32_t* pixels_ = nullptr;
};

Box shrunk(const Box& box, float margin) {
  return {box.left + margin, box.bottom, box.right - margin, box.top};
}

// Takes out of `pending` runs that do not overlap, so that one picture can judge them all.
std::vector<TextRun*> take_batch(std::vector<TextRun*>& pending) {
  std::vector<TextRun*> batch;
  std::erase_if(pending, [&batch](TextRun* run) {
    const bool overlaps = std::ranges::any_of(
        batch, [run](const TextRun* other) { return !other->box.within(run->box).is_empty(); });
    if (!overlaps) batch.push_back(run);
    return !overlaps;
  });
  return batch;
}

}  // namespace

Status hide_undrawn_runs(const Pdfium& api, Pdfium::Handle page, const Box& page_box,
                         std::span<TextRun> runs, const Deadline& deadline) {
  constexpr float kBlur = 1.5;
  std::vector<TextRun*> pending;
  for (TextRun& run : runs) {
    if (run.is_doubtful && !run.is_hidden && !run.box.is_empty()) pending.push_back(&run);
  }
  if (pending.empty() || page_box.is_empty()) return {};
  api.set_page_rotation(page, 0);
  const PagePicture whole(api, page, page_box);
  while (!pending.empty()) {
    TRY(deadline.check());
    const std::vector<TextRun*> batch = take_batch(pending);
    std::vector<int> modes;
    for (const TextRun* run : batch) {
      modes.push_back(api.render_mode(run->object));
      api.set_render_mode(run->object, Pdfium::kInvisibleText);
    }
    const PagePicture without(api, page, page_box);
    for (const auto [run, mode] : std::views::zip(batch, modes)) {
      api.set_render_mode(run->object, mode);
      run->is_hidden = !whole.differs_from(without, run->box);
      std::erase_if(run->covers, [&](const Box& cover) {
        return whole.differs_from(without, shrunk(cover, kBlur).within(run->box));
      });
    }
  }
  return {};
}

}  // namespace fossick
