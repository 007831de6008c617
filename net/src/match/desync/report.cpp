#include "match/desync/report.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <functional>
#include <system_error>

#include "pawl/replay/snapshot.hpp"
#include "pawl/sim/difference.hpp"

namespace pawl::net {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view folder_prefix = "pawl-desync-";
constexpr const char* odd_file = "odd.snapshot";
constexpr const char* agreed_file = "agreed.snapshot";
constexpr std::size_t longest_name_in_path = 24;
constexpr std::size_t longest_text = 512;

/// The length of the character that the text starts with, or 0 unless it is printable ASCII or a letter of the
/// European or East Asian scripts. None of those moves a cursor or turns a line round.
std::size_t plain_character(std::string_view text) {
  const auto lead = static_cast<std::uint8_t>(text.front());
  const bool ascii = lead >= ' ' && lead <= '~' && lead != '\\' && lead != '"';
  const std::size_t size = ascii ? 1 : (lead >= 0xc3 && lead <= 0xd5) ? 2 : (lead >= 0xe3 && lead <= 0xec) ? 3 : 0;
  const auto continues = [](char byte) { return (static_cast<std::uint8_t>(byte) & 0xc0U) == 0x80; };
  return size > 0 && size <= text.size() && std::ranges::all_of(text.substr(1, size - 1), continues) ? size : 0;
}

/// Text from another machine, with all else spelled as \x1b.
std::string plain(std::string_view text) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string result;
  for (text = text.substr(0, longest_text); !text.empty();) {
    const std::size_t size = plain_character(text);
    const auto byte = static_cast<std::uint8_t>(text.front());
    result +=
        size > 0 ? std::string(text.substr(0, size)) : std::string{'\\', 'x', digits[byte / 16], digits[byte % 16]};
    text.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return result;
}

std::string for_path(std::string name) {
  name.resize(std::min(name.size(), longest_name_in_path));
  const auto is_safe = [](char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || (letter >= '0' && letter <= '9');
  };
  std::ranges::replace_if(name, std::not_fn(is_safe), '_');
  return name.empty() ? "peer" : name;
}

ByteView state_of(const DesyncCase::Party& party) { return party.evidence ? party.evidence->snapshot : ByteView{}; }

std::optional<bool> repeats(const DesyncCase::Party& party) {
  return party.evidence ? party.evidence->repeats : std::nullopt;
}

struct Comparison {
  std::optional<Difference> difference{};
  /// Why there is none.
  std::string remark{};
};

Comparison compare(const DesyncCase& desync) try {
  if (state_of(desync.odd).empty() || state_of(desync.witness).empty()) {
    return {.remark = "The states could not be compared, because one is missing."};
  }
  return {first_difference(state_of(desync.odd), state_of(desync.witness)),
          "The snapshots are equal, so the hashes were not made from what is saved, or one was reported falsely."};
} catch (const InputError& error) {
  return {.remark = "The states could not be compared: " + plain(error.what())};
}

std::string describe(const DesyncCase::Party& party, bool local, const char* file, bool with_states) {
  const std::string seat = party.seat ? "seat " + std::to_string(static_cast<int>(*party.seat)) : "no seat";
  const std::string state = !party.evidence           ? "did not arrive"
                            : state_of(party).empty() ? "no longer kept, or too large to send"
                            : with_states             ? file
                                                      : "not written, because the folder of reports is full";
  const std::optional<bool> same = repeats(party);
  const char* again = same ? (*same ? "the same state" : "another state") : "not tried";
  return "\"" + plain(party.name) + "\", " + seat + (party.hosting ? ", the host" : "") +
         (local ? ", this machine" : "") + "\n  Build: " + (party.evidence ? plain(party.evidence->build) : "unknown") +
         "\n  State: " + state + "\n  The step, simulated again there: " + again + "\n";
}

const char* advice(const DesyncCase& desync) {
  const std::optional<bool> odd = repeats(desync.odd);
  const std::optional<bool> agreed = repeats(desync.witness);
  if (!odd.value_or(true) || !agreed.value_or(true)) {
    return "The peer whose step does not repeat is at fault. Look for a change to the world outside Game::step, state\n"
           "that Game::clone leaves out, an uninitialised value or a data race. Bad memory and the corrupt_at drill\n"
           "look the same.\n";
  }
  if (desync.odd.evidence && desync.odd.evidence->unchecked) {
    return "The host had just changed, or the odd peer had rejoined, and a few states were never compared. The first\n"
           "difference may lie among those.\n";
  }
  if (odd && agreed) {
    return "Each peer repeats its own result from a state with the same hash. Look for state that Game::fields leaves\n"
           "out, and, if the builds differ, for floating point, unordered iteration or unspecified evaluation order.\n";
  }
  return "If this was the odd peer's first state, saving and loading changed it: look at Game::fields.\n";
}

std::string compose(const DesyncCase& desync, const Comparison& comparison, bool with_states) {
  std::string text = "Pawl desync report\n\nFirst differing tick: " + std::to_string(desync.tick) + "\n";
  if (const std::optional<Difference>& difference = comparison.difference) {
    text += "Body: " + (difference->body.empty() ? "none differs" : "\"" + plain(difference->body) + "\"") + "\n";
    text += "Field: " + plain(difference->field) + "\nOdd value:    " + plain(difference->first_value) + "\n";
    text += "Agreed value: " + plain(difference->second_value) + "\n";
  } else {
    text += comparison.remark + "\n";
  }
  text += "\nVote: " + std::to_string(desync.votes_for) + " for the agreed state, " +
          std::to_string(desync.votes_against) + " against";
  text += desync.tie ? ". That is a tie, which goes to the host: either peer may be the faulty one.\n" : ".\n";
  text += "\nOdd peer: " + describe(desync.odd, desync.odd_is_local, odd_file, with_states);
  text += "Agreeing peer: " + describe(desync.witness, !desync.odd_is_local, agreed_file, with_states);
  return text + "\n" + advice(desync);
}

struct Usage {
  std::size_t reports = 0;
  std::uintmax_t bytes = 0;
};

Usage usage_of(const fs::path& folder) {
  Usage usage;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (entry.path().filename().string().starts_with(folder_prefix)) {
      ++usage.reports;
      for (const char* file : {odd_file, agreed_file}) {
        std::error_code missing;
        const std::uintmax_t bytes = fs::file_size(entry.path() / file, missing);
        usage.bytes += missing ? 0 : bytes;
      }
    }
  }
  return usage;
}

