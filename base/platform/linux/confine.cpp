#include "base/platform/confine.hpp"

#if defined(__x86_64__) || defined(__aarch64__)

#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "base/platform/file.hpp"

namespace fossick {
namespace {

#ifdef __x86_64__
constexpr uint32_t kArchitecture = AUDIT_ARCH_X86_64;
constexpr auto kOlderCalls =
    std::to_array<uint32_t>({SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_poll});
#else
constexpr uint32_t kArchitecture = AUDIT_ARCH_AARCH64;
constexpr std::array<uint32_t, 0> kOlderCalls = {};
#endif

// Reading files, using open descriptors, memory, threads, time and signals.
// clang-format off
constexpr auto kHarmlessCalls = std::to_array<uint32_t>({
    SYS_newfstatat, SYS_fstat, SYS_statx, SYS_faccessat, SYS_faccessat2, SYS_getdents64,
    SYS_readlinkat, SYS_getcwd,
    SYS_read, SYS_pread64, SYS_write, SYS_writev, SYS_lseek, SYS_ppoll, SYS_close, SYS_fcntl,
    SYS_flock, SYS_ftruncate,  // Only for files already open to write: the record and the index.
    SYS_mmap, SYS_munmap, SYS_brk, SYS_mprotect, SYS_mremap, SYS_madvise,
    SYS_futex, SYS_set_robust_list, SYS_rseq, SYS_sched_yield, SYS_sched_getaffinity, SYS_gettid,
    SYS_membarrier, SYS_getpid, SYS_exit, SYS_exit_group,
    SYS_clock_gettime, SYS_gettimeofday, SYS_clock_nanosleep, SYS_nanosleep, SYS_getrandom,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_sigaltstack, SYS_restart_syscall,
    SYS_pipe2,  // Sanitizers test addresses with a pipe.
});
// clang-format on

// A seccomp program that fails every system call but those that it is told to allow.
class Filter {
 public:
  Filter() {
    load(offsetof(seccomp_data, arch));
    jump_if(BPF_JEQ, kArchitecture, 1, 0);
    finish(SECCOMP_RET_ERRNO | EPERM);
    load(offsetof(seccomp_data, nr));
  }

  void decide(uint32_t call, uint32_t action) {
    jump_if(BPF_JEQ, call, 0, 1);
    finish(action);
  }

  // Allows the call if the low half of one argument, under `mask`, is `value`.
  void allow_if(uint32_t call, uint32_t argument, uint32_t mask, uint32_t value) {
    jump_if(BPF_JEQ, call, 0, 5);
    load(offsetof(seccomp_data, args) + argument * sizeof(uint64_t));
    compute(BPF_ALU | BPF_AND | BPF_K, mask);
    jump_if(BPF_JEQ, value, 0, 1);
    finish(SECCOMP_RET_ALLOW);
    finish(SECCOMP_RET_ERRNO | EPERM);
  }

  // Allows each of `calls`. Call it last. It tests bit masks to keep the program short: the kernel
  // takes longer to compile a long filter than Fossick takes to answer a small request.
  void allow_all(std::initializer_list<std::span<const uint32_t>> calls) {
    std::map<uint32_t, uint32_t> words;
    for (const auto some : calls) {
      for (const uint32_t call : some) words[call / 32] |= 1U << call % 32;
    }
    compute(BPF_ALU | BPF_AND | BPF_K, 31);
    compute(BPF_MISC | BPF_TAX);
    compute(BPF_LD | BPF_IMM, 1);
    compute(BPF_ALU | BPF_LSH | BPF_X);
    compute(BPF_MISC | BPF_TAX);  // The call's bit within its word.
    load(offsetof(seccomp_data, nr));
    compute(BPF_ALU | BPF_RSH | BPF_K, 5);
    auto words_left = static_cast<uint8_t>(words.size());
    for (const auto& [word, bits] : words) {
      const auto to_allow = static_cast<uint8_t>(3 * --words_left);
      jump_if(BPF_JEQ, word, 0, words_left > 0 ? 2 : 3);
      compute(BPF_MISC | BPF_TXA);
      jump_if(BPF_JSET, bits, to_allow, to_allow + 1);
    }
    finish(SECCOMP_RET_ALLOW);
  }

