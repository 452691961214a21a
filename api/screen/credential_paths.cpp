#include "api/screen/credential_paths.hpp"

#include <algorithm>
#include <array>

#include "base/strings.hpp"

namespace fossick {
namespace {

template <size_t kSize>
constexpr auto sorted_words(const std::string_view (&words)[kSize]) {
  auto sorted = std::to_array(words);
  std::ranges::sort(sorted);
  return sorted;
}

// clang-format off
constexpr auto kFileNames = sorted_words({
    ".boto", ".dev.vars", ".dockercfg", ".dockerconfigjson", ".git-credentials", ".htpasswd",
    ".my.cnf", ".mylogin.cnf", ".netrc", ".npmrc", ".pgpass", ".pypirc", ".s3cfg", ".secrets",
    ".terraformrc", ".vault-token", ".vault_pass", ".vault_pass.txt", "_netrc",
    "application_default_credentials.json", "credentials.json", "credentials.tfrc.json",
    "kubeconfig", "pgpass.conf", "secring.gpg", "terraform.tfvars"});
constexpr auto kExtensions = sorted_words({
    "bks", "jceks", "jks", "kdbx", "key", "keystore", "keytab", "kubeconfig", "p12", "p8", "pem",
    "pfx", "pkcs12", "ppk", "tfstate"});
constexpr auto kFolders = sorted_words({".aws", ".gnupg", ".kube", ".ssh"});
// Files and folders, each with the folder above it.
constexpr auto kNestedNames = sorted_words({
    ".azure/accesstokens.json", ".azure/msal_token_cache.json", ".cargo/credentials",
    ".cargo/credentials.toml", ".config/gcloud/", ".docker/config.json", ".gem/credentials",
    ".streamlit/secrets.toml", "gh/hosts.yml"});

constexpr auto kSshKeyNames = sorted_words({"id_dsa", "id_ecdsa", "id_ed25519", "id_rsa"});
// NAME.env is also an ordinary kind of source file, so one of these words must be in NAME.
constexpr auto kTellingWords = sorted_words({
    "credential", "credentials", "creds", "dev", "development", "live", "local", "password",
    "passwords", "private", "prod", "production", "secret", "secrets", "staging", "token",
    "tokens"});
constexpr auto kTemplateWords = sorted_words({
    "dist", "example", "sample", "schema", "template", "tmpl", "tpl"});
constexpr auto kBackupExtensions = sorted_words({
    "backup", "bak", "bkp", "copy", "old", "orig", "save", "swp"});
// clang-format on

bool is_among(const auto& sorted, std::string_view word) {
  return std::ranges::binary_search(sorted, word);
}

// What follows the last of `separators`. Empty if there is none.
std::string_view last_word(std::string_view name, std::string_view separators = ".") {
  const size_t at = name.find_last_of(separators);
  return at == kNotFound ? "" : name.substr(at + 1);
}

std::string_view without_extension(std::string_view name) {
  return name.substr(0, name.rfind('.'));
}

std::string_view without_backup_suffixes(std::string_view name) {
  while (true) {
    name = trim_end(name, "~");
    const std::string_view extension = last_word(name);
    const bool is_number = !extension.empty() && std::ranges::all_of(extension, is_digit);
    if (!is_number && !is_among(kBackupExtensions, extension)) return name;
    name = without_extension(name);
  }
}

bool has_word_among(const auto& sorted, std::string_view name) {
  while (!name.empty()) {
    const std::string_view word = name.substr(0, name.find_first_of(".-_ "));
    if (is_among(sorted, word)) return true;
    name.remove_prefix(std::min(word.size() + 1, name.size()));
  }
  return false;
}

// Such as .env and .env-production, but not .envrc.
bool is_dot_env(std::string_view name) {
  if (!skip_prefix(name, ".env") || (!name.empty() && is_letter(name.front()))) return false;
  return !is_among(kTemplateWords, last_word(name, ".-_")) && !name.ends_with(".d.ts");
}

// Such as prod.env and secrets.tfvars.
bool has_telling_stem(std::string_view name) {
  const std::string_view extension = last_word(name);
  const std::string_view stem = without_extension(name);
  if (extension == "tfvars")
    return stem.contains("secret") && !has_word_among(kTemplateWords, stem);
  return extension == "env" && has_word_among(kTellingWords, stem) &&
         !has_word_among(kTemplateWords, stem);
}

// Such as id_ed25519_deploy. With an extension it is a public key, or source code.
bool is_ssh_key(std::string_view name) {
  const auto begins_it = [name](std::string_view start) { return name.starts_with(start); };
  return (name.starts_with("id_") && std::ranges::any_of(kSshKeyNames, begins_it) &&
          !name.contains('.')) ||
         (name.starts_with("ssh_host_") && name.ends_with("_key"));
}

bool is_credential_name(std::string_view name) {
  if (is_dot_env(name)) return true;
  name = without_backup_suffixes(name);
  return is_among(kFileNames, name) || is_among(kExtensions, last_word(name)) ||
         has_telling_stem(name) || is_ssh_key(name) ||
         (name.starts_with("client_secret") && name.ends_with(".json"));
}

}  // namespace

bool is_credential_path(std::string_view path) {
  const std::string lower = lower_case(path);
  std::string_view folder_above;
  for (std::string_view rest = lower; !rest.empty();) {
    const size_t slash = rest.find('/');
    const std::string_view segment = rest.substr(0, slash == kNotFound ? slash : slash + 1);
    const bool is_folder = slash != kNotFound;
    if (is_folder ? segment.starts_with('.') && is_among(kFolders, segment.substr(0, slash))
                  : is_credential_name(segment)) {
      return true;
    }
    if ((folder_above.starts_with('.') || folder_above == "gh/") &&
        is_among(kNestedNames, {folder_above.begin(), segment.end()})) {
      return true;
    }
    folder_above = segment;
    rest.remove_prefix(segment.size());
  }
  return false;
}

}  // namespace fossick
