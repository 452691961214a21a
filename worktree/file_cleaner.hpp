#pragma once

#include "odb/tree.hpp"
#include "worktree/attributes.hpp"

namespace fossick {

// Turns a file of the work tree into the blob that git would store, as far as that needs no program
// to run. Thread-safe.
class FileCleaner {
 public:
  struct File {
    std::string path;
    FileStamp stamp;
    Entry staged;
  };
  struct Blob {
    ObjectId id;
    std::optional<std::string> content;  // Absent if it is too large, or needs a filter.
    bool needs_filter = false;
  };

  // `attributes` is borrowed. If it does not `obey` them, they only tell which files have a filter.
  FileCleaner(const Attributes& attributes, bool obeys) : attributes_(attributes), obeys_(obeys) {}

  // Fails with kChanged if the file is no longer of its kind.
  Result<Blob> clean(ObjectReader& reader, FolderOpener& folders, const File& file) const;

 private:
  Result<Blob> clean_regular(ObjectReader& reader, FolderOpener& folders, const File& file) const;

  const Attributes& attributes_;
  const bool obeys_;
};

}  // namespace fossick
