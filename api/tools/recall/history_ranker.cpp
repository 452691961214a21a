#include "api/tools/recall/history_ranker.hpp"

#include "base/byte_search.hpp"
#include "base/installed_parts.hpp"

namespace fossick {
namespace {

std::string model_folder(const Options& options) {
  return options.model.empty() ? installed_model() : options.model;
}

Result<IndexFile> open_index_file(const Options& options, const GitEnvironment& environment) {
  const Result<Layout> layout = Layout::discover(
      options.repository, TRY(AllowedRoots::of(options.allowed_roots)), environment);
  if (!layout.ok()) return layout.error().at("cannot open '", options.repository, "'");
  TRY(layout->check_outside(options.index_dir));
  return IndexFile::open(options.index_dir);
}

}  // namespace

Result<std::unique_ptr<HistoryRanker>> HistoryRanker::open(const Options& options,
                                                           const GitEnvironment& environment) {
  if (!options.journal && !(options.journal_library.empty() && options.fallback_journal.empty())) {
    return invalid("journalLibrary and fallbackJournal need the option journal");
  }
  if (!options.journal_library.empty() && !TRY(file_status(options.journal_library)).is_folder()) {
    return invalid("the journal library '", options.journal_library, "' is no folder");
  }
  const Status model = options.model.empty() ? Status() : Embedder::check_folder(options.model);
  if (!model.ok()) {
    return invalid("the model's folder '", options.model, "' ", model.error().message(),
                   "; fossick-get-model or scripts/get-model fills one");
  }
  if (options.index_dir.empty() || model_folder(options).empty()) {
    return std::make_unique<HistoryRanker>(options, std::nullopt);
  }
  Result<IndexFile> file = open_index_file(options, environment);
  if (!file.ok()) return file.error().at("the index folder '", options.index_dir, "'");
  return std::make_unique<HistoryRanker>(options, file.take());
}

Answer<bool> HistoryRanker::chooses_journal(std::string_view source) const {
  if (source != "journal" || options_.journal) return options_.journal && source != "commits";
  return Failure(codes::kArgumentsInvalid, "the host has not allowed the journal to be read")
      .advise("Omit source to read the commits.");
}

Answer<VectorIndex*> HistoryRanker::vectors() {
  if (!vectors_) {
    const std::string folder = model_folder(options_);
    if (folder.empty()) return nullptr;
    Result<Embedder> embedder = Embedder::load(folder);
    if (!embedder.ok()) return model_failure(embedder.error());
    vectors_.emplace(embedder.take(), file_ ? &*file_ : nullptr);
  }
  return &*vectors_;
}

Answer<> HistoryRanker::with_vectors(const Call& call, FunctionRef<Answer<>(VectorIndex*)> action) {
  TRY(lock_within(call.reader.deadline(), mutex_));
  const Lock turn(mutex_, std::adopt_lock);
  return action(TRY(vectors()));
}

Failure HistoryRanker::model_failure(const Error& error) const {
  if (error.is_interruption()) return error;
  std::string message = error.message();
  replace_all(message, model_folder(options_) + '/', "");
  return Failure(codes::kHostFailed, "the embedding model cannot be used: ", message)
      .advise("Tell the operator. A call without a query still works.");
}

Answer<IndexProgress> HistoryRanker::extend_index(Call& call, std::string_view source,
                                                  Clock::duration duration) {
  TRY(lock_within(call.reader.deadline(), mutex_));
  const Lock turn(mutex_, std::adopt_lock);
  const Workspace workspace = TRY(Workspace::choose(call, options_, ""));
  EntryList& entries =
      TRY(chooses_journal(source))
          ? indexed_lists_.journal(TRY(workspace.read_journal(call, options_, false)), call.screen)
          : *TRY(indexed_lists_.commits(call));
  const Corpus& corpus = *TRY(entries.corpus(call));
  VectorIndex* index = TRY(vectors());
  if (index == nullptr) return IndexProgress{0, corpus.size()};
  const Result<size_t> indexed =
      corpus.embed(*index, call.reader.pool(), Deadline(duration, nullptr));
  if (!indexed.ok()) return model_failure(indexed.error());
  if (const Status& saved = index->file_status(); !saved.ok()) {
    return Failure(codes::kHostFailed, "the index cannot be written: ", saved.error().message())
        .advise("Choose another folder.");
  }
  return IndexProgress{*indexed, corpus.size()};
}

}  // namespace fossick
