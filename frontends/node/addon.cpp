// The Node-API module under index.js: it moves strings between JavaScript and fossick::Reader, and
// runs all that reads a repository on libuv's threads.
#include <node_api.h>

#include <array>
#include <functional>
#include <memory>
#include <string>

#include "fossick/reader.hpp"

namespace {

// Turns the failure of a Node-API function into an exception, which `guarded` hands to JavaScript.
void check(napi_status status) {
  if (status != napi_ok) throw fossick::UsageError("an argument has the wrong type");
}

napi_value to_js(napi_env env, std::string_view text) {
  napi_value value = nullptr;
  check(napi_create_string_utf8(env, text.data(), text.size(), &value));
  return value;
}

std::string to_text(napi_env env, napi_value value) {
  size_t size = 0;
  check(napi_get_value_string_utf8(env, value, nullptr, 0, &size));
  std::string text(size, '\0');
  check(napi_get_value_string_utf8(env, value, text.data(), size + 1, &size));
  return text;
}

// JavaScript holds one share of an object, and each running call another.
template <class T>
napi_value wrap(napi_env env, std::shared_ptr<T> object) {
  auto share = std::make_unique<std::shared_ptr<T>>(std::move(object));
  const auto release = [](auto /*env*/, void* held, void* /*hint*/) {
    delete static_cast<std::shared_ptr<T>*>(held);
  };
  napi_value value = nullptr;
  check(napi_create_external(env, share.get(), release, nullptr, &value));
  std::ignore = share.release();
  return value;
}

template <class T>
std::shared_ptr<T>& unwrap(napi_env env, napi_value value) {
  void* held = nullptr;
  check(napi_get_value_external(env, value, &held));
  return *static_cast<std::shared_ptr<T>*>(held);
}

std::shared_ptr<fossick::Reader> open_reader(napi_env env, napi_value value) {
  std::shared_ptr<fossick::Reader> reader = unwrap<fossick::Reader>(env, value);
  if (!reader) throw fossick::UsageError("the reader is closed");
  return reader;
}

// Runs on a libuv thread. It returns a function that the event loop calls to make the promise's
// value.
class Task {
 public:
  using Finish = std::function<napi_value(napi_env)>;

  static napi_value start(napi_env env, std::function<Finish()> work) {
    auto task = std::make_unique<Task>();
    task->work_ = std::move(work);
    napi_value promise = nullptr;
    check(napi_create_promise(env, &task->deferred_, &promise));
    check(napi_create_async_work(env, nullptr, to_js(env, "fossick"), execute, complete, task.get(),
                                 &task->handle_));
    check(napi_queue_async_work(env, task->handle_));
    std::ignore = task.release();
    return promise;
  }

 private:
  static void execute(napi_env /*env*/, void* data) {
    Task& task = *static_cast<Task*>(data);
    try {
      task.finish_ = task.work_();
    } catch (...) {
      task.failure_ = std::current_exception();
    }
  }

  static void complete(napi_env env, napi_status /*status*/, void* data) {
    const std::unique_ptr<Task> task(static_cast<Task*>(data));
    napi_delete_async_work(env, task->handle_);
    try {
      if (task->failure_) std::rethrow_exception(task->failure_);
      napi_resolve_deferred(env, task->deferred_, task->finish_(env));
    } catch (const fossick::EvidenceError& error) {
      task->reject(env, error.refusal.json().c_str());
    } catch (const std::exception& error) {
      task->reject(env, error.what());
    }
  }

  // With a message, or with a refusal's JSON.
  void reject(napi_env env, const char* reason) const {
    napi_value value = nullptr;
    napi_create_string_utf8(env, reason, NAPI_AUTO_LENGTH, &value);
    napi_reject_deferred(env, deferred_, value);
  }

