#include "api/call/json_shape.hpp"

namespace fossick {

// A struct of our namespace has the mangled name N7fossick<length><name>E.
std::string JsonShape::struct_name(const std::type_info& type) {
  std::string_view name = type.name();
  CHECK(skip_prefix(name, "N7fossick") && name.ends_with('E'));
  name.remove_suffix(1);
  return std::string(trim_start(name, "0123456789"));
}

}  // namespace fossick
