// Builds the public page structs so that their strings can only be ServedText:
//
//   Served<TagEntry> entry;
//   entry[&TagEntry::name] = screen.text(tag.name);
//   entry[&TagEntry::name] = tag.name;  // Does not compile.
#pragma once

#include <optional>
#include <string>
#include <type_traits>
#include <utility>

#include "api/screen/served_text.hpp"

namespace fossick {

template <class T>
class Served;

// Numbers, flags and structs of them hold no text.
template <class T>
inline constexpr bool kIsServable = std::is_trivially_copyable_v<T> && !std::is_same_v<T, char> &&
                                    !std::is_constructible_v<std::string, T>;
template <class T>
inline constexpr bool kIsServable<Served<T>> = true;
template <class T>
inline constexpr bool kIsServable<std::optional<T>> =
    kIsServable<T> || std::is_same_v<T, ServedText>;

// What may be put on a page.
template <class T>
concept Servable = std::is_convertible_v<T, ServedText> || kIsServable<std::remove_cvref_t<T>>;

// The value as a public struct holds it.
template <Servable T>
decltype(auto) unwrapped(T&& value) {
  if constexpr (requires { value.operator*(); } && !requires { value.has_value(); }) {
    return *std::forward<T>(value);
  } else if constexpr (std::is_convertible_v<T, ServedText>) {
    return std::string(*ServedText(std::forward<T>(value)));
  } else if constexpr (requires { value.has_value(); }) {
    return std::forward<T>(value).transform(
        [](auto&& held) { return unwrapped(std::forward<decltype(held)>(held)); });
  } else {
    return auto(value);
  }
}

// Refers to a part of a Served value. It can be read freely, and accepts only what is Servable.
template <class T>
class ServedRef {
 public:
  const T& operator*() const { return target_; }
  const T* operator->() const { return &target_; }

  // NOLINTNEXTLINE(*-unconventional-assign-operator,*-c-copy-assignment-signature): a proxy.
  void operator=(Servable auto&& value) const {
    target_ = unwrapped(std::forward<decltype(value)>(value));
  }
  Served<T> take() const { return Served<T>(std::in_place, std::exchange(target_, T())); }

  // For a struct.
  template <class Member, class Owner>
  ServedRef<Member> operator[](Member Owner::* member) const {
    return ServedRef<Member>(target_.*member);
  }
  template <class Base>
  ServedRef<Base> as() const {
    return ServedRef<Base>(target_);
  }

  // For an optional: its value, which is created empty if it is absent.
  auto present() const { return refer_to(target_ ? *target_ : target_.emplace()); }

  // For a vector.
  auto at(size_t index) const { return refer_to(target_.at(index)); }
  auto back() const { return refer_to(target_.back()); }
  void push_back(Servable auto&& value) const {
    target_.push_back(unwrapped(std::forward<decltype(value)>(value)));
  }
  void reserve(size_t size) const { target_.reserve(size); }

  void pop_back() const { target_.pop_back(); }

  // For a vector, or for a string at the end of a character.
  void truncate(size_t size) const { target_.resize(std::min(size, target_.size())); }

  // For a map. A key that is present keeps its value.
  void insert(const ServedText& key, Servable auto&& value) const {
    target_.emplace(*key, unwrapped(std::forward<decltype(value)>(value)));
  }

 private:
  template <class>
  friend class ServedRef;
  friend class Served<T>;

  explicit ServedRef(T& target) : target_(target) {}

  template <class Part>
  static ServedRef<Part> refer_to(Part& part) {
    return ServedRef<Part>(part);
  }

  T& target_;
};

// A page, or a part of one, all of whose text has passed the screen.
template <class T>
class Served {
 public:
  Served() = default;

  // Initialises the first members, in their order.
  static Served of(Servable auto&&... members) {
    return Served(std::in_place, unwrapped(std::forward<decltype(members)>(members))...);
  }

  const T& operator*() const& { return value_; }
  T&& operator*() && { return std::move(value_); }
  const T* operator->() const { return &value_; }

  ServedRef<T> edit() { return ServedRef<T>(value_); }
  auto operator[](auto member) { return edit()[member]; }

 private:
  friend class ServedRef<T>;

  explicit Served(std::in_place_t /*tag*/, auto&&... members)
      : value_{std::forward<decltype(members)>(members)...} {}

  T value_{};
};

}  // namespace fossick
