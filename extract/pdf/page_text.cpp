#include "extract/pdf/page_text.hpp"

#include <cmath>

#include "base/utf8.hpp"
#include "extract/marked_text.hpp"

namespace fossick {
namespace {

// Follows the baseline from run to run, to tell which runs are raised or lowered.
class Baseline {
 public:
  struct Step {
    char script = 0;  // kRaised, kLowered or 0.
    bool stays_in_line = false;
    bool is_shifted = false;
    bool touches = false;  // No gap lies before it.
  };

  Step step_to(const TextRun& run) {
    const TextRun* last = std::exchange(last_, &run);
    Step step;
    if (base_ != nullptr) {
      const Pdfium::Matrix& line = base_->matrix;
      const float rise = ((run.matrix.f - line.f) * line.a - (run.matrix.e - line.e) * line.b) /
                         std::hypot(line.a, line.b) / base_->size;
      const Box overlap = run.box.within(last->box);
      const float gap =
          -(std::abs(line.a) >= std::abs(line.b) ? overlap.width() : overlap.height()) /
          base_->size;
      step.stays_in_line = rise > -0.5F && rise < 0.75F && gap < 1;
      step.is_shifted = std::abs(rise) > 0.08F;
      step.touches = gap < 0.2F;
      const bool is_script = run.size < 0.9F * base_->size ||
                             (run.size <= base_->size * 1.01F && std::abs(rise) > 0.25F &&
                              std::abs(rise) < 0.45F && step.touches);
      if (step.stays_in_line && step.is_shifted && is_script)
        step.script = rise > 0 ? kRaised : kLowered;
    }
    if (step.script == 0) base_ = &run;
    return step;
  }

 private:
  const TextRun* base_ = nullptr;
  const TextRun* last_ = nullptr;
};

class PageTextReader {
 public:
  PageTextReader(const Pdfium& api, Pdfium::Handle page, const PageLayout& layout, TextBuilder& out)
      : api_(api), characters_(api.load_text(page), api.close_text), layout_(layout), out_(out) {}

  // A few glyphs without a Unicode value are normal, as in formulas. With more, the text would
  // mislead.
  Result<std::string> read() {
    constexpr int kFewSigns = 20;
    const int count = api_.character_count(characters_.get());
    for (int i = 0; i < count; ++i) {
      char32_t code = api_.character(characters_.get(), i);
      if (code >> 10 == 0x36 && api_.character(characters_.get(), i + 1) >> 10 == 0x37) {
        code = 0x10000 + ((code & 0x3ff) << 10 | (api_.character(characters_.get(), ++i) & 0x3ff));
      }
      add(i, code);
    }
    if (unmapped_ > kFewSigns && unmapped_ > count / 4)
      return invalid("its fonts do not say which characters they draw");
    text_.add(word_, marks_);
    return text_.take();
  }

 private:
  void add(int index, char32_t code) {
    if (code == ' ' || code == '\n') spaces_ += static_cast<char>(code);
    if (code == ' ' || code == '\n' || code == '\r') return;
    if (Pdfium::Handle object = api_.character_object(characters_.get(), index);
        object != object_) {
      object_ = object;
      enter(layout_.find(object));
    }
    const bool is_plain = run_ == nullptr || (run_->covers.empty() && run_->strikes.empty() &&
                                              run_->clip.holds(run_->box));
    const Box box = is_plain ? Box() : box_of(index);
    const auto holds_it = [&box](const Box& area) { return area.holds_centre_of(box); };
    if (run_ != nullptr &&
        (run_->is_hidden ||
         (!is_plain && (!holds_it(run_->clip) || std::ranges::any_of(run_->covers, holds_it))))) {
      out_.note(limitation::kHidden);
      if (spaces_.empty()) spaces_ = " ";
      return;
    }
    set_marks(!is_plain && std::ranges::any_of(run_->strikes, holds_it));
    word_ += std::exchange(spaces_, {});
    if (api_.is_hyphen(characters_.get(), index) == 1) {
      word_ += "-\n";
    } else if (api_.is_unmapped(characters_.get(), index) == 1 || code == 0) {
      ++unmapped_;
      out_.note(limitation::kNonText);
      word_ += kReplacementCharacter;
    } else {
      append_utf8(word_, code);
    }
  }

  // PDFium takes a shift of the baseline for a new line or a space, also around an exponent.
  void enter(const TextRun* run) {
    run_ = run;
    if (run == nullptr || run->is_hidden) return;
    const Baseline::Step step = baseline_.step_to(*run);
    if (step.stays_in_line && (script_ != 0 || step.script != 0)) {
      if (spaces_.contains('\n')) spaces_ = step.touches && !spaces_.contains(' ') ? "" : " ";
    } else if (step.is_shifted && spaces_.empty() && !word_.ends_with('\n')) {
      spaces_ = " ";
    }
    script_ = step.script;
  }

  void set_marks(bool is_struck) {
    if (marks_.empty() && !is_struck && script_ == 0) return;
    text_.add(std::exchange(word_, {}), marks_);
    marks_ = concat(is_struck ? Marks(1, kStruck) : "", script_ != 0 ? Marks(1, script_) : "");
  }

  Box box_of(int index) const {
    double left = 0;
    double right = 0;
    double bottom = 0;
    double top = 0;
    api_.character_box(characters_.get(), index, &left, &right, &bottom, &top);
    return {static_cast<float>(left), static_cast<float>(bottom), static_cast<float>(right),
            static_cast<float>(top)};
  }

  const Pdfium& api_;
  const PdfHandle characters_;
  const PageLayout& layout_;
  TextBuilder& out_;
  Pdfium::Handle object_ = nullptr;
  const TextRun* run_ = nullptr;
  Baseline baseline_;
  char script_ = 0;
  int unmapped_ = 0;
  MarkedText text_;
  std::string word_;  // What has `marks_`, and is not in `text_` yet.
  Marks marks_;
  std::string spaces_;  // What follows that.
};

}  // namespace

Result<std::string> visible_text(const Pdfium& api, Pdfium::Handle page, const PageLayout& layout,
                                 TextBuilder& out) {
  return PageTextReader(api, page, layout, out).read();
}

}  // namespace fossick
