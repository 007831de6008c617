#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <vector>

#include "pawl/sim/basics.hpp"

namespace pawl::app {

/// One run of the program ffmpeg, started without a shell. Every failure throws InputError, with its last words.
class Ffmpeg {
 public:
  /// What it prints goes into the file `log`.
  Ffmpeg(const std::vector<std::string>& arguments, std::filesystem::path log);
  Ffmpeg(const Ffmpeg&) = delete;
  Ffmpeg& operator=(const Ffmpeg&) = delete;
  /// Kills it if it has not finished.
  ~Ffmpeg();

  /// To its standard input.
  void write(ByteView bytes);
  /// Ends its input, and waits for it.
  void finish();

 private:
  /// True if it succeeded.
  bool wait();
  [[noreturn]] void fail() const;

  std::filesystem::path log_;
  int input_ = -1;
  pid_t process_ = 0;
};

}  // namespace pawl::app
