#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "odb/format.hpp"
#include "odb/layout.hpp"
#include "odb/reftable.hpp"

namespace fossick {

// Reads refs from loose files, `packed-refs` or reftables. Nothing is cached, so each call sees the
// repository as it is now. Thread-safe.
class Refs {
 public:
  // Refs by full name. A broken ref, whose file holds neither an id nor a ref, has the empty id.
  using Listing = std::map<std::string, ObjectId>;

  static Result<Refs> open(const Layout& layout, const Format& format);

  // The value of a full name such as `HEAD` or `refs/heads/main`, without following it.
  Result<RefValue> read(const std::string& name) const;

  // Follows symbolic refs. Returns an empty id if the ref or its target does not exist.
  Result<ObjectId> resolve(std::string name) const;

  // The name at the end of a chain of symbolic refs, which need not exist.
  Result<std::string> final_name(std::string name) const;

  // The full names that a short one, such as `main` or `v1.0`, may stand for, in git's order.
  static std::array<std::string, 6> expansions(std::string_view name);
  // The shortest name that stands for no other ref.
  static Result<std::string> shorten(std::string_view name,
                                     FunctionRef<Result<bool>(const std::string&)> exists);

  // A ref's moves, newest first.
  Result<std::vector<ReflogEntry>> reflog(const std::string& name) const;

  // Every ref under `prefix`, which ends in a slash. Fails if one cannot be read.
  Result<Listing> list(const std::string& prefix) const;
  // The same, in which a symbolic ref has both its target and its id.
  Result<std::map<std::string, RefValue>> list_values(const std::string& prefix) const;

 private:
  const std::string& home_of(std::string_view name) const;
  Result<RefValue> read_loose(const std::string& name) const;
  Status visit_loose(const std::string& prefix, RefVisitor visit) const;
  Status visit_tables(std::string_view prefix, RefVisitor visit) const;

  AllowedRoots roots_;
  HashKind hash_ = HashKind::kSha1;
  bool has_reftable_ = false;
  std::string git_dir_;     // Holds FETCH_HEAD and MERGE_HEAD, whatever the storage.
  std::string own_dir_;     // Holds the refs of this worktree alone, such as HEAD.
  std::string common_dir_;  // Holds the refs that all worktrees share.
};

// Visits the refs of a `packed-refs` file whose names begin with `prefix`, in stored order.
Status visit_packed_refs(std::string_view text, HashKind hash, std::string_view prefix,
                         RefVisitor visit);

}  // namespace fossick
