// Creates a recording's file without destroying anything. Errors are InputError with the bare cause.
#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>

#include "pawl/sim/basics.hpp"

namespace pawl::replay {

class OutputFile {
 public:
  /// Sets an earlier recording aside. If the first bytes cannot be written, it is put back.
  OutputFile(const std::filesystem::path& path, ByteView first_bytes);

  /// Throws if the path holds something else than a recording, or cannot be created.
  static void check(const std::filesystem::path& path);

  /// Nothing stays in a buffer of this process.
  void append(ByteView bytes);
  void close();

  [[nodiscard]] const std::optional<std::filesystem::path>& set_aside() const { return set_aside_; }

 private:
  struct Closer {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
  };

  std::unique_ptr<std::FILE, Closer> file_;
  std::optional<std::filesystem::path> set_aside_;
};

}  // namespace pawl::replay