/// Creating a folder either makes a new one or fails, so two processes never share one.
fs::path make_new_folder(const fs::path& parent, const std::string& name) {
  for (std::size_t number = 1;; ++number) {
    fs::path folder = parent / (number == 1 ? name : name + "-" + std::to_string(number));
    if (!fs::exists(fs::symlink_status(folder)) && fs::create_directory(folder)) {
      std::error_code ignored;
      fs::permissions(folder, fs::perms::owner_all, ignored);
      return folder;
    }
  }
}

void write_new_file(const fs::path& path, const void* data, std::size_t size) {
  std::FILE* file = std::fopen(path.string().c_str(), "wbx");
  const bool written = file != nullptr && std::fwrite(data, 1, size, file) == size;
  if (file == nullptr || std::fclose(file) != 0 || !written) {
    throw std::system_error(errno, std::generic_category());
  }
}

fs::path write(const DesyncCase& desync, const Comparison& comparison, const fs::path& parent, const ReportRoom& room) {
  fs::create_directories(parent);
  const Usage usage = usage_of(parent);
  if (usage.reports >= room.reports) {
    throw InputError("it holds " + std::to_string(room.reports) + " reports already; remove some");
  }
  const ByteView odd = state_of(desync.odd);
  const ByteView agreed = state_of(desync.witness);
  const bool with_states = usage.bytes + odd.size() + agreed.size() <= room.state_bytes;
  const fs::path folder = make_new_folder(
      parent, std::string(folder_prefix) + std::to_string(desync.tick) + "-" + for_path(desync.odd.name));
  const std::string text = compose(desync, comparison, with_states);
  write_new_file(folder / "report.txt", text.data(), text.size());
  for (const auto& [file, state] : {std::pair{odd_file, odd}, std::pair{agreed_file, agreed}}) {
    if (with_states && !state.empty()) {
      save_snapshot(folder / file, snapshot_of({state.begin(), state.end()}, desync.game, desync.tick));
    }
  }
  return folder / "report.txt";
}

}  // namespace

Match::Desync report(const DesyncCase& desync, const fs::path& folder, const ReportRoom& room) {
  const Comparison comparison = compare(desync);
  Match::Desync event{
      .tick = desync.tick, .name = desync.odd.name, .seat = desync.odd.seat, .local = desync.odd_is_local};
  if (comparison.difference) {
    event.body = comparison.difference->body;
    event.field = comparison.difference->field;
  }
  const std::string failure =
      (folder.empty() ? "the folder for temporary files" : folder.string()) + ": cannot write a desync report: ";
  try {
    event.report = write(desync, comparison, folder.empty() ? fs::temp_directory_path() : folder, room);
  } catch (const std::system_error& error) {
    event.report_error = failure + error.code().message();
  } catch (const InputError& error) {
    event.report_error = failure + error.what();
  }
  return event;
}

}  // namespace pawl::net
