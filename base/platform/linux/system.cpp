#include "base/platform/system.hpp"

#include <dlfcn.h>
#include <iconv.h>
#include <link.h>
#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <system_error>

#include "base/bytes.hpp"
#include "base/platform/file.hpp"

namespace fossick {

std::string random_bytes(size_t count) {
  std::string bytes(count, '\0');
  if (getentropy(bytes.data(), count) != 0)
    throw std::system_error(errno, std::generic_category(), "no random bytes");
  return bytes;
}

int process_id() { return getpid(); }

std::optional<std::string_view> environment_variable(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  return value == nullptr ? std::nullopt : std::optional<std::string_view>(value);
}

void set_environment_default(const char* name, const char* value) { setenv(name, value, 0); }

std::string own_binary_path() {
#ifndef FOSSICK_STATIC_PROGRAM
  Dl_info symbol;
  link_map* binary = nullptr;
  if (dladdr1(reinterpret_cast<void*>(own_binary_path), &symbol, reinterpret_cast<void**>(&binary),
              RTLD_DL_LINKMAP) != 0 &&
      *binary->l_name != '\0') {
    return binary->l_name;
  }
#endif
  return link_target("/proc/self/exe").value_or("");
}

std::optional<std::string> convert_with_system(std::string_view text, const std::string& encoding) {
  iconv_t handle = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<intptr_t>(handle) == -1) return std::nullopt;
  const std::unique_ptr<void, int (*)(iconv_t)> converter(handle, iconv_close);

  std::string input(text);
  char* from = input.data();
  size_t from_left = input.size();
  std::string output;
  while (from_left > 0) {
    const size_t done = output.size();
    size_t to_left = 2 * from_left + 64;
    output.resize(done + to_left);
    char* to = &output[done];
    if (iconv(handle, &from, &from_left, &to, &to_left) == SIZE_MAX && errno != E2BIG) {
      return std::nullopt;
    }
    output.resize(output.size() - to_left);
  }
  return output;
}

void prepare_process() {
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::ignore = std::signal(signal, SIG_IGN);
#ifdef __GLIBC__
  // Each thread's malloc arena reserves 64 MiB of address space. Under a low limit, share one.
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur < 4096 * kMiB) {
    mallopt(M_ARENA_MAX, 1);
    return;
  }
  // By default, glibc returns freed memory at once, and then faults it back in page by page.
  constexpr size_t kHeadroom = 64 * kMiB;
  mallopt(M_MMAP_THRESHOLD, 32 * kMiB);
  mallopt(M_TRIM_THRESHOLD, 2 * kHeadroom);
  mallopt(M_TOP_PAD, kHeadroom);
#endif
}

Result<SharedLibrary> SharedLibrary::open([[maybe_unused]] const std::string& path) {
#ifdef FOSSICK_STATIC_PROGRAM
  return invalid("a static executable can load no library");
#else
  // Without a slash, the loader would search its own folders and not the current one.
  const std::string file = path.contains('/') ? path : "./" + path;
  if (void* handle = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL)) return SharedLibrary(handle);
  return invalid(dlerror());
#endif
}

void* SharedLibrary::address_of(const char* name) {
  void* address = dlsym(handle_, name);
  if (address == nullptr) status_ = invalid("it lacks ", name, ", and may be too old");
  return address;
}

}  // namespace fossick
