#pragma once

#include "api/scope/scoped_commits.hpp"
#include "api/screen/screen.hpp"
#include "odb/revision.hpp"

namespace fossick {

// Turns what a caller names into a commit in scope.
class Revisions {
 public:
  Revisions(ScopedCommits& commits, ObjectReader& reader, const Screen& screen)
      : commits_(commits), reader_(reader), screen_(screen) {}

  // A tool's argument: "head", an id, or a name if those are granted.
  Answer<ObjectId> resolve(std::string_view revision, const Limits& limits);

  // A parser for the host's own names. For a sealed reader, it finds only what is in scope.
  RevisionParser parser();
  // The refusal for an error of that parser, with the nearest names that are in scope.
  Failure explain(const Error& error, std::string_view revision);

 private:
  Answer<ObjectId> resolve_id(std::string_view revision, const Limits& limits);
  Answer<ObjectId> resolve_name(std::string_view revision);
  Answer<ObjectId> check_scope(const ObjectId& id, std::string_view revision);
  Result<std::vector<std::string>> nearest_names(std::string_view name);

  ScopedCommits& commits_;
  ObjectReader& reader_;
  const Screen& screen_;
};

}  // namespace fossick
