#include "api/tools/history/ignored_commits.hpp"

#include "api/tools/history/text_file.hpp"

namespace fossick {

// As in git, the file has a full id on each line, and may name commits that this clone lacks.
Answer<std::vector<ObjectId>> parse_ignored_commits(std::string_view text,
                                                    std::string_view quoted_name, HashKind hash) {
  std::vector<ObjectId> ids;
  skip_prefix(text, "\xef\xbb\xbf");
  for (size_t number = 1; !text.empty(); ++number) {
    std::string_view line = take_line(text);
    line = trim(take_until(line, '#'));
    if (const std::optional<ObjectId> id = ObjectId::from_hex(line, hash)) {
      ids.push_back(*id);
    } else if (!line.empty()) {
      return Failure(codes::kArgumentsInvalid, "line ", number, " of ", quoted_name,
                     " is no full commit id");
    }
  }
  return ids;
}

Answer<HashSet<ObjectId>> ignored_commits(Call& call, const BlameRequest& request) {
  HashSet<ObjectId> ids;
  for (const std::string& revision : request.ignore_revisions) ids.insert(call.id_of(revision));
  const std::string& path = request.ignore_revisions_file;
  if (path.empty()) return ids;
  TRY(call.screen.admit(path, false));
  const TextFile file = TRY(TextFile::read(call, request.revision, path, true));
  for (const ObjectId& id :
       TRY(parse_ignored_commits(*file.text, call.screen.quote(path), call.reader.hash())))
    ids.insert(id);
  return ids;
}

}  // namespace fossick
