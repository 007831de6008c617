#include "peer/stored_key.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <system_error>
#include <thread>
#include <vector>

#include "app/files.hpp"
#include "peer/peer_tuning.hpp"

namespace pawl::app {
namespace {

namespace fs = std::filesystem;

/// Best first.
enum class Fit : std::uint8_t { same_command, same_player, unclaimed, another_players };

[[noreturn]] void fail(const fs::path& path) {
  throw InputError(fmt::format("{}: {}", path.string(), std::generic_category().message(errno)));
}

fs::path file_of(const fs::path& folder, int number, std::string_view extension) {
  return folder / fmt::format("{}.{}", number, extension);
}

std::string text_of(const StoredKey::Claim& claim) {
  return fmt::format("{}\n{}\n", claim.player, claim.details).substr(0, tuning::longest_small_file);
}

Fit fit_of(const fs::path& claim_file, const StoredKey::Claim& claim) {
  std::error_code missing;
  const fs::file_time_type written = fs::last_write_time(claim_file, missing);
  const std::string text = missing ? std::string() : read_small_file(claim_file, tuning::longest_small_file);
  if (text == text_of(claim)) {
    return Fit::same_command;
  }
  if (text.starts_with(claim.player + '\n')) {
    return Fit::same_player;
  }
  const bool lapsed = text.empty() || fs::file_time_type::clock::now() - written > tuning::key_claim_life;
  return lapsed ? Fit::unclaimed : Fit::another_players;
}

Descriptor open_private(const fs::path& path) {
  Descriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, S_IRUSR | S_IWUSR));
  if (!file) {
    fail(path);
  }
  return file;
}

/// None if a running process has it. The system lifts the lock however that process ends.
Descriptor try_lock(const fs::path& path) {
  Descriptor file = open_private(path);
  if (flock(file.number(), LOCK_EX | LOCK_NB) == 0) {
    return file;
  }
  if (errno != EWOULDBLOCK) {
    fail(path);
  }
  return Descriptor();
}

void rewrite(const Descriptor& file, const fs::path& path, const std::string& text) {
  if (ftruncate(file.number(), 0) != 0 || pwrite(file.number(), text.data(), text.size(), 0) != std::ssize(text)) {
    fail(path);
  }
}

/// The caller holds the lock. A key file is whole or absent, even after a power cut.
net::Key read_or_create(const fs::path& path) {
  if (std::error_code ignored; !fs::exists(path, ignored)) {
    const fs::path draft = path.string() + ".new";
    const Descriptor file = open_private(draft);
    rewrite(file, draft, net::Key::generate().to_text() + '\n');
    if (fsync(file.number()) != 0 || std::rename(draft.c_str(), path.c_str()) != 0) {
      fail(path);
    }
  }
  const std::string text = read_small_file(path, tuning::longest_small_file);
  try {
    return net::Key::from_text(text);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}; delete the file to get a new key", path.string(), error.what()));
  }
}

}  // namespace

StoredKey::StoredKey(const fs::path& folder, const Claim& claim) : key_(take(folder, claim)) {}

net::Key StoredKey::take(const fs::path& folder, const Claim& claim) {
  make_folder(folder.parent_path());
  if (mkdir(folder.c_str(), S_IRWXU) != 0 && errno != EEXIST) {
    fail(folder);
  }
  std::vector<std::pair<Fit, int>> choices;
  for (int number = 1; number <= tuning::most_stored_keys; ++number) {
    if (const Fit fit = fit_of(file_of(folder, number, "claim"), claim); fit != Fit::another_players) {
      choices.emplace_back(fit, number);
    }
  }
  std::ranges::sort(choices);
  bool patient = true;
  for (const auto& [fit, number] : choices) {
    const fs::path path = file_of(folder, number, "claim");
    claim_file_ = try_lock(path);
    if (!claim_file_ && fit != Fit::unclaimed && std::exchange(patient, false)) {
      std::this_thread::sleep_for(tuning::dying_process);
      claim_file_ = try_lock(path);
    }
    if (claim_file_) {
      net::Key key = read_or_create(file_of(folder, number, "key"));
      rewrite(claim_file_, path, text_of(claim));
      successor_file_ = file_of(folder, number, "successor");
      if (fit == Fit::unclaimed) {
        forget_successor();
      }
      return key;
    }
  }
  throw InputError(fmt::format("{}: all {} keys are in use", folder.string(), tuning::most_stored_keys));
}

void StoredKey::release() const {
  // If this fails, the claim lapses by its age.
  [[maybe_unused]] const int result = ftruncate(claim_file_.number(), 0);
}

std::optional<net::Address> StoredKey::successor_of(const net::Address& first) const {
  try {
    const std::string text = read_small_file(successor_file_, tuning::longest_small_file);
    const std::string heading = to_string(first) + '\n';
    if (!text.starts_with(heading) || !text.ends_with('\n')) {
      return std::nullopt;
    }
    return net::parse_address(text.substr(heading.size(), text.size() - heading.size() - 1));
  } catch (const InputError&) {
    return std::nullopt;
  }
}

void StoredKey::remember_successor(const net::Address& first, const net::Address& successor) const {
  try {
    rewrite(open_private(successor_file_), successor_file_,
            fmt::format("{}\n{}\n", to_string(first), to_string(successor)));
  } catch (const InputError&) {
    forget_successor();
  }
}

void StoredKey::forget_successor() const {
  std::error_code ignored;
  fs::remove(successor_file_, ignored);
}

}  // namespace pawl::app
