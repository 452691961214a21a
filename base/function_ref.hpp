#pragma once

#include <memory>
#include <type_traits>
#include <utility>

namespace fossick {

template <class Signature>
class FunctionRef;

// A borrowed callable, for parameters. Unlike std::function, it never allocates.
template <class Return, class... Arguments>
class FunctionRef<Return(Arguments...)> {
 public:
  template <class Callable>
    requires std::is_invocable_r_v<Return, const Callable&, Arguments...>
  FunctionRef(const Callable& callable)
      : callable_(std::addressof(callable)),
        // NOLINTNEXTLINE(performance-unnecessary-value-param): the signature is the caller's.
        invoke_([](const void* target, Arguments... arguments) -> Return {
          return (*static_cast<const Callable*>(target))(std::forward<Arguments>(arguments)...);
        }) {}

  Return operator()(Arguments... arguments) const {
    return invoke_(callable_, std::forward<Arguments>(arguments)...);
  }

 private:
  const void* callable_;
  Return (*invoke_)(const void*, Arguments...);
};

}  // namespace fossick
