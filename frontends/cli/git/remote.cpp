#include <ranges>
#include <set>

#include "api/screen/url_credentials.hpp"
#include "frontends/cli/git/git_commands.hpp"
#include "frontends/cli/invocation.hpp"

namespace fossick {
namespace {

constexpr auto kRemoteFlags = std::to_array<Flag>({
    {"-v,--verbose", "", "Print each one's addresses"},
    {"--push", "", "With get-url, print the address to push to"},
    {"--all", "", "With get-url, print all"},
});

// By the longest url.BASE.KEY that the address begins with.
std::optional<std::string> rewritten(const Config& config, std::string_view stored,
                                     std::string_view key) {
  const std::string address =
      without_credentials(stored);  // A rule could move them out of their place.
  const ConfigEntry* best = nullptr;
  for (const ConfigEntry& entry : config.entries) {
    if (entry.is("url", key) && entry.value && address.starts_with(*entry.value) &&
        (best == nullptr || entry.value->size() > best->value->size()))
      best = &entry;
  }
  return best == nullptr
             ? std::nullopt
             : std::optional(concat(best->subsection, address.substr(best->value->size())));
}

std::vector<std::string> addresses_of(const Invocation& run, const std::string& remote,
                                      bool is_for_pushing) {
  const Config& config = run.config;
  std::vector<std::string_view> stored = is_for_pushing
                                             ? config.values(concat("remote.", remote, ".pushurl"))
                                             : std::vector<std::string_view>();
  std::vector<std::string> addresses;
  if (stored.empty()) {
    stored = config.values(concat("remote.", remote, ".url"));
    for (const std::string_view address :
         is_for_pushing ? stored : std::span<const std::string_view>()) {
      if (auto other = rewritten(config, address, "pushinsteadof"))
        addresses.push_back(std::move(*other));
    }
  }
  if (!addresses.empty()) stored.clear();
  for (const std::string_view address : stored)
    addresses.push_back(rewritten(config, address, "insteadof").value_or(std::string(address)));
  for (std::string& address : addresses) address = run.served(without_credentials(address));
  return addresses;
}

Answer<ExitStatus> run_remote(Invocation& run) {
  TRY(run.need_live());
  std::set<std::string> remotes;
  for (const ConfigEntry& entry : run.config.entries) {
    if (entry.section == "remote" && !entry.subsection.empty()) remotes.insert(entry.subsection);
  }
  const std::vector<std::string>& words = run.line.words;
  if (words.size() == 2 && words.front() == "get-url") {
    if (!remotes.contains(words.back())) {
      run.console.fail(concat("there is no remote ", run.screen.quote(words.back())));
      return ExitStatus::kGitFoundFaults;
    }
    const std::vector<std::string> addresses =
        addresses_of(run, words.back(), run.flags.has("--push"));
    for (const std::string& address :
         addresses | std::views::take(run.flags.has("--all") ? addresses.size() : 1))
      run.print_record(address);
    return ExitStatus::kServed;
  }
  if (words.size() > (!words.empty() && words.front() == "show" ? 1 : 0))
    return wrong_usage(
        "Fossick only reads, and uses no network, so remote only lists and has get-url");
  if (run.flags.has("--push") || run.flags.has("--all"))
    return wrong_usage("--push and --all need get-url");
  for (const std::string& remote : remotes) {
    const std::string name = run.served(without_credentials(remote));
    if (!run.flags.has("--verbose")) {
      run.print_record(name);
      continue;
    }
    const std::vector<std::string> fetched = addresses_of(run, remote, false);
    const std::string filter =
        run.served(std::string(run.config.text(concat("remote.", remote, ".partialclonefilter"))));
    run.print_record(concat(name, '\t',
                            fetched.empty()
                                ? ""
                                : concat(fetched.front(), " (fetch)",
                                         filter.empty() ? "" : concat(" [", filter, ']'))));
    for (const std::string& address : addresses_of(run, remote, true))
      run.print_record(concat(name, '\t', address, " (push)"));
  }
  return ExitStatus::kServed;
}

}  // namespace

Command remote_command() {
  return {"remote", "[get-url NAME]", "List the remotes", {{.flags = kRemoteFlags}}, run_remote};
}

}  // namespace fossick
