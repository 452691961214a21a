#include "api/tools/sources/bound_evidence.hpp"

#include "api/session/evidence_json.hpp"
#include "api/tools/sources/preload.hpp"
#include "base/digest.hpp"
#include "extract/prose/added_sentences.hpp"
#include "odb/tree.hpp"

namespace fossick {

std::string sentence_digest(std::string_view normalised) {
  return digest(HashKind::kSha256, {normalised}).hex();
}

// NOLINTNEXTLINE(bugprone-exception-escape): the only exception is caught.
BoundEvidence::~BoundEvidence() {
  try {
    std::ignore =
        session_.record(concat(R"({"coverage":)", to_json(state_.budget.coverage()), '}'));
  } catch (const std::bad_alloc&) {
    return;  // The record is valid without its last line.
  }
}

Answer<> BoundEvidence::record(std::string_view event, Json value) {
  const Status status = session_.record(Json().add(event, std::move(value)).dump());
  if (!status.ok()) return Failure(codes::kHostFailed, status.error().message());
  return {};
}

Answer<Coverage> BoundEvidence::begin_step() {
  const Lock lock(mutex_);
  TRY(record("step", steps_begun_ + 1));
  state_.budget.begin_step(++steps_begun_);
  state_.cited.clear();
  return state_.budget.coverage();
}

Coverage BoundEvidence::coverage() const {
  const Lock lock(mutex_);
  return state_.budget.coverage();
}

Answer<Preload> BoundEvidence::preload() {
  const Lock lock(mutex_);
  const std::vector<SpanRef> plan = TRY(plan_preload(state_.budget));
  Preload preload;
  for (const Source& source : binding_.sources) preload.sources.push_back({source.entry().path});
  Json::Array ids;
  for (const auto [source, span] : plan) {
    ids.emplace_back(preload.sources[source]
                         .spans.emplace_back(*binding_.sources[source].text_of(span))
                         .span_id);
  }
  TRY(record("preload", std::move(ids)));
  for (const SpanRef ref : plan) state_.budget.read(ref);
  preload.coverage = state_.budget.coverage();
  return preload;
}

Answer<CitationCheck> BoundEvidence::check_citations(std::string_view patch) {
  const Limits& limits = session_.options().limits;
  const Screen& screen = session_.screen();
  if (patch.size() > limits.extraction_max_original_bytes) {
    return Failure(codes::kInputOverLimit, "the patch passes extractionMaxOriginalBytes, which is ",
                   limits.extraction_max_original_bytes);
  }
  ObjectReader reader = session_.reader();
  const ObjectId tree = TRY(read_commit_tree(reader, binding_.revision));
  const auto added = find_added_sentences(
      patch,
      [&](const std::string& path) -> Result<std::string> {
        const Entry entry = TRY(read_path(reader, tree, path));
        if (!entry.is_blob())
          return invalid("the pinned revision has no page ", screen.quote(path));
        return std::string(TRY(reader.read_hashed_blob(entry.id, limits.output_max_bytes)).view());
      },
      reader.deadline());
  if (!added.ok() && added.error().kind() != ErrorKind::kInvalid) return added.error();
  if (!added.ok()) {
    return Failure(codes::kArgumentsInvalid,
                   "the patch cannot be checked: ", added.error().message())
        .advise("Give what `git diff` prints, and pin the revision that it starts from.");
  }

  const auto served = [&screen](const std::string& path) {
    return *screen.text(path).value_or("(withheld)");
  };
  CitationCheck check;
  for (const std::string& path : added->other_paths) check.unchecked_paths.push_back(served(path));
  const Lock lock(mutex_);
  for (const auto& [page, sentences] : added->by_page) {
    for (const Sentence& sentence : sentences) {
      if (sentence.words < limits.claim_min_words) continue;
      ++check.checked_sentences;
      if (state_.cited.contains(sentence_digest(sentence.normalised))) continue;
      check.uncited.push_back({served(page), sentence.line});
      check.limitation = "source-citation-gaps";
    }
  }
  TRY(record("citationCheck", Json::parse(to_json(check)).take()));
  return check;
}

Status BoundEvidence::resume(std::string_view record) {
  const Lock lock(mutex_);
  for (size_t number = 1; !record.empty(); ++number) {
    const std::string_view text = trim(take_line(record));
    const Result<Json> line = text.empty() ? Json() : Json::parse(text);
    if (!line.ok()) return line.error().at("line ", number);
    replay(*line);
  }
  return {};
}

// A citation holds if all its spans are bound now. If nothing is bound, as in a check that names no
// source, its files must be at the pin as they were when it was made.
bool BoundEvidence::still_holds(const Json& citation) {
  const auto all_of = [&citation](std::string_view key, const auto& holds) {
    const auto* items = citation[key].get<Json::Array>();
    return items != nullptr && !items->empty() && std::ranges::all_of(*items, holds, &Json::text);
  };
  if (!binding_.sources.empty()) {
    return all_of("spanIds", [budget = &state_.budget](std::string_view id) {
      return budget->find_span(id).has_value();
    });
  }
  ObjectReader reader = session_.reader();
  const auto entry_at = [&reader](const ObjectId& commit, std::string_view path) -> Result<Entry> {
    return read_path(reader, TRY(read_commit_tree(reader, commit)), path);
  };
  return all_of("revisions", [&](std::string_view revision) {
    const std::optional<ObjectId> commit = ObjectId::from_hex(revision, reader.hash());
    return commit && all_of("paths", [&](std::string_view path) {
             const Result<Entry> then = entry_at(*commit, path);
             const Result<Entry> now = entry_at(binding_.revision, path);
             return then.ok() && now.ok() && then->id == now->id;
           });
  });
}

// Applies one line of a record. Span ids of other content match no span here, and are ignored.
void BoundEvidence::replay(const Json& line) {
  const Json& citation = line["citation"];
  if (const auto* step = line["step"].get<int64_t>()) {
    state_.budget.begin_step(steps_begun_ = static_cast<uint64_t>(*step));
    state_.cited.clear();
  } else if (const auto* digests = citation["sentenceDigests"].get<Json::Array>()) {
    if (!still_holds(citation)) return;
    for (const Json& each : *digests) state_.cited.emplace(each.text());
  } else if (const auto* ids =
                 (citation.is_null() ? line["preload"] : citation["spanIds"]).get<Json::Array>()) {
    for (const Json& id : *ids) {
      if (const std::optional<SpanRef> ref = state_.budget.find_span(id.text()))
        state_.budget.read(*ref);
    }
  }
}

}  // namespace fossick
