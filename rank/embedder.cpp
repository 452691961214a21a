#include "rank/embedder.hpp"

#include <cmath>

#include "base/allowed_roots.hpp"
#include "base/installed_parts.hpp"
#include "base/utf8.hpp"
#include "rank/quick_hash.hpp"

namespace fossick {
namespace {

// The time of a text grows faster than its tokens, so a long one is embedded in pieces.
constexpr size_t kMaxTokens = 64;

constexpr std::string_view kModelName = "model.onnx";
constexpr std::string_view kVocabularyName = "vocab.txt";
constexpr std::string_view kRuntimeName = "libonnxruntime.so";

Result<std::string> runtime_for(const std::string& folder) {
  std::string own = concat(folder, '/', kRuntimeName);
  return TRY(file_status(own)).exists() ? own : installed_onnx_runtime();
}

}  // namespace

Status Embedder::check_folder(const std::string& folder) {
  for (const std::string_view name : {kModelName, kVocabularyName}) {
    if (!TRY(file_status(concat(folder, '/', name))).exists()) return invalid("lacks ", name);
  }
  return TRY(runtime_for(folder)).empty() ? invalid("lacks ", kRuntimeName) : Status();
}

Result<Embedder> Embedder::load(const std::string& folder) {
  const FileBytes model = TRY(AllowedRoots().read_optional(folder, kModelName));
  FileBytes vocabulary = TRY(AllowedRoots().read_optional(folder, kVocabularyName));
  WordPieces pieces = TRY(WordPieces::parse(vocabulary.view()));
  Encoder encoder = TRY(Encoder::load(TRY(runtime_for(folder)), model.view()));
  const uint64_t fingerprint = quick_hash(model.view(), quick_hash(vocabulary.view(), kMaxTokens));
  Embedder embedder(std::move(vocabulary), std::move(pieces), std::move(encoder), fingerprint);
  embedder.dimensions_ = TRY(embedder.token_states("", kMaxTokens)).size() / 2;
  if (embedder.dimensions_ == 0) return invalid("its output is empty");
  return embedder;
}

Result<std::vector<float>> Embedder::token_states(std::string_view text, size_t max_tokens) const {
  std::vector<int64_t> tokens = pieces_.encode(utf8_prefix(text, kMaxTextBytes), max_tokens);
  std::vector<float> states = TRY(encoder_.run(tokens));
  if (dimensions_ > 0 && states.size() != tokens.size() * dimensions_)
    return invalid("its output is not a row for each token");
  if (!std::ranges::all_of(states, [](float value) { return std::isfinite(value); }))
    return invalid("its output is not a number");
  return states;
}

Result<std::vector<float>> Embedder::embed(std::string_view text) const {
  const std::vector<float> states = TRY(token_states(text, kMaxTokens));
  const size_t tokens = states.size() / dimensions_;
  std::vector<float> mean(dimensions_);
  for (size_t token = 0; token < tokens; ++token) {
    for (size_t i = 0; i < dimensions_; ++i)
      mean[i] += states[token * dimensions_ + i] / static_cast<float>(tokens);
  }
  return mean;
}

}  // namespace fossick
