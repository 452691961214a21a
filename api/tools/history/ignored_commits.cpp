#include "api/tools/history/ignored_commits.hpp"

#include "api/tools/history/text_file.hpp"

namespace fossick {

// As in git, the file has a full id on each line, and may name commits that this clone lacks.
Answer<HashSet<ObjectId>> ignored_commits(Call& call, const BlameRequest& request) {
  HashSet<ObjectId> ids;
  for (const std::string& revision : request.ignore_revisions) ids.insert(call.id_of(revision));
  const std::string& path = request.ignore_revisions_file;
  if (path.empty()) return ids;
  TRY(call.screen.admit(path, false));
  const TextFile file = TRY(TextFile::read(call, request.revision, path, true));
  std::string_view rest = *file.text;
  skip_prefix(rest, "\xef\xbb\xbf");
  for (size_t number = 1; !rest.empty(); ++number) {
    std::string_view line = take_line(rest);
    line = trim(take_until(line, '#'));
    if (const std::optional<ObjectId> id = ObjectId::from_hex(line, call.reader.hash())) {
      ids.insert(*id);
    } else if (!line.empty()) {
      return Failure(codes::kArgumentsInvalid, "line ", number, " of ", call.screen.quote(path),
                     " is no full commit id");
    }
  }
  return ids;
}

}  // namespace fossick
