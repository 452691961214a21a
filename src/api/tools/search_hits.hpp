#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/screen.hpp"
#include "fossick/pages.hpp"
#include "pickaxe/pickaxe.hpp"

namespace fossick {

// One commit that a search has matched, ready to be served in as many parts as it takes.
struct SearchHits {
  // The least that a page can hold of it: a file, or in line mode one of a file's lines.
  struct Hit {
    size_t file = 0;
    std::optional<ChangedLine> line;
  };

  // With a `line_needle`, finds the lines that add or remove it, and returns nullopt if none does.
  static Result<std::optional<SearchHits>> collect(ObjectReader& reader, CommitTable& table,
                                                   const Commit& commit,
                                                   std::span<const Pickaxe::FileMatch> matches,
                                                   std::string_view line_needle,
                                                   const Screen& screen);

  size_t memory() const { return bytes; }

  CommitInfo info;
  bool at_shallow_cut = false;
  std::vector<NeedleCounts> files;
  std::vector<Hit> hits;
  size_t bytes = sizeof(SearchHits);
};

}  // namespace fossick
