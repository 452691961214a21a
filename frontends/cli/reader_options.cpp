#include "frontends/cli/reader_options.hpp"

#include <cstdlib>

#include "api/screen/screen.hpp"
#include "api/session/settings.hpp"
#include "base/bytes.hpp"
#include "base/platform/file.hpp"
#include "base/platform/system.hpp"
#include "frontends/cli/general_flags.hpp"

namespace fossick {
namespace {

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
  const std::string name = looks_like_name ? variable : "for a secret";
  if (!value) return invalid("the variable ", name, " is not set");
  if (value->size() < kMinSecretBytes) {
    return invalid("the variable ", name, " has fewer than ", kMinSecretBytes,
                   " bytes, too few to tell from other text");
  }
  return std::string(*value);
}

Status apply_config(Options& options, const std::string& path) {
  Json config = TRY(Json::parse(TRY(read_stream(path, kMiB))));
  if (!config["secrets"].is_null())
    return invalid("secrets do not belong in a file; use secretEnv or --secret-env");
  if (const Json& variables = config["secretEnv"]; !variables.is_null()) {
    if (variables.get<Json::Array>() == nullptr)
      return invalid("secretEnv must be a list of names");
    for (const Json& name : *variables.get<Json::Array>())
      options.secrets.push_back(TRY(read_secret(std::string(name.text()))));
    if (std::erase_if(*config.get<Json::Object>(),
                      [](const auto& member) { return member.first == "secretEnv"; }) > 1)
      return invalid("the option secretEnv is given twice");
  }
  return apply_options(options, config);
}

Status apply_hosts_config(Options& options, const std::string& path, const CommandLine& line) {
  constexpr std::string_view kHarmless =
      " --pinned --sealed --text --mask-root --secret-env --tool-prefix --no-index --threads "
      "--json --color ";
  TRY(apply_config(options, path));
  if (options.repository != Options().repository)
    return invalid("it cannot name the repository, which is that of the current folder");
  for (const TypedFlag& typed : line.general.all) {
    const std::string_view key = typed.flag.key();
    if (find_flag(kReaderFlags, key) != nullptr && !kHarmless.contains(concat(' ', key, ' ')))
      return invalid(key, " could loosen it, and is refused");
  }
  return {};
}

}  // namespace

Result<Options> read_options(const CommandLine& line, bool for_people) {
  Options options{.live = for_people};
  if (const std::string path(environment_variable("FOSSICK_CONFIG").value_or("")); !path.empty()) {
    const Status status = apply_hosts_config(options, path, line);
    if (!status.ok()) return status.error().at("FOSSICK_CONFIG");
  }
  const TypedFlags& flags = line.general;
  if (const std::optional<std::string> path = flags.value("--config")) {
    const Status status = apply_config(options, *path);
    if (!status.ok()) return status.error().at("the config file ", *path);
  }
  TRY(apply_options(options, flags.members()));
  if (for_people && options.sealed && flags.last_of({"--live", "--pinned"}) != "--live")
    options.live = false;

  std::string folder;
  for (const std::string& more : flags.values("-C"))
    folder = folder.empty() || more.starts_with('/') ? more : concat(folder, '/', more);
  if (!folder.empty()) options.repository = folder;
  options.mask_roots.append_range(flags.values("--mask-root"));
  for (const std::string& limit : flags.values("--limit")) TRY(apply_limit(options.limits, limit));
  for (const std::string& variable : flags.values("--secret-env"))
    options.secrets.push_back(TRY(read_secret(variable)));
  return options;
}

void widen_pages(Limits& limits) {
  constexpr uint64_t kCommitsOnAPage = 512;
  const Limits usual;
  limits.response_max_bytes = limits.tool_output_cap_bytes = limits.blame_max_lines = INT32_MAX;
  limits.search_needle_max_bytes = INT32_MAX;
  limits.log_max_entries = kCommitsOnAPage;
  if (limits.timeout_ms == usual.timeout_ms) limits.timeout_ms = INT32_MAX;
}

}  // namespace fossick
