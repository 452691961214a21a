#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/check.hpp"
#include "base/hash_map.hpp"
#include "base/object_id.hpp"
#include "odb/commit.hpp"

namespace fossick {

// Text that may go on a page: valid UTF-8, with no secret and no folder of the host. Only the
// screen makes one of repository text. There is no +, since two clean pieces can join into a
// secret: screen the whole text, then cut it.
class ServedText {
 public:
  ServedText() = default;
  template <size_t kSize>
  ServedText(const char (&literal)[kSize]) : text_(literal, kSize - 1) {}
  ServedText(const ObjectId& id) : text_(id.hex()) {}

  // As git's %cI. Absent if git cannot print the time.
  static std::optional<ServedText> date(const std::optional<CommitTime>& time) {
    std::optional<std::string> text = time ? time->iso8601() : std::nullopt;
    return text ? std::optional(ServedText(std::move(*text))) : std::nullopt;
  }

  const std::string& operator*() const& { return text_; }
  std::string&& operator*() && { return std::move(text_); }
  const std::string* operator->() const { return &text_; }

  // Copies a view into this text. The view must not split a character.
  ServedText part(std::string_view view) const {
    CHECK(view.empty() ||
          (view.data() >= text_.data() && view.end() <= std::string_view(text_).end()));
    return ServedText(std::string(view));
  }

 private:
  friend class Screen;
  friend class ServedTexts;

  explicit ServedText(std::string&& text) : text_(std::move(text)) {}

  std::string text_;
};

// A list of short texts in far less memory than a vector of them.
class ServedTexts {
 public:
  void push_back(const ServedText& text) { ends_.push_back((bytes_ += *text).size()); }

  ServedText operator[](size_t index) const {
    const size_t start = index == 0 ? 0 : ends_[index - 1];
    return ServedText(bytes_.substr(start, ends_[index] - start));
  }

  size_t memory() const { return bytes_.capacity() + vector_memory(ends_); }

 private:
  std::string bytes_;
  std::vector<size_t> ends_;
};

}  // namespace fossick
