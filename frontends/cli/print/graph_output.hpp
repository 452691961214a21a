#pragma once

#include <span>
#include <string>
#include <vector>

#include "api/text/text_output.hpp"

namespace fossick {

// Draws the lines of history to the left of all that is printed. Each lane leads to a commit that
// is yet to come.
class GraphOutput final : public TextOutput {
 public:
  explicit GraphOutput(TextOutput& output) : output_(output) {}

  // The next line is that commit's first. `parents` are those that will be shown.
  void begin_commit(const std::string& id, std::span<const std::string> parents, char mark);
  // Of what stands before each line.
  size_t width() const { return width_; }

  void print(std::string_view text, std::string_view style) override;
  using TextOutput::print;
  void note(std::string_view message) override { output_.note(message); }
  bool has_colour() const override { return output_.has_colour(); }

 private:
  // A line on its way from one lane to another.
  struct Edge {
    size_t at = 0;
    size_t goal = 0;
  };

  // Draws the rest of the way to the parents' lanes.
  void end_commit();
  std::string next_row();

  TextOutput& output_;
  std::vector<std::string> lanes_;
  std::vector<Edge> edges_;
  std::string commit_row_;  // Until it is printed.
  size_t width_ = 0;
  bool is_at_line_start_ = true;
};

}  // namespace fossick
