#include "frontends/mcp/server.hpp"

#include <list>
#include <system_error>

#include "base/line_reader.hpp"
#include "base/mutex.hpp"
#include "base/platform/threads.hpp"
#include "frontends/mcp/protocol.hpp"

namespace fossick {
namespace {

class Server {
 public:
  Server(Session& session, int output) : session_(session), output_(output) {
    threads_.reserve(kMaxRunning);
  }
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  ~Server() {
    std::vector<std::unique_ptr<Thread>> joined_last;
    const Lock lock(mutex_);
    is_closing_ = true;
    job_added_.notify_all();
    joined_last.swap(threads_);
  }

  void run(int input) {
    LineReader lines(input, kMaxMessageBytes);
    std::optional<Result<std::string>> line;
    while (!is_output_closed_) {
      try {
        if (!line) line = lines.next();
        if (!line) return;
        accept(*line);
        line.reset();
      } catch (const std::bad_alloc&) {
        if (wait_for_a_job_to_end()) continue;
        send(kOutOfMemoryResponse);
        if (!std::exchange(line, std::nullopt)) return;
      }
    }
  }

 private:
  static constexpr std::string_view kOutOfMemoryResponse =
      R"({"jsonrpc":"2.0","id":null,"error":{"code":-32603,"message":"The host ran out of memory"}})"
      "\n";
  static constexpr size_t kMaxRunning = 32;
  static constexpr size_t kMaxAccepted = 256;  // Beyond this, input waits in the pipe.

  struct Job {
    explicit Job(Json request)
        : message(std::move(request)),
          last_resort(error_response(message["id"], RpcCode::kInternalError,
                                     "The host ran out of memory, or of another resource") +
                      '\n') {}

    Json message;
    std::string last_resort;  // A response made in advance, for when memory runs out.
    std::atomic<bool> cancelled = false;
  };

  // Moving a job between lists needs no memory.
  using Jobs = std::list<Job>;

  // It has no effect if it throws.
  void accept(const Result<std::string>& line) {
    if (!line.ok()) {
      return send(error_response({}, RpcCode::kInvalidRequest,
                                 "The message is too long: " + line.error().message()) +
                  '\n');
    }
    if (trim(*line).empty()) return;
    Result<Json> message = Json::parse(*line);
    if (!message.ok()) {
      return send(error_response({}, RpcCode::kParseError,
                                 "The message cannot be read: " + message.error().message()) +
                  '\n');
    }
    const std::string_view method = (*message)["method"].text();
    if (method == "notifications/cancelled") cancel((*message)["params"]["requestId"]);
    const bool may_take_long = method == "tools/call" || message->get<Json::Array>() != nullptr;
    Jobs job;
    job.emplace_back(message.take());
    may_take_long ? enqueue(job) : send(response_to(job.front()));
  }

  // Returns false if there is none.
  bool wait_for_a_job_to_end() {
    const Lock lock(mutex_);
    const size_t count = job_count();
    while (count > 0 && job_count() == count) job_done_.wait(mutex_);
    return count > 0;
  }

  size_t job_count() const REQUIRES(mutex_) { return waiting_.size() + running_.size(); }

  void cancel(const Json& id) {
    const Lock lock(mutex_);
    for (Jobs* jobs : {&waiting_, &running_}) {
      for (Job& job : *jobs) {
        if (!id.is_null() && job.message["id"] == id) job.cancelled = true;
      }
    }
  }

  void enqueue(Jobs& job) {
    const Lock lock(mutex_);
    while (job_count() >= kMaxAccepted) job_done_.wait(mutex_);
    if (job_count() >= threads_.size() && threads_.size() < kMaxRunning) {
      if (auto thread = start_thread([this] { work(); })) threads_.push_back(std::move(thread));
    }
    waiting_.splice(waiting_.end(), job);
    if (threads_.empty()) take_job();  // Where threads are forbidden, calls take turns.
    job_added_.notify_one();
  }

  void work() {
    const Lock lock(mutex_);
    while (true) {
      while (!is_closing_ && waiting_.empty()) job_added_.wait(mutex_);
      if (waiting_.empty()) return;
      take_job();
    }
  }

  // The job ends before its response leaves, so that a client's next call finds this thread free.
  void take_job() REQUIRES(mutex_) {
    const auto job = waiting_.begin();
    running_.splice(running_.end(), waiting_, job);
    std::string response;
    {
      const Unlock unlock(mutex_);
      response = response_to(*job);
    }
    running_.erase(job);
    const Unlock unlock(mutex_);
    job_done_.notify_one();
    send(response);
  }

  // A whole line, or nothing if no response is due.
  std::string response_to(Job& job) noexcept {
    if (is_output_closed_) return {};
    try {
      std::optional<std::string> response = respond(session_, job.message, &job.cancelled);
      return response ? std::move(*response += '\n') : std::string();
    } catch (const std::exception&) {
      return std::move(job.last_resort);
    }
  }

  void send(std::string_view line) {
    const Lock lock(output_mutex_);
    if (!write_all(output_, line).ok()) is_output_closed_ = true;
  }

  Session& session_;
  const int output_;
  Mutex output_mutex_;
  std::atomic<bool> is_output_closed_ = false;

  Mutex mutex_;
  Condition job_added_;
  Condition job_done_;
  Jobs waiting_ GUARDED_BY(mutex_);
  Jobs running_ GUARDED_BY(mutex_);
  std::vector<std::unique_ptr<Thread>> threads_ GUARDED_BY(mutex_);
  bool is_closing_ GUARDED_BY(mutex_) = false;
};

}  // namespace

void serve_mcp(Session& session, int input, int output) { Server(session, output).run(input); }

}  // namespace fossick
