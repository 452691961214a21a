// Writes values as compact JSON, or only measures them.
//
// To make a struct writable, give it a describe() that argument-dependent lookup can find. That one
// list of members gives the struct's JSON, its size and its declared type in the bindings:
//
//   void describe(auto& json, const Point& point) {
//     json.field("x", point.x);         // An empty std::optional is null.
//     json.optional("name", point.name);  // Left out if it is false or an empty std::optional.
//   }
#pragma once

#include <array>
#include <charconv>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/json.hpp"
#include "base/json_string.hpp"
#include "base/utf8.hpp"

namespace fossick {

// JSON text that is copied as it is.
struct RawJson {
  std::string_view text;
};

// `Sink` has put(string_view), put(char) and put_escaped(string_view).
template <class Sink>
class JsonWriter {
 public:
  explicit JsonWriter(Sink& sink) : sink_(sink) {}

  // `key` needs no escaping.
  template <class T>
  [[gnu::always_inline]] void field(std::string_view key, const T& member) {
    if (!std::exchange(is_first_, false)) sink_.put(',');
    sink_.put('"');
    sink_.put(key);
    sink_.put("\":");
    write(member);
  }

  void optional(std::string_view key, bool flag) {
    if (flag) field(key, true);
  }

  template <class T>
  [[gnu::always_inline]] void optional(std::string_view key, const std::optional<T>& member) {
    if (member) field(key, *member);
  }

  void write(std::nullptr_t) { sink_.put("null"); }
  void write(bool value) { sink_.put(value ? "true" : "false"); }
  void write(RawJson raw) { sink_.put(raw.text); }

  template <class T>
  void write(const std::optional<T>& value) {
    value ? write(*value) : write(nullptr);
  }

  // NOLINTBEGIN(misc-no-recursion): values nest no deeper than Json::kMaxDepth.
  template <class T>
  void write(const T& value) {
    if constexpr (std::is_same_v<T, Json>) {
      write_any(value);
    } else if constexpr (std::is_arithmetic_v<T>) {
      std::array<char, 32> digits{};
      sink_.put({digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr});
    } else if constexpr (std::is_convertible_v<T, std::string_view>) {
      sink_.put('"');
      sink_.put_escaped(value);
      sink_.put('"');
    } else if constexpr (requires { value.begin()->second; }) {
      write_list('{', value, '}');
    } else if constexpr (requires { value.begin(); }) {
      write_list('[', value, ']');
    } else {
      sink_.put('{');
      JsonWriter members(sink_);
      describe(members, value);
      sink_.put('}');
    }
  }

 private:
  // A string in a Json may come from outside, so it is repaired. All others must be valid UTF-8.
  void write_any(const Json& value) {
    if (is_utf8(value.text())) {
      std::visit([this](const auto& held) { this->write(held); }, value.value());
      return;
    }
    std::string mended(value.text());
    replace_invalid_utf8(mended);
    write(mended);
  }

  template <class List>
  void write_list(char open, const List& list, char close) {
    sink_.put(open);
    bool is_first = true;
    for (const auto& element : list) {
      if (!std::exchange(is_first, false)) sink_.put(',');
      if constexpr (requires { element.second; }) {
        write(element.first);
        sink_.put(':');
        write(element.second);
      } else {
        write(element);
      }
    }
    sink_.put(close);
  }
  // NOLINTEND(misc-no-recursion)

  Sink& sink_;
  bool is_first_ = true;
};

class JsonText {
 public:
  explicit JsonText(size_t expected_size) : text_(expected_size, '\0') {}

  // Forced inline, so that copying a key or a bracket takes only a few instructions.
  [[gnu::always_inline]] void put(char byte) { put({&byte, 1}); }
  [[gnu::always_inline]] void put(std::string_view bytes) {
    std::char_traits<char>::copy(room_for(bytes.size()), bytes.data(), bytes.size());
    size_ += bytes.size();
  }

  void put_escaped(std::string_view bytes) {
    constexpr size_t kPartSize = 512;  // Bounds the room reserved for worst-case escaping.
    while (!bytes.empty()) {
      const std::string_view part = utf8_prefix(bytes, kPartSize);
      char* start = room_for(kMaxEscapeGrowth * part.size() + kEscapeSlack);
      size_ += static_cast<size_t>(write_escaped(start, part) - start);
      bytes.remove_prefix(part.size());
    }
  }

  std::string take() {
    text_.resize(size_);
    return std::move(text_);
  }

 private:
  [[gnu::always_inline]] char* room_for(size_t count) {
    if (text_.size() - size_ < count) [[unlikely]]
      grow(count);
    return &text_[size_];
  }
  [[gnu::noinline]] void grow(size_t count) { text_.resize(size_ + size_ / 2 + count); }

  std::string text_;
  size_t size_ = 0;
};

struct JsonSize {
  size_t size = 0;

  void put(std::string_view bytes) { size += bytes.size(); }
  void put(char /*byte*/) { ++size; }
  void put_escaped(std::string_view bytes) { size += escaped_size(bytes); }
};

template <class T>
std::string to_json(const T& value, size_t expected_size = 0) {
  JsonText sink(expected_size);
  JsonWriter(sink).write(value);
  return sink.take();
}

template <class T>
size_t json_size(const T& value) {
  JsonSize sink;
  JsonWriter(sink).write(value);
  return sink.size;
}

}  // namespace fossick
