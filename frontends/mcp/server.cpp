#include "frontends/mcp/server.hpp"

#include <condition_variable>
#include <list>
#include <system_error>

#include "base/line_reader.hpp"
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
    std::unique_lock lock(mutex_);
    is_closing_ = true;
    lock.unlock();
    job_added_.notify_all();
    threads_.clear();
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
    std::string last_resort;  // Made beforehand, so that the call gets a response whatever happens.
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
    std::unique_lock lock(mutex_);
    const size_t count = job_count();
    if (count > 0) job_done_.wait(lock, [&] { return job_count() < count; });
    return count > 0;
  }

  // Requires the lock.
  size_t job_count() const { return waiting_.size() + running_.size(); }

  void cancel(const Json& id) {
    const std::lock_guard lock(mutex_);
    for (Jobs* jobs : {&waiting_, &running_}) {
      for (Job& job : *jobs) {
        if (!id.is_null() && job.message["id"] == id) job.cancelled = true;
      }
    }
  }

  void enqueue(Jobs& job) {
    std::unique_lock lock(mutex_);
    job_done_.wait(lock, [this] { return job_count() < kMaxAccepted; });
    if (job_count() >= threads_.size() && threads_.size() < kMaxRunning) {
      if (auto thread = start_thread([this] { work(); })) threads_.push_back(std::move(thread));
    }
    waiting_.splice(waiting_.end(), job);
    if (threads_.empty()) take_job(lock);  // Where threads are forbidden, calls take turns.
    lock.unlock();
    job_added_.notify_one();
  }

  void work() {
    std::unique_lock lock(mutex_);
    while (true) {
      job_added_.wait(lock, [this] { return is_closing_ || !waiting_.empty(); });
      if (waiting_.empty()) return;
      take_job(lock);
    }
  }

  // The job ends before its response leaves, so that a client's next call finds this thread free.
  void take_job(std::unique_lock<std::mutex>& lock) {
    const auto job = waiting_.begin();
    running_.splice(running_.end(), waiting_, job);
    lock.unlock();
    const std::string response = response_to(*job);
    lock.lock();
    running_.erase(job);
    lock.unlock();
    job_done_.notify_one();
    send(response);
    lock.lock();
  }

  // A whole line, or nothing if no response is due.
  std::string response_to(Job& job) noexcept {
    if (is_output_closed_) return {};
    try {
      std::optional<std::string> response = respond(session_, job.message, &job.cancelled);
      return response && !job.cancelled ? std::move(*response += '\n') : std::string();
    } catch (const std::exception&) {
      return std::move(job.last_resort);
    }
  }

  void send(std::string_view line) {
    const std::lock_guard lock(output_mutex_);
    if (!write_all(output_, line).ok()) is_output_closed_ = true;
  }

  Session& session_;
  const int output_;
  std::mutex output_mutex_;
  std::atomic<bool> is_output_closed_ = false;

  std::mutex mutex_;  // Guards all below.
  std::condition_variable job_added_;
  std::condition_variable job_done_;
  Jobs waiting_;
  Jobs running_;
  std::vector<std::unique_ptr<Thread>> threads_;
  bool is_closing_ = false;
};

}  // namespace

void serve_mcp(Session& session, int input, int output) { Server(session, output).run(input); }

}  // namespace fossick