  bool install() {
    finish(SECCOMP_RET_ERRNO | EPERM);
    const sock_fprog program{static_cast<uint16_t>(program_.size()), program_.data()};
    // Without SPEC_ALLOW, older kernels also turn on slow mitigations of speculative execution.
    return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW,
                   &program) == 0 ||
           syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, &program) == 0;
  }

 private:
  void compute(uint16_t code, uint32_t value = 0) { program_.push_back({code, 0, 0, value}); }
  void load(size_t offset) { compute(BPF_LD | BPF_W | BPF_ABS, static_cast<uint32_t>(offset)); }
  void finish(uint32_t action) { compute(BPF_RET | BPF_K, action); }
  void jump_if(uint16_t test, uint32_t value, uint8_t if_true, uint8_t if_false) {
    program_.push_back({static_cast<uint16_t>(BPF_JMP | test | BPF_K), if_true, if_false, value});
  }

  std::vector<sock_filter> program_;
};

// With `has_writable_folder`, Landlock decides which files may be written.
bool filter_system_calls(bool has_writable_folder) {
  constexpr uint32_t kWriting = O_ACCMODE | O_CREAT | O_TRUNC;
  constexpr auto kFolderCalls =
      std::to_array<uint32_t>({SYS_renameat, SYS_renameat2, SYS_unlinkat});
  Filter filter;
  if (has_writable_folder)
    filter.allow_if(SYS_setpriority, 1, UINT32_MAX, 0);      // Only of the calling thread.
  filter.allow_if(SYS_sched_setaffinity, 0, UINT32_MAX, 0);  // Only of the calling thread.
  filter.allow_if(SYS_openat, 2, has_writable_folder ? O_TRUNC : kWriting, O_RDONLY);
#ifdef SYS_open
  filter.allow_if(SYS_open, 1, kWriting, O_RDONLY);
#endif
  filter.allow_if(SYS_clone, 0, CLONE_THREAD, CLONE_THREAD);
  filter.allow_if(SYS_tgkill, 0, UINT32_MAX, static_cast<uint32_t>(getpid()));  // For abort().
  // A filter cannot read clone3's flags. This error makes the C library fall back on clone.
  filter.decide(SYS_clone3, SECCOMP_RET_ERRNO | ENOSYS);
  filter.allow_all({kHarmlessCalls, kOlderCalls,
                    std::span(kFolderCalls).first(has_writable_folder ? kFolderCalls.size() : 0)});
  return filter.install();
}

bool allow_writing(const Descriptor& rules, const std::string& path) {
  const Result<Descriptor> folder = open_for_reading(path);
  if (!folder.ok()) return false;
  const landlock_path_beneath_attr rule{
      LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_MAKE_REG | LANDLOCK_ACCESS_FS_REMOVE_FILE,
      folder->number()};
  return syscall(SYS_landlock_add_rule, rules.number(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0;
}

Confinement restrict_files(const std::string& writable_folder) {
  const auto version = static_cast<int>(
      syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION));
  if (version < 1) return {};
  // Landlock 1 has 13 rights. Version 2 adds linking across folders, and 3 adds truncating.
  const uint64_t all_rights = (uint64_t{1} << (12 + std::min(version, 3))) - 1;
  const landlock_ruleset_attr denied{
      all_rights & ~uint64_t{LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR}};
  const Descriptor rules(
      static_cast<int>(syscall(SYS_landlock_create_ruleset, &denied, sizeof denied, 0)));
  const bool may_write = !writable_folder.empty() && allow_writing(rules, writable_folder);
  if (syscall(SYS_landlock_restrict_self, rules.number(), 0) != 0) return {};
  return {.landlock_version = version, .may_write_folder = may_write};
}

}  // namespace

Confinement confine_process(const std::string& writable_folder) {
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0) return {};
  Confinement confinement = restrict_files(writable_folder);
  confinement.filters_system_calls = filter_system_calls(confinement.may_write_folder);
  return confinement;
}

}  // namespace fossick

#else

fossick::Confinement fossick::confine_process(const std::string& /*writable_folder*/) { return {}; }

#endif
