#pragma once

#include <memory>
#include <set>

#include "api/tools/sources/binding.hpp"
#include "api/tools/sources/read_budget.hpp"
#include "base/mutex.hpp"

namespace fossick {

class BoundEvidence final : public Evidence {
 public:
  // What the three tools share.
  struct State {
    ReadBudget budget;
    std::set<std::string> cited;  // The digests of the sentences that this step has cited.
  };

  // `session` must own the new object.
  BoundEvidence(Session& session, Binding binding)
      : session_(session),
        binding_(std::move(binding)),
        state_{{binding_.sources, session.options().limits}} {}
  ~BoundEvidence() override;

  std::span<const Source> sources() const { return binding_.sources; }
  const ObjectId& revision() const { return binding_.revision; }

  // Runs `action` under the lock, so that no two calls spend the same bytes.
  Answer<> with_state(FunctionRef<Answer<>(State&)> action) {
    const Lock lock(mutex_);
    return action(state_);
  }

  std::string binding() const override { return binding_.json(); }
  Answer<Coverage> begin_step() override;
  Answer<Preload> preload() override;
  Coverage coverage() const override;
  Answer<CitationCheck> check_citations(std::string_view patch) override;
  Status resume(std::string_view record) override;

 private:
  Answer<> record(std::string_view event, Json value);
  bool still_holds(const Json& citation) REQUIRES(mutex_);
  void replay(const Json& line) REQUIRES(mutex_);

  Session& session_;
  const Binding binding_;
  mutable Mutex mutex_;
  State state_ GUARDED_BY(mutex_);
  uint64_t steps_begun_ GUARDED_BY(mutex_) = 0;
};

// The digest that stands for a sentence in the record.
std::string sentence_digest(std::string_view normalised);

}  // namespace fossick
