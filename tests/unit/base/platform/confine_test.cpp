#include "base/platform/confine.hpp"

#include <fcntl.h>
#include <sched.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "base/platform/file.hpp"
#include "unit/support.hpp"

namespace fossick {
namespace {

// Names each thing that went otherwise than it should.
std::string try_everything(const std::string& folder) {
  const std::string file = folder + "/file";
  const std::string other = folder + "/other";
  const Descriptor record(open(file.c_str(), O_WRONLY | O_APPEND));
  if (!confine_process().filters_system_calls) return "no filter";

  std::string faults;
  const auto expect = [&faults](bool holds, const char* what) { faults += holds ? "" : what; };
  expect(fork() < 0, " fork");
  expect(execl("/bin/false", "false", nullptr) < 0, " exec");
  expect(socket(AF_INET, SOCK_STREAM, 0) < 0 && socket(AF_UNIX, SOCK_STREAM, 0) < 0, " socket");
  expect(open(file.c_str(), O_WRONLY) < 0 && open(file.c_str(), O_RDONLY | O_TRUNC) < 0, " write");
  expect(open(other.c_str(), O_RDONLY | O_CREAT, 0600) < 0 && mkdir(other.c_str(), 0700) < 0,
         " create");
  expect(rename(file.c_str(), other.c_str()) < 0 && link(file.c_str(), other.c_str()) < 0,
         " rename");
  expect(unlink(file.c_str()) < 0 && truncate(file.c_str(), 0) < 0 && chmod(file.c_str(), 0) < 0,
         " change");
  expect(dup(0) < 0 && syscall(SYS_getuid) < 0 && syscall(SYS_getppid) < 0 && kill(getpid(), 0) < 0,
         " others");
  cpu_set_t cores;
  expect(sched_getaffinity(0, sizeof cores, &cores) == 0 &&
             sched_setaffinity(0, sizeof cores, &cores) == 0 &&
             sched_setaffinity(getpid(), sizeof cores, &cores) < 0,
         " cores");
  expect(write_all(record.number(), "more").ok(), " the open record");
  std::jthread([&] {
    expect(FileBytes::open(file)->view() == "text\nmore", " a reading thread");
  }).join();
  return faults;
}

TEST(ConfinementDeathTest, TheProcessCannotDoWhatItGaveUp) {
  const Scratch scratch("echo text > file");
  const auto child = [&scratch] {
    std::ignore = write_all(STDERR_FILENO, "faults:" + try_everything(scratch.path()));
    _exit(0);
  };
  EXPECT_EXIT(child(), testing::ExitedWithCode(0), "^faults:$");
}

}  // namespace
}  // namespace fossick
