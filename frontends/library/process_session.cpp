#include "frontends/library/process_session.hpp"

#include <thread>

#include "base/platform/system.hpp"
#include "base/scope_exit.hpp"

namespace fossick {
namespace {

// Makes the options independent of later changes to the refs and the current folder.
Options settled_options(const Session& session) {
  Options options = session.options();
  const Result<std::string> here = real_path(".");
  const auto make_absolute = [&here](std::string& path) {
    if (here.ok() && !path.empty() && !path.starts_with('/')) path = concat(*here, '/', path);
  };
  for (std::string* path :
       {&options.repository, &options.record, &options.pdfium_library, &options.journal_library,
        &options.fallback_journal, &options.model, &options.index_dir}) {
    make_absolute(*path);
  }
  std::ranges::for_each(options.allowed_roots, make_absolute);
  options.mask_roots = session.screen().masked_roots();
  if (!session.screen().grants().follow) {
    const std::vector<ObjectId>& tips = session.scope()->tips();
    options.revision = tips.front().hex();
    std::ranges::transform(tips.begin() + 1, tips.end(), options.also_revisions.begin(),
                           &ObjectId::hex);
  }
  return options;
}

}  // namespace

ProcessSession::ProcessSession(Options options, Opener open)
    : open_(open),
      session_(open(std::move(options))),
      child_options_(settled_options(*session_)),
      owner_(process_id()) {}

ProcessSession::~ProcessSession() {
  if (owner_ != process_id()) std::ignore = session_.release();
}

Session& ProcessSession::get() {
  const int self = process_id();
  for (int owner = owner_; owner != self; owner = owner_) {
    if (owner == -self || !owner_.compare_exchange_strong(owner, -self)) {
      std::this_thread::yield();
      continue;
    }
    std::ignore = session_.release();
    const ScopeExit settle([&] { owner_ = session_ ? self : 0; });
    session_ = open_(child_options_);
  }
  return *session_;
}

}  // namespace fossick
