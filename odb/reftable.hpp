#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/function_ref.hpp"
#include "base/object_id.hpp"
#include "base/result.hpp"

namespace fossick {

// What a ref holds: an id, or another ref's name. With neither, the ref was deleted.
struct RefValue {
  ObjectId id;
  std::string target;

  bool exists() const { return !id.empty() || !target.empty(); }
};

using RefVisitor = FunctionRef<void(std::string_view name, const RefValue& value)>;

// Visits the records of one reftable file whose names begin with `prefix`, in name order.
Status visit_reftable(std::string_view table, HashKind hash, std::string_view prefix,
                      RefVisitor visit);

}  // namespace fossick
