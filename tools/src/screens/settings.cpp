#include "screens/settings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "interface/captions.hpp"

namespace pawl::app {
namespace {

std::string_view without_blanks(std::string_view text) {
  constexpr std::string_view blanks = " \t\r";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

void read_number(const std::string& text, SettingRange range, float& number) {
  char* end = nullptr;
  const float value = std::strtof(text.c_str(), &end);
  if (!text.empty() && *end == '\0' && std::isfinite(value)) {
    number = std::clamp(value, range.least, range.most);
  }
}

void read_setting(std::string_view key, const std::string& value, Settings& settings) {
  if (key == "name" && value.size() <= max_name_bytes) {
    settings.name = value;
  } else if (key == "address") {
    settings.address = value;
  } else if (key == "record") {
    settings.record = value != "false";
  } else if (key == "sensitivity") {
    read_number(value, sensitivity_range, settings.view.sensitivity);
  } else if (key == "inverted_pitch") {
    settings.view.inverted_pitch = value == "true";
  } else if (key == "interface_size") {
    read_number(value, interface_size_range, settings.view.interface_size);
  } else if (key == "volume") {
    read_number(value, {0, 1}, settings.view.volume);
  } else if (const auto name = std::ranges::find(quality_names, value);
             key == "quality" && name != quality_names.end()) {
    settings.view.quality = static_cast<Quality>(name - quality_names.begin());
  }
}

}  // namespace

Settings parse_settings(std::string_view text) {
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  text.remove_prefix(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
  Settings settings;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (const std::size_t sign = line.find('='); sign != std::string_view::npos) {
      read_setting(without_blanks(line.substr(0, sign)), std::string(without_blanks(line.substr(sign + 1))), settings);
    }
  }
  return settings;
}

std::string to_text(const Settings& settings) {
  const render::Preferences& view = settings.view;
  std::string text;
  const auto add = [&](std::string_view key, const auto& value) { text += fmt::format("{} = {}\n", key, value); };
  add("name", render::one_line(settings.name));
  add("address", render::one_line(settings.address));
  add("record", settings.record);
  add("sensitivity", view.sensitivity);
  add("inverted_pitch", view.inverted_pitch);
  add("interface_size", view.interface_size);
  add("quality", quality_names.at(static_cast<std::size_t>(view.quality)));
  add("volume", view.volume);
  return text;
}

}  // namespace pawl::app
