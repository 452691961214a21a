#pragma once

#include "frontends/cli/invocation.hpp"
#include "odb/tree.hpp"

namespace fossick {

// Where a blob or a tree lies, which the screen must know before it is read.
struct Place {
  std::string revision;  // A commit's id, or "staged".
  std::string path;      // Empty for the root.
  int64_t stage = 0;     // In a conflict.

  // For a tree: what its entries' paths begin with.
  std::string folder() const { return path.empty() ? "" : path + '/'; }
};

// Any object, by a revision, REV:PATH, :PATH or :STAGE:PATH.
struct TypedObject {
  ObjectId id;
  std::optional<Place> place;  // If the name says so.

  static Answer<TypedObject> find(Invocation& run, std::string_view name);

  Result<ObjectType> type(Invocation& run) const;
  // Follows tags, and from a commit to its tree.
  Answer<TypedObject> peeled_to(Invocation& run, ObjectType wanted) const;
  // For a blob or a tree. If only its id was typed, this looks for a served path that has it.
  Answer<Place> locate(Invocation& run) const;
};

// Passes on a file's bytes, in pieces. `arguments` are further ones for history_show.
Answer<> read_file(Invocation& run, const Place& place, FunctionRef<void(std::string_view)> visit,
                   Json arguments = {});

// Visits a tree's served entries, with their paths below `folder`, which is empty or ends in a
// slash. A credential file's id is empty.
Status visit_folder(Invocation& run, const ObjectId& tree, const std::string& folder,
                    FunctionRef<Status(const std::string& path, const Entry&)> visit);

// Such as "100644 blob".
std::string mode_and_type_of(const Entry& entry);

// False, with a note, for a path that is not served.
bool is_listed(Invocation& run, std::string_view path);

}  // namespace fossick
