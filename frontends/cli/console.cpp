#include "frontends/cli/console.hpp"

#include <cstdlib>

#include "base/object_id.hpp"
#include "base/platform/file.hpp"
#include "base/platform/system.hpp"
#include "base/utf8.hpp"

namespace fossick {
namespace {

using std::chrono_literals::operator""ms;

void write_to_stderr(std::string_view text) { std::ignore = write_all(kStandardError, text); }

// The C1 controls, and the characters that reorder the text around them.
bool is_steering(char32_t code) {
  return (code >= 0x80 && code < 0xa0) || (code >= 0x202a && code <= 0x202e) ||
         (code >= 0x2066 && code <= 0x2069);
}

}  // namespace

void append_harmless(std::string& out, std::string_view text) {
  while (!text.empty()) {
    const auto [code, size, valid] = decode_utf8(text);
    if (!valid) {
      out += kReplacementCharacter;
    } else if (is_steering(code)) {
      append(out, "<U+", to_hex(std::string{static_cast<char>(code >> 8), static_cast<char>(code)}),
             '>');
    } else if ((code < ' ' || code == 0x7f) && code != '\t' && code != '\n' &&
               !text.starts_with("\r\n")) {
      append(out, '^', static_cast<char>(code ^ 0x40));
    } else {
      out += text.substr(0, size);
    }
    text.remove_prefix(size);
  }
}

Console::Console(bool is_git)
    : is_git_(is_git),
      is_terminal_(is_terminal(kStandardOutput)),
      can_show_progress_(is_terminal(kStandardError) && environment_variable("TERM") != "dumb"),
      next_progress_(last_flush_ + 300ms) {}

void Console::use_colour(std::string_view when) {
  has_colour_ = when == "always" || (when == "auto" && is_terminal_ &&
                                     environment_variable("NO_COLOR").value_or("").empty() &&
                                     environment_variable("TERM") != "dumb");
}

void Console::print(std::string_view text, std::string_view style) {
  const bool is_styled = has_colour_ && !style.empty() && !text.empty();
  if (is_styled) append(buffer_, "\x1b[", style, 'm');
  if (is_terminal_ || has_colour_) {
    append_harmless(buffer_, text);
  } else {
    buffer_ += text;
  }
  if (is_styled) buffer_ += "\x1b[m";
}

void Console::print_json(std::string_view json) { append(buffer_, json, '\n'); }

void Console::end_page() {
  if (is_terminal_ || buffer_.size() >= 48 * kKiB || Clock::now() > last_flush_ + 50ms) flush();
}

void Console::flush() {
  if (buffer_.empty()) return;
  clear_progress();
  if (const Status status = write_all(kStandardOutput, buffer_); !status.ok()) {
    if (status.error().kind() == ErrorKind::kMissing)
      std::_Exit(static_cast<int>(ExitStatus::kServed));
    write_to_stderr(concat("fossick: cannot write the output: ", status.error().message(), '\n'));
    std::_Exit(static_cast<int>(is_git_ ? ExitStatus::kGitFatal : ExitStatus::kUnusable));
  }
  buffer_.clear();
  last_flush_ = Clock::now();
}

void Console::note(std::string_view message) {
  flush();
  clear_progress();
  std::string line;
  append_harmless(line, message);
  write_to_stderr(line + '\n');
}

void Console::progress(std::string_view message) {
  if (!can_show_progress_ || Clock::now() < next_progress_) return;
  write_to_stderr(concat('\r', message, "\x1b[K"));
  shows_progress_ = true;
  next_progress_ = Clock::now() + 100ms;
}

void Console::clear_progress() {
  if (std::exchange(shows_progress_, false)) write_to_stderr("\r\x1b[K");
}

}  // namespace fossick
