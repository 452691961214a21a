#include "frontends/cli/print/graph_output.hpp"

#include <utility>

#include "base/strings.hpp"

namespace fossick {

void GraphOutput::begin_commit(const std::string& id, std::span<const std::string> parents,
                               char mark) {
  end_commit();
  if (!std::ranges::contains(lanes_, id)) lanes_.push_back(id);
  std::vector<std::string> next;
  edges_.clear();
  commit_row_.clear();
  for (size_t lane = 0; lane < lanes_.size(); ++lane) {
    const bool is_own = lanes_[lane] == id;
    append(commit_row_, is_own ? mark : '|', ' ');
    for (const std::string& goal : is_own ? parents : std::span(&lanes_[lane], 1)) {
      if (!std::ranges::contains(next, goal)) next.push_back(goal);
      edges_.push_back({lane, static_cast<size_t>(std::ranges::find(next, goal) - next.begin())});
    }
  }
  width_ = 2 * std::max(lanes_.size(), edges_.size());
  lanes_ = std::move(next);
}

void GraphOutput::end_commit() {
  if (!is_at_line_start_ || !commit_row_.empty()) print("\n");
  while (std::ranges::any_of(edges_, [](const Edge& edge) { return edge.at != edge.goal; }))
    print("\n");
}

std::string GraphOutput::next_row() {
  std::string row = std::exchange(commit_row_, {});
  const bool is_commit = !row.empty();
  row.resize(width_, ' ');
  for (Edge& edge : is_commit ? std::span<Edge>() : edges_) {
    if (edge.at == edge.goal)
      row[2 * edge.at] = '|';
    else if (edge.at < edge.goal)
      row[2 * edge.at++ + 1] = '\\';
    else
      row[2 * edge.at-- - 1] = '/';
  }
  return row;
}

void GraphOutput::print(std::string_view text, std::string_view style) {
  while (!text.empty()) {
    if (is_at_line_start_) output_.print(next_row());
    const std::string_view line = take_whole_line(text);
    output_.print(line, style);
    is_at_line_start_ = line.ends_with('\n');
  }
}

}  // namespace fossick
