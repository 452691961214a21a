#include "frontends/cli/reader_options.hpp"

#include <cstdlib>

#include "api/screen/screen.hpp"
#include "api/session/settings.hpp"
#include "base/bytes.hpp"
#include "base/platform/file.hpp"
#include "base/platform/system.hpp"

namespace fossick {
namespace {

Status apply_config(Options& options, const std::string& path) {
  const Json config = TRY(Json::parse(TRY(read_stream(path, kMiB))));
  if (!config["secrets"].is_null())
    return invalid("secrets do not belong in a file; use --secret-env");
  return apply_options(options, config);
}

Status apply_limit(Limits& limits, std::string_view assignment) {
  if (!assignment.contains('=')) return invalid("--limit needs NAME=VALUE");
  const std::string_view name = trim(take_until(assignment, '='));
  if (const auto whole = parse_number<int64_t>(trim(assignment)))
    return set_limit(limits, name, *whole);
  const Result<Json> other = Json::parse(assignment);
  return set_limit(limits, name, other.ok() ? *other : Json());
}

Result<std::string> read_secret(const std::string& variable) {
  const std::optional<std::string_view> value = environment_variable(variable);
  // The message repeats the name only if it looks like a variable's, since it may be the secret
  // itself, passed by mistake.
  const bool looks_like_name = std::ranges::all_of(
      variable, [](char c) { return c == '_' || is_digit(c) || (c >= 'A' && c <= 'Z'); });
  const std::string name = looks_like_name ? variable : "that --secret-env names";
  if (!value) return invalid("the variable ", name, " is not set");
  if (value->size() < kMinSecretBytes) {
    return invalid("the variable ", name, " has fewer than ", kMinSecretBytes,
                   " bytes, too few to tell from other text");
  }
  return std::string(*value);
}

}  // namespace

Result<Options> read_options(const ReaderFlags& flags, bool for_people) {
  Options options{.live = for_people};
  if (flags.config) {
    const Status status = apply_config(options, *flags.config);
    if (!status.ok()) return status.error().at("the config file ", *flags.config);
  }
  if (!flags.options.is_null()) TRY(apply_options(options, flags.options));
  if (for_people && options.sealed && flags.options["live"] != Json(true)) options.live = false;
  for (const std::string& limit : flags.limits) TRY(apply_limit(options.limits, limit));
  for (const std::string& variable : flags.secret_variables)
    options.secrets.push_back(TRY(read_secret(variable)));
  return options;
}

void widen_pages(Limits& limits) {
  const Limits usual;
  if (limits.response_max_bytes == usual.response_max_bytes &&
      limits.tool_output_cap_bytes == usual.tool_output_cap_bytes) {
    limits.response_max_bytes = limits.tool_output_cap_bytes = INT32_MAX;
  }
  if (limits.blame_max_lines == usual.blame_max_lines) limits.blame_max_lines = INT32_MAX;
}

}  // namespace fossick
