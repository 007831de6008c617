#include "peer/console.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>

#include <array>
#include <csignal>

#include "peer/peer_tuning.hpp"

namespace pawl::app {
namespace {

Descriptor open_input() {
  struct stat status{};
  // nohup leaves it open for writing only.
  if (fstat(STDIN_FILENO, &status) != 0 || (fcntl(STDIN_FILENO, F_GETFL) & O_ACCMODE) == O_WRONLY) {
    return Descriptor();
  }
  // Another reader may take a line between our poll and our read. Opening it anew makes that read fail instead of
  // wait, without setting O_NONBLOCK for the shell as well.
  if (S_ISFIFO(status.st_mode) || isatty(STDIN_FILENO) == 1) {
    if (Descriptor own(open("/dev/stdin", O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC)); own) {
      return own;
    }
  }
  return Descriptor(dup(STDIN_FILENO));
}

}  // namespace

// A job that is sent to the background just as it reads would be stopped by SIGTTIN.
Console::Console()
    : input_(open_input()), terminal_(isatty(input_.number()) == 1), previous_handler_(std::signal(SIGTTIN, SIG_IGN)) {}

Console::~Console() { std::signal(SIGTTIN, previous_handler_); }

bool Console::in_foreground() const { return tcgetpgrp(input_.number()) == getpgrp(); }

// The end of the input is not final: a named pipe may get another writer.
void Console::read_more() {
  pollfd waiting{.fd = input_.number(), .events = POLLIN, .revents = 0};
  if (!input_ || (terminal_ && !in_foreground()) || poll(&waiting, 1, 0) != 1) {
    return;
  }
  std::array<char, tuning::longest_typed_line> buffer{};
  const ssize_t count = read(input_.number(), buffer.data(), buffer.size());
  if (count > 0) {
    unread_.append(buffer.data(), static_cast<std::size_t>(count));
  } else if (count == 0 && !unread_.empty()) {
    unread_ += '\n';
  }
}

std::optional<std::string> Console::take_line() {
  const auto now = std::chrono::steady_clock::now();
  if (now < next_look_) {
    return std::nullopt;
  }
  next_look_ = now + tuning::typed_line_gap;
  if (unread_.find('\n') == std::string::npos) {
    read_more();
  }
  const std::size_t end = unread_.find('\n');
  if (end == std::string::npos) {
    if (unread_.size() > tuning::longest_typed_line) {
      unread_.clear();
      skipping_ = true;
    }
    return std::nullopt;
  }
  std::string line = unread_.substr(0, end);
  unread_.erase(0, end + 1);
  const bool dropped = std::exchange(skipping_, false) || line.size() > tuning::longest_typed_line;
  return dropped ? std::nullopt : std::optional(std::move(line));
}

}  // namespace pawl::app
