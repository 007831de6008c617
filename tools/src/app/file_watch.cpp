#include "app/file_watch.hpp"

#include <sys/stat.h>

#include <utility>

namespace pawl::app {

FileWatch::FileWatch(std::filesystem::path path) : path_(std::move(path)), seen_(look()), reported_(seen_) {}

bool FileWatch::was_saved(Clock::time_point now) {
  if (now < next_look_) {
    return false;
  }
  next_look_ = now + interval;
  const std::optional<Stamp> before = std::exchange(seen_, look());
  return seen_ && seen_ == before && std::exchange(reported_, seen_) != seen_;
}

std::optional<FileWatch::Stamp> FileWatch::look() const {
  struct stat status{};
  std::error_code error;
  const std::filesystem::file_time_type written = std::filesystem::last_write_time(path_, error);
  if (error || ::stat(path_.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) {
    return std::nullopt;
  }
  return Stamp{written, static_cast<std::uint64_t>(status.st_size), status.st_ino};
}

}  // namespace pawl::app
