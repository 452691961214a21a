// Usage: call_cost REPOSITORY TOOL ARGUMENTS_JSON COUNT
// Prints the microseconds of a first call and the mean of COUNT more, through C++ and through C.
#include <chrono>
#include <iostream>

#include "fossick/fossick.h"
#include "fossick/reader.hpp"

namespace {

template <class Call>
void print_times(int count, const Call& call) {
  using Clock = std::chrono::steady_clock;
  for (const int calls : {1, count}) {
    const Clock::time_point start = Clock::now();
    for (int i = 0; i < calls; ++i) call();
    std::cout << std::chrono::duration<double, std::micro>(Clock::now() - start).count() / calls << ' ';
  }
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 5) return 2;
  const int count = std::stoi(argv[4]);
  fossick::Reader reader({.repository = argv[1]});
  print_times(count, [&] { reader.call(argv[2], argv[3]); });

  fossick_reader* handle = nullptr;
  if (fossick_open((R"({"repository":")" + std::string(argv[1]) + "\"}").c_str(), &handle, nullptr) != FOSSICK_OK) return 1;
  print_times(count, [&] {
    char* text = nullptr;
    fossick_call(handle, argv[2], argv[3], nullptr, &text, nullptr);
    fossick_free(text);
  });
  fossick_close(handle);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
