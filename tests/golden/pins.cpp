#include "golden/pins.hpp"

#include <sstream>

#include "pawl/sim/error.hpp"

namespace pawl::golden {
namespace {

constexpr std::size_t hash_digits = 16;

bool is_hash(const std::string& word) {
  return word.size() == hash_digits && word.find_first_not_of("0123456789abcdef") == std::string::npos;
}

bool read_revision(std::istream& words, Pins& pins) {
  std::string key;
  return words >> key >> pins.physics_revision && key == "physics_revision" && pins.physics_revision != 0;
}

bool read_case(std::istream& words, Pins& pins) {
  Pin pin;
  for (std::string* word : {&pin.recipe, &pin.hashes.start, &pin.hashes.opening, &pin.hashes.ticks, &pin.hashes.end}) {
    if (!(words >> *word) || !is_hash(*word)) {
      return false;
    }
  }
  std::string name;
  return std::getline(words >> std::ws, name) && pins.cases.emplace(name, pin).second;
}

}  // namespace

Pins parse_pins(const std::string& text, const std::string& file) {
  Pins pins;
  std::istringstream lines(text);
  std::string line;
  for (int number = 1; std::getline(lines, line); ++number) {
    line.erase(line.find_last_not_of(" \t\r") + 1);
    if (line.empty() || line.starts_with('#')) {
      continue;
    }
    std::istringstream words(line);
    const bool is_first = pins.physics_revision == 0;
    if (!(is_first ? read_revision(words, pins) : read_case(words, pins))) {
      throw InputError(file + ':' + std::to_string(number) + ": expected " +
                       (is_first ? "physics_revision and a number" : "five hashes and a new name"));
    }
  }
  if (pins.physics_revision == 0) {
    throw InputError(file + ":1: the physics_revision is missing");
  }
  return pins;
}

std::string format_pins(const Pins& pins) {
  std::ostringstream text;
  text << "physics_revision " << pins.physics_revision << "\n\n"
       << "# Written by ./dev pin; see docs/portability.md.\n"
       << "# recipe         first snapshot   opening ticks    every tick       last snapshot    case\n";
  for (const auto& [name, pin] : pins.cases) {
    text << pin.recipe << ' ' << pin.hashes.start << ' ' << pin.hashes.opening << ' ' << pin.hashes.ticks << ' '
         << pin.hashes.end << ' ' << name << '\n';
  }
  return text.str();
}

std::vector<std::string> unexplained_changes(const Pins& before, const Pins& after) {
  std::vector<std::string> names;
  if (after.physics_revision > before.physics_revision) {
    return names;
  }
  for (const auto& [name, pin] : after.cases) {
    const auto old = before.cases.find(name);
    if (old != before.cases.end() && old->second.recipe == pin.recipe && old->second.hashes != pin.hashes) {
      names.push_back(name);
    }
  }
  return names;
}

}  // namespace pawl::golden
