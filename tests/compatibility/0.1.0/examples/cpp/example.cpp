// Usage: example REPOSITORY NEEDLE PATH
// Prints the commits that added or removed a text, and the last to change a file's first line.
#include <fossick/reader.hpp>
#include <iostream>

int main(int argc, char** argv) try {
  if (argc != 4) throw fossick::UsageError("usage: example REPOSITORY NEEDLE PATH");
  fossick::Reader reader({.repository = argv[1]});

  fossick::SearchRequest search{.needle = argv[2]};
  do {
    const auto page = reader.search(search);
    for (const auto& match : page->matches) std::cout << "search " << match.commit << '\n';
    search.cursor = page->next_cursor.value_or("");
  } while (!search.cursor.empty());

  const auto blame = reader.blame({.path = argv[3], .end_line = 1});
  std::cout << "blame " << blame->lines.value().front().commit << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
