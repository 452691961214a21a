#pragma once

#include <cstdint>
#include <expected>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

#include "base/check.hpp"
#include "base/strings.hpp"

namespace fossick {

enum class ErrorKind : uint8_t {
  kMissing,         // An object, file or name is not there.
  kCorrupt,         // Stored data is damaged.
  kIo,              // The host cannot or may not read a file, which says nothing of its content.
  kObjectTooLarge,  // One object passes a size limit.
  kOutputTooLarge,  // A listing passes a size or depth limit.
  kInvalid,         // The caller's input is wrong, or the format is unsupported.
  kAmbiguous,       // An abbreviation fits several objects.
  kChanged,         // A file of the work tree changed while it was read.
  kFiltered,        // Such a file cannot be read without a filter.
  kTimeout,
  kCancelled,
};

// Why an operation failed. Cheap to copy.
class Error {
 public:
  // The message is `parts` joined: a lower-case clause without a full stop.
  template <class... Parts>
  explicit Error(ErrorKind kind, const Parts&... parts)
      : details_(std::make_shared<const Details>(Details{kind, concat(parts...)})) {}

  ErrorKind kind() const { return details_->kind; }
  const std::string& message() const { return details_->message; }

  // True if the work was only stopped, so that a retry may succeed.
  bool is_interruption() const {
    return kind() == ErrorKind::kTimeout || kind() == ErrorKind::kCancelled;
  }

  // The same error, with `place` before its message. An interruption is returned unchanged.
  template <class... Parts>
  Error at(const Parts&... place) const {
    return is_interruption() ? *this : Error(kind(), place..., ": ", message());
  }

 private:
  struct Details {
    ErrorKind kind;
    std::string message;
  };
  std::shared_ptr<const Details> details_;
};

template <class... Parts>
[[gnu::cold]] Error corrupt(const Parts&... parts) {
  return Error(ErrorKind::kCorrupt, parts...);
}

template <class... Parts>
[[gnu::cold]] Error missing(const Parts&... parts) {
  return Error(ErrorKind::kMissing, parts...);
}

template <class... Parts>
[[gnu::cold]] Error invalid(const Parts&... parts) {
  return Error(ErrorKind::kInvalid, parts...);
}

// A value or an error. Both convert implicitly, so that a function can return either. There is no
// operator bool, which would mislead in a Result<bool>.
template <class T, class E = Error>
class [[nodiscard]] Result {
 public:
  Result()
    requires std::is_void_v<T>
  = default;
  template <class U = T>
    requires(std::is_convertible_v<U, T> && !std::is_convertible_v<U, E>)
  Result(U&& value) : state_(std::in_place, std::forward<U>(value)) {}
  template <class U>
    requires std::is_convertible_v<U, E>
  Result(U&& error) : state_(std::unexpect, std::forward<U>(error)) {}

  bool ok() const { return state_.has_value(); }

  decltype(auto) operator*(this auto&& self) {
    CHECK(self.ok());
    return *self.state_;
  }
  auto* operator->(this auto&& self) { return std::addressof(*self); }
  T take() {
    CHECK(ok());
    return *std::move(state_);
  }

  const E& error() const {
    CHECK(!ok());
    return state_.error();
  }

 private:
  std::expected<T, E> state_;
};

using Status = Result<void>;

}  // namespace fossick

// Yields the value of a Result, or returns its error from the enclosing function.
#define TRY(...)                            \
  __extension__({                           \
    auto fossick_tried = (__VA_ARGS__);     \
    if (!fossick_tried.ok()) [[unlikely]] { \
      return fossick_tried.error();         \
    }                                       \
    fossick_tried.take();                   \
  })
