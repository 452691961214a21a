#include "rank/embedder.hpp"

#include "base/allowed_roots.hpp"
#include "base/utf8.hpp"
#include "rank/quick_hash.hpp"

namespace fossick {
namespace {

// More tokens take more time, and a text usually says most in its first lines.
constexpr size_t kMaxTokens = 64;

}  // namespace

Result<Embedder> Embedder::load(const std::string& folder) {
  const auto& [model_name, vocabulary_name, runtime_name] = kFiles;
  const FileBytes model = TRY(AllowedRoots().read_optional(folder, model_name));
  FileBytes vocabulary = TRY(AllowedRoots().read_optional(folder, vocabulary_name));
  WordPieces pieces = TRY(WordPieces::parse(vocabulary.view()));
  Encoder encoder = TRY(Encoder::load(concat(folder, '/', runtime_name), model.view()));
  const uint64_t fingerprint = quick_hash(model.view(), quick_hash(vocabulary.view(), kMaxTokens));
  Embedder embedder(std::move(vocabulary), std::move(pieces), std::move(encoder), fingerprint);
  embedder.dimensions_ = TRY(embedder.embed("")).size();
  return embedder;
}

Result<std::vector<float>> Embedder::embed(std::string_view text) const {
  std::vector<int64_t> tokens = pieces_.encode(utf8_prefix(text, kMaxTextBytes), kMaxTokens);
  const std::vector<float> states = TRY(encoder_.run(tokens));
  std::vector<float> mean(states.size() / tokens.size());
  if (mean.empty() || (dimensions_ > 0 && mean.size() != dimensions_)) {
    return invalid("its output is not a row for each token");
  }
  for (size_t token = 0; token < tokens.size(); ++token) {
    for (size_t i = 0; i < mean.size(); ++i) {
      mean[i] += states[token * mean.size() + i] / static_cast<float>(tokens.size());
    }
  }
  return mean;
}

}  // namespace fossick
