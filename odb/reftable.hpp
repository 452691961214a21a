#pragma once

#include <map>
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

// One move of a ref.
struct ReflogEntry {
  ObjectId before;
  ObjectId after;
  std::string identity;  // As in a commit's header.
  std::string message;
};

// A ref's moves, by the index of their update.
using ReflogUpdates = std::map<uint64_t, ReflogEntry>;

// Applies one reftable file's log records of the ref `name`.
Status read_reftable_log(std::string_view table, HashKind hash, std::string_view name,
                         ReflogUpdates& updates);

}  // namespace fossick
