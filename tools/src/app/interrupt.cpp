#include "app/interrupt.hpp"

#include <atomic>
#include <csignal>

namespace pawl::app {
namespace {

std::atomic<bool> signalled{false};
std::atomic<bool> ever_signalled{false};
static_assert(std::atomic<bool>::is_always_lock_free);

void note_signal(int /*number*/) { signalled = ever_signalled = true; }

}  // namespace

Interrupt::Interrupt()
    : previous_{std::signal(SIGINT, note_signal), std::signal(SIGTERM, note_signal), std::signal(SIGHUP, SIG_IGN)} {
  // A server that was started with nohup must outlive its terminal.
  if (previous_[2] != SIG_IGN) {
    std::signal(SIGHUP, note_signal);
  }
}

Interrupt::~Interrupt() {
  std::signal(SIGINT, previous_[0]);
  std::signal(SIGTERM, previous_[1]);
  std::signal(SIGHUP, previous_[2]);
  signalled = false;
}

bool Interrupt::requested() const { return signalled; }

bool Interrupt::ever_requested() { return ever_signalled; }

}  // namespace pawl::app
