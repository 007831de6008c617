// libFuzzer's entry points. It leaves options with two dashes to us: --target=NAME, and --seeds=FOLDER to write the
// target's seeds there and stop.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>

#include "fuzz/support.hpp"
#include "fuzz/targets.hpp"

// NOLINTBEGIN(readability-identifier-naming)

// Weak, so that this file is compiled and linted in builds that have no libFuzzer.
extern "C" [[gnu::weak]] std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

namespace pawl::fuzz {
namespace {

const Target* chosen_target = nullptr;

std::string_view option(std::span<char*> arguments, std::string_view start) {
  for (const std::string_view argument : arguments) {
    if (argument.starts_with(start)) {
      return argument.substr(start.size());
    }
  }
  return {};
}

void scramble_with_libfuzzer(Bytes& bytes, Random& /*random*/) {
  constexpr std::size_t growth = 64;
  const std::size_t size = bytes.size();
  bytes.resize(size + growth);
  bytes.resize(LLVMFuzzerMutate(bytes.data(), size, bytes.size()));
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(const int* count, char*** values) {
  const std::span arguments(*values, static_cast<std::size_t>(*count));
  chosen_target = find_target(option(arguments, "--target="));
  if (chosen_target == nullptr) {
    static_cast<void>(std::fputs("give --target=messages, snapshot, recording, scene or mechanism\n", stderr));
    std::exit(2);
  }
  if (const std::filesystem::path folder = option(arguments, "--seeds="); !folder.empty()) {
    std::filesystem::create_directories(folder);
    int number = 0;
    for (const Bytes& seed : chosen_target->seeds()) {
      write_whole(folder / ("seed-" + std::to_string(++number)), seed);
    }
    std::exit(0);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  // In the corpus, a few slow inputs and their mutants would take all of the time.
  constexpr std::clock_t longest_kept = CLOCKS_PER_SEC / 10;
  const std::clock_t start = std::clock();
  const bool kept = chosen_target->run({data, size}) || chosen_target->keeps_refused;
  return kept && std::clock() - start <= longest_kept ? 0 : -1;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room, unsigned seed) {
  Bytes input(data, data + size);
  Random random(seed);
  chosen_target->mutate(input, random, scramble_with_libfuzzer);
  input.resize(std::min(input.size(), room));
  std::ranges::copy(input, data);
  return input.size();
}

}  // namespace pawl::fuzz

// NOLINTEND(readability-identifier-naming)
