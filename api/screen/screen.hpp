#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/screen/failure.hpp"
#include "api/screen/grants.hpp"
#include "api/screen/path_patterns.hpp"
#include "api/screen/redaction.hpp"
#include "api/screen/served_text.hpp"
#include "diffcore/path_set.hpp"
#include "fossick/options.hpp"

namespace fossick {

inline constexpr char kRootPlaceholder[] = "<host-root>";
inline constexpr size_t kMinSecretBytes = 8;

struct ServedContent {
  ServedText text;
  bool is_lossy = false;  // Bytes that are not UTF-8 became U+FFFD.
};

struct ServedProse {
  ServedText text;
  bool is_redacted = false;  // Something that names a person was left out.
};

// Decides what may be served, and is the only maker of ServedText from repository text.
// Thread-safe.
class Screen {
 public:
  // With `passes_any_bytes`, text need not be UTF-8. That is only for printing, never for JSON.
  static Result<Screen> create(const Options& options, bool passes_any_bytes = false);

  const Grants& grants() const { return grants_; }
  bool passes_any_bytes() const { return passes_any_bytes_; }

  // Checks a path that a caller sent. A trailing slash is accepted if `may_be_folder`.
  Answer<> admit(std::string_view path, bool may_be_folder) const;

  // True for a path that is left out of every answer: a credential, generated, or not UTF-8.
  // A trailing slash says that it is a folder.
  bool excludes(std::string_view path) const;
  // Also true for a credential path that is listed by name, whose content is never read.
  bool hides_content(std::string_view path) const {
    return excludes(path) || (grants_.screened_names && is_credential(path));
  }
  bool is_credential(std::string_view path) const;
  // The set of paths that a caller sent. A name such as `build` selects a file, but never an
  // excluded folder.
  PathSet select(std::span<const std::string> paths, bool are_pathspecs = false) const;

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

  // These mask the host's folders and replace what is not UTF-8. Each returns nullopt for text that
  // holds a secret.
  std::optional<ServedContent> content(std::string bytes) const;
  std::optional<ServedText> text(std::string bytes) const;
  // Also nullopt for a path that excludes() is true of.
  std::optional<ServedText> path(std::string_view bytes) const;
  // The two parts of a commit's message also lose what names people, unless authors are granted.
  std::optional<ServedProse> subject(std::string paragraph) const;
  std::optional<ServedProse> body(std::string bytes) const;

  // What a caller sent, in quotes and short enough for a message.
  std::string quote(std::string_view sent) const;

 private:
  bool clean(std::string& text) const;
  std::optional<ServedProse> prose(std::string& bytes, const auto& redact) const;

  Grants grants_;
  bool passes_any_bytes_ = false;
  PathPatterns host_credentials_;  // Its exceptions cannot lift the built-in list.
  PathPatterns generated_;
  std::vector<std::string> secrets_;
  std::vector<std::string> roots_;  // Longest first.
};

}  // namespace fossick
