#pragma once

#include "frontends/cli/invocation.hpp"
#include "worktree/attributes.hpp"

namespace fossick {

// Fails unless the host grants attributes.
Answer<const Attributes*> granted_attributes(const Invocation& run);

// Pathspecs with the magic `attr`, such as :(exclude,attr:export-ignore).
class AttributePaths {
 public:
  // Leaves in `typed` pathspecs without that magic, which select at least the same files.
  static Answer<AttributePaths> take(const Invocation& run, std::vector<std::string>& typed);

  // Decides about a file that the remaining pathspecs select.
  Result<bool> select(ObjectReader& reader, std::string_view path) const;

 private:
  struct Part {
    PathSet paths;
    bool excludes = false;
    Attributes::List::Assignments wanted;
  };

  Result<bool> matches(ObjectReader& reader, const Part& part, std::string_view path) const;

  const Attributes* attributes_ = nullptr;  // Null if no pathspec has the magic.
  std::vector<Part> parts_;
};

}  // namespace fossick
