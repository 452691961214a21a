#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <random>
#include <string>
#include <string_view>

namespace fossick {

// Random cases that are the same on every run.
class Dice {
 public:
  size_t below(size_t bound) { return engine_() % bound; }

  // A small alphabet makes overlaps and near misses likely.
  std::string text(size_t size, std::string_view alphabet) {
    std::string text(size, '\0');
    for (char& c : text) c = alphabet[below(alphabet.size())];
    return text;
  }

  std::string bytes(size_t size) {
    std::string bytes(size, '\0');
    for (char& c : bytes) c = static_cast<char>(engine_());
    return bytes;
  }

 private:
  std::mt19937_64 engine_{1};  // NOLINT(bugprone-random-generator-seed)
};

// A temporary folder in which a shell script has run, with git set up to give the same ids each
// time.
class Scratch {
 public:
  explicit Scratch(const std::string& script) {
    EXPECT_NE(mkdtemp(path_.data()), nullptr);
    const std::string prelude =
        "set -e; export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1; "
        "for role in AUTHOR COMMITTER; do export GIT_${role}_NAME=Test "
        "GIT_${role}_EMAIL=test@example.invalid GIT_${role}_DATE='@1600000000 +0000'; done; ";
    // NOLINTNEXTLINE(bugprone-command-processor)
    EXPECT_EQ(std::system((prelude + "cd '" + path_ + "'; " + script).c_str()), 0);
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { std::filesystem::remove_all(path_); }

  const std::string& path() const { return path_; }

 private:
  std::string path_ = std::filesystem::temp_directory_path() / "fossick-XXXXXX";
};

}  // namespace fossick
