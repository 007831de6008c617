#include "files/output_file.hpp"

#include <cerrno>
#include <cstdint>
#include <string>
#include <system_error>
#include <utility>

#include "pawl/replay/recording.hpp"

namespace pawl::replay {
namespace {

namespace fs = std::filesystem;

constexpr int max_set_aside = 100'000;

enum class Occupier : std::uint8_t {
  nothing,
  /// An empty file, a pipe or a device.
  nothing_to_lose,
  recording,
};

[[noreturn]] void fail(int error) { throw InputError(std::generic_category().message(error)); }

Occupier occupier_of(const fs::path& path, OutputFile::Earlier earlier) {
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  if (!fs::exists(status)) {
    return Occupier::nothing;
  }
  if (fs::is_directory(status)) {
    throw InputError("it is a folder");
  }
  if (fs::is_fifo(status) || fs::is_character_file(status) || fs::file_size(path, ignored) == 0) {
    return Occupier::nothing_to_lose;
  }
  if (earlier == OutputFile::Earlier::refused) {
    throw InputError("the file exists; choose another name");
  }
  if (!is_recording(path)) {
    throw InputError("the file exists and is not a recording; choose another name");
  }
  return Occupier::recording;
}

/// Creates an empty file, or returns false if the name is taken.
bool claim(const fs::path& path) {
  if (std::FILE* file = std::fopen(path.string().c_str(), "wbx")) {
    static_cast<void>(std::fclose(file));
    return true;
  }
  if (errno != EEXIST) {
    fail(errno);
  }
  return false;
}

/// Renames match.replay to match.N.replay, with the first N that is free.
fs::path move_aside(const fs::path& path) {
  for (int number = 1; number <= max_set_aside; ++number) {
    fs::path other = path;
    other.replace_extension(std::to_string(number) + path.extension().string());
    if (claim(other)) {
      std::error_code error;
      fs::rename(path, other, error);
      if (error) {
        const std::string cause = error.message();
        fs::remove(other, error);
        throw InputError("the recording that is there cannot be renamed: " + cause);
      }
      return other;
    }
  }
  throw InputError("there is no free name for the recording that is there");
}

}  // namespace

OutputFile::OutputFile(const fs::path& path, ByteView first_bytes, Earlier earlier) : path_(path) {
  const Occupier occupier = occupier_of(path, earlier);
  if (occupier == Occupier::recording) {
    set_aside_ = move_aside(path);
  }
  const bool create = occupier != Occupier::nothing_to_lose;
  try {
    file_.reset(std::fopen(path.string().c_str(), create ? "wbx" : "ab"));
    if (!file_) {
      fail(errno);
    }
    created_ = create;
    static_cast<void>(std::setvbuf(file_.get(), nullptr, _IONBF, 0));
    append(first_bytes);
  } catch (const InputError&) {
    discard();
    throw;
  }
}

void OutputFile::discard() {
  std::error_code ignored;
  const bool was_open = std::exchange(file_, nullptr) != nullptr;
  if (created_) {
    fs::remove(path_, ignored);
  } else if (was_open && fs::is_regular_file(path_, ignored)) {
    fs::resize_file(path_, 0, ignored);
  }
  if (set_aside_ && !fs::exists(path_, ignored)) {
    fs::rename(*set_aside_, path_, ignored);
  }
}

void OutputFile::check(const fs::path& path) {
  if (occupier_of(path, Earlier::set_aside) == Occupier::nothing && claim(path)) {
    std::error_code ignored;
    fs::remove(path, ignored);
  }
}

void OutputFile::append(ByteView bytes) {
  if (!bytes.empty() &&
      (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size() || std::fflush(file_.get()) != 0)) {
    fail(errno);
  }
}

void OutputFile::close() {
  if (std::fclose(file_.release()) != 0) {
    fail(errno);
  }
}

}  // namespace pawl::replay
