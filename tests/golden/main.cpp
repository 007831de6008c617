// Runs the golden tests, or with --pin rewrites the hashes that they expect.
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <iostream>

#include "golden/cases.hpp"
#include "pawl/sim/error.hpp"

namespace pawl::golden {
namespace {

/// A result that depends on how it was reached must never be pinned.
Pins measure_pins() {
  Pins pins{.physics_revision = physics_revision};
  for (const Case& golden : all_cases()) {
    const Hashes hashes = golden.run({.execution = {.kernel = Kernel::scalar}});
    if (golden.run({.reloads = true}) != hashes) {
      throw CheckError(golden.name + " ends differently with another kernel, or through snapshots");
    }
    pins.cases[golden.name] = {recipe_of(golden), hashes};
  }
  return pins;
}

void check_changes(const Pins& before, const Pins& after) {
  if (after.physics_revision < before.physics_revision) {
    throw CheckError("this build's physics revision is below the pinned " + std::to_string(before.physics_revision));
  }
  std::string names;
  for (const std::string& name : unexplained_changes(before, after)) {
    names += "  " + name + '\n';
  }
  if (!names.empty()) {
    throw CheckError("the same inputs now end differently in\n" + names +
                     "If that is meant, raise physics_revision in sim/src/state/basics.cpp, or the arena's rules "
                     "version if only its rules changed");
  }
}

void write_pins(const Pins& pins) {
  const std::string path = from_root(pins_file);
  const std::string draft = path + ".new";
  std::ofstream file(draft, std::ios::binary);
  file << format_pins(pins);
  file.close();
  if (!file) {
    throw InputError(draft + ": cannot be written");
  }
  std::filesystem::rename(draft, path);
}

void pin_cases() {
  const Pins before = read_pins();
  const Pins after = measure_pins();
  check_changes(before, after);
  write_pins(after);
  for (const auto& [name, pin] : after.cases) {
    if (!before.cases.contains(name)) {
      std::cout << "added   " << name << '\n';
    } else if (before.cases.at(name).hashes != pin.hashes) {
      std::cout << "changed " << name << '\n';
    }
  }
  for (const auto& [name, pin] : before.cases) {
    if (!after.cases.contains(name)) {
      std::cout << "removed " << name << '\n';
    }
  }
  std::cout << pins_file << " pins " << after.cases.size() << " cases at physics revision " << physics_revision << '\n';
}

}  // namespace
}  // namespace pawl::golden

int main(int argc, char** argv) try {
  if (argc == 2 && std::string_view(argv[1]) == "--pin") {
    pawl::golden::pin_cases();
    return 0;
  }
  ::testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
} catch (const std::exception& error) {
  std::cerr << "golden_tests: " << error.what() << ".\nNothing was changed.\n";
  return 1;
}
