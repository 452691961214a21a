#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "api/call/page_budget.hpp"
#include "api/scope/revisions.hpp"
#include "worktree/snapshot.hpp"

namespace fossick {

struct Tool;

// State that a group of tools keeps for a whole session, such as the bound sources.
class Component {
 public:
  virtual ~Component() = default;
};

using Components = std::vector<std::unique_ptr<Component>>;

// Null if there is none of that type.
template <class Wanted>
Wanted* find_component(const Components& components) {
  for (const auto& component : components) {
    if (auto* wanted = dynamic_cast<Wanted*>(component.get())) return wanted;
  }
  return nullptr;
}

inline constexpr std::string_view kStagedRevision = "staged";
inline constexpr std::string_view kWorkTreeRevision = "worktree";
inline bool is_uncommitted(std::string_view revision) {
  return revision == kStagedRevision || revision == kWorkTreeRevision;
}

// All that one call may use.
struct Call {
  const Limits& limits;
  const Screen& screen;
  const Repository& repository;
  std::shared_ptr<ScopedCommits> commits;
  ObjectReader& reader;
  PageBudget budget;
  std::span<const Tool* const> granted_tools;
  const Components& components;
  // The caller will follow every cursor, so no work ahead is wasted.
  bool reads_every_page = false;
  std::shared_ptr<const Attributes> attributes;  // Null unless they are granted.
  std::shared_ptr<const Snapshot> snapshot;  // Null unless the request is about uncommitted work.
  bool is_for_host =
      false;  // Then any commit may be named by its full id, unless the reader is sealed.

  Revisions revisions() const { return {*commits, reader, screen}; }

  // Requires an admitted revision argument, which is a full id unless it is uncommitted.
  ServedText name_of(std::string_view revision) const {
    if (revision == kStagedRevision) return "staged";
    return revision == kWorkTreeRevision ? ServedText("worktree") : id_of(revision);
  }
  ObjectId id_of(std::string_view revision) const {
    if (is_uncommitted(revision))
      return (revision == kStagedRevision ? snapshot->staged() : snapshot->work_tree()).commit;
    return ObjectId::from_hex(revision, reader.hash()).value();
  }
  Result<const Commit*> load(std::string_view revision) const {
    return commits->table()->load(reader, id_of(revision));
  }

  // A session has a tool's component whenever it grants the tool.
  template <class Wanted>
  Wanted& component() const {
    auto* wanted = find_component<Wanted>(components);
    CHECK(wanted != nullptr);
    return *wanted;
  }
};

// True of the failures that are normal in this repository, and that a tool may pass over.
inline bool is_expected(const Error& error, const Repository& repository) {
  return error.kind() == ErrorKind::kObjectTooLarge ||
         (error.kind() == ErrorKind::kMissing && repository.is_partial_clone());
}

}  // namespace fossick
