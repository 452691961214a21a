#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/screen/failure.hpp"
#include "api/screen/path_patterns.hpp"
#include "api/screen/redaction.hpp"
#include "base/function_ref.hpp"
#include "diffcore/path_set.hpp"
#include "fossick/options.hpp"

namespace fossick {

inline constexpr std::string_view kRootPlaceholder = "<host-root>";

// Decides what may be served. Every tool's text leaves through it. Thread-safe.
class Screen {
 public:
  static Result<Screen> create(const Options& options);

  // Checks a path that a caller sent. A trailing slash is accepted if `may_be_folder`.
  Answer<> admit(std::string_view path, bool may_be_folder) const;

  // True for a path that is left out of every answer: a credential, generated, or not UTF-8.
  // A trailing slash says that it is a folder.
  bool excludes(std::string_view path) const;
  bool is_credential(std::string_view path) const;
  // The paths that a caller sent. One such as `build` selects a file, but no excluded folder.
  PathSet select(std::span<const std::string> paths) const {
    return {paths, [this](std::string_view folder) { return excludes(folder); }};
  }

  const std::vector<std::string>& secrets() const { return secrets_; }
  const std::vector<std::string>& masked_roots() const { return roots_; }
  bool holds_secret(std::string_view text) const;
  // True for a version of a file of which nothing is served or searched.
  bool withholds(std::string_view content) const {
    return holds_secret(content) || withholds_for_its_form(content);
  }
  // The part of withholds() that looking for secrets() misses: a private key, or a secret in
  // UTF-16.
  bool withholds_for_its_form(std::string_view content) const;

  bool holds_masked_root(std::string_view text) const;
  void mask_roots(std::string& text) const;

  // Makes text that holds no secret fit to serve: masks the host's folders, and replaces what is
  // not UTF-8. Returns whether it had to do the latter.
  bool clean(std::string& text) const;

  // Text as it is served; nullopt if it holds a secret.
  std::optional<std::string> serve(std::string text) const;
  // The same for the two parts of a message, which also lose what names people.
  std::optional<Redacted> serve_subject(std::string paragraph) const;
  std::optional<Redacted> serve_body(std::string body) const;

  // What a caller sent, in quotes and short enough for a message.
  std::string quote(std::string_view text) const;

 private:
  std::optional<Redacted> serve_redacted(std::string text,
                                         FunctionRef<Redacted(std::string)> redact) const;

  PathPatterns host_credentials_;  // Its exceptions cannot lift the built-in list.
  PathPatterns generated_;
  std::vector<std::string> secrets_;
  std::vector<std::string> roots_;  // Longest first.
};

}  // namespace fossick
