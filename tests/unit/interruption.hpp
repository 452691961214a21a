// Interrupts a job (see answer_of) at each of its steps.
#pragma once

#include "base/scope_exit.hpp"
#include "unit/drawn_history.hpp"

namespace fossick {

// Enough for one step, which may read several objects after spending half on working ahead.
inline constexpr int kFewTicks = 16;

// Resumes the job under a clock that ticks whenever it is read, until the reading number `ticks`.
template <class Job>
Result<Rows> resume_for(Job& job, OpenHistory& open, int ticks) {
  clock_for_testing = [] {
    static std::atomic<Clock::rep> now = 0;
    return Clock::time_point(Clock::duration(++now));
  };
  const ScopeExit restore([] { clock_for_testing = nullptr; });
  ObjectReader reader(open.repository->objects(), open.pool,
                      Deadline(Clock::duration(ticks), nullptr));
  Result<Rows> rows = job.resume(reader);
  if (!rows.ok() && rows.error().kind() != ErrorKind::kTimeout) must(rows);
  return rows;
}

// Wherever a timeout falls, the next call gives the answer of a job that had none.
template <class Job>
void expect_same_after_any_timeout(const DrawnHistory& history,
                                   const typename Job::Question& question) {
  const Rows expected = answer_of<Job>(history, question);
  ASSERT_FALSE(expected.empty());
  for (int ticks = 1;; ++ticks) {
    OpenHistory open(history);
    Job job(open, question);
    const Result<Rows> first = resume_for(job, open, ticks);
    ASSERT_EQ(must(first.ok() ? first : job.resume(open.reader)), expected)
        << "with a timeout at tick " << ticks;
    if (!first.ok()) continue;
    EXPECT_GT(ticks, 1) << "nothing was interrupted";
    return;
  }
}

// Calls that each get only a few ticks add up to that answer too.
template <class Job>
void expect_short_calls_to_finish(const DrawnHistory& history,
                                  const typename Job::Question& question, int ticks = kFewTicks) {
  constexpr int kMaxCalls = 1000;
  OpenHistory open(history);
  Job job(open, question);
  for (int call = 0; call < kMaxCalls; ++call) {
    const Result<Rows> rows = resume_for(job, open, ticks);
    if (!rows.ok()) continue;
    EXPECT_EQ(*rows, answer_of<Job>(history, question));
    return;
  }
  ADD_FAILURE() << "calls of " << ticks << " ticks get no further";
}

template <class Job>
void expect_resumable(const DrawnHistory& history, const typename Job::Question& question,
                      int ticks_per_call = kFewTicks) {
  SCOPED_TRACE(history.storage());
  expect_same_after_any_timeout<Job>(history, question);
  expect_short_calls_to_finish<Job>(history, question, ticks_per_call);
}

}  // namespace fossick
