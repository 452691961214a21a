#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

#include "api/text/text_output.hpp"
#include "base/platform/clock.hpp"
#include "base/strings.hpp"

namespace fossick {

enum class ExitStatus : uint8_t {
  kServed = 0,
  kRefused = 1,
  kUnusable = 2,
  // git's own.
  kGitNo = 1,
  kGitFoundFaults = 2,
  kGitFatal = 128,
  kGitUsage = 129,
};

inline ExitStatus status_of_answer(bool is_yes) {
  return is_yes ? ExitStatus::kServed : ExitStatus::kGitNo;
}

// Spells out the characters that would steer a terminal. Tabs and line ends stay.
void append_harmless(std::string& out, std::string_view text);

// Standard output and standard error. It ends the process quietly if the output's reader has gone.
class Console final : public TextOutput {
 public:
  explicit Console(bool is_git);

  // `when` is "always", "never" or "auto". There is no colour before this call.
  void use_colour(std::string_view when);

  // Writes text as it is, or made harmless where a terminal may show it.
  void print(std::string_view text, std::string_view style) override;
  using TextOutput::print;

  // Writes JSON, which is harmless already, and a line break.
  void print_json(std::string_view json);

  // Writes out what is buffered, if someone may be waiting for it.
  void end_page();
  void flush();

  // Writes one line to standard error.
  void note(std::string_view message) override;
  // Notes why the command has failed.
  void fail(std::string_view cause) { note(concat(is_git_ ? "fatal: " : "fossick: ", cause)); }

  // Shows a passing line on a terminal's standard error, once the work has taken a while.
  void progress(std::string_view message);
  void clear_progress();

  // True if someone sees the output, or its progress, as it comes.
  bool is_watched() const { return is_terminal_ || can_show_progress_; }
  bool is_on_terminal() const { return is_terminal_; }
  bool has_colour() const override { return has_colour_; }

 private:
  bool is_git_;
  bool is_terminal_;
  bool has_colour_ = false;
  bool can_show_progress_;
  bool shows_progress_ = false;
  std::string buffer_;
  Clock::time_point last_flush_ = Clock::now();
  Clock::time_point next_progress_;
};

}  // namespace fossick
