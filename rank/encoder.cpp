#include "rank/encoder.hpp"

#include <array>

#include "base/platform/system.hpp"

namespace fossick {
namespace {

// ONNX Runtime's C interface is a table of functions that only grows at its end. Debian 12 has no
// package with its header, so we declare the rows that we call. All are in API version 1.
namespace ort {

template <class... Parameters>
struct Row {
  size_t index;
};
// A row that creates an object, with the index of the row that releases the object.
template <class... Parameters>
struct Maker {
  size_t index;
  size_t release;
};

constexpr uint32_t kVersion = 1;
constexpr int kOnlyFatalLogs = 4;
constexpr int kInt64Elements = 7;
constexpr size_t kGetErrorMessage = 2;
constexpr size_t kReleaseStatus = 93;

using Names = const char* const*;
constexpr Maker<int, const char*> kCreateEnv{3, 92};
constexpr Row<void*> kDisableTelemetryEvents{6};
constexpr Maker<void*, const void*, size_t, void*> kCreateSessionFromArray{8, 95};
constexpr Maker<void*, void*, Names, void* const*, size_t, Names, size_t> kRun{9, 96};
constexpr Maker<> kCreateSessionOptions{10, 100};
constexpr Row<void*> kDisableMemPattern{17};
constexpr Row<void*, int> kSetIntraOpNumThreads{24};
constexpr Maker<void*, void*, size_t, const int64_t*, size_t, int> kCreateTensorWithData{49, 96};
constexpr Row<void*, float**> kGetTensorMutableData{51};
constexpr Row<void*, size_t*> kGetTensorShapeElementCount{64};
constexpr Maker<void*> kGetTensorTypeAndShape{65, 99};
constexpr Maker<int, int> kCreateCpuMemoryInfo{69, 94};

struct ApiBase {
  const void* (*get_api)(uint32_t version);
};

}  // namespace ort
}  // namespace

class Encoder::Runtime {
 public:
  explicit Runtime(const void* functions) : functions_(static_cast<void (*const*)()>(functions)) {}

  template <class... Parameters>
  Status call(ort::Row<Parameters...> row, std::type_identity_t<Parameters>... arguments) const {
    void* failure = function<void*(Parameters...)>(row.index)(arguments...);
    if (failure == nullptr) return {};
    const Object status(failure, function<void(void*)>(ort::kReleaseStatus));
    return invalid(trim(function<const char*(void*)>(ort::kGetErrorMessage)(failure)));
  }

  template <class... Parameters>
  Result<Object> make(ort::Maker<Parameters...> row,
                      std::type_identity_t<Parameters>... arguments) const {
    void* made = nullptr;
    TRY(call(ort::Row<Parameters..., void**>{row.index}, arguments..., &made));
    return Object(made, function<void(void*)>(row.release));
  }

 private:
  template <class Function>
  Function* function(size_t index) const {
    return reinterpret_cast<Function*>(functions_[index]);
  }

  void (*const* functions_)();
};

Result<Encoder> Encoder::load(const std::string& runtime_path, std::string_view model) {
  // The runtime's builds for Linux send telemetry, which only this turns off.
  set_environment_default("ORT_DISABLE_TELEMETRY", "1");
  const ort::ApiBase* (*get_base)() = nullptr;
  TRY(TRY(SharedLibrary::open(runtime_path)).find("OrtGetApiBase", get_base).status());
  const void* functions = get_base()->get_api(ort::kVersion);
  if (functions == nullptr) return invalid("this ONNX Runtime has another interface");
  const Runtime runtime(functions);

  Object environment = TRY(runtime.make(ort::kCreateEnv, ort::kOnlyFatalLogs, "fossick"));
  TRY(runtime.call(ort::kDisableTelemetryEvents, environment.get()));
  const Object options = TRY(runtime.make(ort::kCreateSessionOptions));
  TRY(runtime.call(ort::kSetIntraOpNumThreads, options.get(), 1));
  TRY(runtime.call(ort::kDisableMemPattern, options.get()));  // Each text has its own length.
  Object session = TRY(runtime.make(ort::kCreateSessionFromArray, environment.get(), model.data(),
                                    model.size(), options.get()));
  Object memory = TRY(runtime.make(ort::kCreateCpuMemoryInfo, 0, 0));
  return Encoder(functions, std::move(environment), std::move(memory), std::move(session));
}

Result<std::vector<float>> Encoder::run(std::span<int64_t> tokens) const {
  constexpr std::array kInputNames = {"input_ids", "attention_mask", "token_type_ids"};
  constexpr std::array kOutputNames = {"last_hidden_state"};
  const Runtime runtime(functions_);
  const std::array<int64_t, 2> shape = {1, std::ssize(tokens)};
  const auto tensor = [&](std::span<int64_t> numbers) {
    return runtime.make(ort::kCreateTensorWithData, memory_.get(), numbers.data(),
                        numbers.size_bytes(), shape.data(), shape.size(), ort::kInt64Elements);
  };
  std::vector<int64_t> ones(tokens.size(), 1);
  std::vector<int64_t> zeros(tokens.size(), 0);
  const Object ids = TRY(tensor(tokens));
  const Object mask = TRY(tensor(ones));
  const Object types = TRY(tensor(zeros));
  const std::array inputs = {ids.get(), mask.get(), types.get()};
  const Object output =
      TRY(runtime.make(ort::kRun, session_.get(), nullptr, kInputNames.data(), inputs.data(),
                       inputs.size(), kOutputNames.data(), kOutputNames.size()));

  const Object output_shape = TRY(runtime.make(ort::kGetTensorTypeAndShape, output.get()));
  float* numbers = nullptr;
  size_t count = 0;
  TRY(runtime.call(ort::kGetTensorShapeElementCount, output_shape.get(), &count));
  TRY(runtime.call(ort::kGetTensorMutableData, output.get(), &numbers));
  return std::vector(numbers, numbers + count);
}

}  // namespace fossick
