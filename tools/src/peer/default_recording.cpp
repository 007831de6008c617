#include "peer/default_recording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <ctime>
#include <system_error>

#include "app/files.hpp"

namespace pawl::app {
namespace {

// Later scenes add -2, -3 and so on to the name, so a second host in the same second adds _2.
std::filesystem::path claim_recording(const std::filesystem::path& folder) {
  std::string date = date_text(std::time(nullptr));
  std::ranges::replace(date, ':', '-');
  for (int number = 1;; ++number) {
    std::filesystem::path path = folder / (number == 1 ? date + ".replay" : fmt::format("{}_{}.replay", date, number));
    if (std::FILE* file = std::fopen(path.string().c_str(), "wbx")) {
      static_cast<void>(std::fclose(file));
      return path;
    }
    if (const int error = errno; error != EEXIST) {
      throw InputError(fmt::format("{}: cannot write: {}", path.string(), std::generic_category().message(error)));
    }
  }
}

}  // namespace

DefaultRecording::DefaultRecording(const Context& context) {
  try {
    const std::optional<std::filesystem::path> data = data_folder(context.app);
    if (!data) {
      throw InputError("neither XDG_DATA_HOME nor HOME is set");
    }
    make_folder(*data / "recordings");
    path_ = claim_recording(*data / "recordings");
  } catch (const InputError& error) {
    context.report.warn(fmt::format("{}; the match is not recorded (--record FILE names another place)", error.what()));
  }
}

DefaultRecording::~DefaultRecording() {
  if (std::error_code ignored; std::filesystem::file_size(path_, ignored) == 0) {
    std::filesystem::remove(path_, ignored);
  }
}

}  // namespace pawl::app
