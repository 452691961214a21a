#include "rank/embedder.hpp"

#include "base/allowed_roots.hpp"
#include "base/installed_parts.hpp"
#include "base/quick_hash.hpp"
#include "base/utf8.hpp"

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
