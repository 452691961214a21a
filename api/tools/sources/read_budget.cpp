#include "api/tools/sources/read_budget.hpp"

namespace fossick {
namespace {

double window_share_bytes(const Limits& limits) {
  constexpr double kBytesPerToken = 4;
  if (limits.input_window_tokens == UINT64_MAX) return std::numeric_limits<double>::infinity();
  const uint64_t tokens = limits.input_window_tokens -
                          std::min(limits.input_window_tokens, limits.context_reserve_tokens);
  return static_cast<double>(tokens) * kBytesPerToken * limits.read_input_window_share;
}

}  // namespace

ReadBudget::ReadBudget(std::span<const Source> sources, const Limits& limits)
    : sources_(sources),
      is_set_by_window_(window_share_bytes(limits) <
                        static_cast<double>(limits.read_response_ceiling_bytes)),
      budget_(is_set_by_window_ ? static_cast<size_t>(window_share_bytes(limits))
                                : limits.read_response_ceiling_bytes),
      remaining_(budget_) {
  for (const Source& source : sources) read_.emplace_back(source.spans().size());
}

std::optional<size_t> ReadBudget::find_source(std::string_view representation_id) const {
  for (size_t i = 0; i < sources_.size(); ++i) {
    if (sources_[i].entry().representation_id == representation_id) return i;
  }
  return std::nullopt;
}

std::optional<SpanRef> ReadBudget::find_span(std::string_view span_id) const {
  const std::optional<size_t> source = find_source(take_until(span_id, '.'));
  const size_t number = parse_number<size_t>(span_id).value_or(0);
  if (!source || number == 0 || number > read_[*source].size()) return std::nullopt;
  return SpanRef{*source, number - 1};
}

void ReadBudget::begin_step(uint64_t number) {
  step_ = number;
  remaining_ = budget_;
}

void ReadBudget::read(SpanRef ref) {
  read_[ref.source][ref.span] = true;
  remaining_ -= std::min(remaining_, sources_[ref.source].cost_of(ref.span));
}

bool ReadBudget::affords(size_t bytes) {
  has_cut_a_read_ |= bytes > remaining_;
  return bytes <= remaining_;
}

std::string_view ReadBudget::limit_name() const {
  return is_set_by_window_ ? "readInputWindowShare" : "readResponseCeilingBytes";
}

std::string ReadBudget::remediation() const {
  return concat("The host can raise ", limit_name(),
                is_set_by_window_ ? ", or use a model with a larger window." : ".");
}

Failure ReadBudget::exhausted(const Code& code, std::string_view what, size_t bytes) const {
  if (bytes <= budget_) {
    return Failure(code, what, " needs ", bytes, " bytes, and this step has ", remaining_,
                   " left of its ", budget_)
        .advise(codes::kBudgetExhausted.remediation);
  }
  return Failure(code, what, " needs ", bytes, " bytes, and ", limit_name(), " gives a whole step ",
                 budget_)
      .advise("Read less at once. " + remediation());
}

Coverage ReadBudget::coverage() const {
  Coverage coverage{step_, budget_, remaining_};
  for (size_t i = 0; i < sources_.size(); ++i) {
    const SourceEntry& entry = sources_[i].entry();
    SourceCoverage row{
        .path = entry.path, .total_bytes = entry.bytes, .limitations = entry.limitations};
    for (size_t span = 0; span < entry.span_count; ++span) {
      if (read_[i][span]) row.read_bytes += sources_[i].size_of(span);
      if (sources_[i].is_withheld(span)) row.withheld_bytes += sources_[i].size_of(span);
    }
    const bool is_whole = row.read_bytes == row.total_bytes && row.limitations.empty();
    row.status = row.read_bytes == 0 ? "unread" : is_whole ? "complete" : "partial";
    if (has_cut_a_read_ && row.read_bytes + row.withheld_bytes < row.total_bytes) {
      coverage.limit = limit_name();
      coverage.remediation = remediation();
    }
    coverage.sources.push_back(std::move(row));
  }
  return coverage;
}

}  // namespace fossick
