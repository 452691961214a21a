// Usage: whole_job c|c++ OPTIONS_JSON TOOL ARGUMENTS_JSON MAX_PAGES
// The native part of matrix.py: prints the seconds to open a reader, read the pages and close it.
#include <chrono>
#include <iostream>
#include <vector>

#include "fossick/fossick.h"
#include "fossick/reader.hpp"

namespace {

std::string resuming(const std::string& cursor) { return R"({"cursor":")" + cursor + "\"}"; }

void read_in_cpp(const std::string& options, const std::string& tool, std::string arguments,
                 int pages) {
  fossick::Reader reader(fossick::options_from_json(options));
  while (pages-- > 0) {
    const fossick::Reply reply = reader.call(tool, arguments);
    if (reply.refusal) throw std::runtime_error(reply.text);
    if (!reply.continuation()) return;
    arguments = resuming(reply.continuation().value());
  }
}

void read_in_c(const std::string& options, const std::string& tool, std::string arguments,
               int pages) {
  constexpr std::string_view kCursorKey = R"("nextCursor":")";
  fossick_reader* reader = nullptr;
  fossick_open(options.c_str(), &reader, nullptr);
  while (pages-- > 0) {
    char* text = nullptr;
    char* details = nullptr;
    if (fossick_call(reader, tool.c_str(), arguments.c_str(), nullptr, &text, &details) !=
        FOSSICK_OK) {
      throw std::runtime_error(text);
    }
    const std::string citation = details;
    fossick_free(text);
    fossick_free(details);
    if (!citation.contains(kCursorKey)) break;
    const size_t start = citation.find(kCursorKey) + kCursorKey.size();
    arguments = resuming(citation.substr(start, citation.find('"', start) - start));
  }
  fossick_close(reader);
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  const auto start = std::chrono::steady_clock::now();
  (words.at(0) == "c" ? read_in_c : read_in_cpp)(words.at(1), words.at(2), words.at(3),
                                                 std::stoi(words.at(4)));
  std::cout << std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count()
            << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
