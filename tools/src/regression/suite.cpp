#include "regression/suite.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "app/files.hpp"
#include "sim/src/scene/test_settings.hpp"

namespace pawl::app {
namespace {

namespace fs = std::filesystem;

constexpr const char* settings_ending = ".test";
constexpr const char* baseline_ending = ".baseline";
constexpr const char* actual_ending = ".actual";

fs::path with_ending(fs::path path, const std::string& ending) { return path += ending; }

/// The same for every spelling of a place. A link is a test of its own, with its own baseline.
fs::path identity_of(const fs::path& path) {
  std::error_code ignored;
  return fs::weakly_canonical(fs::absolute(path).parent_path(), ignored) / path.filename();
}

class TestFinder {
 public:
  void add_path(const fs::path& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error) {
      throw InputError(fmt::format("{}: {}", path.string(), error.message()));
    }
    if (fs::is_directory(status)) {
      add_folder(path);
    } else if (add_file(path)) {
      // It is no orphan just because its test was not named too.
      side_files_.erase(path);
    } else if (is_recording(path)) {
      add_source(path, true);
    } else {
      suite_.strangers.push_back(path);
    }
  }

  Suite finish() {
    for (const fs::path& path : side_files_) {
      const std::string identity = identity_of(path).string();
      const auto may_own = [&](const std::string& source) { return identity.starts_with(source + '.'); };
      if (!owned_.contains(identity) && std::ranges::none_of(unsettled_, may_own)) {
        suite_.orphans.push_back(path);
      }
    }
    return std::move(suite_);
  }

 private:
  /// Hidden entries are passed over, and so are links to folders, which may lead in a circle.
  void add_folder(const fs::path& folder) {
    std::error_code error;
    std::set<fs::path> entries;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
      entries.insert(entry->path());
    }
    if (error) {
      suite_.tests.push_back(
          {.name = folder.lexically_normal().generic_string(),
           .error = fmt::format("{}: cannot read the folder: {}", folder.string(), error.message())});
    }
    for (const fs::path& path : entries) {
      if (path.filename().string().starts_with('.')) {
        continue;
      }
      if (!fs::is_directory(path, error)) {
        add_file(path);
      } else if (!fs::is_symlink(path, error)) {
        add_folder(path);
      }
    }
  }

  /// False if its name means nothing to a suite. A baseline is a recording too, so only names decide.
  bool add_file(const fs::path& path) {
    const std::string extension = extension_of(path);
    if (extension == ".toml" || extension == ".mech" || extension == ".replay") {
      add_source(path, extension == ".replay");
    } else if (extension == baseline_ending || extension == settings_ending) {
      side_files_.insert(path);
    } else {
      return extension == actual_ending;
    }
    return true;
  }

  void add_source(const fs::path& source, bool is_recording) {
    if (!owned_.insert(identity_of(source).string()).second) {
      return;
    }
    const std::string name = source.lexically_normal().generic_string();
    const fs::path settings_path = with_ending(source, settings_ending);
    TestSettings settings;
    try {
      if (std::error_code ignored; fs::exists(fs::symlink_status(settings_path, ignored))) {
        owned_.insert(identity_of(settings_path).string());
        settings = load_test_settings(settings_path, is_recording);
      }
    } catch (const InputError& error) {
      suite_.tests.push_back({.name = name, .source = source, .error = error.what()});
      unsettled_.push_back(identity_of(source).string());
      return;
    }
    for (const std::uint64_t seed : settings.seeds) {
      const std::string variant = seed == 1 ? "" : fmt::format(".seed-{}", seed);
      suite_.tests.push_back({name + variant, source, is_recording, with_ending(source, variant + baseline_ending),
                              with_ending(source, variant + actual_ending), settings.ticks, settings.bots, seed});
      owned_.insert(identity_of(suite_.tests.back().baseline).string());
    }
  }

  Suite suite_;
  std::set<fs::path> side_files_;
  /// The identities of every source, and of its settings and baselines.
  std::set<std::string> owned_;
  /// Those of the sources whose settings cannot be read, so that their seeds are not known.
  std::vector<std::string> unsettled_;
};

}  // namespace

Suite find_tests(const std::vector<std::string>& paths) {
  TestFinder finder;
  for (const std::string& path : paths) {
    finder.add_path(path);
  }
  return finder.finish();
}

bool matches_pattern(std::string_view name, std::string_view pattern) {
  while (!pattern.empty()) {
    const std::string_view piece = pattern.substr(0, pattern.find('*'));
    const std::size_t place = name.find(piece);
    if (place == std::string_view::npos) {
      return false;
    }
    name.remove_prefix(place + piece.size());
    pattern.remove_prefix(std::min(piece.size() + 1, pattern.size()));
  }
  return true;
}

}  // namespace pawl::app
