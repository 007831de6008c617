#include "peer/setup.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "app/files.hpp"
#include "peer/peer_tuning.hpp"
#include "sim/src/scene/encoding.hpp"
#include "text/escape.hpp"

namespace pawl::app {
namespace {

void check_name(std::string_view option, const std::string& name) {
  if (name.size() > max_name_bytes) {
    throw InputError(fmt::format("{} has {} bytes, and at most {} are allowed", option, name.size(), max_name_bytes));
  }
}

/// A byte-order mark is no part of a password. With none, any bytes are.
std::string read_password_file(const std::string& path) {
  std::string bytes = read_small_file(path, tuning::longest_small_file);
  if (!bytes.starts_with("\xef\xbb\xbf") && !bytes.starts_with("\xff\xfe") && !bytes.starts_with("\xfe\xff")) {
    return bytes;
  }
  try {
    return scene::decode_text(bytes, "a password is a line of text");
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", path, error.what()));
  }
}

}  // namespace

PeerDef define_peer(const Context& context, const PeerOptions& options) {
  const std::string name = options.name.value_or(options.bot ? "bot" : "player");
  check_name("--name", name);
  for (const std::string& guest : options.guests) {
    check_name("--guest", guest);
  }
  const std::optional<std::filesystem::path> data = data_folder(context.app);
  return {.name = name,
          .guests = options.guests,
          .spectate = options.spectate,
          .ready = !options.unready,
          .record = options.record,
          .reports = data ? *data / "desyncs" : std::filesystem::path(),
          .corrupt_at = options.corrupt_at,
          .execution = context.execution};
}

std::string find_password(const PeerOptions& options) {
  if (options.password) {
    return *options.password;
  }
  if (options.password_file.empty()) {
    const char* inherited = std::getenv("PAWL_PASSWORD");
    return inherited != nullptr ? inherited : "";
  }
  const std::string text = read_password_file(options.password_file);
  std::string password = text.substr(0, text.find_first_of("\r\n"));
  if (password.empty()) {
    throw InputError(options.password_file + ":1: the password is empty");
  }
  return password;
}

std::optional<StoredKey> take_stored_key(const Context& context, const PeerOptions& options, const std::string& address,
                                         PeerDef& peer) {
  const StoredKey::Claim claim{
      .player = fmt::format("{} {}", peer.spectate ? "spectator" : "player", for_json(peer.name)),
      .details =
          fmt::format("{} {} {} {}", for_json(address), options.seed, peer.guests.size(), for_json(options.record))};
  try {
    const std::optional<std::filesystem::path> state = state_folder(context.app);
    if (!state) {
      throw InputError("neither XDG_STATE_HOME nor HOME is set");
    }
    StoredKey stored(*state / "keys", claim);
    peer.key = stored.key();
    return stored;
  } catch (const InputError& error) {
    context.report.warn(fmt::format("no stored key, so a crash will cost this peer its seat: {}", error.what()));
    return std::nullopt;
  }
}

std::unique_ptr<GameScreen> open_screen_for(const Context& context, const PeerOptions& options) {
  try {
    return options.headless ? nullptr
                            : open_game_screen(context, {.playing = !options.bot && !options.spectate, .shared = true});
  } catch (const Error& error) {
    throw InputError(fmt::format("{} (--headless needs no window)", error.what()));
  }
}

}  // namespace pawl::app
