// Usage: call_cost REPOSITORY TOOL ARGUMENTS_JSON COUNT
// The native part of interfaces.py: prints the microseconds of a call through C++, and through C.
#include <algorithm>
#include <chrono>
#include <iostream>

#include "fossick/fossick.h"
#include "fossick/reader.hpp"

namespace {

// The best mean of three rounds, after one call to warm up.
template <class Call>
double microseconds(int count, const Call& call) {
  using Clock = std::chrono::steady_clock;
  call();
  Clock::duration best = Clock::duration::max();
  for (int round = 0; round < 3; ++round) {
    const Clock::time_point start = Clock::now();
    for (int i = 0; i < count; ++i) call();
    best = std::min(best, Clock::now() - start);
  }
  return std::chrono::duration<double, std::micro>(best).count() / count;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 5) return 2;
  const int count = std::stoi(argv[4]);
  fossick::Reader reader({.repository = argv[1]});
  std::cout << microseconds(count, [&] { reader.call(argv[2], argv[3]); }) << '\n';

  const std::string options = R"({"repository":")" + std::string(argv[1]) + "\"}";
  fossick_reader* handle = nullptr;
  if (fossick_open(options.c_str(), &handle, nullptr) != FOSSICK_OK) return 1;
  std::cout << microseconds(count, [&] {
    char* text = nullptr;
    fossick_call(handle, argv[2], argv[3], nullptr, &text, nullptr);
    fossick_free(text);
  }) << '\n';
  fossick_close(handle);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
