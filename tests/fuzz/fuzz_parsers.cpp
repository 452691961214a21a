// One libFuzzer program for all the parsers. $FUZZ_TARGET names the one to run.
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>

#include "api/open/open_session.hpp"
#include "api/record/record.hpp"
#include "api/screen/path_patterns.hpp"
#include "api/screen/private_keys.hpp"
#include "api/screen/redaction.hpp"
#include "api/tools/recall/journal_files.hpp"
#include "base/c_quote.hpp"
#include "base/iso_date.hpp"
#include "diffcore/patch.hpp"
#include "diffcore/pathspec.hpp"
#include "diffcore/similarity.hpp"
#include "extract/extract.hpp"
#include "extract/prose/added_sentences.hpp"
#include "index/word_search.hpp"
#include "odb/commit_graph.hpp"
#include "odb/loose.hpp"
#include "odb/refs.hpp"
#include "rank/word_index.hpp"
#include "syntax/definitions.hpp"
#include "worktree/attributes.hpp"
#include "worktree/ignore_rules.hpp"
#include "worktree/staging_file.hpp"

namespace fossick {
namespace {

constexpr HashKind kHash = HashKind::kSha1;
constexpr size_t kMaxBytes = 4 * kMiB;

void require(bool holds) {
  if (!holds) std::abort();
}

// Some targets take two inputs, joined by this.
std::pair<std::string_view, std::string_view> halves(std::string_view input) {
  constexpr std::string_view kJoint = "\n8<\n";
  const size_t joint = std::min(input.find(kJoint), input.size());
  return {input.substr(0, joint), input.substr(std::min(joint + kJoint.size(), input.size()))};
}

void fuzz_pack(std::string_view input) {
  static const std::string stem =
      std::filesystem::temp_directory_path() / concat("fossick-fuzz-", getpid());
  const auto [index_bytes, pack_bytes] = halves(input);
  std::ofstream(stem + ".idx") << index_bytes;
  std::ofstream(stem + ".pack") << pack_bytes;
  const Pack pack({stem, "pack"}, kHash, 0);
  const bool is_open = pack.open_index().ok() && pack.open_data().ok();
  for (const char* ending : {".idx", ".pack"}) std::filesystem::remove(stem + ending);
  if (!is_open) return;

  BaseCache cache(kMiB);
  WorkerPool pool(1);
  Unpacker unpacker(cache, kMaxBytes, {});
  std::vector<PackedObject> all;
  for (uint32_t position = 0; position < pack.index().size(); ++position) {
    std::ignore = pack.index().ids().find(pack.index().ids().at(position));
    std::ignore = unpacker.read(all.emplace_back(PackedObject{&pack, position}), kMaxBytes);
    std::ignore = unpacker.proved_size(all.back());
  }
  std::ignore = pack.sample_commits_after(0, 8);
  const DeltaForest forest = DeltaForest::plan(all, pool, {}).take();
  for (size_t tree = 0; tree < forest.tree_count(); ++tree) {
    require(forest
                .visit_tree(tree, unpacker,
                            [](const BlobVisit& blob) { return blob.bytes.size() % 2 == 0; })
                .ok());
  }
}

void fuzz_delta(std::string_view input) {
  const auto [base, instructions] = halves(input);
  const Result<Delta> delta = Delta::parse(instructions, kMaxBytes);
  if (delta.ok()) std::ignore = delta->apply(base, SharedBytes(delta->result_size()).writable());
}

void fuzz_loose(std::string_view input) {
  Inflater inflater;
  std::ignore =
      decode_loose_object(input, ObjectId::from_raw(std::string(20, 'x')), kMaxBytes, inflater, {});
}

void fuzz_commit(std::string_view input) {
  if (const Result<CommitHeader> header = CommitHeader::parse(input, kHash); header.ok()) {
    for (size_t i = 0; i < header->parent_count(); ++i) std::ignore = header->parent(i);
  }
  const CommitText text(input);
  if (const auto time = text.time()) std::ignore = time->iso8601();
  std::ignore = redact_body(text.body());
  require(!redact_subject(text.subject()).text.contains('\n'));
  std::ignore = is_private_key(text.body());
  std::ignore = parse_tag_target(input, kHash);
}

void fuzz_tree(std::string_view input) {
  std::ignore = find_tree_entry(input, "a", kHash);
  for (std::string_view rest = input; !rest.empty();) {
    const size_t start = input.size() - rest.size();
    if (!take_tree_entry(rest, kHash).ok()) return;
    require(start_of_entry_at(input, input.size() - rest.size() - 1, kHash) == start);
  }
}

void fuzz_commit_graph(std::string_view input) {
  CommitGraph graph;
  if (!graph.add_layer(input, kHash).ok()) return;
  CommitGraph::Commit commit;
  const BloomKey key("src/a.c");
  for (uint32_t position = 0; position < graph.size(); ++position) {
    std::ignore = graph.find(graph.id_at(position));
    std::ignore = graph.may_have_changed(position, key);
    if (!graph.read(position, commit)) continue;
    for (const uint32_t parent : commit.parents) std::ignore = graph.id_at(parent);
  }
}

void fuzz_refs(std::string_view input) {
  const auto ignore = [](std::string_view, const RefValue&) {};
  std::ignore = visit_reftable(input, kHash, "", ignore);
  ReflogUpdates updates;
  std::ignore = read_reftable_log(input, kHash, "HEAD", updates);
  std::ignore = visit_packed_refs(input, kHash, "refs/", ignore);
}

void fuzz_config(std::string_view input) {
  if (const auto config = parse_config(input); config.ok())
    std::ignore = Format::from_config(*config);
  std::ignore = c_unquote(input);
}

void fuzz_arguments(std::string_view input) {
  static const Screen screen = Screen::create({}).take();
  std::ignore = verify_record(input, all_tools());
  std::ignore = parse_iso_date(input);
  const auto [pattern, path] = halves(input);
  if (PathPatterns patterns; patterns.add(pattern).ok()) std::ignore = patterns.matches(path);
  const Result<Json> json = Json::parse(input);
  if (!json.ok()) return;
  require(Json::parse(json->dump()).ok());
  size_t filler = 0;
  for (const Tool* tool : all_tools())
    std::ignore = read_arguments(*tool->arguments({}), *json, screen, Caller::kHost, filler);
}

void fuzz_diff(std::string_view input) {
  const auto [before, after] = halves(input);
  const Entry old_entry{Mode::kFile, ObjectId::from_raw(std::string(20, 'a'))};
  const Entry new_entry{Mode::kFile, ObjectId::from_raw(std::string(20, 'b'))};
  for (const Whitespace whitespace : {Whitespace::kSignificant, Whitespace::kIgnored}) {
    require(format_patch({"f", old_entry, before}, {"f", new_entry, after}, {whitespace}, {}).ok());
    require(diff_without_context(before, after, whitespace, {}).ok());
  }
  require(Fingerprint(before).score(Fingerprint(after)) <= kFullScore);
}

void fuzz_reverse_index(std::string_view input) {
  const auto [index_bytes, reverse_bytes] = halves(input);
  const Result<PackIndex> index = PackIndex::parse(index_bytes, HashKind::kSha1);
  const auto reverse = index.ok() ? ReverseIndex::parse(reverse_bytes, *index) : std::nullopt;
  for (uint32_t position = 0; reverse && position < index->size(); ++position) {
    const auto extent = reverse->find(index->offset_at(position));
    require(!extent || index->offset_at(extent->position) == index->offset_at(position));
  }
}

// Whatever is extracted is covered by its spans.
Result<ExtractedText> fuzz_source(std::string_view name, std::string_view input) {
  ExtractedText extracted =
      TRY(extract(*format_of(name), input, {.max_spans = 64, .max_span_bytes = 64}));
  uint32_t end = 0;
  for (const Span& span : extracted.spans) {
    require(span.bytes.begin == std::exchange(end, span.bytes.end) && !span.bytes.empty());
  }
  require(end == extracted.text.size());
  return extracted;
}

void fuzz_patch(std::string_view input) {
  if (const auto extracted = fuzz_source(".diff", input); extracted.ok()) {
    for (const Span& span : extracted->spans) {
      require(span.place.kind == PlaceKind::kManifest ||
              extracted->text_of(span) ==
                  input.substr(span.place.original_start, span.bytes.size()));
    }
  }
  const auto [patch, page] = halves(input);
  std::ignore =
      find_added_sentences(patch, [page](const std::string&) { return std::string(page); }, {});
}

void fuzz_documents(std::string_view input) {
  for (const char* name :
       {".txt", ".json", ".yaml", ".toml", ".ipynb", ".html", ".xhtml", ".docx"}) {
    std::ignore = fuzz_source(name, input);
  }
  for (const Markup markup : {Markup::kMdx, Markup::kRestructuredText, Markup::kHtml})
    std::ignore = sentences_of(input, markup, {});
}

void fuzz_journal(std::string_view input) {
  WordIndex words;
  for (const JournalEntry& entry : parse_journal(input)) words.add(entry.intent);
  require(words.score(input).size() == words.size());
  std::ignore = normalise_origin(input);
}

// The input is a segment's sections. They get true checksums, so that the readers are reached.
void fuzz_history_index(std::string_view input) {
  std::ignore = SegmentFile::open(input, kHash);
  std::array<std::string, index_format::kSectionCount> sections;
  for (std::string& section : sections) std::tie(section, input) = halves(input);
  const std::string bytes = SegmentFile::assemble(std::move(sections), kHash, 0);
  const Segment segment(FileBytes(), SegmentFile::open(bytes, kHash).take(), kHash);
  const auto attempt = [](const auto& read) {
    try {
      read();
    } catch (const IndexDamaged&) {
      return;
    }
  };
  std::vector<uint32_t> parents;
  for (uint32_t commit = 0; commit < segment.commit_count(); ++commit) {
    attempt([&] {
      segment.parents(commit, segment.commit(commit), parents);
      std::ignore = segment.find(segment.id(commit));
      std::ignore = segment.summary(commit);
      const Range places = segment.places_of(commit).value_or(Range());
      for (uint32_t place = places.begin; place < places.end; ++place) {
        const FileChange change = segment.expand(segment.change_at(place));
        std::ignore = segment.edits(commit, change.path, change.before.id);
      }
    });
  }
  attempt([&] { segment.visit_paths_near(PathSet(), [](uint32_t, Segment::Path) {}); });
  for (const char* needle : {"e", "return beta"})
    attempt([&] { std::ignore = find_word_hits(segment, Pattern(needle)); });
}

void fuzz_patterns(std::string_view input) {
  const auto [pattern, text] = halves(input);
  if (const auto compiled = Pattern::compile(std::string(pattern), {.is_regex = true});
      compiled.ok())
    require(compiled->find(text).has_value() == (compiled->count(text) != 0));
  if (const auto pathspec = Pathspec::parse(pattern); pathspec.ok())
    std::ignore = pathspec->names(text) || pathspec->matches_by_wildcard(text);
}

void fuzz_staging_file(std::string_view input) {
  const auto [own, shared] = halves(input);
  Result<StagingFile> file = StagingFile::parse(own, kHash);
  const Result<StagingFile> base = StagingFile::parse(shared, kHash);
  if (!file.ok() || !base.ok() || (file->link && !(*file).join(*base).ok())) return;
  std::ignore = file->check_paths();
  for (const StagedEntry& entry : file->entries) require(entry.entry().id.kind() == kHash);
}

void fuzz_rules(std::string_view input) {
  const auto [rules, path] = halves(input);
  std::ignore = IgnoreRules::List(rules, true).match(path, false);
  for (const auto& [rule, assignments] : Attributes::List(rules, false).rules)
    std::ignore = rule.matches(path, false);
}

void fuzz_definitions(std::string_view input) {
  const Lines lines(input);
  for (const char* path : {"a.c", "a.js", "a.go", "a.rs", "a.py", "a.rb"}) {
    for (const Definition& found :
         find_definitions(path, lines, input.size() % 2 == 0 ? "f" : "A.f"))
      require(!found.lines.empty() && found.lines.end <= lines.size());
  }
}

using Target = void (*)(std::string_view);

Target chosen_target() {
  const std::map<std::string_view, Target> targets = {{"pack", fuzz_pack},
                                                      {"delta", fuzz_delta},
                                                      {"loose", fuzz_loose},
                                                      {"commit", fuzz_commit},
                                                      {"tree", fuzz_tree},
                                                      {"refs", fuzz_refs},
                                                      {"config", fuzz_config},
                                                      {"arguments", fuzz_arguments},
                                                      {"diff", fuzz_diff},
                                                      {"commit-graph", fuzz_commit_graph},
                                                      {"reverse-index", fuzz_reverse_index},
                                                      {"patch", fuzz_patch},
                                                      {"documents", fuzz_documents},
                                                      {"journal", fuzz_journal},
                                                      {"history-index", fuzz_history_index},
                                                      {"patterns", fuzz_patterns},
                                                      {"staging-file", fuzz_staging_file},
                                                      {"rules", fuzz_rules},
                                                      {"definitions", fuzz_definitions}};
  const char* name = std::getenv("FUZZ_TARGET");
  return targets.at(name == nullptr ? "" : name);
}

}  // namespace
}  // namespace fossick

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const fossick::Target target = fossick::chosen_target();
  target({reinterpret_cast<const char*>(data), size});
  return 0;
}
