#pragma once

#include <string>
#include <vector>

#include "api/screen/screen.hpp"
#include "api/screen/served.hpp"
#include "extract/extract.hpp"
#include "fossick/tools/list_sources.hpp"

namespace fossick {

// One bound file or change. It never changes. Spans are named by their index.
class Source {
 public:
  // `screen` must outlive the source.
  Source(std::string_view path, const SourceFormat& format, std::string_view original,
         ExtractedText extracted, const Screen& screen);

  const SourceEntry& entry() const { return *entry_; }
  const Served<SourceEntry>& served_entry() const { return entry_; }
  const SourceFormat& format() const { return *format_; }
  const std::string& original_sha256() const { return original_sha256_; }
  const std::string& derivative_sha256() const { return derivative_sha256_; }
  const ExtractedText& extracted() const { return extracted_; }
  const std::vector<Span>& spans() const { return extracted_.spans; }

  bool is_withheld(size_t span) const { return withheld_[span]; }
  size_t size_of(size_t span) const { return spans()[span].bytes.size(); }
  // What reading it takes from a step's budget: its text, and its locator if that is long.
  size_t cost_of(size_t index) const;

  // A span's id: the representation's id, a dot, and a number from 1. Other content has other ids.
  ServedText id_of(size_t span) const {
    return served(concat(entry_->representation_id, '.', span + 1));
  }

  Served<SpanEntry> entry_of(size_t span) const;
  // Requires a span that is not withheld.
  Served<SpanText> text_of(size_t span) const;

 private:
  // Empty if it holds a secret.
  ServedText served(std::string_view text) const {
    return screen_->text(std::string(text)).value_or("");
  }
  Served<Locator> locator_of(size_t index) const;

  const Screen* screen_;
  const SourceFormat* format_;
  ExtractedText extracted_;
  std::vector<bool> withheld_;
  std::string original_sha256_;
  std::string derivative_sha256_;
  Served<SourceEntry> entry_;
};

}  // namespace fossick
