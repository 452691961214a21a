#pragma once

#include "api/session/session.hpp"
#include "frontends/cli/command_line.hpp"

namespace fossick {

// The user's settings of git and the repository's. Only a live reader has any.
Result<Config> stored_settings(const Session& session);

// Those of GIT_CONFIG_COUNT and of -c.
Result<std::vector<ConfigEntry>> typed_settings(const CommandLine& line);

// Adds the typed settings to `config`, and puts the flags that settings stand for before the line's
// own. Fails for a typed setting or a variable that could change an answer, and is not implemented.
Status apply_settings(CommandLine& line, Config& config);

std::string name_of(const ConfigEntry& entry);

}  // namespace fossick
