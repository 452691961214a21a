#include "base/worker_pool.hpp"

#include <future>

#include "unit/support.hpp"

namespace fossick {
namespace {

TEST(WorkerPool, VisitsEachIndexOnceForSeveralCallersAtOnce) {
  WorkerPool pool(4);
  const auto use = [&pool] {
    for (size_t count = 0; count < 200; ++count) {
      std::vector<int> visits(count);
      pool.for_each(count, 3, [&visits](size_t i) { ++visits[i]; });
      ASSERT_EQ(visits, std::vector<int>(count, 1));
    }
  };
  const std::jthread other(use);
  use();
}

TEST(WorkerPool, OneThreadStartsNone) {
  WorkerPool pool(1);
  const auto caller = std::this_thread::get_id();
  pool.for_each(100, 1, [caller](size_t) { EXPECT_EQ(std::this_thread::get_id(), caller); });
}

TEST(WorkerPool, SpareWorkYieldsToAJobWhoseExceptionReachesTheCaller) {
  WorkerPool pool(2);
  std::promise<void> started;
  pool.run_in_spare_time([&] {
    started.set_value();
    while (!pool.has_work_waiting()) std::this_thread::yield();
  });
  started.get_future().wait();

  std::promise<void> helped;
  const auto help = [&helped] {
    helped.set_value();
    throw std::bad_alloc();
  };
  EXPECT_THROW(pool.run(1, [&helped] { helped.get_future().wait(); }, help), std::bad_alloc);
}

}  // namespace
}  // namespace fossick
