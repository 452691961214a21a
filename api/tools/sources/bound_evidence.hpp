#pragma once

#include <memory>
#include <set>

#include "api/tools/sources/binding.hpp"
#include "api/tools/sources/read_budget.hpp"
#include "base/mutex.hpp"

namespace fossick {

extern const Tool kListSourcesTool;
extern const Tool kReadSourceTool;
extern const Tool kCiteSourceTool;

class BoundEvidence final : public Evidence {
 public:
  // What the tools share. They hold `lock` for a whole call, so that no two spend the same bytes.
  struct Turn {
    std::unique_lock<Mutex> lock;
    ReadBudget& budget;
    std::set<std::string>& cited;  // The digests of the sentences that this step has cited.
    const ObjectId& revision;
  };

  // `session` owns the result.
  BoundEvidence(Session& session, Binding binding)
      : session_(session),
        binding_(std::move(binding)),
        budget_(binding_.sources, session.options().limits) {}
  ~BoundEvidence() override;

  static Turn take_turn(const Call& call) LOCK_ANNOTATION(no_thread_safety_analysis);

  std::string binding() const override { return binding_.json(); }
  Answer<Coverage> begin_step() override;
  Answer<Preload> preload() override;
  Coverage coverage() const override;
  Answer<CitationCheck> check_citations(std::string_view patch) override;
  Status resume(std::string_view record) override;

 private:
  Answer<> record(std::string_view event, Json value);
  void replay(const Json& line) REQUIRES(mutex_);

  Session& session_;
  const Binding binding_;
  mutable Mutex mutex_;
  ReadBudget budget_ GUARDED_BY(mutex_);
  std::set<std::string> cited_ GUARDED_BY(mutex_);
  uint64_t steps_begun_ GUARDED_BY(mutex_) = 0;
};

// What the record keeps of a sentence.
std::string sentence_digest(std::string_view normalised);

}  // namespace fossick