  std::function<Finish()> work_;
  Finish finish_;
  std::exception_ptr failure_;
  napi_deferred deferred_ = nullptr;
  napi_async_work handle_ = nullptr;
};

using Arguments = std::array<napi_value, 4>;

napi_value start_open(napi_env env, const Arguments& arguments) {
  return Task::start(env, [options = to_text(env, arguments[0])]() -> Task::Finish {
    auto reader = std::make_shared<fossick::Reader>(fossick::options_from_json(options));
    return [reader](napi_env loop) { return wrap(loop, reader); };
  });
}

// Resolves to [text, citation or refusal as JSON, whether it is a refusal].
napi_value call(napi_env env, const Arguments& arguments) {
  const auto flag = unwrap<fossick::Cancellation>(env, arguments[3]);
  return Task::start(env,
                     [reader = open_reader(env, arguments[0]), tool = to_text(env, arguments[1]),
                      json = to_text(env, arguments[2]), flag]() -> Task::Finish {
                       fossick::Reply reply = reader->call(tool, json, flag.get());
                       std::string details =
                           reply.refusal ? reply.refusal->json() : reply.citation.json();
                       return [text = std::move(reply.text), details = std::move(details),
                               is_refusal = reply.refusal.has_value()](napi_env loop) {
                         napi_value parts = nullptr;
                         napi_value refused = nullptr;
                         check(napi_create_array_with_length(loop, 3, &parts));
                         check(napi_get_boolean(loop, is_refusal, &refused));
                         check(napi_set_element(loop, parts, 0, to_js(loop, text)));
                         check(napi_set_element(loop, parts, 1, to_js(loop, details)));
                         check(napi_set_element(loop, parts, 2, refused));
                         return parts;
                       };
                     });
}

napi_value ask_evidence(napi_env env, const Arguments& arguments) {
  auto work = [reader = open_reader(env, arguments[0]), request = to_text(env, arguments[1]),
               json = to_text(env, arguments[2])]() -> Task::Finish {
    return
        [text = reader->ask_evidence(request, json)](napi_env loop) { return to_js(loop, text); };
  };
  return Task::start(env, std::move(work));
}

napi_value tools(napi_env env, const Arguments& arguments) {
  return to_js(env, open_reader(env, arguments[0])->tools_json());
}

napi_value close_reader(napi_env env, const Arguments& arguments) {
  unwrap<fossick::Reader>(env, arguments[0]).reset();
  return nullptr;
}

napi_value cancellation(napi_env env, const Arguments& /*arguments*/) {
  return wrap(env, std::make_shared<fossick::Cancellation>());
}

napi_value cancel(napi_env env, const Arguments& arguments) {
  *unwrap<fossick::Cancellation>(env, arguments[0]) = true;
  return nullptr;
}

napi_value version(napi_env env, const Arguments& /*arguments*/) {
  return to_js(env, fossick::version());
}

template <napi_value (*kFunction)(napi_env, const Arguments&)>
napi_property_descriptor guarded(const char* name) {
  const auto method = [](napi_env env, napi_callback_info info) -> napi_value {
    try {
      Arguments arguments{};
      size_t count = arguments.size();
      check(napi_get_cb_info(env, info, &count, arguments.data(), nullptr, nullptr));
      return kFunction(env, arguments);
    } catch (const std::exception& error) {
      napi_throw_error(env, nullptr, error.what());
      return nullptr;
    }
  };
  return {.utf8name = name, .method = method, .attributes = napi_enumerable};
}

}  // namespace

NAPI_MODULE_INIT() {
  const std::array functions = {guarded<start_open>("open"), guarded<call>("call"),
                                guarded<tools>("tools"),     guarded<close_reader>("close"),
                                guarded<cancel>("cancel"),   guarded<cancellation>("cancellation"),
                                guarded<version>("version"), guarded<ask_evidence>("askEvidence")};
  return napi_define_properties(env, exports, functions.size(), functions.data()) == napi_ok
             ? exports
             : nullptr;
}
