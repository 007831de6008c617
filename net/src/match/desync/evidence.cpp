#include "match/desync/evidence.hpp"

#include <bit>
#include <utility>

#include "wire/bytes.hpp"
#include "wire/snapshot.hpp"

namespace pawl::net {
namespace {

constexpr std::size_t max_build_bytes = 512;

#if defined(__clang__)
constexpr std::string_view compiler = "Clang " __clang_version__;
#elif defined(__GNUC__)
constexpr std::string_view compiler = "GCC " __VERSION__;
#else
constexpr std::string_view compiler = "another compiler";
#endif

#if defined(__x86_64__) || defined(__i386__)
constexpr std::string_view processor = "x86";
#elif defined(__aarch64__) || defined(__arm__)
constexpr std::string_view processor = "Arm";
#else
constexpr std::string_view processor = "another processor";
#endif

#if defined(_WIN32)
constexpr std::string_view operating_system = "Windows";
#elif defined(__APPLE__)
constexpr std::string_view operating_system = "macOS";
#elif defined(__linux__)
constexpr std::string_view operating_system = "Linux";
#else
constexpr std::string_view operating_system = "another system";
#endif

#ifdef NDEBUG
constexpr std::string_view assertions = "off";
#else
constexpr std::string_view assertions = "on";
#endif

}  // namespace

std::string describe_build(const GameIdentity& game, const Execution& execution) {
  std::string text = "Pawl ";
  text.append(program_version()).append(", physics revision ").append(std::to_string(physics_revision));
  text.append(", game ").append(game.name).append(" with rules version ").append(std::to_string(game.rules_version));
  text.append("; ").append(compiler).append(", assertions ").append(assertions).append("; ").append(operating_system);
  text.append(" on ").append(processor).append(", ").append(std::to_string(8 * sizeof(void*))).append(" bits, ");
  text.append(std::endian::native == std::endian::little ? "little" : "big").append("-endian, kernel ");
  return text.append(to_string(execution.kernel)).substr(0, max_build_bytes);
}

Bytes encode_evidence(const Evidence& evidence) {
  Bytes bytes;
  put_string(bytes, evidence.build);
  put_number(bytes, evidence.repeats ? (*evidence.repeats ? 2 : 1) : 0);
  put_number(bytes, evidence.unchecked ? 1 : 0);
  if (evidence.snapshot.size() <= max_snapshot_bytes - 2 * max_build_bytes) {
    bytes.insert(bytes.end(), evidence.snapshot.begin(), evidence.snapshot.end());
  }
  return bytes;
}

std::optional<Evidence> decode_evidence(ByteView bytes) {
  Reader reader(bytes);
  Evidence evidence{.build = reader.string<std::string>(max_build_bytes)};
  if (const unsigned repeats = reader.number(2U); repeats > 0) {
    evidence.repeats = repeats == 2;
  }
  evidence.unchecked = reader.flag();
  const ByteView snapshot = reader.take_rest();
  evidence.snapshot.assign(snapshot.begin(), snapshot.end());
  return reader.ok() ? std::optional(std::move(evidence)) : std::nullopt;
}

}  // namespace pawl::net
