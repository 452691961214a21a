#pragma once

#include "frontends/cli/git/ref_list.hpp"
#include "odb/mailmap.hpp"

namespace fossick {

// What git adds to a commit from elsewhere in the repository. Each part is read on first use, and
// has passed the screen.
class Annotations {
 public:
  explicit Annotations(Invocation& run) : run_(run), refs_(run) {}

  // That of the work tree, or without one that of the pin.
  Result<const std::string*> mailmap_text();
  // The result views `identity` or this object.
  Result<Identity> mapped(const Identity& identity);

  struct Decoration {
    std::string name;            // In full, or "HEAD" or "grafted".
    std::string current_branch;  // Only for HEAD.
  };
  // In the order of git's %D.
  Result<std::span<const Decoration>> decorations(const ObjectId& commit);

  // Empty if the commit has no note.
  Result<std::string> note(const std::string& commit);

  RefList& refs() { return refs_; }

 private:
  Status read_decorations();

  Invocation& run_;
  RefList refs_;
  std::optional<std::string> mailmap_text_;
  std::optional<Mailmap> mailmap_;
  std::optional<HashMap<ObjectId, std::vector<Decoration>>> decorations_;
  std::optional<ObjectId> notes_tree_;
};

}  // namespace fossick
