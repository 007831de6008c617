#include "scene/test_settings.hpp"

#include <algorithm>

#include "scene/encoding.hpp"
#include "scene/files.hpp"
#include "scene/scene_tuning.hpp"
#include "scene/table.hpp"

namespace pawl::scene {
namespace {

void read_test_players(Table& table, TestSettings& settings) {
  if (const std::optional<Entry> bots = table.find("bots")) {
    convert(*bots, settings.bots);
    if (*settings.bots > max_seats) {
      bots->refuse("must be at most " + std::to_string(max_seats));
    }
  }
  if (const std::optional<Entry> seeds = table.find("seeds")) {
    settings.seeds.clear();
    for (const Entry& element : seeds->elements("a list of whole numbers, such as [1, 2]")) {
      convert(element, settings.seeds.emplace_back());
      if (std::ranges::count(settings.seeds, settings.seeds.back()) > 1) {
        element.refuse("has " + std::to_string(settings.seeds.back()) + " twice");
      }
    }
    if (settings.seeds.empty()) {
      seeds->refuse("must not be empty");
    }
  }
}

}  // namespace
}  // namespace pawl::scene

namespace pawl {

TestSettings load_test_settings(const std::filesystem::path& path, bool for_recording) {
  const std::string bytes = scene::read_file(path, "settings file", limits::test_settings_bytes);
  try {
    const scene::Value document = scene::parse_document(scene::decode_text(bytes, "test settings are TOML"));
    scene::Table table({"the settings", document});
    TestSettings settings;
    table.read("ticks", settings.ticks);
    if (!for_recording) {
      scene::read_test_players(table, settings);
    }
    table.finish();
    return settings;
  } catch (const scene::Mistake& mistake) {
    throw InputError(scene::name_of(path) + ':' + std::to_string(mistake.line()) + ": " + mistake.what());
  }
}

}  // namespace pawl
