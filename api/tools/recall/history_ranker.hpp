#pragma once

#include <memory>
#include <optional>

#include "api/session/components.hpp"
#include "api/tools/recall/entry_lists.hpp"
#include "api/tools/recall/workspace.hpp"
#include "base/mutex.hpp"

namespace fossick {

// The options, the model and the embeddings of read_history. Nothing is loaded before a call needs
// it.
class HistoryRanker final : public Recall {
 public:
  // Checks the options, and opens the index's file.
  static Result<std::unique_ptr<HistoryRanker>> open(const Options& options,
                                                     const GitEnvironment& environment);

  HistoryRanker(Options options, std::optional<IndexFile> file)
      : options_(std::move(options)), file_(std::move(file)) {}

  Answer<IndexProgress> extend_index(Call& call, std::string_view source,
                                     Clock::duration duration) override;

  const Options& options() const { return options_; }

  // Whether `source`, which may be empty, means the journal.
  Answer<bool> chooses_journal(std::string_view source) const;

  // Runs `action` on the embeddings, which are null without a model. Calls take turns.
  Answer<> with_vectors(const Call& call, FunctionRef<Answer<>(VectorIndex*)> action);
  // The refusal for an error of the model, with the model's folder taken out of the message.
  Failure model_failure(const Error& error) const;

 private:
  Answer<VectorIndex*> vectors() REQUIRES(mutex_);

  const Options options_;
  TimedMutex mutex_;
  std::optional<IndexFile> file_ GUARDED_BY(mutex_);
  std::optional<VectorIndex> vectors_ GUARDED_BY(mutex_);
  EntryLists indexed_lists_ GUARDED_BY(mutex_);  // Only for extend_index().
};

}  // namespace fossick
