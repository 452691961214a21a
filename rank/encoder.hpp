#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/result.hpp"

namespace fossick {

// A BERT model in ONNX Runtime. Each call runs on the caller's thread alone. Thread-safe.
class Encoder {
 public:
  static Result<Encoder> load(const std::string& runtime_path, std::string_view model);

  // The last hidden state: a row of numbers for each token.
  Result<std::vector<float>> run(std::span<int64_t> tokens) const;

 private:
  class Runtime;
  using Object = std::unique_ptr<void, void (*)(void*)>;

  Encoder(const void* functions, Object environment, Object memory, Object session)
      : functions_(functions),
        environment_(std::move(environment)),
        memory_(std::move(memory)),
        session_(std::move(session)) {}

  const void* functions_;
  Object environment_;
  Object memory_;
  Object session_;
};

}  // namespace fossick
