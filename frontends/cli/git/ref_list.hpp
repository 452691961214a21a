#pragma once

#include "frontends/cli/invocation.hpp"

namespace fossick {

struct Ref {
  std::string name;  // In full.
  ObjectId id;
  std::string target;  // Of a symbolic ref.
};

// What a ref leads to through any tags.
struct Peeled {
  ObjectId id;
  ObjectType type = ObjectType::kUnknown;  // Unknown if the object is missing.

  bool is_commit() const { return type == ObjectType::kCommit; }
};

// How a branch stands to its upstream.
struct Tracking {
  std::string upstream;  // In full. Empty if there is none.
  bool is_gone = false;
  size_t ahead = 0;
  size_t behind = 0;

  // Such as "ahead 1, behind 2" or "gone". Empty if they are level.
  std::string text() const;
};

// The refs that the reader may serve: tags, and the others if it has branches. A sealed reader has
// only those in its scope, and its HEAD is detached. No name holds a secret.
class RefList {
 public:
  explicit RefList(Invocation& run) : run_(run) {}

  // By name. `prefix` ends in a slash.
  Result<std::vector<Ref>> under(const std::string& prefix);
  // Absent if it does not exist, or is not served.
  Result<std::optional<Ref>> find(const std::string& name);
  // Its id is empty on a branch without commits, and its target if it is detached.
  Result<Ref> head();

  Result<std::vector<Peeled>> peel(std::span<const Ref> refs);
  // The shortest name that stands for no other ref.
  Result<std::string> shorten(const std::string& name);
  // Makes shorten() quick for many names.
  Status expect_many();

  Result<Tracking> tracking(std::string_view branch, bool counts = true);
  // Newest first. The messages and the people have passed the screen.
  Answer<std::vector<ReflogEntry>> reflog(const std::string& name);

 private:
  bool has_served_name(std::string_view name) const;
  Result<bool> serves(const Ref& ref);

  Invocation& run_;
  std::optional<HashSet<std::string>> names_;
};

// Whether any of `patterns` matches all of `name`, in which a wildcard also matches a slash.
bool matches_any(std::span<const std::string> patterns, std::string_view name,
                 bool ignores_case = false);

}  // namespace fossick
