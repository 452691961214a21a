#include "mcp/server.hpp"

#include <condition_variable>
#include <deque>
#include <list>
#include <system_error>
#include <thread>

#include "base/line_reader.hpp"
#include "mcp/protocol.hpp"

namespace fossick {
namespace {

class Server {
 public:
  Server(Session& session, int output) : session_(session), output_(output) {}
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  ~Server() {
    std::unique_lock lock(mutex_);
    is_closing_ = true;
    lock.unlock();
    job_added_.notify_all();
    for (std::thread& thread : threads_) thread.join();
  }

  void run(int input) {
    LineReader lines(input, kMaxMessageBytes);
    for (auto line = lines.next(); line && !is_output_closed_; line = lines.next()) {
      if (!line->ok()) {
        send(error_response({}, RpcCode::kInvalidRequest,
                            "The message is too long: " + line->error().message()));
      } else if (!trim(**line).empty()) {
        accept(Json::parse(**line));
      }
    }
  }

 private:
  static constexpr size_t kMaxRunning = 32;
  static constexpr size_t kMaxAccepted = 256;  // Beyond this, input waits in the pipe.

  struct Job {
    explicit Job(Json request) : message(std::move(request)) {}

    Json message;
    std::atomic<bool> cancelled = false;
  };

  void accept(Result<Json> message) {
    if (!message.ok()) {
      send(error_response({}, RpcCode::kParseError,
                          "The message cannot be read: " + message.error().message()));
      return;
    }
    const std::string_view method = (*message)["method"].text();
    if (method == "notifications/cancelled") cancel((*message)["params"]["requestId"]);
    if (method == "tools/call" || message->get<Json::Array>() != nullptr) {
      enqueue(message.take());
    } else {
      Job job(message.take());
      answer(job);
    }
  }

  void cancel(const Json& id) {
    const std::lock_guard lock(mutex_);
    for (Job& job : jobs_) {
      if (!id.is_null() && job.message["id"] == id) job.cancelled = true;
    }
  }

  void enqueue(Json message) {
    std::unique_lock lock(mutex_);
    job_done_.wait(lock, [this] { return jobs_.size() < kMaxAccepted; });
    waiting_.push_back(jobs_.emplace(jobs_.end(), std::move(message)));
    try {
      if (jobs_.size() > threads_.size() && threads_.size() < kMaxRunning)
        threads_.emplace_back([this] { work(); });
    } catch (const std::system_error&) {
      if (threads_.empty()) take_job(lock);  // Where threads are forbidden, calls take turns.
    }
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
    const auto job = waiting_.front();
    waiting_.pop_front();
    lock.unlock();
    std::optional<std::string> response = response_to(*job);
    lock.lock();
    jobs_.erase(job);
    lock.unlock();
    job_done_.notify_one();
    if (response) send(std::move(*response));
    lock.lock();
  }

  void answer(const Job& job) {
    if (std::optional<std::string> response = response_to(job)) send(std::move(*response));
  }

  std::optional<std::string> response_to(const Job& job) {
    if (is_output_closed_) return std::nullopt;
    try {
      std::optional<std::string> response = respond(session_, job.message, &job.cancelled);
      return job.cancelled ? std::nullopt : std::move(response);
    } catch (const std::exception& error) {
      return error_response(job.message["id"], RpcCode::kInternalError, error.what());
    }
  }

  void send(std::string message) {
    message += '\n';
    const std::lock_guard lock(output_mutex_);
    if (!write_all(output_, message)) is_output_closed_ = true;
  }

  Session& session_;
  const int output_;
  std::mutex output_mutex_;
  std::atomic<bool> is_output_closed_ = false;

  std::mutex mutex_;  // Guards all below.
  std::condition_variable job_added_;
  std::condition_variable job_done_;
  std::list<Job> jobs_;  // Waiting or running.
  std::deque<std::list<Job>::iterator> waiting_;
  std::vector<std::thread> threads_;
  bool is_closing_ = false;
};

}  // namespace

void serve_mcp(Session& session, int input, int output) { Server(session, output).run(input); }

}  // namespace fossick
