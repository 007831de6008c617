// Creates a recording or a snapshot file without destroying anything. Errors are InputError with the bare cause.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>

#include "pawl/sim/basics.hpp"

namespace pawl::replay {

class OutputFile {
 public:
  /// What becomes of a recording that is at the path. Any other file with content is refused.
  enum class Earlier : std::uint8_t { set_aside, refused };

  /// If the first bytes cannot be written, all is left as it was.
  OutputFile(const std::filesystem::path& path, ByteView first_bytes, Earlier earlier);

  /// Throws if the path holds something else than a recording, or cannot be created.
  static void check(const std::filesystem::path& path);

  /// Nothing stays in a buffer of this process.
  void append(ByteView bytes);
  void close();
  /// Takes back what was written, and puts back what was set aside.
  void discard();

  [[nodiscard]] const std::optional<std::filesystem::path>& set_aside() const { return set_aside_; }

 private:
  struct Closer {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
  };

  std::filesystem::path path_;
  bool created_ = false;
  std::unique_ptr<std::FILE, Closer> file_;
  std::optional<std::filesystem::path> set_aside_;
};

}  // namespace pawl::replay
