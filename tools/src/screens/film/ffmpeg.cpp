#include "screens/film/ffmpeg.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <deque>
#include <fstream>
#include <system_error>
#include <utility>

#include "pawl/sim/error.hpp"

namespace pawl::app {
namespace {

/// The cause is among its last few.
constexpr std::size_t most_quoted_lines = 3;

/// Returns an error number, or 0.
int spawn_ffmpeg(pid_t& process, std::vector<std::string> words, int input, const std::filesystem::path& log) {
  words.insert(words.begin(), {"ffmpeg", "-nostdin", "-loglevel", "error"});
  std::vector<char*> pointers(words.size() + 1);
  for (std::size_t index = 0; index < words.size(); ++index) {
    pointers[index] = words[index].data();
  }
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, S_IRUSR | S_IWUSR);
  posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
  // In a group of its own, Ctrl-C does not reach it, and the video can still be finished.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int error = posix_spawnp(&process, pointers[0], &files, &attributes, pointers.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  return error;
}

}  // namespace

Ffmpeg::Ffmpeg(const std::vector<std::string>& arguments, std::filesystem::path log) : log_(std::move(log)) {
  // Unlike a pipe, a socket can be written without the risk of SIGPIPE.
  std::array<int, 2> ends{-1, -1};
  const int error = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0
                        ? errno
                        : spawn_ffmpeg(process_, arguments, ends[1], log_);
  close(ends[1]);
  input_ = ends[0];
  if (error != 0) {
    close(input_);
    throw InputError(error == ENOENT ? "a video needs the program ffmpeg, which is not on the PATH; install the "
                                       "package ffmpeg, or let --out end in .png for numbered pictures"
                                     : "cannot start ffmpeg: " + std::generic_category().message(error));
  }
}

Ffmpeg::~Ffmpeg() {
  if (process_ != 0) {
    kill(process_, SIGKILL);
    wait();
  }
}

void Ffmpeg::write(ByteView bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = send(input_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent >= 0) {
      bytes = bytes.subspan(static_cast<std::size_t>(sent));
    } else if (errno != EINTR) {
      wait();
      fail();
    }
  }
}

void Ffmpeg::finish() {
  if (!wait()) {
    fail();
  }
}

bool Ffmpeg::wait() {
  close(std::exchange(input_, -1));
  int status = 0;
  while (waitpid(process_, &status, 0) < 0 && errno == EINTR) {
  }
  process_ = 0;
  return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

void Ffmpeg::fail() const {
  std::deque<std::string> lines;
  std::ifstream log(log_);
  for (std::string line; std::getline(log, line);) {
    if (lines.size() == most_quoted_lines) {
      lines.pop_front();
    }
    lines.push_back(line);
  }
  std::string message = "ffmpeg failed";
  for (const std::string& line : lines) {
    message.append(": ").append(line);
  }
  throw InputError(message);
}

}  // namespace pawl::app
