#include "frontends/cli/typed/typed_revisions.hpp"

#include "frontends/cli/typed/typed_paths.hpp"
#include "revwalk/merge_bases.hpp"

namespace fossick {
namespace {

Answer<std::vector<Tip>> tips_of_range(Invocation& run, std::string_view word, size_t dots) {
  const bool is_symmetric = word.substr(dots).starts_with("...");
  const std::string_view left = word.substr(0, dots);
  const std::string_view right = word.substr(dots + (is_symmetric ? 3 : 2));
  const ObjectId from = TRY(find_object(run, left));
  std::vector<Tip> tips = {{TRY(find_object(run, right))}, {from, !is_symmetric, is_symmetric}};
  if (!is_symmetric) return tips;
  const Commit* one = TRY(run.load(TRY(find_commit(run, left))));
  const Commit* other = TRY(run.load(TRY(find_commit(run, right))));
  for (const Commit* base :
       TRY(merge_bases(run.reader, *run.call.commits->table(), *one, {&other, 1})))
    tips.push_back({base->id(), true});
  return tips;
}

// Where the ^!, ^@ or ^-N of a word is, or kNotFound.
size_t parents_mark_in(std::string_view word) {
  const std::string_view stem = trim_end(word, "0123456789");
  if (stem.ends_with("^-")) return stem.size() - 2;
  return word.ends_with("^!") || word.ends_with("^@") ? word.size() - 2 : kNotFound;
}

Answer<> check_revision(Invocation& run, std::string_view word) {
  const size_t colon = path_colon_in(word);
  if (colon == 0 && (word.size() < 2 || std::string_view("/!^(").contains(word[1])))
    return Failure(codes::kRevisionInvalid, "a search of messages is no revision here")
        .advise("Use log --grep.");
  if (colon != 0) TRY(find_tips(run, word.substr(0, colon)));
  return {};
}

}  // namespace

Answer<ObjectId> find_object(Invocation& run, std::string_view name) {
  Revisions revisions = run.call.revisions();
  const Result<ObjectId> id = revisions.parser().find_object(name.empty() ? "HEAD" : name);
  if (!id.ok()) return revisions.explain(id.error(), name);
  return *id;
}

Answer<ObjectId> find_commit(Invocation& run, std::string_view name) {
  Revisions revisions = run.call.revisions();
  const Result<ObjectId> id = revisions.parser().find_commit(name.empty() ? "HEAD" : name);
  if (!id.ok()) return revisions.explain(id.error(), name);
  TRY(run.session.pin_if_unborn(*id));
  return *id;
}

bool is_range(std::string_view word) {
  return path_colon_in(word) == kNotFound &&
         (word.contains("..") || word.starts_with('^') || parents_mark_in(word) != kNotFound);
}

Answer<std::vector<Tip>> find_tips(Invocation& run, std::string_view word) {
  if (const size_t dots = word.find(".."); dots != kNotFound && word != "..")
    return tips_of_range(run, word, dots);
  const size_t mark = parents_mark_in(word);
  if (mark == kNotFound) {
    const bool is_excluded = skip_prefix(word, "^");
    return std::vector<Tip>{{TRY(find_object(run, word.empty() ? "^" : word)), is_excluded}};
  }
  const std::string_view name = word.substr(0, mark);
  const char kind = word[mark + 1];
  std::vector<Tip> tips;
  if (kind != '@') tips.push_back({TRY(find_object(run, name))});
  if (kind == '-') {
    tips.push_back({TRY(find_commit(run, concat(name, '^', word.substr(mark + 2)))), true});
    return tips;
  }
  for (const Commit* parent : TRY(run.load(TRY(find_commit(run, name))))->parents())
    tips.push_back({parent->id(), kind == '!'});
  return tips;
}

Answer<Operands> Operands::of(Invocation& run, std::span<const std::string> words) {
  if (run.line.paths) return Operands{{words.begin(), words.end()}, *run.line.paths};
  Operands operands;
  for (const std::string& word : words) {
    const Answer<> revision =
        operands.paths.empty()
            ? check_revision(run, word)
            : Failure(codes::kPathMissing, "the path ", run.screen.quote(word), " does not exist")
                  .advise("Put -- before the paths.");
    const bool is_path = (!revision.ok() || run.line.is_git) && path_exists(run, word);
    if (revision.ok() && is_path && run.reads_work)
      return Failure(codes::kRevisionAmbiguous, run.screen.quote(word),
                     " is both a revision and a path")
          .advise("Put -- between the revisions and the paths.");
    if (revision.ok()) {
      operands.revisions.push_back(word);
    } else if (is_path || word.starts_with(':') || word.find_first_of("*?[") != kNotFound) {
      operands.paths.push_back(word);
    } else {
      return revision.error();
    }
  }
  return operands;
}

size_t path_colon_in(std::string_view word) {
  for (size_t at = 0, depth = 0; at < word.size(); ++at) {
    if (word[at] == ':' && depth == 0) return at;
    if (word[at] == '{') ++depth;
    if (word[at] == '}' && depth > 0) --depth;
  }
  return kNotFound;
}

}  // namespace fossick
