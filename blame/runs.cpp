#include "blame/runs.hpp"

#include <algorithm>

namespace fossick {

std::vector<LineRun> take_unchanged(std::vector<LineRun>& runs, std::span<const Edit> edits) {
  std::vector<LineRun> unchanged;
  std::vector<LineRun> changed;
  unchanged.reserve(runs.size() + edits.size());
  for (LineRun run : runs) {
    auto edit = std::ranges::upper_bound(edits, run.source, {},
                                         [](const Edit& each) { return each.after.end; });
    while (run.size > 0) {
      LineRun part = run;
      if (edit == edits.end() || run.source < edit->after.begin) {
        if (edit != edits.end()) part.size = std::min(run.size, edit->after.begin - run.source);
        if (edit != edits.begin()) part.source += edit[-1].before.end - edit[-1].after.end;
        unchanged.push_back(part);
      } else {
        part.size = std::min(run.size, edit->after.end - run.source);
        if (part.size > 0) changed.push_back(part);
        ++edit;
      }
      run = {run.target + part.size, run.source + part.size, run.size - part.size};
    }
  }
  runs = std::move(changed);
  return unchanged;
}

}  // namespace fossick
