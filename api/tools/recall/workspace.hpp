#pragma once

#include <optional>
#include <string>

#include "api/call/tool.hpp"
#include "api/tools/recall/journal_files.hpp"

namespace fossick {

// The folder whose history a call reads.
struct Workspace {
  // `named` is empty, or what a model sent: it may name only the reader's own repository, or a
  // folder within the host's allowed roots.
  static Answer<Workspace> choose(const Call& call, const Options& options,
                                  const std::string& named);

  // Archives are read for a call that wants them, and whenever there is a library.
  Result<JournalFiles> read_journal(Call& call, const Options& options, bool wants_archives) const;

  std::string folder;
  std::optional<Layout> project;  // Absent if the folder lies in no repository.
  bool is_own = false;
};

}  // namespace fossick
