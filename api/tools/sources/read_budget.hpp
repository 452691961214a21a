#pragma once

#include <optional>
#include <span>
#include <vector>

#include "api/tools/sources/source.hpp"
#include "fossick/evidence.hpp"
#include "fossick/options.hpp"

namespace fossick {

struct SpanRef {
  size_t source = 0;
  size_t span = 0;

  friend auto operator<=>(const SpanRef&, const SpanRef&) = default;
};

// Which spans have been read, and what the step may still read. It borrows the sources.
class ReadBudget {
 public:
  ReadBudget(std::span<const Source> sources, const Limits& limits);

  std::span<const Source> sources() const { return sources_; }
  std::optional<size_t> find_source(std::string_view representation_id) const;
  std::optional<SpanRef> find_span(std::string_view span_id) const;

  uint64_t step() const { return step_; }
  void begin_step(uint64_t number);

  size_t remaining() const { return remaining_; }
  bool was_read(SpanRef ref) const { return read_[ref.source][ref.span]; }
  // Marks a span as read, and takes its size from the step's budget, even if it was read before.
  void read(SpanRef ref);

  // Returns whether `bytes` fit the step, and remembers if they did not.
  bool affords(size_t bytes);
  // The refusal for `what`, of `bytes` that do not fit.
  Failure exhausted(const Code& code, std::string_view what, size_t bytes) const;

  Coverage coverage() const;

 private:
  std::string_view limit_name() const;
  std::string remediation() const;

  const std::span<const Source> sources_;
  const bool is_set_by_window_;
  const size_t budget_;
  size_t remaining_;
  uint64_t step_ = 1;
  bool has_cut_a_read_ = false;
  std::vector<std::vector<bool>> read_;
};

}  // namespace fossick
