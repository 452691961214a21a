#pragma once

#include <array>
#include <string>
#include <vector>

#include "base/platform/file.hpp"
#include "rank/encoder.hpp"
#include "rank/word_pieces.hpp"

namespace fossick {

// Turns a text into a vector whose direction stands for its meaning. Thread-safe.
class Embedder {
 public:
  // Fails if `folder` lacks a file that load() needs.
  static Status check_folder(const std::string& folder);

  // Text beyond this size is ignored. The limit on tokens usually cuts it far sooner.
  static constexpr size_t kMaxTextBytes = 1024;

  static Result<Embedder> load(const std::string& folder);

  // A hash of the model, the vocabulary and the token limit: all that decides the vectors.
  uint64_t fingerprint() const { return fingerprint_; }
  size_t dimensions() const { return dimensions_; }

  // The mean hidden state of the first tokens. Texts are not batched, so none affects another.
  Result<std::vector<float>> embed(std::string_view text) const;

 private:
  Embedder(FileBytes vocabulary, WordPieces pieces, Encoder encoder, uint64_t fingerprint)
      : vocabulary_(std::move(vocabulary)),
        pieces_(std::move(pieces)),
        encoder_(std::move(encoder)),
        fingerprint_(fingerprint) {}

  FileBytes vocabulary_;
  WordPieces pieces_;
  Encoder encoder_;
  uint64_t fingerprint_;
  size_t dimensions_ = 0;
};

}  // namespace fossick
